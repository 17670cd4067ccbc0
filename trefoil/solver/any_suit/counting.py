"""An easier game, in which places to build on are only counted. What it cannot reach, no line can.

A rank has as many free places as it has exposed cards on the table, less the cards built on
them. To leave, a card needs a free place of its own rank (it must be uncovered) and, unless it
goes home, one of the next. Which card lies on which is forgotten, so shuttling is no move at all.

Taking back is no move either. Cards that have left count as home as soon as their suit allows,
and each foundation may instead lend them: its top cards, built down from one free place, carry
that place to any lower rank. So a position is just the set of cards that have left.
"""

from collections.abc import Iterable

from trefoil.engine.cards import DECK, KING
from trefoil.engine.rules import Heights
from trefoil.solver.any_suit.blocking import ranks_of, worth_building
from trefoil.solver.bits import (
    ACES,
    BIT,
    KINGS,
    LANE,
    NUMBERS,
    OF_RANK,
    Start,
    heights_of,
    numbers_in,
    runs_from_aces,
)

# The free places of all ranks are packed in one integer, four bits each and offset by 8, so that
# a cleared top bit marks a shortage.
_PLACE = [1 << 4 * rank for rank in range(KING + 2)]
_NO_PLACES = 8 * sum(_PLACE)
_IMPOSSIBLE = len(DECK) + 1


class CountingGame:
    """Counts the places of the given ranks. One exposed card of any other rank has room for all."""

    def __init__(self, start: Start, ranks: Iterable[int]) -> None:
        self._start = start
        self._ranks = tuple(ranks)
        self._watched = sum(8 * _PLACE[rank] for rank in self._ranks)
        counted = sum(OF_RANK[rank] for rank in self._ranks)
        self._builders = worth_building(start)
        self._free_builders = self._builders & ~(counted | counted >> 1)
        # A king that has gone home ends its foundation's lending, so that is always a choice.
        self._free_to_go_home = ~(counted | KINGS)
        # These uncover a place of the rank that they use, so there is no need to try anything else.
        self._already_built = sum(
            BIT[card] for card in NUMBERS if start.beneath[card] & OF_RANK[card % LANE + 1]
        )
        self.deciding = counted | counted >> 1 | KINGS  # all other cards leave as soon as they can

    def settle(self, exposed: int, left: int) -> tuple[int, int]:
        """Make the moves that use up no counted place."""
        while True:
            going_home = (runs_from_aces(left) + ACES) & self._free_to_go_home
            leaving = exposed & ~left & (going_home | self._free_builders & ranks_of(exposed) >> 1)
            if not leaving:
                return exposed, left
            left |= leaving
            exposed |= self._start.uncovered_by(leaving)

    def assess(self, exposed: int, left: int) -> tuple[int, list[int]]:
        """The most cards that can be home as things stand, and the cards that can leave next."""
        home = runs_from_aces(left)
        heights = heights_of(home)
        hosts, guests = exposed & ~home, (left & ~home) << 1
        places = _NO_PLACES
        for rank in self._ranks:
            cards = OF_RANK[rank]
            places += _PLACE[rank] * ((hosts & cards).bit_count() - (guests & cards).bit_count())
        next_home = home + ACES
        builders = self._builders & ranks_of(exposed) >> 1
        leavers = []
        for card in numbers_in(exposed & ~left & (next_home | builders)):
            suit, rank = divmod(card, LANE)
            uncovered = places - _PLACE[rank]
            if (
                BIT[card] & next_home
                and self._can_lend(uncovered, heights[:suit] + heights[suit + 1 :])
            ) or (BIT[card] & builders and self._can_lend(uncovered - _PLACE[rank + 1], heights)):
                if BIT[card] & self._already_built:
                    leavers = [card]
                    break
                leavers.append(card)
        return home.bit_count() - self._fewest_lent(places, heights), leavers

    def _can_lend(self, places: int, heights: Heights) -> bool:
        return not self._watched & ~places or self._fewest_lent(places, heights) < _IMPOSSIBLE

    def _fewest_lent(self, places: int, heights: Heights) -> int:
        """The fewest cards that these foundations must give back to make up every shortage."""
        short = self._watched & ~places
        if not short:
            return 0
        rank = (short & -short).bit_length() // 4 - 1
        fewest = _IMPOSSIBLE
        for at, height in enumerate(heights):
            if rank <= height < KING:
                after = places + _PLACE[rank] - _PLACE[height + 1]
                lent = self._fewest_lent(after, heights[:at] + heights[at + 1 :])
                fewest = min(fewest, height - rank + 1 + lent)
        return fewest
