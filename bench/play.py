"""How play feels with the processor throttled: taps, frames, hints and searches."""

import json
from itertools import pairwise
from statistics import median

from playwright.sync_api import Page, Playwright

from bench.phone import Figures, new_phone, open_game, percentile, throttle
from scripts.pages_server import PagesServer
from trefoil import Card, Game, Move, solve
from trefoil.app.links import query_for
from trefoil.coach.autoplay import whole_turn
from trefoil.engine.moves import REDEAL

DEALS_TO_WIN = (9, 24)
HINTS = 200
GARDEN_DEALS = 6

_INSTRUMENTS = """
window.frameEnd = () => new Promise((done) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => done(performance.now());
  channel.port2.postMessage(0);
}));
addEventListener("pointerup", ({ timeStamp }) => {
  window.latency = frameEnd().then((now) => now - timeStamp);
}, true);
window.framesWhile = async (going) => {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); going(); ) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
};
window.stillness = async () => {
  await Promise.allSettled(document.getAnimations().map((each) => each.finished));
};
window.press = (command) => document.querySelector(`#toolbar [data-command=${command}]`).click();
window.hint = async () => {
  const start = performance.now(), notice = document.getElementById("notice-text");
  press("hint");
  while (notice.textContent.startsWith("Looking")) {
    await new Promise((done) => new MutationObserver(done).observe(notice, { childList: true }));
  }
  return (await frameEnd()) - start;
};
"""
_FRAME_EVENTS = ["disabled-by-default-devtools.timeline.frame", "blink.user_timing"]
_ANIMATE = """async ([command, stages]) => {
  press(command);
  for (let stage = 0; stage < stages; stage++) {
    await frameEnd();
    performance.mark("moving");
    await stillness();
    performance.mark("still");
  }
}"""
_BUSY_WORK = """() => {
  const start = performance.now();
  for (let turn = 0; turn < 20000; turn++) JSON.parse(JSON.stringify({ turn, start }));
  return performance.now() - start;
}"""
_LONGEST_HOLD = """async () => {
  press("new-deal");
  await frameEnd();
  let longest = 0, last = performance.now(), thinking = true;
  const channel = new MessageChannel();
  channel.port1.onmessage = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    if (thinking) channel.port2.postMessage(0);
  };
  channel.port2.postMessage(0);
  while (document.getElementById("goal").textContent.endsWith("home")) await frameEnd();
  thinking = false;
  return longest;
}"""


def _centre(page: Page, card: Card | None) -> tuple[float, float]:
    box = page.locator(f'[data-card="{card}"]' if card else "[data-pile=stock]").bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _tap(page: Page, card: Card | None) -> float:
    """Milliseconds from lifting the finger to the end of the next frame."""
    devtools = page.context.new_cdp_session(page)
    x, y = _centre(page, card)
    for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
        page.wait_for_timeout(80)
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_timeout(150)  # asking sooner would delay the frame that is being timed
    latency: float = page.evaluate("latency")
    devtools.detach()
    return latency


def _play_to_a_win(page: Page, url: str, deal: int) -> list[tuple[Move, float]]:
    game, latencies = Game(deal), []
    open_game(page, url + query_for(game, with_moves=False))
    while not game.position.is_won:
        move = next(iter(solve(game.position).moves), REDEAL)
        game.push(*whole_turn(game, move, safe_cards=False))
        latencies.append((move, _tap(page, move.card)))
        page.evaluate("stillness()")
        page.wait_for_timeout(150)
    page.wait_for_selector("dialog[open]")
    page.evaluate("stillness()")
    return latencies


def _drawn_frames(page: Page, command: str, stages: int) -> list[float]:
    """Gaps between the compositor's frames while a command's animation runs.

    Timing these with requestAnimationFrame would pull the animation onto the main thread.
    """
    browser = page.context.browser
    assert browser
    browser.start_tracing(page=page, categories=_FRAME_EVENTS)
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


def _pace(page: Page) -> float:
    """Milliseconds for a fixed piece of work, by which to compare machines and runs."""
    return float(median(page.evaluate(_BUSY_WORK) for _ in range(9)))


def _drag_frames(page: Page, url: str) -> list[float]:
    open_game(page, url + "?deal=1")
    x, y = _centre(page, Card.parse("9C"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("() => { window.held = true; window.gaps = framesWhile(() => held) }")
    for step in range(240):
        page.mouse.move(x - step, y - step % 120)
    gaps: list[float] = page.evaluate("() => { held = false; return gaps }")
    page.mouse.up()
    return gaps


def _any_shuffle(page: Page, url: str, game: str) -> None:
    """Deals for which no search has been run yet."""
    page.emulate_media(reduced_motion="reduce")
    open_game(page, f"{url}?game={game}&deal=5")
    page.evaluate("""() => {
      const setting = document.querySelector("[name=winnable_deals]");
      if (setting.checked) setting.click();
    }""")


def _spread(values: list[float], percent: int) -> str:
    return (
        f"median {median(values):.0f} ms, {percent}% within {percentile(values, percent):.0f} ms, "
        f"worst {max(values):.0f} ms ({len(values)} samples)"
    )


def measure(playwright: Playwright, server: PagesServer) -> Figures:
    with new_phone(playwright) as phone:
        page = phone.new_page()
        page.add_init_script(_INSTRUMENTS)
        open_game(page, server.url)
        unthrottled = _pace(page)
        throttle(page)
        yield "A fixed piece of work", f"{unthrottled:.1f} ms; throttled {_pace(page):.1f} ms"
        taps: list[tuple[Move, float]] = []
        frames: dict[str, list[float]] = {"deal": [], "win": []}
        for deal in DEALS_TO_WIN:
            taps += _play_to_a_win(page, server.url, deal)
            page.evaluate("press('undo'), stillness()")
            frames["win"] += _drawn_frames(page, "redo", stages=2)
            for _ in range(2):
                page.wait_for_timeout(1000)
                frames["deal"] += _drawn_frames(page, "new-deal", stages=1)
        frames["drag"] = _drag_frames(page, server.url)
        yield "Tap to the first moved frame, a card", _spread([t for m, t in taps if m.card], 95)
        yield "The same, a redeal", _spread([t for m, t in taps if not m.card], 95)
        for name, gaps in frames.items():
            share = sum(gap <= 20 for gap in gaps) / len(gaps)
            rate = 1000 * len(gaps) / sum(gaps)
            yield f"Frames within 20 ms, {name}", f"{share:.1%} of {len(gaps)}; {rate:.1f} a second"

        _any_shuffle(page, server.url, "trefoil")
        ask = "async () => { press('new-deal'); await frameEnd(); return hint() }"
        yield "Hint on a Trefoil opening", _spread([page.evaluate(ask) for _ in range(HINTS)], 99)
        _any_shuffle(page, server.url, "super-flower-garden")
        longest = max(page.evaluate(_LONGEST_HOLD) for _ in range(GARDEN_DEALS))
        yield "Longest hold of the page by a Garden search", f"{longest:.0f} ms"
