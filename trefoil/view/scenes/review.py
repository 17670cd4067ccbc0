"""Round the review: the chart, and a caption for each place in the game."""

from trefoil.app.intents import Show
from trefoil.app.modes.base import said
from trefoil.app.modes.review import Review
from trefoil.app.state import State
from trefoil.text.words import Words
from trefoil.view import charts, coaching
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import button
from trefoil.view.scenes.common import explanation, tool, with_answer


def scene(state: State, words: Words) -> Scene:
    review = state.mode
    assert isinstance(review, Review)
    game = review.game
    has_next = bool(review.plan) if review.phase == "watching" else game.cursor < game.last_cursor
    tools = (
        tool(words, "page.menu", "menu", Show("menu")),
        tool(words, "tool.done", "back", "back"),
        tool(words, "tool.summary", "summary", Show("summary")),
        tool(
            words, "tool.previous", "previous", "undo", game.cursor > 0 or review.phase != "history"
        ),
        tool(words, "tool.next", "next", "redo", has_next),
    )
    notice = _history(state, review, words) if review.phase == "history" else _branch(review, words)
    if state.reply or state.awaited or state.news or review.phase != "history":
        notice = with_answer(notice, state, words)
    has_rounds = game.position_at(0).redeals_left
    number = words("review.round", number=game.position.round) if has_rounds else ""
    return Scene(
        words("button.review"), number, notice, tools, chart=charts.of_reach(review, words)
    )


def luck(review: Review, number: int, words: Words) -> str:
    found = review.luck.get(number)
    if not found:
        return ""
    shares = {"lower": found.lower / found.shuffles, "higher": found.higher / found.shuffles}
    return words("review.luck", count=found.shuffles, **shares)


def _history(state: State, review: Review, words: Words) -> Notice:
    game, slip = review.game, review.slip_here
    if slip:
        played = words.name(said(game.position, slip.move)) if slip.move.card else ""
        why = explanation(state, words) or words("wait.thinking")
        actions = (
            button(words("button.find-better"), "find-better", "primary"),
            button(words("button.show-better"), "show-better"),
            button(words("button.play-on"), "play-on"),
        )
        return Notice(f"{coaching.slip(slip, words)} {why}", actions, "panel", played)
    cursor, number = game.cursor, game.position.round
    if cursor == review.end:
        outcome = review.source.standing.outcome
        is_ready = review.is_complete
        text = (
            coaching.verdict(review.rounds, outcome, words) if is_ready else words("wait.thinking")
        )
    elif cursor == game.round_cursors(number)[0]:
        text = f"{words('review.dealt')} {luck(review, number, words)}".strip()
    else:
        move = said(game.position_at(cursor - 1), game.turn_at(cursor - 1)[0])
        text = words("review.move", number=game.moves_before(cursor - 1) + 1, move=move)
    if review.slips:
        return Notice(text, (button(words("button.next-slip"), "next-slip"),), "panel")
    return Notice(text, (button(words("button.rounds"), Show("summary")),), "panel")


def _branch(review: Review, words: Words) -> Notice:
    play_on = button(words("button.play-on"), "play-on")
    onward = (button(words("button.next-slip"), "next-slip"),) if len(review.slips) > 1 else ()
    if review.phase == "trying":
        actions = (button(words("button.show-better"), "show-better"), *onward, play_on)
        return Notice(words("try.prompt"), actions, "panel")
    if review.plan:
        text, later = coaching.plan(review.plan, words)
        return Notice(
            text, (button(words("button.play-it"), "redo", "primary"), play_on), "panel", later
        )
    if not review.standing.reach:
        return Notice(words("wait.thinking"), tone="panel")
    text = words("review.line-ends", count=review.game.position.cards_home)
    return Notice(text, (*onward, play_on), "panel")
