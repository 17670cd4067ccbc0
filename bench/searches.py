"""Hints, the longest hold by a search, and finding an Easy deal, with the processor throttled."""

from playwright.sync_api import Page

from bench.phone import new_page, open_game, set_level, throttled
from bench.run import Figures, Run, spread

_HINT = "bench.timed(() => bench.hint().then(bench.frameEnd))"
_HOLD = "bench.longestHold()"
_DRAW = "three-shuffles-and-a-draw"
# What is measured, its game, and how many hints and holds.
_ROUNDS = (
    ("a Trefoil opening", "trefoil", 100, 0),
    ("an opening of The Fan", "the-fan", 60, 15),
    ("the draw's last round", _DRAW, 40, 10),
    ("a Garden opening", "super-flower-garden", 0, 4),
)
# Each deal is asked for as the last appears, so that nothing has been searched ahead.
_EASY_DEALS = """async (count) => {
  const times = [];
  while (times.length <= count) times.push(await bench.timed(bench.newDeal));
  if (bench.hooks().level !== "easy") throw new Error("The deal is not Easy");
  return times.slice(1);
}"""


def _on_new_round(page: Page, game: str, measure: str) -> float:
    """From the first frame of a round that has not been searched before."""
    begin = "bench.newDeal()"
    if game == _DRAW:
        page.evaluate("bench.reachLastRedeal()")
        begin = "bench.press('hint')"
    with throttled(page):
        script = f"async () => {{ await {begin}; await bench.frameEnd(); return {measure} }}"
        return float(page.evaluate(script))


def measure(run: Run) -> Figures:
    with new_page(run.playwright) as page:
        page.emulate_media(reduced_motion="reduce")
        for what, game, hints, holds in _ROUNDS:
            # Under "any", The Fan shows no par, which is how a search is seen to end.
            set_level(page, run.url, "winnable" if game == "the-fan" else "any")
            open_game(page, f"{run.url}?game={game}&deal=5")
            if times := [_on_new_round(page, game, _HINT) for _ in run.rounds("hints", hints)]:
                yield f"Hint on {what}", spread(times, 99)
            if times := [_on_new_round(page, game, _HOLD) for _ in run.rounds("holds", holds)]:
                yield f"Longest hold, {what}", f"{max(times):.0f} ms ({len(times)} searches)"
        set_level(page, run.url, "easy")
        open_game(page, run.url)
        with throttled(page):
            yield "Finding an Easy deal", spread(page.evaluate(_EASY_DEALS, run.count(21)), 90)
