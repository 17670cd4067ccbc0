"""Bounds on what a position can reach, which spread along the turns that join positions."""

from trefoil.coach.lines import Line
from trefoil.engine.cards import DECK
from trefoil.engine.moves import Turn
from trefoil.engine.rules import Position


class Entry:
    """One position. Its line is `moves`, followed by the line of the entry `then`, if any.

    An entry is `answered` once it has had a search, or has a line that makes one needless.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.least = position.cards_home
        self.most = len(DECK)
        self.moves: Line = ()
        self.then: Entry | None = None
        self.answered = False
        self.earlier: dict[Entry, Turn] = {}
        self.later: list[Entry] = []

    @property
    def line(self) -> Line:
        moves, entry = list(self.moves), self
        while entry.then:
            entry = entry.then
            moves += entry.moves
        return tuple(moves)

    def spread_back(self) -> bool:
        """Give `least` to the positions that lead here. True if an answer changed."""
        queue = [self]
        for entry in queue:
            for earlier, turn in entry.earlier.items():
                if earlier.least < entry.least:
                    earlier.least, earlier.moves, earlier.then = entry.least, turn, entry
                    queue.append(earlier)
        return any(entry.answered for entry in queue[1:])

    def limit(self, most: int) -> bool:
        """Lower `most` here, and in the positions that this leads to. True if an answer changed."""
        changed = False
        queue = [self]
        for entry in queue:
            if entry.most > most:
                entry.most = most
                changed |= entry.answered
                queue += entry.later
        return changed
