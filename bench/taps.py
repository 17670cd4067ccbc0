"""From lifting the finger to the end of the next frame, with the processor throttled."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, islice
from statistics import median

from playwright.sync_api import Page

from bench.phone import new_page, open_game, throttled
from bench.run import Figures, Run, progress, ratios, spread
from trefoil import Card, Game, Move, solve
from trefoil.app.links import query_for
from trefoil.coach.autoplay import whole_turn
from trefoil.engine.moves import REDEAL

DEALS_TO_WIN = (9, 24)
TAPS, MORE_REDEALS = 100, 5

_BUSY_WORK = """() => bench.timed(() => {
  for (let turn = 0; turn < 20000; turn++) JSON.parse(JSON.stringify({ turn, half: turn / 2 }));
})"""


def best_play(game: Game) -> Iterator[Move]:
    """Each move is given just before it is made. It ends when no more can be done."""
    while not game.position.is_won:
        move = next(iter(solve(game.position).moves), REDEAL)
        if move == REDEAL and not game.position.redeals_left:
            return
        yield move
        game.push(*whole_turn(game, move, safe_cards=False))


def centre(page: Page, card: Card | None) -> tuple[float, float]:
    box = page.locator(f'[data-card="{card}"]' if card else "[data-pile=stock]").bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _tap(page: Page, move: Move) -> float:
    devtools = page.context.new_cdp_session(page)
    x, y = centre(page, move.card)
    before = page.text_content("#moves"), page.get_attribute("[data-pile=stock]", "data-redeals")
    with throttled(page):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            page.wait_for_timeout(80)
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(150)  # asking sooner would delay the frame that is being timed
        latency: float = page.evaluate("bench.latency")
    devtools.detach()
    page.evaluate("bench.stillness().then(bench.frameEnd)")
    after = page.text_content("#moves"), page.get_attribute("[data-pile=stock]", "data-redeals")
    assert after != before, f"the tap did not play {move}"
    return latency


def _ends_of_rounds() -> Iterator[tuple[str, list[Move]]]:
    """A link to just before a first round's last move, with that move and the redeal."""
    for deal in count(100):
        game = Game(deal)
        line = solve(game.position).moves
        if 0 < len(line) < 20:
            for move in line[:-1]:
                game.play(move)
            yield query_for(game, with_moves=True), [line[-1], REDEAL]


def _pace(page: Page) -> float:
    """Milliseconds for a fixed piece of work, by which to compare machines and runs."""
    return float(median(page.evaluate(_BUSY_WORK) for _ in range(9)))


def measure(run: Run) -> Figures:
    each_game = run.count(TAPS // len(DEALS_TO_WIN))
    games = [(f"?deal={n}", list(islice(best_play(Game(n)), each_game))) for n in DEALS_TO_WIN]
    games += islice(_ends_of_rounds(), run.count(MORE_REDEALS))
    cards: dict[str, list[float]] = {name: [] for name in run.sites}
    redeals: dict[str, list[float]] = {name: [] for name in run.sites}
    with ExitStack() as stack:
        pages = {name: stack.enter_context(new_page(run.playwright)) for name in run.sites}
        for number, (query, moves) in enumerate(games, 1):
            progress(f"taps, game {number} of {len(games)}")
            for name, page in pages.items():
                open_game(page, run.sites[name].url + query)
            page.wait_for_timeout(500)
            for turn, move in enumerate(moves):
                for name in run.in_turn(number + turn):
                    latency = _tap(pages[name], move)
                    if move == REDEAL:
                        redeals[name].append(latency)
                    elif number <= len(DEALS_TO_WIN):
                        cards[name].append(latency)
        unthrottled = _pace(page)
        with throttled(page):
            yield "A fixed piece of work", f"{unthrottled:.1f} ms; throttled {_pace(page):.1f} ms"
    for what, samples in (("Tap", cards), ("Redeal", redeals)):
        yield f"{what} to the first moved frame, median", ratios(samples)
        for name, times in samples.items():
            yield f"  {name}", spread(times, 95)
