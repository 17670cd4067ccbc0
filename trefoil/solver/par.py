"""Par for any game: the building rule decides which search applies."""

from trefoil.engine.rules import Position
from trefoil.solver.any_suit import search as any_suit
from trefoil.solver.same_suit import search as same_suit
from trefoil.solver.searches import Search, Solution


def search_par(position: Position) -> Search[Solution]:
    """The most cards that can be home before the next redeal, and a line that gets them there."""
    if position.variant.builds_any_suit:
        return any_suit.search_par(position)
    return same_suit.search_par(position)


def ceiling(position: Position) -> int:
    """A proven upper bound on par that takes no search."""
    if position.variant.builds_any_suit:
        return any_suit.ceiling(position)
    return same_suit.ceiling(position)
