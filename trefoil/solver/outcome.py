"""Whether a round or a game is over. The page and the library both ask here."""

from typing import Literal

from trefoil.engine.rules import Position
from trefoil.solver.choice import solver_for

Outcome = Literal["playing", "won", "lost"]


def is_jammed(position: Position, *, cannot_gain: bool) -> bool:
    """Whether no top card can move, or cards can only shuttle.

    `cannot_gain` says that a search has shown that no more cards can go home from it.
    """
    if position.is_won:
        return False
    if solver_for(position.variant).moves_run_out:
        return not position.fan_moves()
    return cannot_gain


def outcome(position: Position, *, cannot_gain: bool, ends_with_no_gain: bool = False) -> Outcome:
    """How a game stands. It goes on while a card can move, unless it `ends_with_no_gain`."""
    if position.is_won:
        return "won"
    if position.redeals_left:
        return "playing"
    if cannot_gain and ends_with_no_gain:
        return "lost"
    stuck = is_jammed(position, cannot_gain=cannot_gain) and not position.draws()
    return "lost" if stuck else "playing"
