"""How hard a winnable deal is, by how often the model players win it."""

from collections.abc import Iterator

from trefoil.coach.players import careless, deal_results, steady
from trefoil.engine.deals import LAST_DEAL, checked_deal_number
from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import Variant
from trefoil.solver import Search, solver_for
from trefoil.solver.winnable import search_next_winnable, search_winnable

LEVELS = ("easy", "medium", "hard", "expert")
# A deal has the first level whose player wins one game in so many. Expert is what remains.
_BARS = ((careless, 3), (steady, 3), (steady, 10))
# In standard deviations of one game. A rate right on a bar takes about its square in games.
_CLEAR_LEAD = 21
_PATIENCE = 150  # Games, for a search that can try another deal instead.


def has_levels(variant: Variant) -> bool:
    """Whether a game has levels, which need rounds that end and an exact solver."""
    solver = solver_for(variant)
    return solver.moves_run_out and solver.always_exact


def search_level(variant: Variant, number: int) -> Search[str | None]:
    """A deal's level. None if it is not winnable, or its game has no levels."""
    if not has_levels(variant) or not (yield from search_winnable(variant, number)):
        return None
    return (yield from search_level_of_winnable(variant, number))


def search_level_of_winnable(variant: Variant, number: int) -> Search[str]:
    for level, (player, one_in) in zip(LEVELS, _BARS, strict=False):
        if (yield from search_wins_often(deal_results(player, variant, number), one_in)):
            return level
    return LEVELS[-1]


def search_deal(variant: Variant, level: str, start: int) -> Search[int]:
    """A deal of this level numbered `start` or higher, going round after the last deal.

    It passes over deals that begin to look like another level, so it finds the clearer ones.
    """
    if not has_levels(variant):
        raise TrefoilError(f"{variant.name} has no levels.")
    place, number = LEVELS.index(level), checked_deal_number(start)
    while not (yield from _search_is_clearly(variant, number, place)):
        number = number % LAST_DEAL + 1
    return number


def search_new_deal(variant: Variant, kind: str, start: int) -> Search[tuple[int, str]]:
    """A deal's number, and its level if it was chosen for one."""
    if kind == "any":
        return start, ""
    if kind in LEVELS and has_levels(variant):
        return (yield from search_deal(variant, kind, start)), kind
    return (yield from search_next_winnable(variant, start)), ""


def search_wins_often(
    results: Iterator[bool], one_in: int, hoping: bool | None = None
) -> Search[bool | None]:
    """Whether one game in so many is won: play until the wins are clearly ahead of that, or behind.

    Someone `hoping` for one answer gets None once the games lean the other way, or drag on.
    """
    clear = _CLEAR_LEAD**2 * (one_in - 1)
    lead = games = 0
    while lead * lead < clear:
        if hoping is not None and (games == _PATIENCE or (-lead if hoping else lead) >= one_in):
            return None
        yield
        lead += one_in * next(results) - 1
        games += 1
    return lead > 0


def _search_is_clearly(variant: Variant, number: int, place: int) -> Search[bool]:
    yield
    # Easy is rare, and one careless game is far cheaper than solving the deal.
    if place == 0 and not next(deal_results(careless, variant, number)):
        return False
    if not (yield from search_winnable(variant, number)):
        return False
    for bar, (player, one_in) in reversed(list(enumerate(_BARS[: place + 1]))):
        results, hoping = deal_results(player, variant, number), bar == place
        if (yield from search_wins_often(results, one_in, hoping)) != hoping:
            return False
    return True
