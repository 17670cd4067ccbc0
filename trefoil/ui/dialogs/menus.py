"""Dialogs that offer things to do."""

from trefoil.engine.variants import VARIANTS
from trefoil.store.saves import Save
from trefoil.ui import words
from trefoil.ui.state import State
from trefoil.ui.view import Action, Block, Buttons, Text

_MENU = (
    Action("Restart", "restart"),
    Action("Review", "open", "review"),
    Action("Daily deal", "open", "daily"),
    Action("Go to deal", "open", "goto"),
    Action("Statistics", "open", "stats"),
    Action("Settings", "open", "settings"),
    Action("How to play", "open", "rules"),
    Action("List the moves", "open", "moves"),
    Action("Share", "open", "share"),
    Action("Report a problem or idea", "report"),
)


def menu(state: State) -> tuple[str, list[Block]]:
    games = tuple(
        Action(game.name, "choose", game.id, "chosen" if game == state.game.variant else "")
        for game in VARIANTS.values()
    )
    blocks: list[Block] = [Buttons(games, "tabs"), Buttons(_MENU, "grid")]
    if state.update_ready:
        blocks.insert(0, Buttons((Action("Update to the new version", "update", "", "primary"),)))
    session = state.session
    kept = [a for a in session.profile.unfinished() if a.id != session.attempt.id and not a.lost]
    if kept:
        blocks += [Text("Games in progress", "heading"), Buttons(tuple(map(_resume, kept)), "list")]
    if state.ready_offline:
        blocks.append(Text(words.READY_OFFLINE, "quiet"))
    return "Menu", blocks


def _resume(save: Save) -> Action:
    progress = f"round {save.round}, {save.home} home"
    title = f"{VARIANTS[save.game].name} #{save.deal}"
    if save.daily:
        title = f"Daily deal {words.day_name(save.daily)}"
    return Action(f"Resume {title}", "resume", save.id, detail=progress)


def legal_moves(state: State) -> tuple[str, list[Block]]:
    position = state.game.position
    actions = [
        Action(words.move_name(move, position).capitalize(), "try-move", str(move))
        for move in position.legal_moves()
    ]
    title = words.count(len(actions), "legal move") if actions else "No card can move"
    if position.redeals_left and not position.is_won:
        actions.append(Action(words.stock_label(position.redeals_left), "stock"))
    return title, [Buttons(tuple(actions), "list")]


def share(state: State) -> tuple[str, list[Block]]:
    actions = [Action("Share this deal", "share", "deal", detail="from the start")]
    if played := len(state.game.moves):
        detail = f"with its {words.count(played, 'move')}"
        actions.append(Action("Share this position", "share", "position", detail=detail))
    if state.outcome != "playing":
        actions.append(Action("Share my result", "share", "result", detail="no spoilers"))
    return "Share", [Buttons(tuple(actions), "list")]


def copy_by_hand(state: State) -> tuple[str, list[Block]]:
    advice = "This browser will not copy it for you. Select the text and copy it."
    return "Copy this", [Text(advice), Text(state.dialog_argument, "copyable")]


def message(state: State) -> tuple[str, list[Block]]:
    title, _, text = state.dialog_argument.partition("\n")
    return title, [Text(text), Buttons((Action("OK", "close", style="primary"),))]
