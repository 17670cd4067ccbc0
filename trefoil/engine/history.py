"""A game's turns and positions, to be looked at but not changed."""

from bisect import bisect_left
from collections.abc import Sequence

from trefoil.engine.moves import Move, Turn
from trefoil.engine.rules import Position


class History:
    """A cursor counts turns. `deal` is the number that redeals use; a layout has 0."""

    def __init__(
        self,
        deal: int,
        positions: Sequence[Position],
        turns: Sequence[Turn],
        move_counts: Sequence[int],
        cursor: int,
    ) -> None:
        self.variant, self.deal = positions[0].variant, deal
        self._positions, self._turns, self._move_counts = positions, turns, move_counts
        self._cursor = cursor

    @property
    def position(self) -> Position:
        return self._positions[self._cursor]

    @property
    def moves(self) -> list[Move]:
        """The moves that led to this position."""
        return [move for turn in self._turns[: self._cursor] for move in turn]

    @property
    def has_rounds(self) -> bool:
        """Whether it began with a redeal to come. A layout and The Fan have one round."""
        return self._positions[0].redeals_left > 0

    @property
    def round_numbers(self) -> range:
        """The rounds that have been reached, up to the cursor."""
        return range(self._positions[0].round, self.position.round + 1)

    @property
    def round_start(self) -> Position:
        return self._positions[self.round_cursors(self.position.round)[0]]

    @property
    def cursor(self) -> int:
        return self._cursor

    @property
    def last_cursor(self) -> int:
        """Where redo ends."""
        return len(self._turns)

    @property
    def turns(self) -> list[Turn]:
        """A copy of every turn, those that wait for a redo too."""
        return list(self._turns)

    @property
    def positions(self) -> list[Position]:
        """A copy of the start, and of the position after each turn up to the cursor."""
        return list(self._positions[: self._cursor + 1])

    def position_at(self, cursor: int) -> Position:
        return self._positions[cursor]

    def turn_at(self, cursor: int) -> Turn:
        """The turn that was played from there."""
        return self._turns[cursor]

    def moves_before(self, cursor: int) -> int:
        return self._move_counts[cursor]

    def round_cursors(self, round_number: int) -> range:
        """Where a round lies in the history up to the cursor."""
        first, end = (
            bisect_left(self._positions, each, hi=self._cursor + 1, key=lambda at: at.round)
            for each in (round_number, round_number + 1)
        )
        return range(first, end)
