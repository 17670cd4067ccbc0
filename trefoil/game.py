"""What `ui` asks about a game's end."""

from trefoil.engine.moves import Turn
from trefoil.engine.rules import Position
from trefoil.library import Game
from trefoil.solver import Solution, outcome

__all__ = ["Game", "Turn", "is_at_par", "is_jammed"]


def is_at_par(position: Position, found: Solution | None) -> bool:
    """Whether as many cards are home as a search has proved possible."""
    return found is not None and found.exact and found.par == position.cards_home


def is_jammed(position: Position, found: Solution | None) -> bool:
    return outcome.is_jammed(position, proven_barren=is_at_par(position, found))
