"""Winnable and daily deals. This is the only part of the solver that looks at later shuffles."""

from datetime import date

from trefoil.engine.cards import DECK
from trefoil.engine.deals import LAST_DEAL, deal_round, opening
from trefoil.engine.rules import Heights, Position
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.solver.choice import ceiling, search_par, solver_for
from trefoil.solver.searches import Search

# The share of each game's deals that are winnable, as docs/solver.md reports it.
WINNABLE = {
    "trefoil": 0.21,
    "la-belle-lucie": 0.19,
    "three-shuffles-and-a-draw": 0.44,
    "the-fan": 0.48,
    "super-flower-garden": 0.24,
}
# Whether par wins from a redeal, by its game, deal, round and foundations, and if always or ever.
WinningRedeals = dict[tuple[Variant, int, int, Heights, bool], bool]


def search_winnable(variant: Variant, number: int) -> Search[bool | None]:
    """Whether every way of making par in each round wins.

    In Super Flower Garden, whether the first round can be won; None if the search cannot tell.
    """
    position = opening(variant, number)
    yield
    if solver_for(variant).always_exact:
        return (yield from search_par_wins(position, number, {}, always=True))
    if ceiling(position) < len(DECK):
        return False
    par, exact, _ = yield from search_par(position)
    return par == len(DECK) if exact else None


def search_next_winnable(variant: Variant, start: int) -> Search[int]:
    """The first winnable deal numbered `start` or higher, going round after the last deal."""
    number = start
    while not (yield from search_winnable(variant, number)):
        number = number % LAST_DEAL + 1
    return number


def search_daily(day: date) -> Search[int]:
    """The first winnable Trefoil deal from YYYYMMDD00 on."""
    start = day.year * 1_000_000 + day.month * 10_000 + day.day * 100
    # The year 2148 would run past the last deal, so the numbers go round there too.
    return search_next_winnable(TREFOIL, (start - 1) % LAST_DEAL + 1)


def search_par_wins(
    position: Position, number: int, known: WinningRedeals, *, always: bool
) -> Search[bool]:
    """Whether the best endings of this round and the later ones win: `always`, or for some choice.

    It needs an exact solver. The redeals that it settles are added to `known`.
    """
    solver = solver_for(position.variant)
    if not position.redeals_left:
        assert solver.search_win
        return (yield from solver.search_win(position))
    assert solver.search_par_sets
    for home in (yield from solver.search_par_sets(position)):
        if sum(home) == len(DECK):
            return True
        yield
        redeal = position.variant, number, position.round + 1, home
        if (key := (*redeal, always)) not in known:
            dealt = deal_round(*redeal)
            known[key] = yield from search_par_wins(dealt, number, known, always=always)
        if known[key] != always:
            return not always
    return always
