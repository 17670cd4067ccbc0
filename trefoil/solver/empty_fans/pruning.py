"""What changes in same_suit/pruning.py when an empty fan takes a king. Each rule keeps par.

Going home is still harmless and taking back still useless: whatever a line does with a card that
could be home, it can do without. A king that comes back only fills a fan.
"""

from typing import NamedTuple

from trefoil.engine.rules import Position
from trefoil.solver.bits import BIT, KINGS, NUMBER_OF, Start, runs_from_aces
from trefoil.solver.same_suit.pruning import still_to_build


class Room(NamedTuple):
    """The fans that are `empty` at the start, and the `bottoms` of the others."""

    empty: int
    bottoms: int

    @staticmethod
    def of(position: Position) -> "Room":
        bottoms = sum(BIT[NUMBER_OF[fan[0]]] for fan in position.fans if fan)
        return Room(position.fans.count(()), bottoms)

    def free(self, exposed: int, left: int) -> int:
        """How many fans are empty. A king that has moved fills one until it goes home."""
        moved_kings = left & KINGS & ~runs_from_aces(exposed)
        return self.empty + (left & self.bottoms).bit_count() - moved_kings.bit_count()


def able_to_move(position: Position) -> int:
    """The cards that may move: not one above its successor, nor a king at the bottom of a fan."""
    movers = 0
    for fan in position.fans:
        lower = 0
        for card in fan:
            bit = BIT[NUMBER_OF[card]]
            if lower if bit & KINGS else not lower & bit << 1:
                movers |= bit
            lower |= bit
    return movers


def has_room_for_all(unmoved: int, free: int) -> bool:
    """Whether there is a fan for each king that may want one, so that none is in another's way."""
    return (unmoved & KINGS).bit_count() <= free


def still_to_move(movers: int, left: int, room: Room, free: int) -> int:
    """The cards that may still move. A bottom card does so only to make room for a king."""
    unmoved = still_to_build(movers, left)
    return unmoved & ~room.bottoms if has_room_for_all(unmoved, free) else unmoved


def still_waiting(waiting: int, moved: int, free: int) -> int:
    """The cards that still wait. A king waits only until another takes the last empty fan."""
    return waiting & ~KINGS if moved & KINGS and not free else waiting


def within_reach(
    start: Start, room: Room, exposed: int, left: int, movers: int, waiting: int = 0
) -> int:
    """The cards that could go home if no further move pinned a card or used up an empty fan.

    A `waiting` card moves only after its successor has, and a waiting king after another king.
    """
    before = left
    kings = 0
    while True:
        if not kings and room.free(exposed, left) > 0:
            kings = KINGS
        ready = exposed >> 1 & (~waiting | left >> 1) | kings & ~waiting
        if left & ~before & KINGS:
            ready |= kings
        leaving = (runs_from_aces(exposed) | movers & exposed & ready) & ~left
        if not leaving:
            return runs_from_aces(exposed)
        left |= leaving
        exposed |= start.uncovered_by(leaving)
