"""Every game's result, by the game's id, so that none can count twice.

One record, the summary, holds the recent results and the sum of all the older ones. Statistics read
nothing else, and one write to it counts a game. The older results are filed in pages, by deal
number. A result is filed before it leaves the summary. While it is in both, the summary wins.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import NamedTuple

from trefoil.engine.errors import TrefoilError
from trefoil.solver import Search, finish
from trefoil.store.edits import joined_edits
from trefoil.store.fields import Fields, Json, after
from trefoil.store.old_stats import OldStats
from trefoil.store.results import Result
from trefoil.store.stats import RECENT_PER_GAME, Stats, Streak
from trefoil.store.storage import Storage

SUMMARY, PAGE, OLD_STATS = "results", "results:", "stats"
_PAGES = 61  # a prime, since the numbers of daily deals are far from random
_BATCH = 500


class Summary(NamedTuple):
    record: Json  # as it was read; empty if there is none
    recent: list[Result]  # oldest first
    older: Stats
    old_stats: OldStats
    # Merging can put another device's loss in the middle of a streak that the player did have.
    best_streaks: dict[str, int]

    def stats(self) -> Stats:
        stats = self.older.plus(self.recent)
        stats.recent = self.recent[::-1]
        self.old_stats.add_to(stats)
        for game, best in self.best_streaks.items():
            stats.add_streak(game, Streak(best=best))
        return stats

    def to_json(self) -> Json:
        return {
            "recent": [result.to_row() for result in self.recent],
            "older": self.older.to_json(),
            "old_stats": self.old_stats.record,
            "best_streaks": self.best_streaks,
        }

    @staticmethod
    def from_json(fields: Fields) -> "Summary":
        return Summary(
            fields.values,
            [Result.from_row(row) for row in fields.items("recent", list)],
            Stats.from_json(fields.child("older")),
            OldStats(fields.child("old_stats")),
            fields.child("best_streaks").numbers(),
        )


def read_page(fields: Fields) -> Json:
    """A page of older results, whose rows are checked only when they are read."""
    return {"rows": fields.child("rows").values}


class ResultLog:
    def __init__(self, storage: Storage, now: Callable[[], int]) -> None:
        self._storage = storage
        self._now = now
        self._summed: tuple[Summary, Stats] | None = None

    def summary(self) -> Summary:
        return self._or_from_pages(self._storage.get(SUMMARY, Summary.from_json))

    def _or_from_pages(self, summary: Summary) -> Summary:
        """The stored summary or, if there is none, one that is made of the older results."""
        return summary if summary.record else finish(self._refiled(summary, []))

    def stats(self) -> Stats:
        summary = self.summary()
        if not self._summed or self._summed[0] is not summary:
            self._summed = summary, summary.stats()
        return self._summed[1]

    def find(self, result_id: str, deal: int, summary: Summary) -> Result | None:
        recent = next((result for result in summary.recent if result.id == result_id), None)
        return recent or next(iter(self._read(_page_of(deal), only=result_id)), None)

    def days(self) -> set[date]:
        """The days that have a result, won or lost. Searching the pages spares parsing them."""
        pages = "".join(self._storage.read(name) or "" for name in self._storage.names(PAGE))
        days = {result.daily for result in self.summary().recent if result.daily}
        for day in re.findall(r'"day-([0-9-]{10})"', pages):
            with suppress(ValueError):
                days.add(date.fromisoformat(day))
        return days

    def record(self, result: Result) -> None:
        """Count a game, or better its result. A win is final."""
        now = self._now()

        def recorded(summary: Summary) -> Json:
            summary = self._or_from_pages(summary)
            last = max((each.ended for each in summary.recent), default=0)
            return self._with(result._replace(ended=after(now, last)), summary).to_json()

        self._storage.edit(SUMMARY, Summary.from_json, recorded)

    def merge(self, theirs: Summary, results: list[Result]) -> Search[None]:
        """Add another device's results. The long sum is made again only if storage has changed."""

        def merged(ours: Summary) -> Search[Summary]:
            bests = [*ours.stats().best_streaks().items(), *theirs.stats().best_streaks().items()]
            old_stats = ours.old_stats.joined(theirs.old_stats)
            ours = ours._replace(old_stats=old_stats, best_streaks=dict(sorted(bests)))
            ours = yield from self._refiled(ours, theirs.recent + results)
            return ours._replace(best_streaks=ours.stats().best_streaks())

        base = self._storage.get(SUMMARY, Summary.from_json)
        ready = yield from merged(base)

        def edited(now: Summary) -> Json:
            return (ready if now.record == base.record else finish(merged(now))).to_json()

        self._storage.edit(SUMMARY, Summary.from_json, edited)

    def _add_to_page(self, name: str, rows: Json) -> None:
        self._storage.edit(name, read_page, lambda page: {"rows": page["rows"] | rows})

    def reset(self) -> None:
        for name in (OLD_STATS, *map(_page_of, range(_PAGES)), SUMMARY):
            self._storage.discard(name)

    def _with(self, result: Result, summary: Summary) -> Summary:
        if result.daily in summary.old_stats.days:
            return summary
        known = self.find(result.id, result.deal, summary)
        if known and known.won:
            result = known._replace(edits=joined_edits(known.edits, result.edits))
        elif known:
            result = known.joined(result)
        if known and known not in summary.recent:
            return finish(self._refiled(summary, [result]))
        others = [each for each in summary.recent if each != known]
        return finish(self._filed(summary, [*others, result]))

    def _refiled(self, summary: Summary, more: list[Result]) -> Search[Summary]:
        """Sum every result again."""
        by_id: dict[str, Result] = {}
        unfiled = _batches([*summary.recent, *summary.old_stats.results, *more])
        for batch in chain(map(self._read, self._storage.names(PAGE)), unfiled):
            yield
            for result in batch:
                by_id[result.id] = by_id.get(result.id, result).joined(result)
        results = [each for each in by_id.values() if each.daily not in summary.old_stats.days]
        return (yield from self._filed(summary._replace(older=Stats()), results))

    def _filed(self, summary: Summary, results: list[Result]) -> Search[Summary]:
        """The summary with the newest of these as its recent results. The rest go to pages."""
        older, recent = _split(sorted(results, key=lambda result: (result.ended, result.id)))
        pages: dict[str, Json] = {}
        for batch in _batches(older):
            yield
            summary = summary._replace(older=summary.older.plus(batch))
            for result in batch:
                pages.setdefault(_page_of(result.deal), {})[result.id] = result.to_row()[1:]
        for name, rows in pages.items():
            yield
            self._add_to_page(name, rows)
        return summary._replace(recent=recent)

    def _read(self, name: str, only: str | None = None) -> list[Result]:
        try:
            return results_on(self._storage.get(name, read_page), only)
        except TrefoilError as error:
            self._storage.reject(name, error.fault)
            return []


def results_on(page: Json, only: str | None = None) -> list[Result]:
    rows = Fields(page["rows"])
    ids = rows.values if only is None else rows.values.keys() & {only}
    return [Result.from_row([each, *rows.get(each, list)]) for each in ids]


def _batches(results: list[Result]) -> list[list[Result]]:
    return [results[at : at + _BATCH] for at in range(0, len(results), _BATCH)]


def _page_of(deal: int) -> str:
    return f"{PAGE}{deal % _PAGES}"


def _split(results: list[Result]) -> tuple[list[Result], list[Result]]:
    """The older results and each game's recent ones, all oldest first."""
    older: list[Result] = []
    recent: list[Result] = []
    counts: dict[str, int] = {}
    for result in reversed(results):
        counts[result.variant_id] = counts.get(result.variant_id, 0) + 1
        (recent if counts[result.variant_id] <= RECENT_PER_GAME else older).append(result)
    return older[::-1], recent[::-1]
