"""The guide of the first game: which one idea to show now. Each is shown once, when it matters."""

from collections.abc import Collection

from trefoil.engine.rules import Position

OVER = "guide"  # in the tips seen, once the guide has ended or been skipped


def due_step(seen: Collection[str], position: Position, *, round_is_over: bool) -> str:
    if round_is_over:
        wanted = ["stock"] if position.redeals_left else []
    elif not any(map(position.is_next_home, position.fan_tops)):
        wanted = ["build", "covered", "par", "kings"]
    else:
        wanted = ["home", "covered", "par", "kings"] if "build" in seen else ["home"]
    return next((step for step in wanted if step not in seen), "")


def due_tip(seen: Collection[str], *, shows_par: bool) -> str:
    """The tip for a newcomer whose first game is not the welcome deal."""
    wanted = ["tap", "par"] if shows_par else ["tap"]
    return next((tip for tip in wanted if tip not in seen), "")
