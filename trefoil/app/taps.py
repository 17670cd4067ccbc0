"""What a tap, a drag or a typed card means: a move, a choice to make, or a reason why not."""

from collections.abc import Callable, Sequence

from trefoil.app import piles
from trefoil.app.intents import Draws, Drop, Intent, Play, Tap
from trefoil.app.response import Cue, Reply, Response, Selection, saying
from trefoil.engine.cards import ACE, Card
from trefoil.engine.errors import Fault
from trefoil.engine.moves import UP, Destination, Move
from trefoil.engine.rules import Position
from trefoil.solver import solver_for
from trefoil.text.words import Phrase, phrase

# From this many cards, a fan's indices are small enough for a tap to spread it out.
CROWDED_FAN = 7
DOUBLE_TAP_MS = 300
_STOCK_DOUBLE_TAP_MS = 450
DESTINATION_TAP_MS = 1500  # many tap a card, and then within this time where it goes


def respond(
    position: Position,
    tap: Tap,
    before: Response,
    hinted: Move | None,
    do: Callable[[Intent], Response],
) -> Response:
    """The response to a tap, in view of the one before. `do` gives that to a move or the stock."""
    selection = before.selection._replace(lifted=None)
    last, is_landing = selection.tapped, tap.pile == selection.landed
    is_quick = bool(last and _gap(last, tap) < DESTINATION_TAP_MS)
    # A tap may only name the destination of a move that is being checked or was refused.
    is_ignored = is_landing and bool(before.waiting or (before.explaining and is_quick))
    if is_ignored or not is_quick:
        selection = selection._replace(landed="")
    meaning: Move | Response | None
    if is_ignored or _is_repeat(selection.tapped, tap):
        meaning, tap = None if is_ignored else repeated_tap(position, tap), selection.tapped or tap
    elif tap.pile == piles.STOCK:
        meaning = do("stock")
    else:
        meaning = single_tap(position, tap, selection, hinted)
    if meaning is None:
        return before._replace(selection=selection)
    response, landed = do(Play(meaning)) if isinstance(meaning, Move) else meaning, ""
    # Only with a pointer do people tap the destination too, if they have not just done so.
    if isinstance(meaning, Move) and tap.at is not None and not response.dialog:
        landed = piles.destination(position, meaning)
    landed = "" if landed == tap.pile else landed
    return response._replace(selection=response.selection._replace(tapped=tap, landed=landed))


def _is_repeat(last: Tap | None, tap: Tap) -> bool:
    """Whether a tap is the second half of a double tap."""
    window = _STOCK_DOUBLE_TAP_MS if tap.pile == piles.STOCK else DOUBLE_TAP_MS
    return bool(last and last.pile == tap.pile and _gap(last, tap) < window)


def _gap(last: Tap, tap: Tap) -> float:
    return float("inf") if last.at is None or tap.at is None else tap.at - last.at


def repeated_tap(position: Position, tap: Tap) -> Move | None:
    """The move of a double tap's second half: only a card home, and only if that is harmless."""
    cards = piles.contents(position).get(tap.pile, ())
    if not cards or tap.card not in (None, cards[-1]) or not position.is_next_home(cards[-1]):
        return None
    is_safe = solver_for(position.variant).is_safe_home(position, cards[-1].rank)
    return Move(cards[-1]) if is_safe else None


def single_tap(
    position: Position, tap: Tap, before: Selection, hinted: Move | None = None
) -> Move | Response:
    """What a tap on a fan or a foundation means, after the selection `before`."""
    pile, cards = tap.pile, piles.contents(position).get(tap.pile, ())
    if position.is_won:
        return Response()
    card = tap.card if tap.card in cards and pile in piles.FANS else cards[-1] if cards else None
    # Keys and screen readers reach only a fan's top card, so that stands for the whole fan.
    if before.is_drawing and pile in piles.FANS and cards[1:] and card == cards[-1]:
        if not tap.card and before.asked in cards[:-1]:
            return Move(before.asked, UP)
        return Response(selection=Selection(is_drawing=True), dialog=Draws(pile))
    for move in (hinted,) if hinted else before.choices:
        is_hinted_card = card == move.card and (hinted or move.onto == UP)
        if is_hinted_card or (move.onto != UP and piles.destination(position, move) == pile):
            return move
    if card is None:
        return saying(_empty_pile(position, pile))
    if card != cards[-1]:
        return _tap_covered(position, card, before)
    return _tap_top(position, card, before)


def _tap_covered(position: Position, card: Card, before: Selection) -> Move | Response:
    asked = _asking_about(position, card)
    if not before.is_drawing:
        return Response() if card == before.asked else Response(selection=asked)
    if asked.spread in ("", before.spread):
        return Move(card, UP)
    return drawing(Selection(spread=asked.spread))


def _tap_top(position: Position, card: Card, before: Selection) -> Move | Response:
    if before.is_drawing:
        return drawing(Selection())._replace(cue=Cue("refuse", (card,)))
    if piles.pile_of(position, card) == before.landed:
        return saying(_whereabouts(position, card))
    if before.choices and card == before.choices[0].card:
        return Response()
    moves = position.moves_of(card)
    if not moves:
        return Response(None, Cue("refuse", (card,)), _asking_about(position, card))
    # Home comes before a build, and one empty fan is as good as another.
    if not position.is_home(card) and (len(moves) == 1 or not moves[0].host):
        return moves[0]
    return Response(selection=Selection(choices=tuple(moves)))


def drawing(selection: Selection) -> Response:
    """Ask which covered card to draw."""
    return Response(Reply(phrase("draw.choose")), selection=selection._replace(is_drawing=True))


def lift(position: Position, card: Card, before: Response) -> Response:
    """Show where a dragged card may go. All else stays, since the drag may yet be a tap."""
    is_stuck = card in position.fan_of(card)[:-1] and not position.can_draw
    if is_stuck and (refusal := position.refusal(card, None)):
        asked = _asking_about(position, card)._replace(is_drawing=before.selection.is_drawing)
        return Response(Reply(refusal), Cue("refuse", (card,)), asked)
    return before._replace(selection=before.selection._replace(lifted=card), waiting=None)


def dropped(position: Position, card: Card, aimed_at: Sequence[str]) -> Move | Response:
    """A dropped card's move, or why not. Its own pile and bare felt put it back in silence."""
    if not aimed_at or piles.pile_of(position, card) in aimed_at or position.is_won:
        return Response()
    contents = piles.contents(position)
    refusals: list[Phrase | Fault] = []
    for pile in aimed_at:
        onto: Destination = None
        if pile in piles.FANS:
            onto = contents[pile][-1] if contents[pile] else piles.fan_number(pile)
        refusal = position.refusal(card, onto) if pile in contents else phrase("drop.on-stock")
        if not refusal:
            return Move(card, onto)
        refusals.append(refusal)
    return saying(refusals[0])


def drop_covered(position: Position, drop: Drop, is_drawing: bool) -> Move | Response:
    """What dragging out a covered card means: its move once it is drawn, or the draw alone.

    Unless the player has asked to draw, it must be dropped where it can go. On its own fan it goes
    back.
    """
    draw = Move(drop.card, UP)
    if draw not in position.draws():
        return Response()
    if is_drawing and piles.pile_of(position, drop.card) in drop.piles:
        return drawing(Selection())
    onward = dropped(position.play(draw), drop.card, drop.piles)
    return draw if is_drawing and not isinstance(onward, Move) else onward


def needs_draw(position: Position, move: Move) -> bool:
    """Whether a move is of a covered card, which has to be drawn first."""
    return move.onto != UP and position.can_draw and Move(move.card, UP) in position.draws()


def find(position: Position, card: Card, before: Selection) -> Response:
    """Say where a card is, and focus its pile. Another card's lit destinations stay lit."""
    keeps_choices = before.choices and before.choices[0].card != card
    found = Selection(choices=before.choices) if keeps_choices else _asking_about(position, card)
    cue = Cue("focus", pile=piles.pile_of(position, card))
    reply = Reply(_whereabouts(position, card))
    return Response(reply, cue, found._replace(is_drawing=before.is_drawing))


def _asking_about(position: Position, card: Card) -> Selection:
    is_crowded = len(position.fan_of(card)) >= CROWDED_FAN
    return Selection(card, spread=piles.pile_of(position, card) if is_crowded else "")


def _whereabouts(position: Position, card: Card) -> Phrase:
    fan = position.fan_of(card)
    if not fan:
        return phrase("where.home", card=card)
    above, number = len(fan) - 1 - fan.index(card), position.fans.index(fan) + 1
    if above:
        return phrase("where.covered", card=card, fan=number, count=above)
    return phrase("where.top", card=card, fan=number)


def _empty_pile(position: Position, pile: str) -> Phrase:
    if pile in piles.FOUNDATIONS:
        return phrase("tap.empty-foundation", card=Card(ACE, pile[-1]))
    if position.variant.uses_empty_fans:
        return phrase("tap.empty-fan-for-king")
    return phrase("tap.empty-fan-until-redeal" if position.redeals_left else "tap.empty-fan")
