"""What key presses mean."""

from typing import NamedTuple

from trefoil.app.input.pointer import Spot
from trefoil.app.intents import Find, Intent, Show, Tap
from trefoil.engine.cards import RANKS, SUITS, Card

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_LETTERS: dict[str, Intent] = {
    "H": "hint",
    "M": Show("moves"),
    "N": "new-deal",
    "R": "stock",
    "U": "undo",
    "Y": "redo",
    "Z": "undo",
    "?": Show("rules"),
}
_NAMED_KEYS: dict[str, Intent] = {"Escape": "back", "F1": Show("rules")}
_TYPED_RANKS = {rank: rank for rank in RANKS} | {"1": "A", "0": "T"}
_LAST_LATIN_LETTER = "\u024f"


class Key(NamedTuple):
    """A key press, as its KeyboardEvent gives it. `pile` is the one that has the focus, if any."""

    key: str
    code: str = ""
    control: bool = False
    shift: bool = False
    repeat: bool = False
    pile: str = ""

    @property
    def letter(self) -> str:
        """The printed letter on a Latin layout; on any other, the one at that place on QWERTY."""
        if len(self.key) != 1:
            return ""
        if self.key == "?" or (self.key.isascii() and self.key.isalnum()):
            return self.key.upper()
        # Greek and Hebrew have punctuation where the Q is.
        is_foreign = self.key > _LAST_LATIN_LETTER or self.code == "KeyQ"
        by_place = self.code.startswith("Digit") or (self.code.startswith("Key") and is_foreign)
        return self.code[-1] if by_place else ""


class Keys:
    """Reads single keys as intents, and a rank followed by a suit, however late, as a card."""

    def __init__(self) -> None:
        self._rank = ""

    def forget(self) -> None:
        """Drop a rank that was typed, since the player has done something else."""
        self._rank = ""

    def read(self, key: Key, *, letter_keys: bool) -> Intent | None:
        intent = self._meaning(key, letter_keys)
        return None if key.repeat and intent not in ("undo", "redo") else intent

    def _meaning(self, key: Key, letter_keys: bool) -> Intent | None:
        letter, rank = key.letter, self._rank
        if key.key != "Shift":
            self._rank = ""
        if key.control:
            if letter == "Z":
                return "redo" if key.shift else "undo"
            return "redo" if letter == "Y" else None
        if key.key in ("Enter", " "):
            return Tap(key.pile) if key.pile else None
        if not (letter and letter_keys):
            return _NAMED_KEYS.get(key.key)
        self._rank = _TYPED_RANKS.get(letter, "")
        if rank and letter in SUITS:
            return Find(Card.parse(rank + letter))
        return _LETTERS.get(letter)


def neighbour(places: dict[str, Spot], start: str, arrow: str) -> str:
    """The nearest pile in a direction, as they lie on the screen. One in line is preferred."""
    dx, dy = ARROWS[arrow]
    x, y = places[start]
    costs = {}
    for pile, (other_x, other_y) in places.items():
        ahead = (other_x - x) * dx + (other_y - y) * dy
        aside = abs((other_x - x) * dy + (other_y - y) * dx)
        if ahead > 10:
            costs[pile] = ahead + aside * (5 if dx else 2)
    return min(costs, key=costs.__getitem__, default=start)
