"""The player's puzzle rating: the first try at each puzzle, and what they add up to."""

import re

from trefoil.store.fields import Fields, after, encode_with, id_from, wrong

START = 800
# What one puzzle can be worth, from the first try to the sixteenth and after.
_FIRST_STAKE, _STAKE_DROP, _LAST_STAKE = 80, 4, 20
_MOST = 4_000
_ENTRY = r" (\w+):(\d{1,16}):(\d{1,4}):([01]):(-?\d{1,3}):(-?\d{1,9})"
_LOG_BYTES = b" 0123456789abcdef:-"

# A stamp, the puzzle's rating, and 1 if it was clean.
Try = tuple[int, ...]


class Rating:
    """The `rating` record. Its `log` is one text, so that thousands of tries cost little to read.

    An entry is " id:stamp:puzzle's rating:clean:change:player's rating", and the oldest is first.
    """

    def __init__(self, log: str = "") -> None:
        self._log = log
        self._places: dict[str, int] = {}  # in the log, by layout
        last = re.fullmatch(_ENTRY, log[log.rfind(" ") :])
        self._last_id, self._last_stamp = (last[1], int(last[2])) if last else ("", 0)
        self.now, self.has_tries = int(last[6]) if last else START, bool(last)

    @staticmethod
    def from_json(fields: Fields) -> "Rating":
        """Read the record. Version 2 kept the `tries` by id."""
        log, old = fields.get("log", str, ""), fields.child("tries")
        tries = {name: tuple(old.items(name, int)[:3]) for name in old.values}
        if not all(len(row) == 3 and min(row) >= 0 and row[1] <= _MOST for row in tries.values()):
            raise wrong("tries")
        rating, strays = Rating(log), log.encode(errors="replace").translate(None, _LOG_BYTES)
        if strays or bool(log) != rating.has_tries:
            raise wrong("log")
        return rating._with(tries) if tries else rating

    def to_text(self) -> str:
        return encode_with({}, "log", self._log)

    def history(self) -> list[int]:
        """The rating at first, and after each try."""
        return [START, *(int(entry[5]) for entry in re.findall(_ENTRY, self._log))]

    def change_by(self, layout: str) -> int | None:
        """What the first try at a puzzle did to the rating. None if it has not had one."""
        entry = self._entry(layout)
        return int(entry[5]) if entry else None

    def is_latest(self, layout: str) -> bool:
        """Whether that puzzle was the last to change the rating."""
        return id_from(layout) == self._last_id

    def of_puzzle(self, layout: str) -> int:
        """A puzzle's own rating, if it has been tried, or else 0."""
        entry = self._entry(layout)
        return int(entry[3]) if entry else 0

    def with_try(self, layout: str, rating: int, is_clean: bool, now: int) -> "Rating":
        """The rating after a try. It is the same if the puzzle has been tried before."""
        if self._entry(layout):
            return self
        new = after(now, self._last_stamp), rating, int(is_clean)
        earlier = self._log.count(" ", 0, 2_000)  # enough for the stake to have reached its last
        return Rating(self._log + _entries({id_from(layout): new}, self.now, earlier))

    def joined(self, other: "Rating") -> "Rating":
        return self._with(other._tries())

    def _entry(self, layout: str) -> re.Match[str] | None:
        if layout not in self._places:
            self._places[layout] = self._log.rfind(f" {id_from(layout)}:")
        place = self._places[layout]
        return re.compile(_ENTRY).match(self._log, place) if place >= 0 else None

    def _tries(self) -> dict[str, Try]:
        return {name: tuple(map(int, row[:3])) for name, *row in re.findall(_ENTRY, self._log)}

    def _with(self, more: dict[str, Try]) -> "Rating":
        """The rating with more tries. Of two at one puzzle, the earlier counts."""
        tries = dict(sorted([*self._tries().items(), *more.items()], reverse=True))
        return Rating(_entries(tries, START, 0))


def _entries(tries: dict[str, Try], now: int, earlier: int) -> str:
    """Log entries by Elo, from the rating `now` after `earlier` tries. A clean try gains."""
    entries = []
    for count, name in enumerate(sorted(tries, key=lambda name: (tries[name][0], name)), earlier):
        stamp, rating, is_clean = tries[name]
        stake = max(_LAST_STAKE, _FIRST_STAKE - _STAKE_DROP * count)
        expected = 1 / (1 + 10 ** (min(rating - now, 2 * _MOST) / 400))
        change = max(1, round(stake * (1 - expected))) if is_clean else -round(stake * expected)
        now += change
        entries.append(f" {name}:{stamp}:{rating}:{int(bool(is_clean))}:{change}:{now}")
    return "".join(entries)
