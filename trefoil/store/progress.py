"""How far the player has come outside the games: lessons, puzzles, mistakes and visits."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from trefoil.store.fields import Fields, Json, after, encode_with, id_from, read_day, wrong

MOST_MISTAKES = 30
MOST_VISITS = 30
# So that an old backup does not bring back a mistake that has been mended.
_MOST_MENDED = 100


class Mistake(NamedTuple):
    """The position before a slip, as a link's layout, or a puzzle that was failed.

    The rest says where it came from, as far as that is known.
    """

    variant_id: str
    layout: str
    in_variant_id: str = ""
    in_deal: int = 0
    daily: str = ""  # the deal's date
    move: int = 0
    cost: int = 0
    rating: int = 0  # of a puzzle
    redeal: bool = False  # the slip was one

    @property
    def name(self) -> tuple[str, str]:
        return self.variant_id, self.layout


_STORED_NAMES = ("game", "layout", "in_game", *Mistake._fields[3:])
_FIELDS = ("lessons", "offers", "days", "mistakes")


class Progress:
    """The `progress` record. Each `with_` gives a new one, for `Profile.change_progress`."""

    def __init__(self, fields: Fields) -> None:
        self.original = fields
        self.record = {name: fields.values[name] for name in _FIELDS if name in fields.values}
        self.lessons = frozenset(fields.items("lessons", int))  # the numbers of those done
        self.offers = frozenset(fields.items("offers", str))  # the names of those made
        self._days = fields.items("days", str)
        # The ids of the solved puzzles, each after a space: one text is quick to read. Version 2
        # kept a count for each device, and then a 1 for each puzzle, which joins the text.
        counts = fields.child("puzzles").numbers()
        self._puzzles = {name: count for name, count in counts.items() if count > 1}
        self._solved = _union(fields.get("solved", str, ""), counts.keys() - self._puzzles.keys())
        if not self._solved.isascii() or '"' in self._solved or "\\" in self._solved:
            raise wrong("solved")
        self.record |= {"puzzles": self._puzzles, "solved": self._solved}
        self._mistakes = {_mistake(row).name: row for row in fields.children("mistakes")}
        self._last = max((row.number("stamp") for row in self._mistakes.values()), default=0)
        self.visits = len(self._days)  # on how many days the game was opened, up to MOST_VISITS
        waiting = (row for row in self._mistakes.values() if not row.values.get("mended"))
        self.mistakes = [*map(_mistake, waiting)]  # newest first

    @property
    def puzzles_solved(self) -> int:
        return sum(self._puzzles.values()) + self._solved.count(" ")

    def to_text(self) -> str:
        rest = {name: value for name, value in self.record.items() if name != "solved"}
        return encode_with(rest, "solved", self._solved)

    def with_lesson(self, number: int) -> "Progress":
        return self._with(lessons=sorted(self.lessons | {number}))

    def with_offer(self, name: str) -> "Progress":
        return self._with(offers=sorted(self.offers | {name}))

    def with_visit(self, day: date) -> "Progress":
        return self._with(days=sorted({*self._days, day.isoformat()})[-MOST_VISITS:])

    def has_solved(self, layout: str) -> bool:
        return f" {id_from(layout)}" in self._solved

    def with_puzzle_solved(self, layout: str) -> "Progress":
        if self.has_solved(layout):
            return self
        return self._with(solved=f"{self._solved} {id_from(layout)}")

    def with_mistake(self, mistake: Mistake) -> "Progress":
        """Add a mistake, unless it is known already, mended or not."""
        row = dict(zip(_STORED_NAMES, mistake, strict=True))
        return self._with_mistakes([row | {"stamp": after(0, self._last)}])

    def with_mistake_mended(self, variant_id: str, layout: str) -> "Progress":
        row = self._mistakes.get((variant_id, layout))
        return self._with_mistakes([row.values | {"mended": True}]) if row else self

    def joined(self, other: "Progress") -> "Progress":
        merged = self._with(
            lessons=sorted(self.lessons | other.lessons),
            offers=sorted(self.offers | other.offers),
            days=sorted({*self._days, *other._days})[-MOST_VISITS:],
            puzzles=dict(sorted([*self._puzzles.items(), *other._puzzles.items()])),
            solved=_union(self._solved, other._solved.split()),
        )
        return merged._with_mistakes([row.values for row in other._mistakes.values()])

    def _with_mistakes(self, new: list[Json]) -> "Progress":
        rows = {each: row.values for each, row in self._mistakes.items()}
        for row in new:
            mistake = _mistake(Fields(row)).name
            if mistake not in rows or row.get("mended"):
                rows[mistake] = row
        newest = sorted(rows.values(), key=lambda row: -row["stamp"])
        waiting = [row for row in newest if not row.get("mended")]
        for is_puzzle in (True, False):  # so that a run of poor games pushes out no puzzle
            for row in [e for e in waiting if bool(e.get("rating")) == is_puzzle][MOST_MISTAKES:]:
                waiting.remove(row)
        mended = [row for row in newest if row.get("mended")][:_MOST_MENDED]
        return self._with(mistakes=waiting + mended)

    def _with(self, **changes: object) -> "Progress":
        return Progress(Fields(self.record | changes))


def _union(ids: str, more: Collection[str]) -> str:
    if not more:
        return ids
    return "".join(f" {each}" for each in sorted({*ids.split(), *more}) if each.isalnum())


def _mistake(row: Fields) -> Mistake:
    defaults = zip(_STORED_NAMES[2:], Mistake._field_defaults.values(), strict=True)
    source = (row.get(name, type(default), default) for name, default in defaults)
    mistake = Mistake(row.get("game", str), row.get("layout", str), *source)
    if mistake.daily:
        read_day(mistake.daily, "daily")  # to check it
    return mistake
