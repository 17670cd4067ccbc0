"""The guide of the first game: which one idea to show now. Each is shown once."""

from collections.abc import Collection

from trefoil.engine.moves import Move
from trefoil.engine.rules import Position

WELCOME_DEAL = 116738  # docs/levels.md says what it was chosen for
OVER = "guide"  # in the tips seen, once the guide has ended or been skipped
STEPS = ("home", "build", "covered", "par", "kings")


def due_step(seen: Collection[str], position: Position, *, round_is_over: bool) -> str:
    """The step to show, one for each move. The welcome deal has more moves than steps."""
    wanted = STEPS if not round_is_over else ("stock",) if position.redeals_left else ()
    return next((step for step in wanted if step not in seen), "")


def example(step: str, position: Position) -> Move | None:
    """The move that the guide points at: a build while it speaks of those, or else a card home."""
    moves = position.fan_moves()
    builds = [move for move in moves if move.card and not position.is_next_home(move.card)]
    return next(iter(builds + moves if step == "build" else moves), None)


def due_tip(seen: Collection[str], position: Position, *, shows_par: bool) -> str:
    """The tip for a newcomer whose first game is not the welcome deal."""
    wanted = ["tap"] + ["draw"] * position.can_draw + ["par"] * shows_par
    return next((tip for tip in wanted if tip not in seen), "")
