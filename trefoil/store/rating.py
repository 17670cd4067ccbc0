"""The player's puzzle rating: the first try at each puzzle, and what they add up to."""

from trefoil.store.fields import Fields, after, id_from, wrong

START = 800
# What one puzzle can be worth, from the first try to the sixteenth and after.
_FIRST_STAKE, _STAKE_DROP, _LAST_STAKE = 80, 4, 20
_MOST = 4_000


class Rating:
    """The `rating` record. A try is a stamp, the puzzle's rating and 1 if it was clean.

    Only tries are stored, so that two devices' can be joined with no puzzle counted twice.
    """

    def __init__(self, fields: Fields) -> None:
        tries = fields.child("tries")
        self._tries = {name: tries.items(name, int)[:3] for name in tries.values}
        self.record = {"tries": self._tries}
        if not all(len(row) == 3 and 0 <= row[1] <= _MOST for row in self._tries.values()):
            raise wrong("tries")
        self.history = [START]
        self._changes: dict[str, int] = {}
        for name in sorted(self._tries, key=lambda name: (self._tries[name][0], name)):
            self._changes[name] = self._change(*self._tries[name][1:])
            self.history.append(self.now + self._changes[name])

    @property
    def now(self) -> int:
        return self.history[-1]

    def change_by(self, layout: str) -> int | None:
        """What the first try at a puzzle did to the rating. None if it has not had one."""
        return self._changes.get(id_from(layout))

    def is_latest(self, layout: str) -> bool:
        """Whether that puzzle was the last to change the rating."""
        return id_from(layout) == next(reversed(self._changes), None)

    def of_puzzle(self, layout: str) -> int:
        """A puzzle's own rating, if it has been tried, or else 0."""
        return self._tries.get(id_from(layout), [0, 0])[1]

    def with_try(self, layout: str, rating: int, is_clean: bool, now: int) -> "Rating":
        """The same if the puzzle has been tried before."""
        stamp = after(now, max((row[0] for row in self._tries.values()), default=0))
        tries = {id_from(layout): [stamp, rating, int(is_clean)]} | self._tries
        return Rating(Fields({"tries": tries}))

    def joined(self, other: "Rating") -> "Rating":
        """Of two tries at one puzzle, the earlier counts."""
        tries = dict(sorted([*self._tries.items(), *other._tries.items()], reverse=True))
        return Rating(Fields({"tries": tries}))

    def _change(self, rating: int, is_clean: int) -> int:
        """By Elo. A clean try always gains something."""
        stake = max(_LAST_STAKE, _FIRST_STAKE - _STAKE_DROP * len(self._changes))
        expected = 1 / (1 + 10 ** ((rating - self.now) / 400))
        return max(1, round(stake * (1 - expected))) if is_clean else -round(stake * expected)
