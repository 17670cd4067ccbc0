"""The engine's deals as card numbers, for the model players, who redeal thousands of times.

The deals are frozen, and a test holds that both ways of dealing agree.
"""

from collections.abc import Iterator
from typing import NamedTuple

from trefoil.engine.cards import DECK
from trefoil.engine.rules import Position
from trefoil.solver.bits import BIT, NUMBER_OF, NUMBERS, Start

_IN_ORDER = [NUMBER_OF[card] for card in DECK]


class Spread(NamedTuple):
    """A table, with sets of cards as bits."""

    home: int
    tops: int
    beneath: list[int]
    """By card number, the bit of the card that it lies on; 0 at the bottom of a fan."""
    empty_fans: int = 0


def spread_of(position: Position) -> Spread:
    home, exposed, beneath = Start.of(position)
    return Spread(home, exposed ^ home, beneath, position.fans.count(()))


def shuffles(number: int) -> Iterator[list[int]]:
    """Each round's cards, in the order that they are dealt."""
    state = number
    while True:
        cards = _IN_ORDER.copy()
        for count in range(len(DECK), 1, -1):
            state = (state * 214013 + 2531011) & 0x7FFFFFFF
            drawn, last = (state >> 16) % count, count - 1
            cards[last], cards[drawn] = cards[drawn], cards[last]
        yield cards[::-1]


def deal_out(shuffle: list[int], home: int) -> Spread:
    cards = [card for card in shuffle if not BIT[card] & home]
    first_pass = len(cards) // 3
    second_pass = first_pass + (len(cards) + 1) // 3
    beneath = [0] * len(NUMBERS)
    middles, tops = cards[first_pass:second_pass], cards[second_pass:]
    for upper, lower in ((middles, cards[:first_pass]), (tops, middles)):
        for card, below in zip(upper, lower, strict=False):  # The last fans may be short.
            beneath[card] = BIT[below]
    return Spread(home, sum(map(BIT.__getitem__, tops)), beneath)
