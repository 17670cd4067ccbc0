"""What a player does within one game: moves, redeals, undo, hints, and trying again."""

from contextlib import suppress

from trefoil.coach.advisor import StillThinking
from trefoil.coach.autoplay import whole_turn
from trefoil.coach.hints import hint_for
from trefoil.coach.review import round_result
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.game import Turn, is_at_par
from trefoil.solver import Solution
from trefoil.ui import notices, words
from trefoil.ui.state import Demonstration, State
from trefoil.ui.table import Remark
from trefoil.ui.view import Cue

# The longest that a tap waits for a search of a game where searches may not finish.
_PATIENCE_SECONDS = 0.02


def respond(state: State, meaning: Move | Remark | None) -> None:
    """Act on what the table made of a tap or a drop."""
    if isinstance(meaning, Move):
        if state.settings.guard and (cost := _proven_cost(state, meaning)):
            state.session.note_help()
            state.open("guard", f"{meaning} {cost}")
        else:
            make_move(state, meaning)
    elif meaning:
        state.say(meaning.text)
        state.cue = Cue("refuse", (meaning.refused,)) if meaning.refused else Cue()


def _proven_cost(state: State, move: Move) -> int:
    position = state.game.position
    before = _solution_now(state, position)
    if before is None or before.moves[:1] == (move,):
        return 0
    after = position.play(move)
    _solution_now(state, after)
    return max(0, before.par - state.advisor.at_most(after))


def _solution_now(state: State, position: Position) -> Solution | None:
    state.advisor.reconsider()
    while (found := state.advisor.known(position)) is None:
        if not state.advisor.think(_PATIENCE_SECONDS) and position.variant.building == "any suit":
            break
    return found


def make_move(state: State, move: Move) -> None:
    game = state.game
    if (tip := notices.due_tip(state)) and (tip != "jam" or move == REDEAL):
        state.change_settings(tips_seen=(*state.settings.tips_seen, tip))
    before = game.position
    turn = whole_turn(game, move, safe_cards=state.settings.autoplay)
    game.play(*turn)
    state.advisor.follow(before, move, game.after(before, move))
    _show_turn(state, turn)


def _show_turn(state: State, turn: Turn) -> None:
    position = state.game.position
    state.table.clear()
    state.session.note_move()
    event = "redeal" if turn[0] == REDEAL else "build" if turn[0].onto else "home"
    cards = tuple(move.card for move in turn if move.card)
    state.cue = Cue("win" if position.is_won else event, cards, words.played(turn, position))
    if position.is_won:
        state.open("win")


def tap_stock(state: State) -> None:
    state.table.clear()
    position = state.game.position
    if position.is_won:
        return
    if not position.redeals_left:
        state.say("" if state.is_jammed else words.NO_REDEALS)
        return
    at_par = is_at_par(position, _solution_now(state, position))
    if state.is_jammed or (at_par and state.settings.show_par):
        make_move(state, REDEAL)
    else:
        state.open("redeal")


def undo(state: State) -> None:
    game = state.game
    if game.undo():
        turn = game.turns[game.cursor]
        cards = tuple(move.card for move in reversed(turn) if move.card)
        state.cue = Cue("undo", cards, words.undone(turn))
        state.session.note_undo()


def redo(state: State) -> None:
    game = state.game
    if game.redo():
        _show_turn(state, game.turns[game.cursor - 1])


def show_hint(state: State) -> None:
    if state.outcome == "playing":
        state.session.note_help()
        _solution_now(state, state.game.position)
    state.hinting = True


def play_hint(state: State) -> None:
    state.hinting = True
    with suppress(StillThinking):
        position = state.game.position
        if advice := hint_for(position, state.advisor.solution(position)):
            state.hinting = False
            make_move(state, advice.move)


def try_again(state: State, cursor: int) -> None:
    """Go back to just before a turn. What came after stays, for redo."""
    state.game.seek(cursor)
    state.session.note_help()
    state.say(words.YOUR_TURN)
    state.cue = Cue("undo")


def watch_better_line(state: State, round_number: int) -> None:
    if slip := round_result(state.game, round_number, state.advisor).slip:
        try_again(state, slip.cursor)
        state.say(words.WATCHING)
        state.demonstration = Demonstration(state.game.position, list(slip.better))


def step_demonstration(state: State) -> None:
    shown = state.demonstration
    if shown and shown.moves:
        move = shown.moves.pop(0)
        shown.position = shown.position.play(move)
        state.cue = Cue("build" if move.onto else "home", (), words.played((move,), shown.position))
    elif shown:
        stop_demonstration(state)


def stop_demonstration(state: State) -> None:
    state.demonstration = None
    state.say(words.YOUR_TURN)
    state.cue = Cue("undo")
