"""What a tap or a drop on the table means: a move, a choice to make, or a reason why not."""

from collections.abc import Sequence
from typing import NamedTuple

from trefoil.app import piles
from trefoil.engine.cards import ACE, DECK, KING, Card, Rank, Suit
from trefoil.engine.errors import Fault
from trefoil.engine.moves import UP, Destination, Move
from trefoil.engine.rules import Position
from trefoil.solver import solver_for
from trefoil.text.words import Phrase, say

# From this many cards, a fan's indices are small enough for a tap to spread it out.
CROWDED_FAN = 7


class Remark(NamedTuple):
    phrase: Phrase | Fault | None = None
    refused: Card | None = None


class Hand:
    """What the player has picked up or asked about. None of it outlives their next action."""

    def __init__(self) -> None:
        self.asked: Card | None = None
        self.spread = ""
        self.choices: Sequence[Move] = ()  # of one card; their destinations are lit
        self.before_drag: Hand | None = None  # a drag may yet prove to be a tap
        self.is_hinted = False
        self.is_drawing = False
        self.landed = ""  # where one tap has just sent a card

    def tap(
        self, before: "Hand", position: Position, pile: str, card: Card | None
    ) -> Move | Remark:
        """`before` is what was held until this tap. `card` is None for the pile as a whole."""
        cards = piles.contents(position).get(pile, ())
        card = card if card in cards and pile in piles.FANS else cards[-1] if cards else None
        if chosen := before.choice_at(position, pile, card):
            return chosen
        if card is None:
            return Remark(_empty_pile(position, pile))
        if card != cards[-1]:
            return self._tap_covered(before, position, card)
        if before.is_drawing:
            self.is_drawing = True
            return Remark(say("draw.choose"), refused=card)
        if pile == before.landed:  # many players tap a card, and then where it is to go
            return Remark(whereabouts(position, card))
        if before.choices and card == before.choices[0].card:
            return Remark()
        return self._tap_top(position, card)

    def choice_at(self, position: Position, pile: str, card: Card | None) -> Move | None:
        """The move that a tap on a lit destination, or on a hinted card, stands for."""
        for move in self.choices:
            if self.is_hinted and card == move.card:
                return move
            if move.onto != UP and piles.destination(position, move) == pile:
                return move
        return None

    def _tap_covered(self, before: "Hand", position: Position, card: Card) -> Move | Remark:
        fan = position.fan_of(card)
        if before.is_drawing:
            if len(fan) < CROWDED_FAN or before.spread == piles.pile_of(position, card):
                return Move(card, UP)
            self.is_drawing, self.spread = True, piles.pile_of(position, card)
            return Remark(say("draw.choose"))
        if card == before.asked:
            return Remark()
        self.ask_about(position, card)
        return Remark(_covered(position, card))

    def _tap_top(self, position: Position, card: Card) -> Move | Remark:
        moves = position.moves_of(card)
        if not moves:
            self.ask_about(position, card)
            return Remark(_stuck(position, card), refused=card)
        if not position.is_home(card) and (len(moves) == 1 or moves[0].onto is None):
            return moves[0]
        self.choices = moves
        fans = ", ".join(str(piles.fan_number(piles.destination(position, m))) for m in moves)
        key = "tap.take-back" if position.is_home(card) else "tap.choose-fan"
        return Remark(say(key, card=card, fans=fans, count=len(moves)))

    def lift(self, before: "Hand", position: Position, card: Card) -> Remark:
        """Show where a card that is being dragged may go."""
        if card in position.fan_of(card)[:-1]:
            self.is_drawing = before.is_drawing
            self.ask_about(position, card)
            return Remark(position.refusal(card, None), refused=card)
        self.choices, self.before_drag = position.moves_of(card), before
        return Remark()

    def ask_about(self, position: Position, card: Card) -> None:
        self.asked = card
        if len(position.fan_of(card)) >= CROWDED_FAN:
            self.spread = piles.pile_of(position, card)


def repeated_tap(position: Position, pile: str, card: Card | None) -> Move | None:
    """The second half of a double tap can only send a card home, and only if that is harmless."""
    cards = piles.contents(position).get(pile, ())
    if not cards or card not in (None, cards[-1]) or not position.is_next_home(cards[-1]):
        return None
    is_safe = solver_for(position.variant).is_safe_home(position, cards[-1].rank)
    return Move(cards[-1]) if is_safe else None


def drop(position: Position, card: Card, aimed_at: Sequence[str]) -> Move | Remark:
    """A card that comes back to its own pile, or lands on bare felt, is put back in silence."""
    if not aimed_at or piles.pile_of(position, card) in aimed_at:
        return Remark()
    contents = piles.contents(position)
    refusals: list[Phrase | Fault] = []
    for pile in aimed_at:
        if pile not in contents:
            refusals.append(say("drop.on-stock"))
            continue
        onto: Destination = None
        if pile in piles.FANS:
            onto = contents[pile][-1] if contents[pile] else piles.fan_number(pile)
        if not (refusal := position.refusal(card, onto)):
            return Move(card, onto)
        refusals.append(refusal)
    return Remark(refusals[0])


def whereabouts(position: Position, card: Card) -> Phrase:
    fan = position.fan_of(card)
    if not fan:
        return say("where.home", card=card)
    above, number = len(fan) - 1 - fan.index(card), position.fans.index(fan) + 1
    if above:
        return say("where.covered", card=card, fan=number, count=above)
    return say("where.top", card=card, fan=number)


def _empty_pile(position: Position, pile: str) -> Phrase:
    if pile in piles.FOUNDATIONS:
        return say("tap.empty-foundation", card=Card(ACE, pile[-1]))
    if position.variant.empty_fans_take == "kings":
        return say("tap.empty-fan-for-king")
    return say("tap.empty-fan-until-redeal" if position.redeals_left else "tap.empty-fan")


def _host(position: Position, card: Card) -> tuple[str, dict[str, object]]:
    """What a card can be put on: the last word of a sentence's key, and the sentence's facts."""
    facts: dict[str, object] = {"card": card, "lower": Card(card.rank - 1, card.suit)}
    if card.rank == KING:
        return "king" if position.variant.empty_fans_take == "nothing" else "free-king", facts
    hosts = [other for other in DECK if position.builds_on(card, other)]
    if len(hosts) > 1:
        return "rank", facts | {"rank": Rank(card.rank + 1)}
    return "card", facts | {"host": hosts[0]}


def _covered(position: Position, card: Card) -> Phrase:
    if position.is_next_home(card):
        return say("covered.ready", card=card)
    kind, facts = _host(position, card)
    return Phrase(f"covered.{kind}", facts)


def _stuck(position: Position, card: Card) -> Phrase:
    kind, facts = _host(position, card)
    if not position.is_home(card):
        alone = card.rank == KING and len(position.fan_of(card)) == 1
        return Phrase("stuck.lone-king" if alone and kind != "king" else f"stuck.{kind}", facts)
    if card.rank == KING:
        return say("home.suit-done", suit=Suit(card.suit))
    return Phrase(f"home.{kind}", facts)
