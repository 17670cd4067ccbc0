"""The figures above the table, and the stock."""

from trefoil.app.snapshot import Snapshot, Table
from trefoil.engine.cards import DECK
from trefoil.engine.moves import UP
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.model import Attributes

METER_STEPS = 26


def duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def searching(snapshot: Snapshot, words: Words) -> str:
    """What stands in for an answer that is not there."""
    return words("wait.thinking" if snapshot.is_searching else "wait.failed")


def clock(snapshot: Snapshot) -> str:
    is_shown = snapshot.settings.show_timer and snapshot.table.mode == "game"
    return duration(snapshot.own.milliseconds) if is_shown else ""


def goal_facts(snapshot: Snapshot) -> dict[str, object]:
    """The facts of the status line, from which static/early_play.js also goes on counting."""
    table, game = snapshot.table, snapshot.table.game
    par = table.standing.par if table.shows_par else None
    key, of = "status.home" if table.shows_par else "status.game", str(len(DECK))
    if par:
        key = "status.round" if game.has_rounds else "status.game"
        of = f"{par.least}{'' if par.exact else '+'}"
    counts = {"count": game.moves_before(game.cursor), "home": game.position.cards_home}
    return counts | {"key": key, "of": of, "par": par and par.least, "steps": METER_STEPS}


def goal_button(table: Table, label: str, words: Words) -> Attributes:
    """The button for the dialog about par. Its name begins with its `label`, for voice control."""
    if table.standing.par and table.shows_par:
        home = table.game.position.cards_home
        label += f". {coaching.against_par(table.standing.par, home, words)}"
    return {"aria-label": label, "disabled": None if table.shows_par else ""}


def filled(table: Table) -> str | None:
    """How far par's meter is filled. It is full only at par."""
    par = table.standing.par
    if not (par and table.shows_par):
        return None
    home = table.game.position.cards_home
    return str(METER_STEPS * home // par.least if par.least else METER_STEPS)


def stock(snapshot: Snapshot, words: Words) -> tuple[Attributes, Attributes]:
    """The stock's attributes, and those that hold the words on it."""
    game = snapshot.table.game
    position, left = game.position, game.position.redeals_left
    if left:
        name, label = words("stock.redeal"), words("stock.label", count=left)
        kind, below = "redeal", words("stock.left", count=left)
    elif position.can_draw and snapshot.response.selection.is_drawing:
        name, label = words("stock.draw"), words("stock.label-drawing")
        kind, below = "drawing", words("stock.cancel")
    elif position.can_draw:
        name, label = words("stock.draw"), words("stock.label-draw")
        kind, below = "draw", words("stock.left", count=1)
    else:
        kind, name = "spent", words("stock.draw" if position.has_drawn else "stock.redeal")
        label, below = words("stock.label-spent"), words("stock.spent")
    has_use = game.has_rounds or game.variant.has_draw
    attributes: Attributes = {
        "hidden": None if has_use else "",
        "data-redeals": str(left),
        "data-state": kind,
        "data-due": str(kind in ("redeal", "draw") and _is_due(snapshot)).lower(),
        "aria-label": label,
    }
    return attributes, {"data-name": name, "data-left": below}


def _is_due(snapshot: Snapshot) -> bool:
    table = snapshot.table
    standing, position = table.standing, table.game.position
    if standing.outcome != "playing" or table.mode == "review":
        return False
    if snapshot.response.hint and standing.reach:
        if table.advice.plan:
            return any(move.onto == UP for move in table.advice.shown[:1])
        return bool(position.redeals_left) and not table.advice.slip
    is_told = table.shows_par and position.redeals_left
    return standing.round == "par" if is_told else standing.is_jammed
