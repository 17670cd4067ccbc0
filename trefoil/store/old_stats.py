"""The statistics of format version 1: a tally for each device, and only the last few results.

A tally only grew, so to merge two records is to keep the larger copy of each.
"""

from trefoil.engine.deals import LAST_DEAL
from trefoil.store.fields import Fields, Json, read_day, wrong
from trefoil.store.results import TALLIED_AS_LOSS, TALLIED_AS_WIN, Result, Tally
from trefoil.store.stats import Stats, Streak

_RECENT_PER_GAME = 20
_FIELDS = ("device", "tallies", "streaks", "recent", "days_won", "imported")


class OldStats:
    """The `stats` record of version 1, as it is kept in the summary of results."""

    def __init__(self, fields: Fields) -> None:
        self.record = {name: fields.values[name] for name in _FIELDS if name in fields.values}
        self._tallies = {_key(row): (_tally(row), row.values) for row in fields.children("tallies")}
        self._recent = {_result(row): row.values for row in fields.children("recent")}
        self.results = list(self._recent)
        self._imported = fields.child("imported").numbers()
        streaks = fields.child("streaks")
        self._streaks = {game: _streak(streaks.child(game)) for game in streaks.values}
        self.days = {read_day(day, "days_won") for day in fields.items("days_won", str)}

    def add_to(self, stats: Stats) -> None:
        for (_, game, winnable), (tally, _) in self._tallies.items():
            stats.add_tally(game, winnable, "", tally)
        for game, streak in self._streaks.items():
            stats.add_streak(game, Streak(streak["current"], streak["best"]))
        stats.days = dict.fromkeys(self.days, False) | stats.days

    def may_have_forgotten(self, game: str, touched: int, device: str) -> bool:
        """Whether a game that version 1 had from that device may be in a tally, and only there."""
        ended = [result.ended for result in self._recent if result.variant_id == game]
        had_it = device == self.record.get("device") or touched <= self._imported.get(device, -1)
        return had_it and sum(stamp > touched for stamp in ended) >= _RECENT_PER_GAME

    def joined(self, other: "OldStats") -> "OldStats":
        if not other.record:
            return self
        tallies, streaks = dict(self._tallies), dict(self._streaks)
        for key, theirs in other._tallies.items():
            tallies[key] = max(tallies.get(key, theirs), theirs, key=lambda each: each[0].played)
        for game, streak in other._streaks.items():
            both = streaks.get(game, streak), streak
            latest = max(both, key=lambda each: each["changed"])
            streaks[game] = latest | {"best": max(each["best"] for each in both)}
        merged = {
            "tallies": [row for _, row in tallies.values()],
            "streaks": streaks,
            "recent": list((self._recent | other._recent).values()),
            "days_won": sorted(day.isoformat() for day in self.days | other.days),
            "imported": dict(sorted([*self._imported.items(), *other._imported.items()])),
        }
        return OldStats(Fields(other.record | self.record | merged))


def _key(row: Fields) -> tuple[str, str, bool]:
    return row.identifier("device"), row.get("game", str), row.get("winnable", bool)


def _tally(row: Fields) -> Tally:
    tally = Tally.from_json(row)
    if tally.won > tally.played:
        raise wrong("wins_by_round")
    return tally


def _streak(fields: Fields) -> Json:
    return {name: fields.number(name) for name in ("current", "best", "changed")}


def _result(row: Fields) -> Result:
    won = row.get("won", bool)
    return Result(
        row.identifier("id"),
        row.get("game", str),
        row.number("deal", least=1, most=LAST_DEAL),
        row.get("winnable", bool),
        won_in=int(won),
        home=row.number("home"),
        ended=row.number("ended"),
        tallied=TALLIED_AS_WIN if won else TALLIED_AS_LOSS,
    )
