"""Fan solitaire: Trefoil, La Belle Lucie and Super Flower Garden. See docs/library.md."""

from trefoil.engine.cards import Card
from trefoil.engine.errors import IllegalMoveError, NotationError, TrefoilError
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.engine.variants import variant_named as _variant_named
from trefoil.game import Game
from trefoil.solver import Solution
from trefoil.solver import finish as _finish
from trefoil.solver import search_par as _search_par
from trefoil.solver import search_winnable as _search_winnable

__all__ = [
    "Card",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Solution",
    "TrefoilError",
    "is_winnable",
    "solve",
]


def solve(position: Position) -> Solution:
    """The most cards that can be home before the next redeal, and a line that gets them there."""
    return _finish(_search_par(position))


def is_winnable(deal: int, game: str = "trefoil") -> bool | None:
    """Whether par in every round is sure to win the deal; None if that is not known."""
    return _finish(_search_winnable(_variant_named(game), deal))
