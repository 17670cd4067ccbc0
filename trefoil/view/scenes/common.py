"""The toolbar, and the notices that every mode shares."""

from functools import lru_cache

from trefoil.app.intents import Intent, Play, Seek, Show
from trefoil.app.state import Reply, State
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.model import Notice
from trefoil.view.nodes import Node, button, icon, node


@lru_cache(maxsize=16)
def tool(words: Words, key: str, picture: str, intent: Intent, is_enabled: bool = True) -> Node:
    command = intent if isinstance(intent, str) else "open"
    disabled = str(not is_enabled).lower()
    content = (icon(f"icon-{picture}"), node("span", words(key)))
    plain = node("button", *content, type="button", data_command=command, aria_disabled=disabled)
    return plain._replace(intent=intent)


def playing_tools(state: State, words: Words, second: Node) -> tuple[Node, ...]:
    game = state.mode.game
    return (
        tool(words, "page.menu", "menu", Show("menu")),
        second,
        tool(words, "page.hint", "hint", "hint"),
        tool(words, "page.redo", "redo", "redo", game.cursor < game.last_cursor),
        tool(words, "page.undo", "undo", "undo", game.cursor > 0),
    )


def go_back(state: State, words: Words, style: str = "") -> tuple[Node, ...]:
    slip = state.mode.slip
    return (button(words("button.go-back"), Seek(slip.cursor), style),) if slip else ()


def with_answer(situation: Notice, state: State, words: Words) -> Notice:
    """The answer to what the player just did takes the situation's place, and news is added."""
    answer = _answer(state, words)
    reply = state.reply
    is_over = state.mode.standing.outcome != "playing"
    news = list(state.news)
    if answer and is_over and not state.awaited:  # a result stays, whatever is tapped
        is_news = reply and (reply.is_warning or reply.offer)
        notice = situation if is_news else situation._replace(spoken=answer.text)
        news[:0] = [reply] if reply and is_news else []
    elif answer and situation.tone == "panel":
        notice = answer._replace(tone="panel", actions=answer.actions or situation.actions)
    else:
        notice = answer or situation
    for each in (_reply(each, words) for each in news):
        text = f"{notice.text} {each.text}".strip()
        notice = notice._replace(text=text, actions=notice.actions + each.actions)
    return notice


def explanation(state: State, words: Words) -> str:
    return (
        coaching.why(state.why, state.explaining, words) if state.why and state.explaining else ""
    )


def _answer(state: State, words: Words) -> Notice | None:
    if state.awaited:
        is_move = isinstance(state.awaited[0], Play) or state.mode.name == "review"
        return Notice(words("wait.checking" if is_move else "wait.dealing"))
    if state.is_hinting:
        return _hint(state, words)
    if not (state.reply or state.why) or (state.dialog and not state.reply):
        return None
    notice = _reply(state.reply, words) if state.reply else Notice()
    return notice._replace(text=f"{notice.text} {explanation(state, words)}".strip())


def _reply(reply: Reply, words: Words) -> Notice:
    actions = (button(words.name(reply.offer[0]), reply.offer[1]),) if reply.offer else ()
    text = " ".join(map(words.name, reply.lines))
    return Notice(text, actions, "warning" if reply.is_warning else "")


def _hint(state: State, words: Words) -> Notice | None:
    mode = state.mode
    reach, position = mode.standing.reach, mode.game.position
    if not reach:
        return Notice(words("wait.thinking"))
    slipped = " " + words("hint.earlier", slip=coaching.slip(mode.slip, words)) if mode.slip else ""
    if mode.plan:
        text, later = coaching.plan(mode.plan, words)
        actions = (button(words("button.play-it"), "play-hint"), *go_back(state, words))
        return Notice(text + slipped, actions, spoken=later)
    if position.redeals_left and reach.exact:
        return Notice(words("hint.redeal") + slipped, go_back(state, words))
    return Notice(words("hint.none") + slipped, go_back(state, words)) if reach.exact else None
