"""Cards, their frozen notation and their spoken names."""

from typing import NamedTuple

from trefoil.engine.errors import NotationError, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, str(rank))


def with_tens(notation: str) -> str:
    return notation.replace("T", "10")


class Rank(int):
    """A rank as a fact in a message, which each language names in its own way."""

    def __str__(self) -> str:
        return rank_name(int(self))


class Suit(str):
    """A suit's letter as a fact in a message."""

    def __str__(self) -> str:
        return SUIT_NAMES[self]


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit from "CDHS"."""

    rank: int
    suit: str

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_NOTATION[text]
        except KeyError:
            raise NotationError.because("not-a-card", text=quoted(text)) from None

    @property
    def name(self) -> str:
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}"

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
_BY_NOTATION = {str(card): card for card in DECK}
