"""Dialogs that ask or tell. The answer that changes nothing comes first, and has the focus."""

from trefoil.app.intents import Message, NewDeal, Play, Question, Show
from trefoil.app.snapshot import Snapshot
from trefoil.engine.moves import REDEAL
from trefoil.text.words import Words, heard, seen
from trefoil.view.model import Notice
from trefoil.view.nodes import Content, button, buttons, node, text
from trefoil.view.scenes.common import explained


def before(question: Question, snapshot: Snapshot, words: Words) -> Content:
    about, intent = question.about, question.intent
    notice = explained(Notice(words.twofold.name(question.line)), snapshot, words.twofold)
    no = button(words(f"{about}.no"), Show(None), "primary" if about == "guard" else "")
    verb = "button.redeal" if intent == Play(REDEAL, confirmed=True) else f"{about}.yes"
    is_new_deal = isinstance(intent, NewDeal) and not intent.level
    label = words("button.new-deal" if is_new_deal else verb)
    yes = button(label, intent, "" if about == "guard" else "primary")
    lines = [text(seen(notice.text))]
    if seen(notice.text) != notice.text:
        spoken = text(heard(f"{notice.text} {notice.spoken}".strip()), "unseen")
        lines = [spoken, node("p", seen(notice.text), aria_hidden="true")]
    return words(f"{about}.title"), [*lines, buttons([no, yes])]


def redeal(snapshot: Snapshot, words: Words) -> Content:
    table = snapshot.table
    position, reach = table.game.position, table.standing.reach
    if not (table.shows_par and reach):
        line = words("redeal.moves-left")
    elif more := reach.least - position.cards_home:
        line = words("redeal.more" if reach.exact else "redeal.more-at-least", count=more)
    else:
        line = words("hint.none" if reach.exact else "end.dead-end")
    last = f" {words('redeal.last')}" if position.redeals_left == 1 else ""
    yes = button(words("button.redeal"), Play(REDEAL, confirmed=True), "primary")
    answers = buttons([button(words("leave.no"), Show(None)), yes])
    return words("redeal.title"), [text(line + last), answers]


def reset(snapshot: Snapshot, words: Words) -> Content:
    yes = button(words("reset.yes"), "reset-stats", "primary")
    answers = buttons([button(words("reset.no"), Show(None)), yes])
    return words("reset.title"), [text(words("reset.text")), answers]


def message(told: Message, words: Words) -> Content:
    lines = [text(words.name(line)) for line in told.lines]
    copyable = text(told.copyable, "copyable") if told.copyable else None
    okay = button(words("button.ok"), Show(None), "primary")
    return words.name(told.title), [*lines, copyable, buttons([okay])]


def importing(share: float, words: Words) -> Content:
    bar = node("progress", value=f"{share:.2f}", aria_label=words("import.running"))
    return words("import.running"), [bar]


def moved(snapshot: Snapshot, words: Words) -> Content:
    """The site has moved. The worker leaves this link to the host, which redirects it."""
    onward = node("a", words("moved.go"), href="./?moved", class_="button")
    export = button(words("settings.export"), "export", "primary")
    return words("moved.title"), [text(words("moved.text")), buttons([export, onward])]


def error(snapshot: Snapshot, words: Words) -> Content:
    answers = [
        button(words("error.go-on"), Show(None), "primary"),
        button(words("settings.export"), "export"),
        button(words("error.afresh"), "start-afresh"),
    ]
    return words("error.title"), [text(words("error.text")), buttons(answers)]
