"""Whether the page slows down as a game gets longer, or as more games are kept."""

from playwright.sync_api import Page

from bench.phone import new_page, open_game, profile_in, set_storage
from bench.run import Figures, Run, ratios
from bench.store import begin_games, long_game, to_and_fro
from trefoil.app import piles

_WARM_UP = 4
# With reduced motion the whole of a move is done within its click.
_MOVE = """async ([name, places]) => {
  const card = bench.find(`[data-card="${name}"]`);
  const to = places.find((place) => place !== card.dataset.in);
  const cost = await bench.timed(() => {
    card.parentElement.click();
    if (card.dataset.in !== to) bench.find(`[data-pile=${to}]`).click();
  });
  if (card.dataset.in !== to) throw new Error("The card did not move");
  await bench.frameEnd();
  return cost;
}"""
_MENU = """async () => {
  const cost = await bench.timed(() => bench.press("open"));
  await bench.frameEnd();
  bench.find("dialog[open]").close();
  await bench.frameEnd();
  return cost;
}"""


def _long_game(length: int) -> dict[str, str]:
    storage: dict[str, str] = {}
    long_game(profile_in(storage, "any"), length)
    return storage


def _kept_games(games: int) -> dict[str, str]:
    """Besides the one on the table."""
    storage: dict[str, str] = {}
    begin_games(profile_in(storage, "any"), games + 1)
    return storage


def _compare(
    run: Run,
    pages: tuple[Page, Page],
    storages: dict[str, dict[str, str]],
    script: str,
    given: object,
) -> str:
    for page, storage in zip(pages, storages.values(), strict=True):
        page.emulate_media(reduced_motion="reduce")
        set_storage(page, run.url, storage)
        open_game(page, run.url)
    for page in pages:
        page.evaluate("bench.longestHold()")  # which waits for the search
        for _ in range(_WARM_UP):
            page.evaluate(script, given)
    costs: dict[str, list[float]] = {name: [] for name in storages}
    for _ in run.rounds(" against ".join(storages), 40):
        for page, samples in zip(pages, costs.values(), strict=True):
            samples.append(page.evaluate(script, given))
    return ratios(costs)


def measure(run: Run) -> Figures:
    game, pair = to_and_fro()
    trip = [str(pair[0].card), [piles.destination(game.position, move) for move in pair]]
    with new_page(run.playwright) as one, new_page(run.playwright) as other:
        games = {f"move {length:,}": _long_game(length) for length in (5_000, 50)}
        yield "A move at move 5,000", _compare(run, (one, other), games, _MOVE, trip)
        kept_games = {f"{kept} games": _kept_games(kept) for kept in (63, 3)}
        yield "The menu with 63 kept games", _compare(run, (one, other), kept_games, _MENU, None)
