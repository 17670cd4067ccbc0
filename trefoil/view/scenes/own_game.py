"""Round the player's own game."""

from trefoil.app.intents import Choose
from trefoil.app.state import State
from trefoil.store.attempt import Attempt
from trefoil.text.words import Words
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import Node, button
from trefoil.view.scenes import ending
from trefoil.view.scenes.common import go_back, playing_tools, tool, with_answer


def scene(state: State, words: Words) -> Scene:
    own = state.own
    is_lit = own.is_guided and (own.standing.round == "open" or not own.shows_par(state))
    movable = [move.card for move in own.game.position.fan_moves()] if is_lit else []
    return Scene(
        *heading(own.attempt, words),
        with_answer(_situation(state, words), state, words),
        playing_tools(state, words, tool(words, "page.new-deal", "new", "new-deal")),
        words(f"level.{own.attempt.level}") if own.attempt.level else "",
        tuple((card, "movable") for card in movable if card),
    )


def heading(attempt: Attempt, words: Words) -> tuple[str, str]:
    if attempt.daily:
        return words("title.daily"), words.name(attempt.daily)
    game = attempt.game
    return words(f"game.{game.variant.id}"), words("title.number", number=str(game.deal))


def daily_offer(state: State, words: Words) -> tuple[Node, ...]:
    is_waiting = state.records and state.today not in state.records.days_played
    if not is_waiting or state.own.attempt.daily == state.today:
        return ()
    return (button(words("button.todays-deal"), Choose(state.today)),)


def _situation(state: State, words: Words) -> Notice:
    own = state.own
    if own.standing.outcome != "playing":
        return _result(state, words)
    if own.tip == "stock":
        return Notice(words("guide.stock"), tone="cheer")
    if notice := ending.round_end(state, words):
        return notice
    hope = ending.lost_hope(state, words)
    if own.game.position.can_draw and own.game.position is own.round_start:
        return Notice(f"{words('draw.available')} {hope.text if hope else ''}".strip())
    if hope:
        return hope
    if own.is_guided:
        skip = button(words("button.skip"), "skip-guide", "link")
        return Notice(words(f"guide.{own.tip or 'go-on'}"), (skip,), "tip")
    single = "-single" if own.game.variant.rounds == 1 else ""
    if own.tip:
        building = own.game.variant.building.replace(" ", "-")
        key = f"tip.tap-{building}" if own.tip == "tap" else f"par.meaning{single}"
        return Notice(words(key), tone="tip")
    return Notice(words(f"par.promise{single}") if own.is_winnable and not own.game.cursor else "")


def _result(state: State, words: Words) -> Notice:
    own = state.own
    review = button(words("button.review"), "review")
    if own.standing.outcome == "lost":
        new_deal = button(words("page.new-deal"), "new-deal", "primary")
        # On a return to the game no move has been made yet, and going back is less to the point.
        first = daily_offer(state, words) if own.was_over else ()
        actions = (*(first or go_back(state, words)), button(words("button.replay"), "restart"))
        return Notice(ending.loss(state, words), (*actions, review, new_deal), "panel")
    if not own.session.is_own_win:
        return Notice(
            words("end.shared-win"), (review, button(words("button.try-deal"), "restart"))
        )
    result = button(words("button.result"), "result")
    return Notice(words("end.won"), (result, *(daily_offer(state, words) or (review,))))
