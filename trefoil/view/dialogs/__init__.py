"""The content of each dialog: a title, and the nodes under it."""

from typing import assert_never

from trefoil.app.intents import (
    Calendar,
    Dialog,
    Draws,
    Importing,
    Message,
    Question,
    Show,
    Statistics,
)
from trefoil.app.snapshot import Snapshot
from trefoil.text.words import Words
from trefoil.view.dialogs import choices, menus, questions, results
from trefoil.view.dialogs.calendar import calendar
from trefoil.view.dialogs.rules import rules
from trefoil.view.dialogs.settings import settings
from trefoil.view.dialogs.statistics import statistics
from trefoil.view.model import Panel
from trefoil.view.nodes import Content, button, icon, node


def current(snapshot: Snapshot, words: Words) -> Panel:
    dialog = snapshot.response.dialog
    assert dialog
    title, blocks = _content(dialog, snapshot, words)
    name = dialog if isinstance(dialog, str) else type(dialog).__name__.lower()
    close = button(icon("icon-close"), Show(None), aria_label=words("button.close"))
    bar = node(
        "div", icon("clover"), node("h2", title, id="panel-title"), close, class_="heading-bar"
    )
    # A block that comes or goes keeps its place, or the button with focus would become another.
    shown = [block or node("p") for block in blocks]
    at, first = next((at, block) for at, block in enumerate(blocks) if block)
    if first.tag == "p":  # which a screen reader says as the dialog opens
        shown[at] = first._replace(attributes=first.attributes | {"id": "panel-summary"})
    body = node("div", *shown, class_="body")
    return Panel(dialog.about if isinstance(dialog, Question) else name, (bar, body))


def _content(dialog: Dialog, snapshot: Snapshot, words: Words) -> Content:  # noqa: C901 (a case a dialog)
    match dialog:
        case "menu":
            return menus.menu(snapshot, words)
        case "kept":
            return menus.kept(snapshot, words)
        case "moves":
            return menus.legal_moves(snapshot, words)
        case Draws(pile):
            return menus.draws(snapshot, pile, words)
        case "share":
            return menus.share(snapshot, words)
        case "redeal":
            return questions.redeal(snapshot, words)
        case "reset":
            return questions.reset(words)
        case "error":
            return questions.error(words)
        case Importing(share):
            return questions.importing(share, words)
        case Question():
            return questions.before(dialog, snapshot, words)
        case Message():
            return questions.message(dialog, words)
        case "games" | "levels" | "learn" | "mistakes" | "goto" | "layout":
            return choices.DIALOGS[dialog](snapshot, words)
        case "win" | "par" | "summary":
            return results.DIALOGS[dialog](snapshot, words)
        case "settings":
            return settings(snapshot, words)
        case "rules":
            return rules(snapshot, words)
        case Statistics(variant):
            return statistics(snapshot, variant, words)
        case Calendar(months_back):
            return calendar(snapshot, months_back, words)
        case _:
            assert_never(dialog)
