"""Every game's result, by the game's id, so that none can count twice.

One record, the front, holds the recent results and the sum of all the older ones. It is all that
statistics read, and a game is counted by that one write. The older results lie on pages, by deal
number, to be looked up. A result goes to its page before it leaves the front, and while it is in
both places the front is right.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from trefoil.engine.errors import TrefoilError
from trefoil.store.help import was_helped
from trefoil.store.old_stats import OldStats
from trefoil.store.plays import joined_plays
from trefoil.store.records import Fields, Json, after
from trefoil.store.results import Result
from trefoil.store.stats import RECENT_PER_GAME, Stats, Streak
from trefoil.store.vault import Vault

FRONT, PAGE, OLD_STATS = "results", "results:", "stats"
_PAGES = 61  # a prime, since the numbers of daily deals are far from random


class Front(NamedTuple):
    record: Json
    recent: list[Result]  # oldest first
    older: Stats
    old_stats: OldStats
    # Merging can put another device's loss in the middle of a streak that the player did have.
    best_streaks: dict[str, int]

    def stats(self) -> Stats:
        stats = self.older.plus(self.recent)
        stats.recent = _split(self.recent)[1][::-1]
        self.old_stats.add_to(stats)
        for game, best in self.best_streaks.items():
            stats.add_streak(game, Streak(best=best))
        return stats

    def to_json(self) -> Json:
        return self.record | {
            "recent": [result.to_row() for result in self.recent],
            "older": self.older.to_json(),
            "old_stats": self.old_stats.record,
            "best_streaks": self.best_streaks,
        }

    @staticmethod
    def from_json(fields: Fields) -> "Front":
        return Front(
            fields.values,
            [Result.from_row(row) for row in fields.items("recent", list)],
            Stats.from_json(fields.child("older")),
            OldStats(fields.child("old_stats")),
            fields.child("best_streaks").numbers(),
        )


def blank_front() -> Front:
    return Front.from_json(Fields({}))


def read_page(fields: Fields) -> Json:
    """Its rows are read only as they are needed."""
    return fields.values | {"rows": fields.child("rows").values}


class Ledger:
    def __init__(self, vault: Vault, now: Callable[[], int]) -> None:
        self._vault = vault
        self._now = now
        self._absorbed: OldStats | None = None
        self._summed: tuple[Front, Stats] | None = None

    @property
    def is_saved(self) -> bool:
        return self._vault.is_saved(FRONT)

    def front(self) -> Front:
        """With whatever version 1 has counted, which it may do again after a rollback."""
        old = self._vault.load(OLD_STATS, OldStats)
        front = self._vault.load(FRONT, Front.from_json)
        if old and (old is not self._absorbed or not front):
            self._absorbed = old
            if not front or front.old_stats.joined(old).record != front.old_stats.record:
                self.merge(blank_front()._replace(old_stats=old), [])
                front = self._vault.load(FRONT, Front.from_json)
        return front or self._refiled(blank_front(), [])

    def stats(self) -> Stats:
        front = self.front()
        if not self._summed or self._summed[0] is not front:
            self._summed = front, front.stats()
        return self._summed[1]

    def find(self, result_id: str, deal: int, front: Front) -> Result | None:
        recent = next((result for result in front.recent if result.id == result_id), None)
        return recent or next(iter(self._read(_page_of(deal), only=result_id)), None)

    def everything(self) -> dict[str, Result]:
        return self._with_pages(self.front().recent)

    def record(self, result: Result) -> bool:
        """Count a game, or better its result. A win is final. True if it is stored."""
        self.front()
        now, guesses = self._now(), self._vault.guesses
        was_helped(self._vault, result.game, result.deal)
        help_is_unknown = self._vault.guesses != guesses

        def recorded(front: Front) -> Front:
            late = help_is_unknown and was_helped(self._vault, result.game, result.deal)
            last = max((each.ended for each in front.recent), default=0)
            stamped = result._replace(helped=result.helped or late, ended=after(now, last))
            return self._with(stamped, front)

        return self._edit(recorded)

    def merge(self, theirs: Front, results: list[Result]) -> bool:
        def merged(front: Front) -> Front:
            bests = [*front.stats().best_streaks().items(), *theirs.stats().best_streaks().items()]
            front = front._replace(
                record=theirs.record | front.record,
                old_stats=front.old_stats.joined(theirs.old_stats),
                best_streaks=dict(sorted(bests)),
            )
            return self._refiled(front, theirs.recent + results)

        return self._edit(merged)

    def carry(self, name: str, fields: Json) -> None:
        """Keep the fields of another device's page that this release does not know."""
        self._vault.edit(name, read_page, lambda page: fields | (page or {}))

    def reset(self) -> None:
        for name in (OLD_STATS, *map(_page_of, range(_PAGES)), FRONT):
            self._vault.write(name, None)

    def _edit(self, edit: Callable[[Front], Front]) -> bool:
        def edited(front: Front | None) -> Json:
            return edit(front or self._refiled(blank_front(), [])).to_json()

        return self._vault.edit(FRONT, Front.from_json, edited)

    def _with(self, result: Result, front: Front) -> Front:
        if result.daily in front.old_stats.days:
            return front
        known = self.find(result.id, result.deal, front)
        if not known:
            return self._filed(front, [*front.recent, result])
        as_it_was = known._replace(plays=joined_plays(known.plays, result.plays))
        result = as_it_was if known.won else known.joined(result)
        if known in front.recent:
            return self._filed(front, [result if each == known else each for each in front.recent])
        stamps = [each.ended for each in front.recent if each.game == known.game]
        if result.won == known.won and known.ended < min(stamps, default=0):
            self._file([as_it_was])  # it is in the sum, which need not change
            return front
        return self._refiled(front, [result])

    def _refiled(self, front: Front, more: list[Result]) -> Front:
        """Sum every result again."""
        results = self._with_pages([*front.recent, *front.old_stats.results, *more]).values()
        days = front.old_stats.days
        return self._filed(
            front._replace(older=Stats()), [each for each in results if each.daily not in days]
        )

    def _filed(self, front: Front, results: list[Result]) -> Front:
        results = sorted(results, key=lambda result: (result.ended, result.id))
        older, recent = _split(results)
        self._file(older)
        return front._replace(recent=recent, older=front.older.plus(older))

    def _file(self, results: list[Result]) -> None:
        pages: dict[str, Json] = {}
        for result in results:
            pages.setdefault(_page_of(result.deal), {})[result.id] = result.to_row()[1:]
        for name, rows in pages.items():
            self._vault.edit(name, read_page, partial(_with_rows, rows))

    def _with_pages(self, results: Iterable[Result]) -> dict[str, Result]:
        filed = [result for name in self._vault.names(PAGE) for result in self._read(name)]
        by_id: dict[str, Result] = {}
        for result in (*filed, *results):
            by_id[result.id] = by_id.get(result.id, result).joined(result)
        return by_id

    def _read(self, name: str, only: str | None = None) -> list[Result]:
        page = self._vault.load(name, read_page)
        try:
            return results_on(page, only) if page else []
        except TrefoilError as error:
            self._vault.throw_out(name, error.fault)
            return []


def results_on(page: Json, only: str | None = None) -> list[Result]:
    rows = Fields(page["rows"])
    ids = rows.values if only is None else rows.values.keys() & {only}
    return [Result.from_row([each, *rows.get(each, list)]) for each in ids]


def _page_of(deal: int) -> str:
    return f"{PAGE}{deal % _PAGES}"


def _with_rows(rows: Json, page: Json | None) -> Json:
    return page | {"rows": page["rows"] | rows} if page else {"rows": rows}


def _split(results: list[Result]) -> tuple[list[Result], list[Result]]:
    """The older results and each game's recent ones, all oldest first."""
    older: list[Result] = []
    recent: list[Result] = []
    counts: dict[str, int] = {}
    for result in reversed(results):
        counts[result.game] = counts.get(result.game, 0) + 1
        (recent if counts[result.game] <= RECENT_PER_GAME else older).append(result)
    return older[::-1], recent[::-1]
