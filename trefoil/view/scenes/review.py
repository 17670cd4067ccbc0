"""What is shown around the review: the chart, and a caption for each place in the game."""

from trefoil.app.intents import Show
from trefoil.app.snapshot import Review, Snapshot
from trefoil.text.words import Words
from trefoil.view import charts, coaching
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import button
from trefoil.view.remarks import describe
from trefoil.view.scenes.common import explanation, tool, with_answer
from trefoil.view.status import searching


def scene(snapshot: Snapshot, words: Words) -> Scene:
    table, review, game = snapshot.table, snapshot.table.review, snapshot.table.game
    assert review
    has_next = (
        bool(table.advice.plan) if review.phase == "watching" else game.cursor < game.last_cursor
    )
    tools = (
        tool(words, "page.menu", "menu", Show("menu")),
        tool(words, "tool.done", "back", "back"),
        tool(words, "tool.summary", "summary", Show("summary")),
        tool(
            words, "tool.previous", "previous", "undo", game.cursor > 0 or review.phase != "history"
        ),
        tool(words, "tool.next", "next", "redo", has_next),
    )
    notice = (
        _history(snapshot, words) if review.phase == "history" else _branch(snapshot, review, words)
    )
    response = snapshot.response
    is_answer = response.reply or response.selection.asked or response.selection.choices
    if is_answer or response.waiting or snapshot.news or review.phase != "history":
        notice = with_answer(notice, snapshot, words)
    number = words("review.round", number=game.position.round) if game.has_rounds else ""
    return Scene(
        words("button.review"), number, notice, tools, chart=charts.of_reach(table, review, words)
    )


def luck(review: Review, number: int, words: Words) -> str:
    found = review.luck.get(number)
    if not found:
        return ""
    shares = {"lower": found.lower / found.shuffles, "higher": found.higher / found.shuffles}
    return words("review.luck", count=found.shuffles, **shares)


def _history(snapshot: Snapshot, words: Words) -> Notice:
    table, review = snapshot.table, snapshot.table.review
    assert review
    game, slip = table.game, table.advice.slip
    if slip:
        played = words.name(describe(game.position, slip.move)) if slip.move.card else ""
        why = explanation(snapshot, words) or searching(snapshot, words)
        actions = (
            button(words("button.find-better"), "find-better", "primary"),
            button(words("button.show-better"), "show-better"),
            button(words("button.play-on"), "play-on"),
        )
        return Notice(f"{coaching.slip(slip, words)} {why}", actions, "panel", played)
    cursor, number = game.cursor, game.position.round
    if cursor == game.last_cursor:
        outcome = snapshot.played.standing.outcome
        is_ready = table.advice.is_reviewed
        text = (
            coaching.verdict(table.advice.rounds, outcome, words)
            if is_ready
            else searching(snapshot, words)
        )
    elif cursor == game.round_cursors(number)[0]:
        text = f"{words('review.dealt')} {luck(review, number, words)}".strip()
    else:
        move = describe(game.position_at(cursor - 1), game.turn_at(cursor - 1)[0])
        text = words("review.move", number=game.moves_before(cursor - 1) + 1, move=move)
    if table.advice.slips:
        return Notice(text, (button(words("button.next-slip"), "next-slip"),), "panel")
    return Notice(text, (button(words("button.rounds"), Show("summary")),), "panel")


def _branch(snapshot: Snapshot, review: Review, words: Words) -> Notice:
    table = snapshot.table
    play_on = button(words("button.play-on"), "play-on")
    onward = (
        (button(words("button.next-slip"), "next-slip"),) if len(table.advice.slips) > 1 else ()
    )
    if review.phase == "trying":
        actions = (button(words("button.show-better"), "show-better"), *onward, play_on)
        return Notice(words("try.prompt"), actions, "panel")
    if table.advice.plan:
        text, later = coaching.plan(table.advice.plan, words)
        return Notice(
            text, (button(words("button.play-it"), "redo", "primary"), play_on), "panel", later
        )
    if not table.standing.reach:
        return Notice(searching(snapshot, words), tone="panel")
    text = words("review.line-ends", count=table.game.position.cards_home)
    return Notice(text, (*onward, play_on), "panel")
