"""The content and wording of each dialog that is not fixed text in index.html."""

from collections.abc import Callable

from trefoil.ui.dialogs import menus, questions, records, results
from trefoil.ui.state import State
from trefoil.ui.view import Block, Dialog

_CONTENT: dict[str, Callable[[State], tuple[str, list[Block]]]] = {
    "menu": menus.menu,
    "moves": menus.legal_moves,
    "share": menus.share,
    "copy": menus.copy_by_hand,
    "message": menus.message,
    "redeal": questions.redeal,
    "guard": questions.guard,
    "leave": questions.leave,
    "reset": questions.reset,
    "win": results.win,
    "review": results.review,
    "stats": records.statistics,
    "daily": records.daily,
}


def current(state: State) -> Dialog | None:
    if state.dialog in _CONTENT:
        title, blocks = _CONTENT[state.dialog](state)
        return Dialog(state.dialog, title, tuple(blocks))
    return Dialog(state.dialog) if state.dialog else None
