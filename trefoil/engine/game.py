"""A game being played: a start, its turns, and a cursor for undo and redo."""

from trefoil.engine.deals import deal_round, opening
from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.history import History
from trefoil.engine.moves import REDEAL, Move, Turn
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant


class Game(History):
    """A history that can be played on. It starts from any position."""

    _positions: list[Position]
    _turns: list[Turn]
    _move_counts: list[int]

    def __init__(self, start: Position, deal: int = 0) -> None:
        super().__init__(deal, [start], [], [0], 0)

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

    def history(self) -> History:
        """A copy that later play does not change."""
        lists = self._positions[:], self._turns[:], self._move_counts[:]
        return History(self.deal, *lists, self._cursor)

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
