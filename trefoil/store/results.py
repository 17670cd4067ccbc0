"""The values that statistics are made of: one game's result, a tally of many, and a streak."""

from typing import NamedTuple

from trefoil.engine.deals import LAST_DEAL
from trefoil.engine.variants import VARIANTS
from trefoil.store.attempt import Attempt
from trefoil.store.records import Fields, RecordError


class Result(NamedTuple):
    id: str
    game: str
    deal: int
    winnable: bool
    won: bool
    home: int
    ended: int

    @staticmethod
    def of(attempt: Attempt, now: int) -> "Result":
        game, position = attempt.game, attempt.game.position
        named = (attempt.id, game.variant.id, game.deal, attempt.winnable)
        return Result(*named, position.is_won, position.cards_home, now)

    @staticmethod
    def from_json(fields: Fields) -> "Result":
        return Result(
            fields.identifier("id"),
            fields.choice("game", VARIANTS),
            fields.number("deal", least=1, most=LAST_DEAL),
            fields.get("winnable", bool),
            fields.get("won", bool),
            fields.number("home", most=52),
            fields.number("ended"),
        )


class Tally(NamedTuple):
    played: int = 0
    won_unaided: int = 0
    wins_by_round: tuple[int, ...] = (0,) * 3
    rounds: int = 0
    rounds_at_par: int = 0
    best_milliseconds: int | None = None
    fewest_moves: int | None = None

    @property
    def won(self) -> int:
        return sum(self.wins_by_round)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.played + other.played,
            self.won_unaided + other.won_unaided,
            tuple(map(sum, zip(self.wins_by_round, other.wins_by_round, strict=True))),
            self.rounds + other.rounds,
            self.rounds_at_par + other.rounds_at_par,
            _least(self.best_milliseconds, other.best_milliseconds),
            _least(self.fewest_moves, other.fewest_moves),
        )

    @staticmethod
    def of(attempt: Attempt) -> "Tally":
        """Rounds count when their par is proven, and they were finished or had reached it."""
        last = attempt.game.position
        ends = {position.round: position for position in attempt.game.positions}
        pars = attempt.pars | ({last.round: last.cards_home} if last.is_won else {})
        at_par = {r: end.cards_home >= pars[r] for r, end in ends.items() if r in pars}
        if last.fan_moves() and not at_par.get(last.round):
            at_par.pop(last.round, None)
        tally = Tally(played=1, rounds=len(at_par), rounds_at_par=sum(at_par.values()))
        if not last.is_won:
            return tally
        return tally._replace(
            won_unaided=int(not attempt.helped),
            wins_by_round=tuple(int(r == last.round) for r in range(1, 3 + 1)),
            # A game that a link began part-way sets no record.
            best_milliseconds=None if attempt.link_moves else attempt.milliseconds,
            fewest_moves=None if attempt.link_moves else len(attempt.game.moves),
        )

    @staticmethod
    def from_json(fields: Fields) -> "Tally":
        played, wins = fields.number("played"), tuple(fields.items("wins_by_round", int))
        if len(wins) != 3 or min(wins) < 0 or sum(wins) > played:
            raise RecordError("Its wins do not add up.")
        return Tally(
            played,
            fields.number("won_unaided", most=sum(wins)),
            wins,
            fields.number("rounds"),
            fields.number("rounds_at_par", most=fields.number("rounds")),
            fields.optional_number("best_milliseconds"),
            fields.optional_number("fewest_moves"),
        )


class Streak(NamedTuple):
    current: int = 0
    best: int = 0
    changed: int = 0

    def after(self, result: Result) -> "Streak":
        current = self.current + 1 if result.won else 0
        return Streak(current, max(self.best, current), max(result.ended, self.changed + 1))

    def merged(self, other: "Streak") -> "Streak":
        latest = other if other.changed > self.changed else self
        return latest._replace(best=max(self.best, other.best))

    @staticmethod
    def from_json(fields: Fields) -> "Streak":
        return Streak(*map(fields.number, Streak._fields))


def _least(*values: int | None) -> int | None:
    return min((value for value in values if value is not None), default=None)
