"""What the player does on the table, whichever mode is on it."""

from typing import assert_never

from trefoil.app import piles
from trefoil.app.agenda import StillThinking
from trefoil.app.hand import Hand, Remark, drop, repeated_tap, whereabouts
from trefoil.app.intents import Draws, Drop, Play, Point, Seek, TableIntent, Tap
from trefoil.app.state import Cue, State
from trefoil.engine.cards import Card
from trefoil.engine.moves import REDEAL, UP, Move
from trefoil.text.words import say

_DOUBLE_TAP_MS = 300
_STOCK_DOUBLE_TAP_MS = 450
_HABIT_MS = 1500  # too soon to have read an explanation


def apply(state: State, intent: TableIntent, before: Hand, was_hinting: bool) -> None:  # noqa: C901
    """`before` is what the player held until this action."""
    mode = state.mode
    match intent:
        case Tap(piles.STOCK) | "stock":
            _tap_stock(state, before)
        case Tap():
            _tap(state, intent, before)
        case Point("lift", card) if card:
            _respond(state, state.hand.lift(before, mode.game.position, card))
        case Point("early-tap", card):
            # An earlier one of these may have covered it.
            if card and card in (position := mode.game.position).fan_tops:
                _tap(state, Tap(piles.pile_of(position, card), card), before)
        case Point(_, card):
            _find(state, card, before)
        case Drop(card, aimed_at):
            _respond(state, drop(mode.game.position, card, aimed_at))
        case Play(move, confirmed):
            _play(state, move, confirmed)
        case Seek(cursor):
            mode.seek(state, cursor)
        case "undo":
            mode.undo(state)
        case "redo":
            mode.redo(state)
        case "hint" if not was_hinting:
            _show_hint(state)
        case "hint" | "play-hint":
            _play_hint(state)
        case "concede":
            mode.conceded = mode.game.position
        case "skip-guide":
            state.change_settings(tips_seen=(*state.settings.tips_seen, "guide"))
        case "result":
            mode.show_result(state)
        case "clear":
            pass
        case _:
            assert_never(intent)


def first_meaning(state: State, tap: Tap) -> TableIntent | None:
    """A tap, unless it only completes the one before.

    The second of two on one pile can only send a card home. One on the destination of a move that
    is still being checked, or has just been turned down, does nothing.
    """
    last_pile, last_at = state.last_tap
    if tap.pile == state.hand.landed and (state.awaited or state.explaining):
        state.hand.landed = ""
        if state.awaited or (tap.at is not None and tap.at - last_at < _HABIT_MS):
            return None
    window = _STOCK_DOUBLE_TAP_MS if tap.pile == piles.STOCK else _DOUBLE_TAP_MS
    if tap.at is None or tap.pile != last_pile or tap.at - last_at >= window:
        return tap
    move = repeated_tap(state.mode.game.position, tap.pile, tap.card)
    return Play(move) if move else None


def _tap(state: State, tap: Tap, before: Hand) -> None:
    position, before = state.mode.game.position, before.before_drag or before
    cards = piles.contents(position).get(tap.pile, ())
    if position.is_won:
        return
    # Keys and screen readers reach only a fan's top card, so that stands for the whole fan.
    if before.is_drawing and tap.pile in piles.FANS and cards[1:] and tap.card in (None, cards[-1]):
        if tap.card or before.asked not in cards[:-1]:
            state.dialog, state.hand.is_drawing = Draws(tap.pile), True
            return
        meaning: Move | Remark = Move(before.asked, UP)
    else:
        meaning = state.hand.tap(before, position, tap.pile, tap.card)
    _respond(state, meaning)
    # Only a pointer has the habit, and only when the destination is still to be tapped.
    if isinstance(meaning, Move) and tap.at is not None and not state.dialog:
        landed = piles.destination(position, meaning)
        state.hand.landed = landed if landed != tap.pile else ""


def _respond(state: State, meaning: Move | Remark) -> None:
    if isinstance(meaning, Move):
        try:
            state.mode.try_move(state, meaning)
        except StillThinking as thinking:  # what the tap meant must not be worked out again
            state.awaited = (Play(meaning), thinking.inquiry)
        return
    if meaning.phrase:
        state.say(meaning.phrase)
    if meaning.refused:
        state.cue = Cue("refuse", (meaning.refused,))


def _play(state: State, move: Move, confirmed: bool) -> None:
    if confirmed:
        state.mode.play(state, move)
    else:
        state.mode.try_move(state, move)


def _find(state: State, card: Card | None, before: Hand) -> None:
    assert card
    position = state.mode.game.position
    state.hand.is_drawing = before.is_drawing
    if before.choices and before.choices[0].card != card:  # finding where the card is to go
        state.hand.choices = before.choices
    else:
        state.hand.ask_about(position, card)
    state.say(whereabouts(position, card))
    state.cue = Cue("focus", pile=piles.pile_of(position, card))


def _tap_stock(state: State, before: Hand) -> None:
    mode, position = state.mode, state.mode.game.position
    standing = mode.standing
    if standing.outcome != "playing":
        return
    if position.can_draw:
        if before.is_hinted and before.choices[0].onto == UP:
            state.hand.choices = before.choices
        state.hand.is_drawing = not before.is_drawing
        state.say(say("draw.cancelled" if before.is_drawing else "draw.choose"))
    elif not position.redeals_left:
        if position.variant.rounds > 1 and mode.game.deal:
            state.say(say("stock.all-spent" if position.has_drawn else "stock.no-redeals"))
    elif mode.name == "review":
        state.say(say("review.no-redeal"))
    elif standing.round == "par" if state.settings.show_par else standing.is_jammed:
        mode.play(state, REDEAL)
    else:
        state.dialog = "redeal"


def _show_hint(state: State) -> None:
    if state.mode.standing.outcome == "playing":
        state.mode.note_help()
        state.is_hinting = True


def _play_hint(state: State) -> None:
    """Only a hint that has been seen is played."""
    mode = state.mode
    if mode.plan:
        mode.play(state, mode.plan.steps[0])
    elif mode.standing.reach and mode.game.position.redeals_left:
        mode.play(state, REDEAL)
    else:
        state.is_hinting = True
