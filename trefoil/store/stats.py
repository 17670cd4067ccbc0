"""Statistics that stay small and can be merged.

Each device counts only in its own tallies, and a tally only grows. To merge is to keep the larger
copy of each, so importing a file twice, or back where it came from, counts nothing twice.
"""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import reduce
from typing import NamedTuple

from trefoil.engine.variants import VARIANTS
from trefoil.store.attempt import Attempt
from trefoil.store.records import Fields, Json, read_day
from trefoil.store.results import Result, Streak, Tally

RECENT_PER_GAME = 20


class TallyKey(NamedTuple):
    device: str
    game: str
    winnable: bool


@dataclass
class Stats:
    device: str
    tallies: dict[TallyKey, Tally] = field(default_factory=dict)
    streaks: dict[str, Streak] = field(default_factory=dict)
    recent: list[Result] = field(default_factory=list)
    days_won: set[date] = field(default_factory=set)
    # For each other device, when the latest backup imported from it was made.
    imported: dict[str, int] = field(default_factory=dict)

    def record(self, attempt: Attempt, now: int) -> None:
        """Count a game that was won or left, unless another tab has done so."""
        result = Result.of(attempt, now)
        if any(known.id == result.id and known.won >= result.won for known in self.recent):
            return
        key = TallyKey(self.device, result.game, result.winnable)
        self.tallies[key] = self.tallies.get(key, Tally()).plus(Tally.of(attempt))
        self.streaks[result.game] = self.streak(result.game).after(result)
        self._remember([result])
        if result.won and attempt.daily:
            self.days_won.add(attempt.daily)

    def merge(self, other: "Stats") -> None:
        for key, tally in other.tallies.items():
            if tally.played > self.tallies.get(key, Tally()).played:
                self.tallies[key] = tally
        for game, streak in other.streaks.items():
            self.streaks[game] = self.streak(game).merged(streak)
        self._remember(other.recent)
        self.days_won |= other.days_won

    def _remember(self, results: list[Result]) -> None:
        newest = sorted(dict.fromkeys(results + self.recent), key=lambda result: -result.ended)
        self.recent = [
            result
            for game in VARIANTS
            for result in [each for each in newest if each.game == game][:RECENT_PER_GAME]
        ]

    def has_result(self, attempt: Attempt) -> bool:
        return any(result.id == attempt.id for result in self.recent)

    def total(self, game: str, winnable: bool) -> Tally:
        tallies = (tally for key, tally in self.tallies.items() if key[1:] == (game, winnable))
        return reduce(Tally.plus, tallies, Tally())

    def streak(self, game: str) -> Streak:
        return self.streaks.get(game, Streak())

    def daily_streak(self, today: date) -> int:
        """Days won in a row. Today's deal may still be waiting."""
        last = today if today in self.days_won else today - timedelta(1)
        length = 0
        while last - timedelta(length) in self.days_won:
            length += 1
        return length

    def to_json(self) -> Json:
        return {
            "device": self.device,
            "tallies": [key._asdict() | tally._asdict() for key, tally in self.tallies.items()],
            "streaks": {game: streak._asdict() for game, streak in self.streaks.items()},
            "recent": [result._asdict() for result in self.recent],
            "days_won": sorted(day.isoformat() for day in self.days_won),
            "imported": self.imported,
        }

    @staticmethod
    def from_json(fields: Fields) -> "Stats":
        streaks, imported = fields.child("streaks"), fields.child("imported")
        return Stats(
            fields.identifier("device"),
            {_key(row): Tally.from_json(row) for row in fields.children("tallies")},
            {g: Streak.from_json(streaks.child(g)) for g in VARIANTS if g in streaks.values},
            [Result.from_json(row) for row in fields.children("recent")],
            {read_day(day) for day in fields.items("days_won", str)},
            {device: imported.number(device) for device in imported.values},
        )


def _key(row: Fields) -> TallyKey:
    return TallyKey(
        row.identifier("device"), row.choice("game", VARIANTS), row.get("winnable", bool)
    )
