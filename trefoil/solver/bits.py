"""Cards as small numbers, and sets of cards as the bits of one integer.

Each suit has a lane of 14 bits, ace lowest, so `cards << 1` is their successors. The spare bit
keeps shifts and carries out of the next suit. Number 0 stands for no card.
"""

from collections.abc import Iterator
from typing import NamedTuple

from trefoil.engine.cards import DECK, KING, SUITS
from trefoil.engine.rules import Heights, Position

LANE = KING + 1
LANE_STARTS = range(0, LANE * len(SUITS), LANE)
NUMBERS = range(LANE * len(SUITS))
NUMBER_OF = {card: SUITS.index(card.suit) * LANE + card.rank for card in DECK}
CARD_OF = {number: card for card, number in NUMBER_OF.items()}
BIT = [1 << number >> 1 for number in NUMBERS]
ACES = sum(1 << start for start in LANE_STARTS)
KINGS = ACES << (KING - 1)
ONE_SUIT = (1 << KING) - 1
# Indexed by rank, with empty sets for the ranks just beyond the ace and the king.
OF_RANK = [0, *(ACES << shift for shift in range(KING)), 0]


def numbers_in(cards: int) -> Iterator[int]:
    while cards:
        number = cards.bit_length()
        cards ^= BIT[number]
        yield number


def runs_from_aces(cards: int) -> int:
    """The cards whose lower suit-mates are all in the set too."""
    return cards & ~(cards + ACES)


def heights_of(home: int) -> Heights:
    return tuple((home >> start & ONE_SUIT).bit_length() for start in LANE_STARTS)


class Start(NamedTuple):
    """The position that a search starts from.

    Searches describe later positions by two sets that only grow: the cards that have `left`
    their place here, and the cards that have been `exposed`. Cards already home are in both.
    """

    home: int
    exposed: int
    beneath: list[int]  # by card number, the bit of the card that it lies on, or else 0

    @staticmethod
    def of(position: Position) -> "Start":
        home = 0
        for start, height in zip(LANE_STARTS, position.home, strict=True):
            home |= ((1 << height) - 1) << start
        exposed = home
        beneath = [0] * len(NUMBERS)
        for fan in position.fans:
            top = 0
            for card in fan:
                number = NUMBER_OF[card]
                beneath[number] = top
                top = BIT[number]
            exposed |= top
        return Start(home, exposed, beneath)

    def uncovered_by(self, leaving: int) -> int:
        beneath = self.beneath
        uncovered = 0
        while leaving:  # numbers_in(), unrolled: every search spends its time here.
            number = leaving.bit_length()
            leaving ^= BIT[number]
            uncovered |= beneath[number]
        return uncovered
