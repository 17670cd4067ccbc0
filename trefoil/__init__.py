"""Fan solitaire: Trefoil and its relatives. See docs/library.md."""

import sys

# Before any import that would fail on an older Python.
if sys.version_info < (3, 11):  # noqa: UP036
    print(f"trefoil: This is Python {sys.version.split()[0]}. Use 3.11 or newer.", file=sys.stderr)
    raise SystemExit(2)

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
