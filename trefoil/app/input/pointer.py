"""One pointer on the table, as a small state machine.

    idle -> pressed -> lifted -> carried        a release is: a tap, a tap or a drop, a drop

A press that stops being clean (another button, another finger, a lost window) goes back to idle.
"""

from collections.abc import Callable, Mapping
from math import dist
from typing import Literal, NamedTuple

from trefoil.app.intents import Drop, Intent, Lift, Tap
from trefoil.engine.cards import Card

Spot = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Measure = Callable[[Card, Spot], tuple[Box, Mapping[str, Box]]]  # a held card, and the piles

# A card follows a pointer that has moved LIFT_PIXELS. That is still an unsteady tap if it ends
# within DRIFT_MS, does not turn back, and stays within TAP_PIXELS: no other fan is that close.
LIFT_PIXELS = 12
TAP_PIXELS = 22
DRIFT_MS = 200
HELD_MS = 600
STRAY_MS = 400
SLOW_STRAY_MS = 900  # after a button that plays cards, which people press until it has gone
# A card lies between two piles when it overlaps one at least this much as it does the other.
_STRADDLE = 0.6


class Press(NamedTuple):
    """Where a pointer went down. `pile` is empty on bare felt."""

    pointer: int
    spot: Spot
    pile: str = ""
    card: Card | None = None
    can_lift: bool = False
    at: float = 0


class Pointer:
    def __init__(self) -> None:
        self._phase: Literal["idle", "pressed", "lifted", "carried"] = "idle"
        self._press = Press(0, (0, 0))
        self._spot: Spot = (0, 0)

    @property
    def is_idle(self) -> bool:
        return self._phase == "idle"

    @property
    def held(self) -> tuple[Card, Spot] | None:
        """The card that follows the pointer, and how far it is from its place."""
        card, (x, y) = self._press.card, self._press.spot
        if card is None or self._phase in ("idle", "pressed"):
            return None
        return card, (self._spot[0] - x, self._spot[1] - y)

    def press(self, press: Press) -> None:
        self._phase, self._press, self._spot = "pressed", press, press.spot

    def cancel(self) -> Intent | None:
        was_held = self.held
        self._phase = "idle"
        return "clear" if was_held else None

    def move(self, pointer: int, spot: Spot, *, clean: bool = True) -> Intent | None:
        press = self._press
        if self.is_idle or pointer != press.pointer:
            return None
        if not clean:
            return self.cancel()
        self._spot, distance, was = spot, dist(press.spot, spot), self._phase
        if distance > TAP_PIXELS:
            # A card that cannot be lifted stays where it is, and the app says why.
            self._phase = "carried" if press.can_lift else "idle"
        elif distance > LIFT_PIXELS and press.can_lift and was == "pressed":
            self._phase = "lifted"
        lifts = was == "pressed" and self._phase != was
        return Lift(press.card) if lifts and press.card else None

    def release(self, pointer: int, spot: Spot, at: float, measure: Measure) -> Intent | None:
        press = self._press
        if self.is_idle or pointer != press.pointer:
            return None
        phase, self._phase, distance = self._phase, "idle", dist(press.spot, spot)
        if distance <= TAP_PIXELS:
            is_drift = phase == "lifted" and distance > LIFT_PIXELS and at - press.at < DRIFT_MS
            if phase == "pressed" and at - press.at >= HELD_MS:
                return None
            is_tap = press.pile and (phase == "pressed" or is_drift)
            return Tap(press.pile, press.card, at) if is_tap else "clear"
        if not (press.card and press.can_lift):
            return None
        return Drop(press.card, aimed_at(spot, *measure(press.card, spot)))


def aimed_at(spot: Spot, card: Box, piles: Mapping[str, Box]) -> tuple[str, ...]:
    """The piles that a drop may mean. One near the middle of a pile means no other."""
    centre = ((card[0] + card[2]) / 2, (card[1] + card[3]) / 2)
    for x, y in (spot, centre):
        for name, (left, top, right, bottom) in piles.items():
            if top <= y <= bottom and abs(x - (left + right) / 2) <= (right - left) / 3:
                return (name,)
    overlaps = {name: _overlap(card, box) for name, box in piles.items()}
    least = max(overlaps.values(), default=0) * _STRADDLE
    close = (name for name, overlap in overlaps.items() if overlap and overlap >= least)
    return tuple(sorted(close, key=overlaps.__getitem__, reverse=True))


def _overlap(a: Box, b: Box) -> float:
    width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return max(0, width) * max(0, height)


class StrayPresses:
    """Spots input that was aimed at what the screen showed a moment ago.

    A `layer` is the open dialog's name, or empty for the page. A `target` is any text that tells
    apart the things on it that can be pressed.
    """

    def __init__(self) -> None:
        self._aim, self._spot = ("", ""), (0.0, 0.0)
        self._tapped_at = self._released_at = -float(SLOW_STRAY_MS)
        self._lasts = STRAY_MS
        self.is_stray = False

    def accepts_press(
        self, layer: str, target: str, spot: Spot, at: float, plays: bool = False
    ) -> bool:
        """False for the second half of a double tap, if the first changed what lies under it."""
        is_soon = 0 <= at - self._tapped_at < self._lasts
        is_near = dist(spot, self._spot) < TAP_PIXELS
        self.is_stray = is_soon and is_near and (layer, target) != self._aim
        if not self.is_stray:
            self._aim, self._spot = (layer, target), spot
            self._lasts = SLOW_STRAY_MS if plays else STRAY_MS
        return not self.is_stray

    def release(self, spot: Spot, at: float) -> None:
        self._released_at = at
        if not self.is_stray and dist(spot, self._spot) < TAP_PIXELS:
            self._tapped_at = at

    def is_from_pointer(self, at: float) -> bool:
        """Whether a click follows a release, as none from keys or a screen reader does."""
        return abs(at - self._released_at) < STRAY_MS

    def accepts_click(self, layer: str) -> bool:
        """False for a stray press, and on a layer that came while the pointer was down."""
        return not self.is_stray and layer == self._aim[0]
