"""The content of each dialog: a title, and the nodes under it."""

from typing import assert_never

from trefoil.app.intents import Calendar, Dialog, Draws, Message, Question, Show, Statistics
from trefoil.app.state import State
from trefoil.text.words import Words
from trefoil.view.dialogs import menus, questions
from trefoil.view.model import Panel
from trefoil.view.nodes import Content, button, icon, node


def current(state: State, words: Words) -> Panel:
    dialog = state.dialog
    assert dialog
    title, blocks = _content(dialog, state, words)
    name = dialog if isinstance(dialog, str) else type(dialog).__name__.lower()
    close = button(icon("icon-close"), Show(None), aria_label=words("button.close"))
    bar = node(
        "div", icon("clover"), node("h2", title, id="panel-title"), close, class_="heading-bar"
    )
    shown = [block for block in blocks if block]
    if shown and shown[0].tag == "p":  # which a screen reader says as the dialog opens
        shown[0] = shown[0]._replace(attributes=shown[0].attributes | {"id": "panel-summary"})
    body = node("div", *shown, class_="body")
    return Panel(dialog.about if isinstance(dialog, Question) else name, (bar, body))


def _content(dialog: Dialog, state: State, words: Words) -> Content:  # noqa: C901 (a case a dialog)
    """Those that take more than a few lines are imported when they are first opened."""
    match dialog:
        case "menu":
            return menus.menu(state, words)
        case "kept":
            return menus.kept(state, words)
        case "moves":
            return menus.legal_moves(state, words)
        case Draws(pile):
            return menus.draws(state, pile, words)
        case "share":
            return menus.share(state, words)
        case "redeal":
            return questions.redeal(state, words)
        case "reset":
            return questions.reset(words)
        case Question():
            return questions.before(dialog, state, words)
        case Message():
            return questions.message(dialog, words)
        case "games" | "levels" | "learn" | "goto" | "layout":
            from trefoil.view.dialogs.choices import DIALOGS

            return DIALOGS[dialog](state, words)
        case "win" | "par" | "summary":
            from trefoil.view.dialogs import results

            return results.DIALOGS[dialog](state, words)
        case "settings":
            from trefoil.view.dialogs.settings import settings

            return settings(state, words)
        case "rules":
            from trefoil.view.dialogs.rules import rules

            return rules(state, words)
        case Statistics(variant):
            from trefoil.view.dialogs.statistics import statistics

            return statistics(state, variant, words)
        case Calendar(months_back):
            from trefoil.view.dialogs.calendar import calendar

            return calendar(state, months_back, words)
        case _:
            assert_never(dialog)
