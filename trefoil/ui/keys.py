"""What key presses mean."""

from trefoil.engine.cards import RANKS, SUITS, Card

Point = tuple[float, float]

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_LETTERS = {
    "H": ("hint", ""),
    "M": ("open", "moves"),
    "N": ("new-deal", ""),
    "R": ("stock", ""),
    "U": ("undo", ""),
    "Y": ("redo", ""),
    "Z": ("undo", ""),
    "?": ("open", "rules"),
}
_TYPED_RANKS = {rank: rank for rank in RANKS} | {"1": "A", "0": "T"}
_TYPING_PAUSE_MS = 2000


class Letters:
    """Reads single keys as commands, and a rank followed by a suit as a card."""

    def __init__(self) -> None:
        self._rank, self._typed_at = "", 0.0

    def read(self, key: str, at: float) -> Card | tuple[str, str] | None:
        if len(key) != 1:
            return None
        key = key.upper()
        rank = self._rank if at - self._typed_at < _TYPING_PAUSE_MS else ""
        self._rank, self._typed_at = _TYPED_RANKS.get(key, ""), at
        if rank and key in SUITS:
            return Card.parse(rank + key)
        return _LETTERS.get(key)


def neighbour(places: dict[str, Point], start: str, arrow: str) -> str:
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
