"""The toolbar, and the notices that every mode shares."""

from functools import lru_cache

from trefoil.app.intents import Intent, Play, Seek, Show, Tap
from trefoil.app.response import Reply
from trefoil.app.snapshot import Snapshot
from trefoil.coach.autoplay import safe_moves_home
from trefoil.text.words import Words
from trefoil.view import coaching, remarks
from trefoil.view.model import Notice
from trefoil.view.nodes import Node, button, icon, node
from trefoil.view.status import searching


@lru_cache(maxsize=32)
def tool(words: Words, key: str, picture: str, intent: Intent, is_enabled: bool = True) -> Node:
    command = intent if isinstance(intent, str) else "open"
    disabled = str(not is_enabled).lower()
    content = (icon(f"icon-{picture}"), node("span", words(key)))
    plain = node("button", *content, type="button", data_command=command, aria_disabled=disabled)
    return plain._replace(intent=intent)


def playing_tools(snapshot: Snapshot, words: Words) -> tuple[Node, ...]:
    game = snapshot.table.game
    is_fixed = snapshot.table.is_untouched or (game.deal and game.position.is_won)
    own_game = tool(words, "tool.own-game", "back", "own-game")
    return (
        tool(words, "page.menu", "menu", Show("menu")),
        tool(words, "page.new-deal", "new", "new-deal") if game.deal else own_game,
        tool(words, "page.hint", "hint", "hint"),
        tool(words, "page.redo", "redo", "redo", game.cursor < game.last_cursor),
        tool(words, "page.undo", "undo", "undo", game.cursor > 0 and not is_fixed),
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
    elif answer and not (answer.actions or snapshot.response.waiting):
        notice = answer._replace(actions=situation.actions)
    else:
        notice = answer or situation
    for each in (_reply(each, words) for each in news):
        text = f"{notice.text} {each.text}".strip()
        notice = notice._replace(text=text, actions=notice.actions + each.actions)
    return notice._replace(actions=notice.actions + backup_offer(snapshot, words))


def backup_offer(snapshot: Snapshot, words: Words) -> tuple[Node, ...]:
    """The button that exports a backup, while saving fails."""
    return () if snapshot.is_saved else (button(words("settings.export"), "export"),)


def with_collect(notice: Notice, snapshot: Snapshot, words: Words) -> Notice:
    """The notice, with Collect while a card can safely go home."""
    if not next(safe_moves_home(snapshot.table.game), None):
        return notice
    collect = button(words("button.collect"), "collect", data_plays="cards")
    return notice._replace(actions=(*notice.actions, collect))


def find_better(snapshot: Snapshot, words: Words, style: str = "") -> tuple[Node, ...]:
    slip = snapshot.table.advice.slip
    return (button(words("button.find-better"), "find-better", style),) if slip else ()


def explained(notice: Notice, snapshot: Snapshot, words: Words) -> Notice:
    """The notice, followed by why the move in question costs cards."""
    why, move = snapshot.table.advice.why, snapshot.table.advice.explained
    cause, more = coaching.why(why, move, words) if why and move else ("", "")
    if why and snapshot.table.review and snapshot.table.review.phase == "trying":
        more = ""  # the better move is still to be found
    text, spoken = f"{notice.text} {cause}".strip(), f"{notice.spoken} {more}".strip()
    return notice._replace(text=text, spoken=spoken)


def _answer(snapshot: Snapshot, words: Words) -> Notice | None:
    response = snapshot.response
    if response.waiting:
        if response.waiting == "puzzle" or "puzzle" in getattr(response.waiting, "query", ""):
            return Notice(words("wait.puzzle"))
        is_move = isinstance(response.waiting, Play) or response.waiting in ("redo", "stock")
        is_check = is_move or isinstance(response.waiting, Tap) or snapshot.table.review
        return Notice(words("wait.checking" if is_check else "wait.dealing"))
    if response.hint:
        return _hint(snapshot, words)
    position = snapshot.table.game.position
    remark = None if response.reply else remarks.of_selection(position, response.selection)
    reply = Reply(remark) if remark else response.reply
    if not reply and (response.dialog or not response.explaining):
        return None
    notice = _reply(reply, words) if reply else Notice()
    return explained(notice, snapshot, words) if response.explaining else notice


def _reply(reply: Reply, words: Words) -> Notice:
    actions = (button(words.name(reply.offer[0]), reply.offer[1]),) if reply.offer else ()
    return Notice(words.name(reply.line), actions, "warning" if reply.is_warning else "")


def _hint(snapshot: Snapshot, words: Words) -> Notice | None:
    """The hint. With None the round's own notice stays, which says what can be done."""
    table, advice = snapshot.table, snapshot.table.advice
    reach, redeals = table.standing.reach, table.game.position.redeals_left
    if not reach:
        return Notice(searching(snapshot, words))
    back = go_back(snapshot, words, "primary")
    play = button(words("button.play-it"), "play-hint", data_plays="cards")
    par = table.standing.par
    has_gone = table.shows_par and par and reach.most < par.least
    lead = words("hint.out-of-reach") + " " if has_gone else ""
    if advice.plan:
        text, more = coaching.plan(advice.plan, advice.shown, words)
        if len(advice.shown) > 1:
            aim = words("hint.aim", card=advice.plan.goal, count=len(advice.shown))
            text, more = aim, f"{text} {more}"
        return Notice(lead + text, (*back, play), spoken=more)
    if not reach.exact:
        return None
    if has_gone:
        advised = words("hint.go-back", number=advice.slip.number) if advice.slip else ""
        return Notice(lead + advised, back)
    return Notice(words("hint.redeal"), (play,)) if redeals else Notice(words("hint.none"))
