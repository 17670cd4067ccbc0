"""What is shown around the review: the chart, and a caption for each place in the game."""

from trefoil.app.intents import Show
from trefoil.app.snapshot import Review, Snapshot
from trefoil.coach.rounds import Slip
from trefoil.coach.traps import Trap
from trefoil.text.words import Words
from trefoil.view import arrows, charts, coaching
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import Node, button
from trefoil.view.remarks import describe
from trefoil.view.scenes.common import explained, tool, with_answer
from trefoil.view.scenes.own_game import heading
from trefoil.view.status import searching


def scene(snapshot: Snapshot, words: Words) -> Scene:
    table, review, game = snapshot.table, snapshot.table.review, snapshot.table.game
    assert review
    is_history = review.phase == "history"
    has_next = game.cursor < game.last_cursor if is_history else bool(table.advice.plan)
    tools = (
        tool(words, "page.menu", "menu", Show("menu")),
        tool(words, "tool.done", "back", "back"),
        tool(words, "tool.summary", "summary", Show("summary")),
        tool(words, "tool.previous", "previous", "undo", game.cursor > 0 or not is_history),
        tool(words, "tool.next", "next", "redo", has_next),
    )
    slip, trap = table.advice.slip, _trap_here(review)
    if not is_history:
        notice = _branch(snapshot, review, words)
    else:
        notice = _slip(snapshot, review, slip, words) if slip else _place(snapshot, review, words)
    wrong = slip.move if slip else trap.slip if trap else None
    is_at_start = game.cursor == review.history.cursor and review.phase != "watching"
    drawn = arrows.of_slip(game.position, wrong) if wrong and is_at_start else ()
    deal = heading(snapshot.own.save, words)[1] if game.deal else ""
    round_name = words("review.round", number=game.position.round) if game.has_rounds else ""
    return Scene(
        words("title.find-better" if review.asks else "button.review"),
        " · ".join(filter(None, (deal, round_name))),
        with_answer(notice._replace(tone="panel"), snapshot, words),
        tools,
        chart=charts.of_reach(table, review, words),
        arrows=drawn + arrows.of_line(game.position, [trap and trap.played]),
    )


def verdict(snapshot: Snapshot, review: Review, words: Words) -> str:
    advice, outcome = snapshot.table.advice, snapshot.played.standing.outcome
    if not advice.is_reviewed:
        return searching(snapshot, words)
    return coaching.verdict(advice.rounds, review.blamed, outcome, words)


def _trap_here(review: Review) -> Trap | None:
    return next((trap for trap in review.traps if trap.cursor == review.history.cursor), None)


def _onward(review: Review, words: Words) -> tuple[Node, ...]:
    if not set(review.stops) - {review.history.cursor}:
        return ()
    key = "button.next-trap" if review.traps else "button.next-slip"
    return (button(words(key), "next-slip"),)


def _play_on(review: Review, words: Words, style: str = "") -> tuple[Node, ...]:
    return (button(words("button.play-on"), "play-on", style),) if review.can_play_on else ()


def _slip(snapshot: Snapshot, review: Review, slip: Slip, words: Words) -> Notice:
    """The notice at a slip: the question, or else the answer."""
    move = describe(snapshot.table.game.position, slip.move)
    played = words("review.played", move=move) if slip.move.card else ""
    text = coaching.slip(slip, words)
    actions = (button(words("button.show-better"), "show-better"), *_onward(review, words))
    notice = Notice(text, (*actions, *_play_on(review, words)), spoken=played)
    if review.asks or not slip.cost.costly:
        return notice._replace(text=f"{text} {words('try.prompt')}")
    if not snapshot.table.advice.why:
        return notice._replace(text=f"{text} {searching(snapshot, words)}")
    return explained(notice, snapshot, words)


def _place(snapshot: Snapshot, review: Review, words: Words) -> Notice:
    """The notice anywhere else: a trap that was avoided, the verdict, a deal or a move."""
    game = snapshot.table.game
    cursor, luck = game.cursor, review.luck.get(game.position.round)
    actions = _onward(review, words)
    if trap := _trap_here(review):
        key = "trap.avoided" if trap.cost.exact else "trap.avoided-at-least"
        text = words(key, number=trap.number, card=trap.slip.card, count=trap.cost.least)
        played = words("review.played", move=describe(game.position, trap.played))
        return Notice(text, actions, spoken=played)
    if cursor == game.last_cursor:
        return Notice(verdict(snapshot, review, words), actions)
    if cursor == game.round_cursors(game.position.round)[0]:
        if not luck:
            return Notice(words("review.dealt"), actions)
        text = f"{words('review.dealt')} {words(f'luck.{luck.kind}')}"
        return Notice(text, (charts.of_luck(luck), *actions))
    move = describe(game.position_at(cursor - 1), game.turn_at(cursor - 1)[0])
    number = game.moves_before(cursor - 1) + 1
    return Notice(words("review.move", number=number, move=move), actions)


def _branch(snapshot: Snapshot, review: Review, words: Words) -> Notice:
    """The notice during a try, or the better line."""
    table, play_on = snapshot.table, _play_on(review, words)
    if review.phase == "trying":
        show = button(words("button.show-better"), "show-better")
        return Notice(words("try.prompt"), (show, *_onward(review, words), *play_on))
    if review.phase == "saved":
        first = _play_on(review, words, "primary")
        return Notice(words("try.over"), (*first, *_onward(review, words)))
    if table.advice.plan:
        text, more = coaching.plan(table.advice.plan, table.advice.shown, words)
        play = button(words("button.play-it"), "redo", "primary")
        return Notice(text, (play, *play_on), spoken=more)
    if not table.standing.reach:
        return Notice(searching(snapshot, words))
    text = words("review.line-ends", count=table.game.position.cards_home)
    return Notice(text, (*_onward(review, words), *play_on))
