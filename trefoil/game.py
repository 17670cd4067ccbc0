"""One deal being played: its moves, and a cursor for undo and redo."""

from trefoil.engine.deals import deal_round, opening
from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.engine.variants import variant_named
from trefoil.solver import Solution, finish, search_par

Turn = tuple[Move, ...]


class Game:
    """A numbered deal of one of the games, with unlimited undo and redo.

    History is kept in turns. A turn is what one undo reverses: a move, and any that followed
    from it automatically.
    """

    def __init__(self, deal: int, game: str = "trefoil") -> None:
        self.variant = variant_named(game)
        self.deal = deal
        self._positions = [opening(self.variant, deal)]
        self._turns: list[Turn] = []
        self._cursor = 0

    @property
    def position(self) -> Position:
        return self._positions[self._cursor]

    @property
    def moves(self) -> list[Move]:
        """The moves that led to this position."""
        return [move for turn in self._turns[: self._cursor] for move in turn]

    @property
    def outcome(self) -> str:
        """One of "playing", "won" and "lost". In Super Flower Garden this may need a search."""
        position = self.position
        if position.is_won:
            return "won"
        if position.redeals_left:
            return "playing"
        found = finish(search_par(position)) if self.variant.builds_any_suit else None
        return "lost" if is_jammed(position, found) else "playing"

    def legal_moves(self) -> list[Move]:
        position = self.position
        may_redeal = position.redeals_left and not position.is_won
        return position.legal_moves() + ([REDEAL] if may_redeal else [])

    def play(self, *moves: Move | str) -> None:
        """Play one turn. If any of its moves is refused, nothing changes."""
        turn = tuple(Move.parse(move) if isinstance(move, str) else move for move in moves)
        if not turn:
            return
        position = self.position
        for move in turn:
            position = self.after(position, move)
        self._turns[self._cursor :] = [turn]
        self._cursor += 1
        self._positions[self._cursor :] = [position]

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
    def turns(self) -> list[Turn]:
        """Every turn, those that wait for a redo too."""
        return list(self._turns)

    @property
    def positions(self) -> list[Position]:
        """The opening, and the position after each turn up to the cursor."""
        return self._positions[: self._cursor + 1]

    def seek(self, cursor: int) -> bool:
        possible = 0 <= cursor <= len(self._turns)
        if possible:
            self._cursor = cursor
        return possible

    def after(self, position: Position, move: Move) -> Position:
        if move != REDEAL:
            return position.play(move)
        if position.is_won:
            raise IllegalMoveError("The game is won: there is nothing to redeal.")
        if not position.redeals_left:
            raise IllegalMoveError("No redeal is left.")
        return deal_round(self.variant, self.deal, position.round + 1, position.home)


def is_at_par(position: Position, found: Solution | None) -> bool:
    """Whether as many cards are home as a search has proved possible."""
    return found is not None and found.exact and found.par == position.cards_home


def is_jammed(position: Position, found: Solution | None) -> bool:
    """Whether the round is over. Where any suit builds, only the solver's proof can say so."""
    if position.is_won:
        return False
    if position.variant.builds_any_suit:
        return is_at_par(position, found)
    return not position.fan_moves()
