"""The engine's deals as card numbers, for the model players, who redeal thousands of times."""

from typing import NamedTuple

from trefoil.engine.cards import DECK
from trefoil.engine.rules import Position
from trefoil.solver.bits import BIT, NUMBER_OF, NUMBERS, Start

NUMBERED_DECK = [NUMBER_OF[card] for card in DECK]


class Spread(NamedTuple):
    """A table, with sets of cards as bits."""

    home: int
    tops: int
    beneath: list[int]  # as in `Start`
    empty_fans: int = 0


def spread_of(position: Position) -> Spread:
    home, exposed, beneath = Start.of(position)
    return Spread(home, exposed ^ home, beneath, position.fans.count(()))


def deal_out(shuffle: list[int], home: int) -> Spread:
    cards = [card for card in reversed(shuffle) if not BIT[card] & home]
    first_pass = len(cards) // 3
    second_pass = first_pass + (len(cards) + 1) // 3
    beneath = [0] * len(NUMBERS)
    middles, tops = cards[first_pass:second_pass], cards[second_pass:]
    for upper, lower in ((middles, cards[:first_pass]), (tops, middles)):
        for card, below in zip(upper, lower, strict=False):  # The last fans may be short.
            beneath[card] = BIT[below]
    return Spread(home, sum(map(BIT.__getitem__, tops)), beneath)
