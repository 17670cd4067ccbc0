"""The content of each dialog: a title, and the nodes under it."""

from collections.abc import Callable

from trefoil.app import dialogs as stored
from trefoil.app.intents import Dialog, Draws, Importing, Message, Question, Show
from trefoil.app.snapshot import Snapshot
from trefoil.text.words import Words
from trefoil.view.dialogs import choices, menus, questions, results
from trefoil.view.dialogs.calendar import calendar
from trefoil.view.dialogs.rules import rules
from trefoil.view.dialogs.settings import settings
from trefoil.view.dialogs.statistics import statistics
from trefoil.view.model import Panel
from trefoil.view.nodes import Content, button, icon, node

_BY_NAME: dict[Dialog, Callable[[Snapshot, Words], Content]] = {
    "games": choices.games,
    "levels": choices.levels,
    "goto": choices.go_to,
    "moves": menus.legal_moves,
    "share": menus.share,
    "settings": settings,
    "rules": rules,
    "win": results.win,
    "par": results.par,
    "summary": results.summary,
    "redeal": questions.redeal,
    "reset": questions.reset,
    "moved": questions.moved,
    "error": questions.error,
}


def current(snapshot: Snapshot, words: Words) -> Panel:
    dialog = snapshot.response.dialog
    assert dialog
    title, blocks = _content(dialog, snapshot, words)
    name = dialog if isinstance(dialog, str) else type(dialog).__name__.lower()
    close = button(icon("icon-close"), Show(None), aria_label=words("button.close"))
    heading = node("h2", title, id="panel-title")
    bar = node("div", icon("clover"), heading, close, class_="heading-bar")
    # A block that comes or goes keeps its place, or the button with focus would become another.
    shown = [block or node("p") for block in blocks]
    at, first = next((at, block) for at, block in enumerate(blocks) if block)
    if first.tag == "p":  # which a screen reader says as the dialog opens
        shown[at] = first._replace(attributes=first.attributes | {"id": "panel-summary"})
    body = node("div", *shown, class_="body")
    return Panel(dialog.about if isinstance(dialog, Question) else name, (bar, body))


def _content(dialog: Dialog, snapshot: Snapshot, words: Words) -> Content:  # noqa: C901 (a case a dialog)
    match snapshot.stored or dialog:
        case stored.Menu() as menu:
            return (menus.kept if dialog == "kept" else menus.menu)(snapshot, menu, words)
        case stored.Lessons(done):
            return choices.learn(done, words)
        case stored.Mistakes(waiting):
            return choices.mistakes(waiting, words)
        case stored.LayoutForm(has_last):
            return choices.layout(snapshot, has_last, words)
        case stored.Figures() as figures:
            return statistics(snapshot, figures, words)
        case stored.Month() as month:
            return calendar(month, words)
        case Draws(pile):
            return menus.draws(snapshot, pile, words)
        case Importing(share):
            return questions.importing(share, words)
        case Question() as question:
            return questions.before(question, snapshot, words)
        case Message() as message:
            return questions.message(message, words)
    return _BY_NAME[dialog](snapshot, words)
