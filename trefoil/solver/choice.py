"""The one place that picks a solver for a game's rules, and what each solver can prove."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from trefoil.engine.errors import TrefoilError
from trefoil.engine.rules import Heights, Position
from trefoil.engine.variants import Variant
from trefoil.solver.draw import search as draw
from trefoil.solver.empty_fans import search as empty_fans
from trefoil.solver.same_suit import search as same_suit
from trefoil.solver.searches import Search, Solution


class Solver(NamedTuple):
    search_par: Callable[[Position], Search[Solution]]
    ceiling: Callable[[Position], int]
    is_safe_home: Callable[[Position, int], bool]  # for a card of this rank that can go home
    always_exact: bool  # otherwise the search has a budget, and par may be only "at least"
    moves_run_out: bool  # every round ends with no move left, so a jam needs no search
    search_par_sets: Callable[[Position], Search[list[Heights]]] | None = None
    search_win: Callable[[Position], Search[bool]] | None = None  # quicker than finding par


_SAME_SUIT = Solver(
    same_suit.search_par,
    same_suit.ceiling,
    is_safe_home=lambda position, rank: True,
    always_exact=True,
    moves_run_out=True,
    search_par_sets=same_suit.search_par_sets,
    search_win=same_suit.search_win,
)
# A round with a redeal after it has no draw, so its sets of cards at par are La Belle Lucie's.
_DRAW = _SAME_SUIT._replace(
    search_par=draw.search_par, ceiling=draw.ceiling, search_win=draw.search_win
)
_EMPTY_FANS = _SAME_SUIT._replace(
    search_par=empty_fans.search_par,
    ceiling=empty_fans.ceiling,
    search_par_sets=None,
    search_win=empty_fans.search_win,
)


def _any_suit() -> Solver:
    from trefoil.solver.any_suit import search  # 5 ms of a start, which one game alone needs

    return Solver(
        search.search_par,
        search.ceiling,
        # A card is spare once all that could lie on it can go home.
        is_safe_home=lambda position, rank: rank <= min(position.home) + 2,
        always_exact=False,
        moves_run_out=False,
    )


# By building, what empty fans take, and the draw.
_SOLVERS: dict[tuple[str, str, bool], Callable[[], Solver]] = {
    ("in suit", "nothing", False): lambda: _SAME_SUIT,
    ("in suit", "nothing", True): lambda: _DRAW,
    ("in suit", "kings", False): lambda: _EMPTY_FANS,
    ("any suit", "nothing", False): _any_suit,
}


@cache
def solver_for(variant: Variant) -> Solver:
    rules = (variant.building, variant.empty_fans_take, variant.has_draw)
    solver = _SOLVERS[rules]() if rules in _SOLVERS else None
    # Where par is exact, a winnable deal with redeals needs every set of cards at par.
    if not solver or (solver.always_exact and variant.rounds > 1 and not solver.search_par_sets):
        raise TrefoilError(f"No solver covers the rules of {variant.name}.")
    return solver


def search_par(position: Position) -> Search[Solution]:
    """The most cards that can be home before the next redeal, and a line that gets them there."""
    return solver_for(position.variant).search_par(position)


def ceiling(position: Position) -> int:
    """A proven upper bound on par that takes no search."""
    return solver_for(position.variant).ceiling(position)
