"""One go at a deal: the game, and all about it that undo does not restore."""

from bisect import bisect_right
from datetime import date

from trefoil.engine.game import Game, dealt
from trefoil.engine.moves import Turn
from trefoil.engine.rules import Position
from trefoil.engine.variants import variant_named
from trefoil.store.plays import Plays, read_plays, write_plays
from trefoil.store.records import Json, wrong
from trefoil.store.results import Result, result_id
from trefoil.store.saves import FRESH, GIVEN, Save


class Attempt:
    """Its fields are those of a `Save`. Moves that `game` already has were given by a link."""

    def __init__(
        self,
        attempt_id: str,
        game: Game,
        winnable: bool = False,
        daily: date | None = None,
        level: str = "",
    ) -> None:
        self.id = self.origin = attempt_id
        self.game = game
        self.winnable = winnable
        self.daily = daily
        self.level = level  # empty if it has none, or it is not known yet
        self.link_moves = " ".join(map(str, game.moves))
        self.status = GIVEN if game.position.is_won else FRESH
        self.lost = False  # stored, since knowing it can take a search
        self.helped = bool(self.link_moves)
        self.milliseconds = 0
        self.touched = 0
        self.pars: dict[int, int] = {}
        self.notes: list[str] = []  # the coach's own, which the store does not read
        self.owed: Result | None = None
        self.stored_text: str | None = None  # what this was last loaded from or saved as
        self._plays: Plays = {}
        self._sitting = attempt_id[:4]
        self._unknown: Json = {}
        self._turns = ""
        # Each turn that is in `_turns`, with the position after it and where its text ends.
        self._written: list[tuple[Turn, Position, int]] = []
        self._cursor = game.cursor
        self._write_turns()

    def note_play(self) -> bool:
        """Take in any move, undo or redo since the last call; False if there was none."""
        game = self.game
        unchanged = self._write_turns()
        if unchanged < game.last_cursor:
            # The later rounds will now be dealt from other cards.
            last = game.position_at(unchanged).round
            self.pars = {number: par for number, par in self.pars.items() if number <= last}
        elif game.cursor == self._cursor:
            return False
        self._cursor = game.cursor
        self._plays[self._sitting] = self._plays.get(self._sitting, 0) + 1
        return True

    def _write_turns(self) -> int:
        """Only the turns that are new are written out. Returns how many were not."""
        game, written = self.game, self._written
        del written[game.last_cursor :]
        while written and not (
            written[-1][0] is game.turn_at(len(written) - 1)
            and written[-1][1] is game.position_at(len(written))
        ):
            written.pop()
        unchanged, end = len(written), written[-1][2] if written else 0
        parts = [self._turns[:end]]
        for cursor in range(unchanged, game.last_cursor):
            turn = game.turn_at(cursor)
            parts.append(("," if cursor else "") + " ".join(map(str, turn)))
            end += len(parts[-1])
            written.append((turn, game.position_at(cursor + 1), end))
        self._turns = "".join(parts)
        return unchanged

    def result(self) -> Result:
        """A game that is given up is judged by how far it went, not by where undo has put it.

        A round counts if its par is proven, and it was not left half played.
        """
        game = self.game
        cursor = game.cursor if self.lost or game.position.is_won else game.last_cursor
        last = game.position_at(cursor)
        pars = self.pars | ({last.round: last.cards_home} if last.is_won else {})
        at_par = {n: self._home_after(n, cursor) >= pars[n] for n in pars if n <= last.round}
        if not (self.lost or at_par.get(last.round)) and last.fan_moves():
            at_par.pop(last.round, None)
        sets_records = last.is_won and not self.link_moves
        return Result(
            result_id(self.origin, self.daily),
            game.variant.id,
            game.deal,
            self.winnable,
            self.level,
            won_in=last.round if last.is_won else 0,
            helped=self.helped,
            home=last.cards_home,
            rounds=len(at_par),
            rounds_at_par=sum(at_par.values()),
            milliseconds=self.milliseconds if sets_records else 0,
            moves=game.moves_before(cursor) if sets_records else 0,
            plays=write_plays(self._plays),
        )

    def _home_after(self, round_number: int, cursor: int) -> int:
        at = self.game.position_at
        end = bisect_right(range(cursor + 1), round_number, key=lambda each: at(each).round)
        return at(max(0, end - 1)).cards_home

    def to_save(self) -> Save:
        self.note_play()
        game, position = self.game, self.game.position
        return Save(
            *(self.id, self.origin, game.variant.id, game.deal, self.daily, self.winnable),
            *(self.level, self.link_moves, self.status, self.lost, self.helped),
            *(game.cursor, position.round, position.cards_home, self.milliseconds, self.touched),
            *(write_plays(self._plays), dict(self.pars), list(self.notes), self.owed),
            *(self._turns, self._unknown),
        )

    @staticmethod
    def from_save(save: Save, sitting: str) -> "Attempt":
        game = dealt(variant_named(save.game), save.deal)
        attempt = Attempt(save.id, game, save.winnable, save.daily, save.level)
        replay(save, game)
        attempt._write_turns()
        attempt.origin, attempt.link_moves = save.origin, save.link_moves
        attempt.status, attempt.lost, attempt.helped = save.status, save.lost, save.helped
        attempt.milliseconds, attempt.touched = save.milliseconds, save.touched
        attempt.pars, attempt.notes, attempt.owed = dict(save.pars), list(save.notes), save.owed
        attempt._plays, attempt._sitting = read_plays(save.plays), sitting
        attempt._unknown, attempt._cursor = save.unknown, save.cursor
        return attempt


def replay(save: Save, game: Game) -> None:
    """So only a position that the rules allow can be loaded."""
    for turn in save.turns.split(",") if save.turns else ():
        if not turn.split():
            raise wrong("turns")
        game.play(*turn.split())
    game.seek(save.cursor)
