"""A position and the card moves that it allows.

A position does not know its deal number, so nothing that is given one can see a future shuffle.
"""

from itertools import pairwise
from typing import NamedTuple

from trefoil.engine.cards import ACE, DECK, KING, RANKS, SUITS, Card, Rank, with_tens
from trefoil.engine.errors import Fault, IllegalMoveError, fault
from trefoil.engine.moves import UP, Destination, Move
from trefoil.engine.variants import Variant

Fan = tuple[Card, ...]
Heights = tuple[int, ...]


class Position(NamedTuple):
    """Fans, bottom card first, and the foundations' heights in the order "CDHS".

    An emptied fan keeps its place until the redeal.
    """

    variant: Variant
    fans: tuple[Fan, ...]
    home: Heights
    round: int = 1
    has_drawn: bool = False

    def __str__(self) -> str:
        """The board text that `trefoil solve` reads."""
        heights = zip(SUITS, self.home, strict=True)
        homes = " ".join(f"{suit}-{('0' + RANKS)[height]}" for suit, height in heights)
        fans = (" ".join(f"{with_tens(str(c)):>3}" for c in fan) or ":" for fan in self.fans_in_use)
        return "\n".join([f"Foundations: {with_tens(homes)}", *fans])

    @property
    def fans_in_use(self) -> list[Fan]:
        """The fans without the empty ones, unless a card can go there."""
        return [fan for fan in self.fans if fan or self.variant.uses_empty_fans]

    @property
    def cards_home(self) -> int:
        return sum(self.home)

    @property
    def redeals_left(self) -> int:
        return self.variant.rounds - self.round

    @property
    def can_draw(self) -> bool:
        return self.variant.has_draw and not self.redeals_left and not self.has_drawn

    @property
    def is_won(self) -> bool:
        return self.cards_home == len(DECK)

    @property
    def is_sure_win(self) -> bool:
        """Whether every fan runs downward in rank, so that the lowest card can always go home."""
        return all(a.rank >= b.rank for fan in self.fans for a, b in pairwise(fan))

    @property
    def fan_tops(self) -> list[Card]:
        return [fan[-1] for fan in self.fans if fan]

    @property
    def foundation_tops(self) -> list[Card]:
        return [Card(rank, suit) for rank, suit in zip(self.home, SUITS, strict=True) if rank]

    def height(self, suit: str) -> int:
        return self.home[SUITS.index(suit)]

    def is_home(self, card: Card) -> bool:
        return card.rank <= self.height(card.suit)

    def is_next_home(self, card: Card) -> bool:
        return card.rank == self.height(card.suit) + 1

    def builds_on(self, card: Card, onto: Card) -> bool:
        suits_fit = onto.suit == card.suit or self.variant.building == "any suit"
        return suits_fit and onto.rank == card.rank + 1

    def hosts_of(self, card: Card) -> list[Card]:
        """The cards that the rules let this one be built on, wherever they lie."""
        above = (Card(card.rank + 1, suit) for suit in SUITS if card.rank < KING)
        return [host for host in above if self.builds_on(card, host)]

    def fills_empty_fan(self, card: Card) -> bool:
        """Whether the rules let this card move to an empty fan."""
        return self.variant.uses_empty_fans and card.rank == KING

    def home_before(self, card: Card) -> Card | None:
        """The card that must be home before this one can go. An ace has none."""
        return Card(card.rank - 1, card.suit) if card.rank > ACE else None

    @property
    def next_home(self) -> list[Card]:
        """The card that each unfinished foundation needs, in the order "CDHS"."""
        heights = zip(self.home, SUITS, strict=True)
        return [Card(rank + 1, suit) for rank, suit in heights if rank < KING]

    def fan_of(self, card: Card) -> Fan:
        """The fan that holds the card; empty if the card is home."""
        return next((fan for fan in self.fans if card in fan), ())

    def moves_of(self, card: Card) -> list[Move]:
        """The legal moves of a top card, the move home first."""
        tops = self.fan_tops
        if card in tops:
            return [Move(card)] * self.is_next_home(card) + self._to_fans([card], tops)
        return self._to_fans([card] if card in self.foundation_tops else [], tops)

    def fan_moves(self) -> list[Move]:
        """The legal moves of the fans' top cards, moves home first."""
        tops = self.fan_tops
        return [Move(card) for card in tops if self.is_next_home(card)] + self._to_fans(tops, tops)

    def draws(self) -> list[Move]:
        return [Move(card, UP) for fan in self.fans for card in fan[:-1]] if self.can_draw else []

    def legal_moves(self) -> list[Move]:
        """Every legal move of a card: those of the fans, those back from home, then the draws."""
        return self.fan_moves() + self._to_fans(self.foundation_tops, self.fan_tops) + self.draws()

    def _to_fans(self, cards: list[Card], tops: list[Card]) -> list[Move]:
        moves = [
            Move(card, onto)
            for card in cards
            for onto in tops
            if onto.rank == card.rank + 1 and self.builds_on(card, onto)
        ]
        if self.variant.uses_empty_fans:
            kings = [c for c in cards if self.fills_empty_fan(c) and (c,) not in self.fans]
            empty = [number for number, fan in enumerate(self.fans, 1) if not fan]
            moves += [Move(king, number) for king in kings for number in empty]
        return moves

    def play(self, move: Move) -> "Position":
        """The position after a card's move."""
        card, onto = move
        if card is None:
            raise IllegalMoveError("A redeal needs the deal number: play it on a Game.")
        if refusal := self.refusal(card, onto):
            raise IllegalMoveError.of(refusal)
        fans = list(self.fans)
        if onto == UP:
            fan = self.fan_of(card)
            fans[fans.index(fan)] = (*(each for each in fan if each != card), card)
            return Position(self.variant, tuple(fans), self.home, self.round, True)
        for place, fan in enumerate(fans):
            if fan and fan[-1] == card:
                fans[place] = fan[:-1]
            elif onto == (fan[-1] if fan else place + 1):
                fans[place] = (*fan, card)
        home = list(self.home)
        if onto is None:
            home[SUITS.index(card.suit)] += 1
        elif self.is_home(card):
            home[SUITS.index(card.suit)] -= 1
        return Position(self.variant, tuple(fans), tuple(home), self.round, self.has_drawn)

    def refusal(self, card: Card, onto: Destination) -> Fault | None:
        """Why the rules forbid a move; None if they allow it."""
        if onto == UP:
            return self._refusal_to_draw(card)
        tops = self.fan_tops
        if card not in tops and card.rank != self.height(card.suit):
            return fault("covered", card=card)
        if onto is None:
            return self._refusal_to_go_home(card)
        if not isinstance(onto, Card):
            return self._refusal_to_fill(card, onto)
        if card.rank == KING:
            return fault("king-needs-empty-fan" if self.fills_empty_fan(card) else "king-stays")
        if not self.builds_on(card, onto):
            if self.variant.building == "any suit":
                return fault("wrong-rank", card=card, rank=Rank(card.rank + 1))
            return fault("wrong-host", card=card, host=Card(card.rank + 1, card.suit))
        return None if onto in tops else fault("host-covered", card=onto)

    def _refusal_to_go_home(self, card: Card) -> Fault | None:
        if self.is_home(card):
            return fault("already-home", card=card)
        if not self.is_next_home(card):
            return fault("other-home-first", card=Card(self.height(card.suit) + 1, card.suit))
        return None

    def _refusal_to_fill(self, card: Card, number: int) -> Fault | None:
        if not self.variant.uses_empty_fans:
            return fault("empty-fan-takes-nothing")
        if not self.fills_empty_fan(card):
            return fault("empty-fan-takes-kings")
        if number not in range(1, len(self.fans) + 1) or self.fans[number - 1]:
            return fault("fan-not-empty", fan=number)
        return fault("king-alone", card=card) if (card,) in self.fans else None

    def _refusal_to_draw(self, card: Card) -> Fault | None:
        if not self.variant.has_draw:
            return fault("no-draw")
        if not self.can_draw:
            return fault("draw-spent" if self.has_drawn else "draw-too-early")
        return None if card in self.fan_of(card)[:-1] else fault("draw-needs-covered", card=card)
