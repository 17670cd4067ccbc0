"""The figures above the table, and the stock."""

from trefoil.app.state import State
from trefoil.engine.moves import UP
from trefoil.text.words import Words
from trefoil.view.model import Attributes


def duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def clock(state: State) -> str:
    is_shown = state.settings.show_timer and state.mode is state.own
    return duration(state.own.session.milliseconds) if is_shown else ""


def goal(state: State, words: Words) -> str:
    home, par = state.mode.game.position.cards_home, state.mode.standing.par
    if not (par and state.mode.shows_par(state)):
        return words("status.home", home=home)
    return words("status.par" if par.exact else "status.at-least", home=home, par=par.least)


def stock(state: State, words: Words) -> tuple[Attributes, Attributes]:
    """Its own attributes, and those that hold the words on it."""
    game = state.mode.game
    position, left = game.position, game.position.redeals_left
    if left:
        name, label = words("stock.redeal"), words("stock.label", count=left)
        kind, below = "redeal", words("stock.left", count=left)
    elif position.can_draw:
        kind, name = "drawing" if state.hand.is_drawing else "draw", words("stock.draw")
        label = words("stock.label-drawing" if state.hand.is_drawing else "stock.label-draw")
        below = words("stock.cancel") if state.hand.is_drawing else words("stock.left", count=1)
    else:
        kind, name = "spent", words("stock.draw" if position.has_drawn else "stock.redeal")
        label, below = words("stock.label-spent"), words("stock.spent")
    has_use = game.position_at(0).redeals_left or game.variant.has_draw
    attributes: Attributes = {
        "hidden": None if has_use else "",
        "data-redeals": str(left),
        "data-state": kind,
        "data-calling": str(kind in ("redeal", "draw") and _is_calling(state)).lower(),
        "aria-label": label,
    }
    return attributes, {"data-name": name, "data-left": below}


def _is_calling(state: State) -> bool:
    mode = state.mode
    standing, position = mode.standing, mode.game.position
    if standing.outcome != "playing" or mode.name == "review":
        return False
    if state.is_hinting and standing.reach:
        return mode.plan.steps[0].onto == UP if mode.plan else bool(position.redeals_left)
    return (
        standing.round == "par"
        if state.mode.shows_par(state) and position.redeals_left
        else standing.is_jammed
    )
