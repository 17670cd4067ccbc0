"""The toolbar, and the notices that every mode shares."""

from functools import lru_cache

from trefoil.app.intents import Intent, Play, Seek, Show
from trefoil.app.response import Reply
from trefoil.app.snapshot import Snapshot
from trefoil.text.words import Words
from trefoil.view import coaching, remarks
from trefoil.view.model import Notice
from trefoil.view.nodes import Node, button, icon, node
from trefoil.view.status import searching


@lru_cache(maxsize=16)
def tool(words: Words, key: str, picture: str, intent: Intent, is_enabled: bool = True) -> Node:
    command = intent if isinstance(intent, str) else "open"
    disabled = str(not is_enabled).lower()
    content = (icon(f"icon-{picture}"), node("span", words(key)))
    plain = node("button", *content, type="button", data_command=command, aria_disabled=disabled)
    return plain._replace(intent=intent)


def playing_tools(snapshot: Snapshot, words: Words, second: Node) -> tuple[Node, ...]:
    game = snapshot.table.game
    return (
        tool(words, "page.menu", "menu", Show("menu")),
        second,
        tool(words, "page.hint", "hint", "hint"),
        tool(words, "page.redo", "redo", "redo", game.cursor < game.last_cursor),
        tool(words, "page.undo", "undo", "undo", game.cursor > 0),
    )


def go_back(snapshot: Snapshot, words: Words, style: str = "") -> tuple[Node, ...]:
    slip = snapshot.table.advice.slip
    return (button(words("button.go-back"), Seek(slip.cursor), style),) if slip else ()


def with_answer(situation: Notice, snapshot: Snapshot, words: Words) -> Notice:
    """The notice: the answer to the last action in place of the situation, and then any news."""
    answer = _answer(snapshot, words)
    reply = snapshot.response.reply
    is_over = snapshot.table.standing.outcome != "playing"
    news = list(snapshot.news)
    if answer and is_over and not snapshot.response.waiting:  # a result stays, whatever is tapped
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


def explanation(snapshot: Snapshot, words: Words) -> str:
    why, move = snapshot.table.advice.why, snapshot.table.advice.explained
    return coaching.why(why, move, words) if why and move else ""


def _answer(snapshot: Snapshot, words: Words) -> Notice | None:
    if snapshot.response.waiting:
        is_move = isinstance(snapshot.response.waiting, Play) or snapshot.table.mode == "review"
        return Notice(words("wait.checking" if is_move else "wait.dealing"))
    if snapshot.response.is_hint:
        return _hint(snapshot, words)
    response = snapshot.response
    remark = remarks.of_selection(snapshot.table.game.position, response.selection)
    reply = response.reply or (remark and Reply(remark))
    if not reply and (response.dialog or not snapshot.table.advice.why):
        return None
    notice = _reply(reply, words) if reply else Notice()
    return notice._replace(text=f"{notice.text} {explanation(snapshot, words)}".strip())


def _reply(reply: Reply, words: Words) -> Notice:
    actions = (button(words.name(reply.offer[0]), reply.offer[1]),) if reply.offer else ()
    text = words.name(reply.line)
    return Notice(text, actions, "warning" if reply.is_warning else "")


def _hint(snapshot: Snapshot, words: Words) -> Notice | None:
    table = snapshot.table
    reach, position = table.standing.reach, table.game.position
    if not reach:
        return Notice(searching(snapshot, words))
    slipped = (
        " " + words("hint.earlier", slip=coaching.slip(table.advice.slip, words))
        if table.advice.slip
        else ""
    )
    if table.advice.plan:
        text, later = coaching.plan(table.advice.plan, words)
        actions = (button(words("button.play-it"), "play-hint"), *go_back(snapshot, words))
        return Notice(text + slipped, actions, spoken=later)
    if position.redeals_left and reach.exact:
        return Notice(words("hint.redeal") + slipped, go_back(snapshot, words))
    return Notice(words("hint.none") + slipped, go_back(snapshot, words)) if reach.exact else None
