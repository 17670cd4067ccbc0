"""A game being played: a start, its turns, and a cursor for undo and redo."""

from bisect import bisect_left

from trefoil.engine.deals import deal_round, opening
from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.moves import REDEAL, Move, Turn
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant


class Game:
    """Turns from any start, and a `cursor` that counts those played. A layout's `deal` is 0."""

    def __init__(self, start: Position, deal: int = 0) -> None:
        self.variant, self.deal, self.cursor = start.variant, deal, 0
        self._turns: list[Turn] = []
        self._positions, self._move_counts = [start], [0]  # by cursor

    @property
    def position(self) -> Position:
        return self._positions[self.cursor]

    @property
    def moves(self) -> list[Move]:
        """The moves that led to this position."""
        return [move for turn in self._turns[: self.cursor] for move in turn]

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
        return self.seek(self.cursor - 1)

    def redo(self) -> bool:
        """Play an undone turn again; False if there was none."""
        return self.seek(self.cursor + 1)

    # What follows serves the page and the saves, and is not part of the documented library.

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
    def last_cursor(self) -> int:
        """Where redo ends."""
        return len(self._turns)

    @property
    def positions(self) -> list[Position]:
        """The start, and the position after each turn up to the cursor."""
        return self._positions[: self.cursor + 1]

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
            bisect_left(self._positions, each, hi=self.cursor + 1, key=lambda at: at.round)
            for each in (round_number, round_number + 1)
        )
        return range(first, end)

    def seek(self, cursor: int) -> bool:
        possible = 0 <= cursor <= len(self._turns)
        if possible:
            self.cursor = cursor
        return possible

    def push(self, turn: Turn, result: Position) -> None:
        """Add a turn whose result has been worked out already."""
        self._turns[self.cursor :] = [turn]
        count = self._move_counts[self.cursor] + len(turn)
        self.cursor += 1
        self._move_counts[self.cursor :] = [count]
        self._positions[self.cursor :] = [result]

    def copy(self, *, with_redo: bool = False) -> "Game":
        """A copy that later play does not change. It ends at the cursor, unless `with_redo`."""
        other = Game(self._positions[0], self.deal)
        end = self.last_cursor if with_redo else self.cursor
        other._turns, other._positions = self._turns[:end], self._positions[: end + 1]
        other._move_counts, other.cursor = self._move_counts[: end + 1], self.cursor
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
