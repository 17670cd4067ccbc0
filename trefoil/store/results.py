"""The values that statistics are made of: one game's result, and a tally of many."""

from datetime import date
from itertools import zip_longest
from typing import Any, NamedTuple

from trefoil.coach.levels import LEVELS
from trefoil.engine.deals import LAST_DEAL
from trefoil.store.edits import WRITTEN, joined_edits
from trefoil.store.fields import LARGEST_NUMBER, Fields, read_day, wrong

# Version 1 counted a game in a tally that cannot be taken apart again.
TALLIED_AS_LOSS, TALLIED_AS_WIN = 1, 2
_DAY = "day-"
_MOST_ROUNDS = 1_000
_ROW = [str, str, int, int, str, int, int, int, int, int, int, int, int, int, str]


def result_id(origin: str, daily: date | None) -> str:
    """The id that a game counts under. A daily deal has one, however often it is begun."""
    return f"{_DAY}{daily}" if daily else origin


def kind_of(winnable: bool, level: str) -> str:
    return "any" if not winnable else level if level in LEVELS else "winnable"


class Result(NamedTuple):
    """How one game ended. It is stored as a row, in this order."""

    id: str
    variant_id: str
    deal: int
    winnable: bool = False
    level: str = ""
    won_in: int = 0  # the round; 0 for a loss
    helped: bool = False
    home: int = 0
    rounds: int = 0  # those whose par is known; 0 in a result from version 1
    rounds_at_par: int = 0
    milliseconds: int = 0
    moves: int = 0  # 0 if it sets no record: it is a loss, or a link began it part-way
    ended: int = 0  # a stamp that orders results
    tallied: int = 0
    edits: str = ""

    @property
    def won(self) -> bool:
        return self.won_in > 0

    @property
    def daily(self) -> date | None:
        return read_day(self.id[len(_DAY) :], "results") if self.id.startswith(_DAY) else None

    def joined(self, other: "Result") -> "Result":
        """The better of two results of one game, with the help of both."""
        if self == other:
            return self
        best = max(self, other, key=lambda r: (r.won, r.home, r.rounds, -r.ended, r))
        return best._replace(
            level=max(self.level, other.level),
            helped=self.helped or other.helped,
            ended=best.ended if best.won else min(self.ended, other.ended),
            tallied=max(self.tallied, other.tallied),
            edits=joined_edits(self.edits, other.edits),
        )

    def to_row(self) -> list[Any]:
        return [int(each) if type(each) is bool else each for each in self]

    @staticmethod
    def from_row(row: object) -> "Result":
        if type(row) is not list or list(map(type, row[: len(_ROW)])) != _ROW:
            raise wrong("results")
        known = row[: len(_ROW)]
        known[3], known[6] = bool(row[3]), bool(row[6])
        result = Result._make(known)
        if not (
            1 <= result.deal <= LAST_DEAL
            and 0 <= min(row[5:14]) <= max(row[5:14]) <= LARGEST_NUMBER
            and result.won_in <= _MOST_ROUNDS
            and result.rounds_at_par <= result.rounds
            and WRITTEN.fullmatch(result.edits)
            and result.id == result_id(result.id, result.daily)
        ):
            raise wrong("results")
        return result


class Tally(NamedTuple):
    """The sum of some results."""

    played: int = 0
    won_unaided: int = 0
    wins_by_round: tuple[int, ...] = ()  # of any length: ask `wins_in`
    rounds: int = 0
    rounds_at_par: int = 0
    best_milliseconds: int | None = None
    fewest_moves: int | None = None

    @property
    def won(self) -> int:
        return sum(self.wins_by_round)

    def wins_in(self, round_number: int) -> int:
        return sum(self.wins_by_round[round_number - 1 : round_number])

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.played + other.played,
            self.won_unaided + other.won_unaided,
            tuple(map(sum, zip_longest(self.wins_by_round, other.wins_by_round, fillvalue=0))),
            self.rounds + other.rounds,
            self.rounds_at_par + other.rounds_at_par,
            _least(self.best_milliseconds, other.best_milliseconds),
            _least(self.fewest_moves, other.fewest_moves),
        )

    @staticmethod
    def of(result: Result) -> "Tally":
        """What a result adds to whatever version 1 has tallied of it."""
        counts = (0, 0, 0) if result.tallied else (1, result.rounds, result.rounds_at_par)
        played, rounds, at_par = counts
        if not result.won or result.tallied == TALLIED_AS_WIN:
            return Tally(played, 0, (), rounds, at_par)
        wins = (0,) * (result.won_in - 1) + (1,)
        records = (result.milliseconds, result.moves) if result.moves else (None, None)
        return Tally(played, int(not result.helped), wins, rounds, at_par, *records)

    @staticmethod
    def from_json(fields: Fields) -> "Tally":
        wins = tuple(fields.items("wins_by_round", int))
        if not all(0 <= count <= LARGEST_NUMBER for count in wins):
            raise wrong("wins_by_round")
        return Tally(
            fields.number("played"),
            fields.number("won_unaided", most=sum(wins)),
            wins,
            fields.number("rounds"),
            fields.number("rounds_at_par", most=fields.number("rounds")),
            fields.optional_number("best_milliseconds"),
            fields.optional_number("fewest_moves"),
        )


def _least(one: int | None, other: int | None) -> int | None:
    return other if one is None else one if other is None else min(one, other)
