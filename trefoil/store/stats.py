"""Statistics: what a run of results adds up to."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from functools import reduce
from itertools import count
from typing import NamedTuple

from trefoil.store.fields import Fields, Json, wrong
from trefoil.store.results import TALLIED_AS_WIN, Result, Tally, kind_of

RECENT_PER_GAME = 30
_WINS_TO_MOVE_UP, _GAMES_OF_LATE = 3, 5


class Streak(NamedTuple):
    current: int = 0
    best: int = 0


class _Run(NamedTuple):
    """One game's wins in a row."""

    current: int = 0
    best: int = 0
    losses: int = 0
    first: int = 0  # before any loss
    tallied: int = 0  # wins that version 1 has in its streak too

    def after(self, result: Result) -> "_Run":
        if not result.won:
            return _Run(0, self.best, self.losses + 1, self.first, self.tallied)
        current, tallied = self.current + 1, self.tallied + (result.tallied == TALLIED_AS_WIN)
        first = self.first if self.losses else current
        return _Run(current, max(self.best, current), self.losses, first, tallied)


class Stats:
    """The sums of the games that were won, lost or given up.

    `Profile.under_way` lists those that are only begun.
    """

    def __init__(self) -> None:
        self.recent: list[Result] = []  # newest first, RECENT_PER_GAME of each game
        self._tallies: dict[tuple[str, bool, str], Tally] = {}  # by game, winnable and level
        self._runs: dict[str, _Run] = {}
        self.days: dict[date, bool] = {}  # those that were won, and whether unaided

    def total(self, game: str | None = None, kind: str | None = None) -> Tally:
        """The tally of one game or all, and of one of `settings.KINDS` or all."""
        tallies = (
            tally
            for (its_game, winnable, level), tally in self._tallies.items()
            if game in (None, its_game) and kind in (None, kind_of(winnable, level))
        )
        return reduce(Tally.plus, tallies, Tally())

    def wins_at(self, level: str) -> int:
        """Unaided wins of deals of that level, whether they were dealt for it or came by chance."""
        tallies = self._tallies.items()
        return sum(each.won_unaided for key, each in tallies if key[2] == level)

    def recent_of(self, game: str) -> list[Result]:
        return [result for result in self.recent if result.variant_id == game]

    def streak(self, game: str) -> Streak:
        run = self._runs.get(game, _Run())
        return Streak(run.current, run.best)

    def daily_streak(self, today: date) -> int:
        """The days won in a row up to today, or to yesterday if today's is not won yet."""
        last = today if today in self.days else today - timedelta(1)
        return next(length for length in count() if last - timedelta(length) not in self.days)

    def best_daily_streak(self) -> int:
        # Along a run of days, a day less its place in the order stays the same.
        runs = Counter(day.toordinal() - place for place, day in enumerate(sorted(self.days)))
        return max(runs.values(), default=0)

    def has_outgrown(self, level: str) -> bool:
        """Whether to offer the next level: every few unaided wins, if they came of late."""
        last = [result for result in self.recent if result.level == level][:_GAMES_OF_LATE]
        is_in_form = sum(result.won and not result.helped for result in last) >= _WINS_TO_MOVE_UP
        return is_in_form and self.wins_at(level) % _WINS_TO_MOVE_UP == 0

    def bests_since(self, before: "Stats", game: str) -> tuple[str, ...]:
        """Which of "time", "moves" and "streak" have been beaten. A first win beats nothing."""
        old, new = before.total(game), self.total(game)
        beaten = {
            "time": old.best_milliseconds not in (None, new.best_milliseconds),
            "moves": old.fewest_moves not in (None, new.fewest_moves),
            "streak": 0 < before.streak(game).best < self.streak(game).best,
        }
        return tuple(name for name, is_beaten in beaten.items() if is_beaten)

    # What follows is for the result log.

    def plus(self, results: Iterable[Result]) -> "Stats":
        """A copy with later results added. They are given oldest first."""
        new = Stats()
        new._tallies, new._runs, new.days = dict(self._tallies), dict(self._runs), dict(self.days)
        for result in results:
            new.add_tally(result.variant_id, result.winnable, result.level, Tally.of(result))
            new._runs[result.variant_id] = new._runs.get(result.variant_id, _Run()).after(result)
            if result.won and (day := result.daily):
                new.days.setdefault(day, not result.helped)
        return new

    def add_tally(self, game: str, winnable: bool, level: str, tally: Tally) -> None:
        known = self._tallies.get((game, winnable, level))
        self._tallies[game, winnable, level] = known.plus(tally) if known else tally

    def add_streak(self, game: str, earlier: Streak) -> None:
        """Add a streak that began before the first result that is still known singly."""
        run = self._runs.get(game, _Run())
        lead = max(0, earlier.current - run.tallied)
        self._runs[game] = run._replace(
            current=run.current + (0 if run.losses else lead),
            best=max(run.best, run.first + lead, earlier.best),
        )

    def best_streaks(self) -> dict[str, int]:
        return {game: run.best for game, run in self._runs.items()}

    def to_json(self) -> Json:
        return {
            "tallies": [
                {"game": game, "winnable": winnable, "level": level} | tally._asdict()
                for (game, winnable, level), tally in self._tallies.items()
            ],
            "runs": {game: run._asdict() for game, run in self._runs.items()},
            "days": {str(day): unaided for day, unaided in self.days.items()},
        }

    @staticmethod
    def from_json(fields: Fields) -> "Stats":
        stats, runs, days = Stats(), fields.child("runs"), fields.child("days").values
        for row in fields.children("tallies"):
            key = row.get("game", str), row.get("winnable", bool), row.get("level", str)
            stats.add_tally(*key, Tally.from_json(row))
        stats._runs = {g: _Run(*map(runs.child(g).number, _Run._fields)) for g in runs.values}
        try:
            stats.days = dict(zip(map(date.fromisoformat, days), days.values(), strict=True))
        except ValueError:
            raise wrong("days") from None
        return stats
