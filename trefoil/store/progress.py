"""How far the player has come outside the games: lessons, puzzles, mistakes and visits."""

from datetime import date
from typing import NamedTuple

from trefoil.engine.variants import VARIANTS
from trefoil.store.fields import Fields, Json, after

MOST_MISTAKES = 30
MOST_VISITS = 30
# So that an old backup does not bring back a mistake that has been mended.
_MOST_MENDED = 100


class SavedLayout(NamedTuple):
    """A variant's id, a layout as a link writes it, and the moves played on it."""

    game: str
    layout: str
    moves: str = ""


class Progress:
    """The `progress` record. Each `with_` gives a new one, for `Profile.change_progress`."""

    def __init__(self, fields: Fields) -> None:
        self.record = fields.values
        self.lessons = frozenset(fields.items("lessons", int))  # the numbers of those done
        self.offers = frozenset(fields.items("offers", str))  # the names of those made
        self._days = fields.items("days", str)
        self._puzzles = fields.child("puzzles").numbers()  # by device
        self._device = fields.get("device", str, "")
        self._mistakes = {_layout(row): row for row in fields.children("mistakes")}
        self._own = fields.child("own_layout")
        self._last = max((row.number("stamp") for row in self._mistakes.values()), default=0)
        self._own_stamp = self._own.number("stamp") if self._own.values else 0
        own = _layout(self._own) if self._own.values else None
        self.own_layout = own if own and own.game in VARIANTS else None

    @property
    def visits(self) -> int:
        """On how many days the game was opened, up to MOST_VISITS."""
        return len(self._days)

    @property
    def puzzles_solved(self) -> int:
        return sum(self._puzzles.values())

    @property
    def mistakes(self) -> list[SavedLayout]:
        """Those still to be practised, newest first."""
        waiting = (each for each, row in self._mistakes.items() if not row.values.get("mended"))
        return [each for each in waiting if each.game in VARIANTS]

    def with_lesson(self, number: int) -> "Progress":
        return self._with(lessons=sorted(self.lessons | {number}))

    def with_offer(self, name: str) -> "Progress":
        return self._with(offers=sorted(self.offers | {name}))

    def with_visit(self, day: date) -> "Progress":
        return self._with(days=sorted({*self._days, day.isoformat()})[-MOST_VISITS:])

    def with_puzzle_solved(self) -> "Progress":
        solved = self._puzzles.get(self._device, 0) + 1
        return self._with(puzzles=self._puzzles | {self._device: solved})

    def with_mistake(self, game: str, layout: str) -> "Progress":
        """Add a mistake, unless it is known already, mended or not."""
        if SavedLayout(game, layout) in self._mistakes:
            return self
        return self._with_mistakes(
            [{"game": game, "layout": layout, "stamp": after(0, self._last)}]
        )

    def with_mistake_mended(self, game: str, layout: str) -> "Progress":
        row = self._mistakes.get(SavedLayout(game, layout))
        return self._with_mistakes([row.values | {"mended": True}]) if row else self

    def with_own_layout(self, game: str, layout: str, moves: str = "") -> "Progress":
        row = SavedLayout(game, layout, moves)._asdict() | {"stamp": after(0, self._own_stamp)}
        return self._with(own_layout=row)

    def joined(self, other: "Progress") -> "Progress":
        """Both as one. Our layout stays, unless theirs is the same one played further."""
        ours, theirs = self._own.values, other._own.values
        same = all(ours.get(name) == theirs.get(name) for name in ("game", "layout"))
        takes_theirs = not ours or (same and other._own_stamp > self._own_stamp)
        merged = Progress(Fields(other.record | self.record))._with(
            lessons=sorted(self.lessons | other.lessons),
            offers=sorted(self.offers | other.offers),
            days=sorted({*self._days, *other._days})[-MOST_VISITS:],
            puzzles=dict(sorted([*self._puzzles.items(), *other._puzzles.items()])),
            own_layout=theirs if takes_theirs else ours,
        )
        return merged._with_mistakes([row.values for row in other._mistakes.values()])

    def _with_mistakes(self, new: list[Json]) -> "Progress":
        rows = {each: row.values for each, row in self._mistakes.items()}
        for row in new:
            mistake = _layout(Fields(row))
            if mistake not in rows or row.get("mended"):
                rows[mistake] = row
        newest = sorted(rows.values(), key=lambda row: -row["stamp"])
        waiting = [row for row in newest if not row.get("mended")][:MOST_MISTAKES]
        mended = [row for row in newest if row.get("mended")][:_MOST_MENDED]
        return self._with(mistakes=waiting + mended)

    def _with(self, **changes: object) -> "Progress":
        return Progress(Fields(self.record | changes))


def _layout(row: Fields) -> SavedLayout:
    return SavedLayout(row.get("game", str), row.get("layout", str), row.get("moves", str, ""))
