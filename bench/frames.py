"""How evenly a drag, a deal and a win are drawn, with the processor throttled."""

import json
from collections import defaultdict
from contextlib import ExitStack
from itertools import pairwise

from playwright.sync_api import Page

from bench.phone import new_page, open_game, throttled
from bench.run import Figures, Run
from bench.taps import DEALS_TO_WIN, best_play, centre
from trefoil import Card, Game
from trefoil.app.links import query_for

_FRAME_EVENTS = ["disabled-by-default-devtools.timeline.frame", "blink.user_timing"]
_ANIMATE = """async ([command, stages]) => {
  await (command === "new-deal" ? bench.newDeal() : bench.playHint());
  for (let stage = 0; stage < stages; stage++) {
    await bench.frameEnd();
    performance.mark("moving");
    await bench.stillness();
    performance.mark("still");
  }
}"""
_WATCH_DRAG = """() => {
  window.gaps = (async (times = []) => {
    do times.push(await new Promise(requestAnimationFrame));
    while (bench.find("[data-moving=drag]"));
    return times.slice(1).map((time, at) => time - times[at]);
  })();
}"""


def _drawn(page: Page, command: str, stages: int) -> list[float]:
    """Gaps between the compositor's frames while a command's animation runs.

    Timing these with requestAnimationFrame would pull the animation onto the main thread.
    """
    browser = page.context.browser
    assert browser
    browser.start_tracing(page=page, categories=_FRAME_EVENTS)
    with throttled(page):
        page.evaluate(_ANIMATE, [command, stages])
    events = json.loads(browser.stop_tracing())["traceEvents"]
    starts, ends, drawn = (
        sorted(event["ts"] / 1000 for event in events if event["name"] == name)
        for name in ("moving", "still", "DrawFrame")
    )
    return [
        later - earlier
        for start, end in zip(starts, ends, strict=True)
        for earlier, later in pairwise(time for time in drawn if start <= time <= end)
    ]


def _drag(page: Page, steps: int) -> list[float]:
    x, y = centre(page, Card.parse("9C"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 30, y)
    with throttled(page):
        page.evaluate(_WATCH_DRAG)
        for step in range(steps):
            page.mouse.move(x - 30 - step, y - step % 120)
        page.mouse.up()
        gaps: list[float] = page.evaluate("gaps")
    return gaps[:-1]  # the last is the drop


def _link_to_a_win(deal: int) -> str:
    """To just before the winning tap, which a hint will make."""
    game = Game(deal)
    return [query_for(game, with_moves=True) for _ in best_play(game)][-1]


def measure(run: Run) -> Figures:
    gaps: dict[tuple[str, str], list[float]] = defaultdict(list)
    with ExitStack() as stack:
        pages = {name: stack.enter_context(new_page(run.playwright)) for name in run.sites}
        for number in run.rounds("frames", 2):
            link = _link_to_a_win(DEALS_TO_WIN[number % len(DEALS_TO_WIN)])
            for name in run.in_turn(number):
                page, url = pages[name], run.sites[name].url
                open_game(page, url + "?deal=1")
                gaps["drag", name] += _drag(page, 120)
                open_game(page, url + link)
                page.evaluate("bench.hint()")
                page.wait_for_timeout(500)
                gaps["win", name] += _drawn(page, "hint", stages=2)
                assert page.get_attribute("html", "data-outcome") == "won"
                for _ in range(run.count(2)):
                    page.wait_for_timeout(500)
                    gaps["deal", name] += _drawn(page, "new-deal", stages=1)
    for (what, name), each in sorted(gaps.items()):
        share, rate = sum(gap <= 20 for gap in each) / len(each), 1000 * len(each) / sum(each)
        yield (
            f"Frames within 20 ms, {what}, {name}",
            f"{share:.1%} of {len(each)}; {rate:.1f} a second",
        )
