"""A game being played: a start, its turns, and a cursor for undo and redo."""

from bisect import bisect_left

from trefoil.engine.deals import deal_round, opening
from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.moves import REDEAL, Move, Turn
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant


class Game:
    """Starts from any position. `deal` is the number that its redeals use; a layout has 0.

    A cursor counts turns. Nothing that a move needs here grows with the length of the history.
    """

    def __init__(self, start: Position, deal: int = 0) -> None:
        self.variant = start.variant
        self.deal = deal
        self._positions = [start]
        self._move_counts = [0]
        self._turns: list[Turn] = []
        self._cursor = 0

    @property
    def position(self) -> Position:
        return self._positions[self._cursor]

    @property
    def moves(self) -> list[Move]:
        """The moves that led to this position."""
        return [move for turn in self._turns[: self._cursor] for move in turn]

    def legal_moves(self) -> list[Move]:
        position = self.position
        may_redeal = position.redeals_left and not position.is_won
        return position.legal_moves() + ([REDEAL] if may_redeal else [])

    def play(self, *moves: Move | str) -> None:
        """Play one turn. If any of its moves is refused, nothing changes."""
        turn = tuple(Move.parse(move) if isinstance(move, str) else move for move in moves)
        position = self.position
        for move in turn:
            position = self.after(position, move)
        if turn:
            self.push(turn, position)

    def undo(self) -> bool:
        """Take back a turn; False if there was none."""
        return self.seek(self._cursor - 1)

    def redo(self) -> bool:
        """Play an undone turn again; False if there was none."""
        return self.seek(self._cursor + 1)

    # What follows serves the page and the saves, and is not part of the documented library.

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
        return self._positions[: self._cursor + 1]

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

    def seek(self, cursor: int) -> bool:
        possible = 0 <= cursor <= len(self._turns)
        if possible:
            self._cursor = cursor
        return possible

    def push(self, turn: Turn, result: Position) -> None:
        """Add a turn whose result has been worked out already."""
        self._turns[self._cursor :] = [turn]
        count = self._move_counts[self._cursor] + len(turn)
        self._cursor += 1
        self._move_counts[self._cursor :] = [count]
        self._positions[self._cursor :] = [result]

    def copy(self) -> "Game":
        """The same history up to the cursor, to play on without touching this one."""
        other, end = Game(self._positions[0], self.deal), self._cursor
        other._turns, other._cursor = self._turns[:end], end
        other._positions, other._move_counts = self.positions, self._move_counts[: end + 1]
        return other

    def after(self, position: Position, move: Move) -> Position:
        if move != REDEAL:
            return position.play(move)
        if position.is_won:
            raise IllegalMoveError.because("redeal-when-won")
        if not position.redeals_left:
            raise IllegalMoveError.because("no-redeal-left")
        return deal_round(self.variant, self.deal, position.round + 1, position.home)


def dealt(variant: Variant, number: int) -> Game:
    return Game(opening(variant, number), number)
