"""The content of each dialog: a title, and the nodes under it."""

from trefoil.app import dialogs as stored
from trefoil.app.intents import (
    Dialog,
    Draws,
    Importing,
    Message,
    Question,
    Show,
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
    title, blocks = _content(snapshot.stored or dialog, snapshot, words)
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


def _content(dialog: Dialog | stored.Stored, snapshot: Snapshot, words: Words) -> Content:  # noqa: C901 (a case a dialog)
    match dialog:
        case stored.Menu():
            return menus.menu(snapshot, dialog, words)
        case stored.Kept(saves):
            return menus.kept(saves, words)
        case stored.Lessons(done):
            return choices.learn(done, words)
        case stored.Mistakes(waiting):
            return choices.mistakes(waiting, words)
        case stored.LayoutForm(has_last):
            return choices.layout(snapshot, has_last, words)
        case stored.Win(daily):
            return results.win(snapshot, daily, words)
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
        case "moved":
            return questions.moved(words)
        case "error":
            return questions.error(words)
        case Importing(share):
            return questions.importing(share, words)
        case Question():
            return questions.before(dialog, snapshot, words)
        case Message():
            return questions.message(dialog, words)
        case "games" | "levels" | "goto":
            return choices.DIALOGS[dialog](snapshot, words)
        case "par" | "summary":
            return results.DIALOGS[dialog](snapshot, words)
        case "settings":
            return settings(snapshot, words)
        case "rules":
            return rules(snapshot, words)
        case stored.Figures():
            return statistics(snapshot, dialog, words)
        case stored.Month():
            return calendar(dialog, words)
    raise ValueError(f"{dialog} was not read from storage")
