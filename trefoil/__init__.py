"""Fan solitaire: Trefoil and its relatives. See docs/library.md."""

from trefoil.engine.cards import Card
from trefoil.engine.errors import IllegalMoveError, NotationError, TrefoilError
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.library import Game, is_winnable, solve
from trefoil.solver import Solution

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
