"""Dialogs that ask before something costly. The safe answer comes first, and has the focus."""

from trefoil.engine.moves import Move
from trefoil.ui import words
from trefoil.ui.state import State
from trefoil.ui.view import Action, Block, Buttons, Text


def _ask(text: str, no: str, yes: str, command: str, argument: str = "") -> list[Block]:
    return [Text(text), Buttons((Action(no, "close"), Action(yes, command, argument, "primary")))]


def redeal(state: State) -> tuple[str, list[Block]]:
    position = state.game.position
    found = state.advisor.known(position)
    more = found.par - position.cards_home if found else 0
    if found and more:
        cards = words.count(more, "more card")
        text = f"{cards if found.exact else 'At least ' + cards} could still go home this round."
    elif found and found.exact:
        text = "A card can still move, but no more can go home this round."
    else:
        text = "There are still moves to try."
    last = " This is your last redeal." if position.redeals_left == 1 else ""
    return "Redeal now?", _ask(text + last, "Keep playing", "Redeal", "move", "redeal")


def guard(state: State) -> tuple[str, list[Block]]:
    move, cost = state.dialog_argument.split()
    least = "at least " if state.game.variant.building == "any suit" else ""
    text = (
        f"Playing the {words.move_name(Move.parse(move))} costs "
        f"{least}{words.count(int(cost), 'card')} that could go home this round."
    )
    return "Are you sure?", _ask(text, "Think again", "Play it anyway", "move", move)


def leave(state: State) -> tuple[str, list[Block]]:
    command = state.dialog_argument
    verb = {"new-deal": "New deal", "restart": "Restart"}.get(command, "Go to the deal")
    text = "The game on the table will count as a loss."
    return "Leave this game?", _ask(text, "Keep playing", verb, "leave", command)


def reset(state: State) -> tuple[str, list[Block]]:
    text = (
        "This erases the results and streaks of all three games and of the daily deal. "
        "Games in progress carry on."
    )
    return "Reset statistics?", _ask(text, "Keep them", "Reset", "reset-stats")
