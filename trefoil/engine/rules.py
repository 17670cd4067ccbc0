"""A position and the card moves that it allows.

A position does not know its deal number, so nothing that is given one can see a future shuffle.
"""

from itertools import pairwise
from typing import NamedTuple

from trefoil.engine.cards import DECK, KING, SUITS, Card, rank_name
from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.moves import Move
from trefoil.engine.variants import ROUNDS, Variant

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

    @property
    def cards_home(self) -> int:
        return sum(self.home)

    @property
    def redeals_left(self) -> int:
        return ROUNDS - self.round

    @property
    def is_won(self) -> bool:
        return self.cards_home == len(DECK)

    @property
    def is_formality(self) -> bool:
        """Every fan runs downward in rank, so the lowest card left can always go home."""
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
        return onto.rank == card.rank + 1 and (
            self.variant.builds_any_suit or onto.suit == card.suit
        )

    def fan_of(self, card: Card) -> Fan:
        """The fan that holds the card; empty if the card is home."""
        return next((fan for fan in self.fans if card in fan), ())

    def moves_of(self, card: Card) -> list[Move]:
        """The legal moves of one card, the move home first."""
        if card in self.fan_tops:
            return [Move(card)] * self.is_next_home(card) + self._builds([card])
        return self._builds([card] if card in self.foundation_tops else [])

    def fan_moves(self) -> list[Move]:
        """The legal moves of cards that lie in fans, moves home first."""
        tops = self.fan_tops
        return [Move(card) for card in tops if self.is_next_home(card)] + self._builds(tops)

    def legal_moves(self) -> list[Move]:
        """Every legal move of a card, those back from a foundation last."""
        return self.fan_moves() + self._builds(self.foundation_tops)

    def _builds(self, cards: list[Card]) -> list[Move]:
        tops_by_rank: dict[int, list[Card]] = {}
        for top in self.fan_tops:
            tops_by_rank.setdefault(top.rank, []).append(top)
        return [
            Move(card, onto)
            for card in cards
            for onto in tops_by_rank.get(card.rank + 1, ())
            if self.builds_on(card, onto)
        ]

    def play(self, move: Move) -> "Position":
        """The position after a card's move."""
        card, onto = move
        if card is None:
            raise IllegalMoveError("A redeal needs the deal number: play it on a Game.")
        fault = self._fault(card, onto)
        if fault:
            raise IllegalMoveError(fault)
        fans = list(self.fans)
        for place, fan in enumerate(fans):
            if fan and fan[-1] == card:
                fans[place] = fan[:-1]
            elif fan and fan[-1] == onto:
                fans[place] = (*fan, card)
        home = list(self.home)
        if onto is None:
            home[SUITS.index(card.suit)] += 1
        elif self.is_home(card):
            home[SUITS.index(card.suit)] -= 1
        return Position(self.variant, tuple(fans), tuple(home), self.round)

    def _fault(self, card: Card, onto: Card | None) -> str | None:
        tops = self.fan_tops
        if card not in tops and card.rank != self.height(card.suit):
            return f"The {card.name} is covered. Only a top card moves."
        if onto is None:
            return self._fault_going_home(card)
        if card.rank == KING:
            return "A king never moves to a fan."
        if not self.builds_on(card, onto):
            if self.variant.builds_any_suit:
                return f"The {card.name} builds only on {rank_name(card.rank + 1)}s."
            return f"The {card.name} builds only on the {Card(card.rank + 1, card.suit).name}."
        if onto not in tops:
            return f"The {onto.name} is not on top of a fan."
        return None

    def _fault_going_home(self, card: Card) -> str | None:
        if self.is_home(card):
            return f"The {card.name} is already home."
        if not self.is_next_home(card):
            return f"The {Card(self.height(card.suit) + 1, card.suit).name} must go home first."
        return None
