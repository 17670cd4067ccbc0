"""The two model players that measure a deal. Neither undoes, and each redeals when jammed.

They play only games that build in suit, where a card has one host and every round ends.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from trefoil.engine.cards import DECK
from trefoil.engine.deals import shuffles
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant
from trefoil.solver.bits import ACES, BIT, KINGS, NUMBER_OF, NUMBERS, ONE_SUIT, Start, numbers_in

ALL_CARDS = ACES * ONE_SUIT
NUMBERED_DECK = [NUMBER_OF[card] for card in DECK]

# Narrows the cards that can build, and the kings that can move, to those it will pick from.
Player = Callable[[int, int, list[int], bool], int]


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
    """As `deal_round`, for players who redeal thousands of times. A test holds the two alike."""
    cards = [card for card in reversed(shuffle) if not BIT[card] & home]
    first_pass = len(cards) // 3
    second_pass = first_pass + (len(cards) + 1) // 3
    beneath = [0] * len(NUMBERS)
    middles, tops = cards[first_pass:second_pass], cards[second_pass:]
    for upper, lower in ((middles, cards[:first_pass]), (tops, middles)):
        for card, below in zip(upper, lower, strict=False):  # The last fans may be short.
            beneath[card] = BIT[below]
    return Spread(home, sum(map(BIT.__getitem__, tops)), beneath)


def careless(builders: int, kings: int, beneath: list[int], kings_move: bool) -> int:
    return builders | kings


def steady(builders: int, kings: int, beneath: list[int], kings_move: bool) -> int:
    """A free build, else a king to an empty fan, else any build that could gain something."""
    useful = 0
    while builders:
        card = builders.bit_length()
        builders ^= BIT[card]
        if beneath[card] or kings_move:
            host = card + 1
            is_king, is_alone = BIT[host] & KINGS, not beneath[host]
            stays = (is_king and is_alone) if kings_move else (is_king or is_alone)
            if stays or beneath[host] == BIT[host] << 1:
                return BIT[card]
            useful |= BIT[card]
    return kings or useful


def deal_results(player: Player, variant: Variant, number: int) -> Iterator[bool]:
    """Whether the player wins each of an endless run of games, the same on every machine."""
    random = Random(number).random
    upcoming = shuffles(number, NUMBERED_DECK)
    first = deal_out(next(upcoming), ACES * variant.aces_start_home)
    later = [next(upcoming) for _ in range(variant.rounds - 1)]
    while True:
        spread = first
        for shuffle in later:
            spread = deal_out(shuffle, _play_round(player, variant, spread, random, False))
        yield _play_round(player, variant, spread, random, variant.has_draw) == ALL_CARDS


def _play_round(
    player: Player, variant: Variant, spread: Spread, random: Callable[[], float], can_draw: bool
) -> int:
    """The cards that are home when the player is jammed."""
    home, tops, beneath, empty_fans = spread
    beneath = beneath.copy()
    kings_move = variant.empty_fans_take == "kings"
    needed = home + ACES
    kings = 0
    while True:
        while ready := tops & needed:
            card = ready.bit_length()
            needed += BIT[card]
            tops ^= BIT[card] | beneath[card]
            empty_fans += not beneath[card]
        if kings_move:
            kings = sum(BIT[king] for king in numbers_in(tops & KINGS) if beneath[king])
        if choices := player(tops & tops >> 1, kings if empty_fans else 0, beneath, kings_move):
            card = _any_of(choices, random)
            host = BIT[card] << 1 & ALL_CARDS
            tops ^= host | beneath[card]
            empty_fans += (not beneath[card]) - (not host)
            beneath[card] = host
        elif can_draw and needed & ALL_CARDS:
            can_draw = False  # Jammed, so each card that a foundation needs is still covered.
            card = _any_of(needed & ALL_CARDS, random)
            needed += BIT[card]
            beneath[beneath.index(BIT[card])] = beneath[card]
        else:
            return needed - ACES


def _any_of(cards: int, random: Callable[[], float]) -> int:
    # Of Random's methods, only random() is promised to repeat across Python versions.
    for _ in range(int(random() * cards.bit_count())):
        cards ^= BIT[cards.bit_length()]
    return cards.bit_length()
