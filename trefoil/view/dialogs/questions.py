"""Dialogs that ask or tell. The answer that changes nothing comes first, and has the focus."""

from trefoil.app.intents import Agreed, Message, Play, Question, Show
from trefoil.app.state import State
from trefoil.engine.moves import REDEAL
from trefoil.text.words import Words
from trefoil.view.nodes import Content, button, buttons, text
from trefoil.view.scenes.common import explanation, go_back
from trefoil.view.scenes.ending import shortfall


def before(question: Question, state: State, words: Words) -> Content:
    about = question.about
    lines = [*map(words.name, question.lines), explanation(state, words)]
    no = button(words(f"{about}.no"), Show(None), "primary" if about == "guard" else "")
    verb = "page.new-deal" if question.intent == Agreed("new-deal") else f"{about}.yes"
    yes = button(words(verb), question.intent, "" if about == "guard" else "primary")
    return words(f"{about}.title"), [text(" ".join(filter(None, lines))), buttons([no, yes])]


def redeal(state: State, words: Words) -> Content:
    mode = state.mode
    position, reach = mode.game.position, mode.standing.reach
    if not (mode.shows_par(state) and reach):
        line = words("redeal.moves-left")
    elif more := reach.least - position.cards_home:
        line = words("redeal.more" if reach.exact else "redeal.more-at-least", count=more)
    elif mode.standing.round == "short":
        line = shortfall(state, words)
    else:
        line = words("hint.none" if reach.exact else "end.dead-end")
    last = f" {words('redeal.last')}" if position.redeals_left == 1 else ""
    back = go_back(state, words, "primary") if mode.standing.round == "short" else ()
    if back and mode.slip:
        last += f" {words('end.go-back', number=mode.slip.number)}"
    yes = button(words("button.redeal"), Play(REDEAL, confirmed=True), "" if back else "primary")
    answers = buttons([*(back or [button(words("leave.no"), Show(None))]), yes])
    return words("redeal.title"), [text(line + last), answers]


def reset(words: Words) -> Content:
    answers = [
        button(words("reset.no"), Show(None)),
        button(words("reset.yes"), "reset-stats", "primary"),
    ]
    return words("reset.title"), [text(words("reset.text")), buttons(answers)]


def message(told: Message, words: Words) -> Content:
    lines = [text(words.name(line)) for line in told.lines]
    copyable = text(told.copyable, "copyable") if told.copyable else None
    okay = button(words("button.ok"), Show(None), "primary")
    return words.name(told.title), [*lines, copyable, buttons([okay])]
