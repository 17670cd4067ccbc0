"""Whether a round or a game is over. The page and the library both ask here."""

from typing import Literal

from trefoil.engine.rules import Position
from trefoil.solver.choice import solver_for

Outcome = Literal["playing", "won", "lost"]


def is_jammed(position: Position, *, proven_barren: bool) -> bool:
    """Whether no top card can move, or cards can only shuttle.

    A position is `proven_barren` when a search has shown that no more cards can go home from it.
    """
    if position.is_won:
        return False
    if solver_for(position.variant).moves_run_out:
        return not position.fan_moves()
    return proven_barren


def outcome(position: Position, *, proven_barren: bool, ends_when_barren: bool = False) -> Outcome:
    """By the rules a game goes on while a card can move. The page ends it when none can gain."""
    if position.is_won:
        return "won"
    if position.redeals_left:
        return "playing"
    if proven_barren and ends_when_barren:
        return "lost"
    stuck = is_jammed(position, proven_barren=proven_barren) and not position.draws()
    return "lost" if stuck else "playing"
