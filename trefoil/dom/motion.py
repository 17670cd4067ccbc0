"""Animation. A card is put in its new place at once, then shown arriving from where it was."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyodide.ffi import create_proxy
from pyscript import window

from trefoil.dom.browser import Element, Event, Timer, computed_style, plain

_EASE = "cubic-bezier(.2, .7, .3, 1)"
_GLIDE_MS = 240
_DETOUR_MS = 800
_FRAME_MS = 16
_ABOVE_THE_FANS = 100
_SHAKE = {"translate": ["0", "-5px", "5px", "-3px", "2px", "0"]}


class Trip(NamedTuple):
    """One card's way to its place, from the transform `start`.

    One that `flies` passes over the others. If it has a `depth`, it stays that deep in its fan
    until its `delay` is over. `via` is a transform to stop at halfway.
    """

    card: str
    start: str
    flies: bool = False
    delay: float = 0
    depth: str = ""
    via: str = ""

    @property
    def end(self) -> float:
        return self.delay + (_DETOUR_MS if self.via else _GLIDE_MS)


class Motion:
    def __init__(self, cards: dict[str, Element], on_still: Callable[[], None]) -> None:
        self._cards = cards
        self._on_still = on_still
        self._reduced = window.matchMedia("(prefers-reduced-motion: reduce)")
        self._glides: dict[str, Any] = {}
        self._on_finish = create_proxy(self._finished)
        self._skippable = False
        self._waiting: dict[str, float] = {}  # the delays of cards that have yet to leave a fan
        self._departures = Timer(self._raise_departed)

    @property
    def is_wanted(self) -> bool:
        return not self._reduced.matches

    @property
    def is_still(self) -> bool:
        return not self._glides

    @property
    def is_showing(self) -> bool:
        """Whether a deal, a cascade or a win is under way."""
        return self._skippable and not self.is_still

    def pose(self, name: str) -> str:
        """The transform with which a card appears now, even in mid-glide or mid-drag."""
        card = self._cards[name]
        transform: str = computed_style(card).transform
        if dragged := card.style.translate:
            return f"translate({dragged.replace(' ', ',')}) {transform}"
        return transform

    def start(self, trips: Sequence[Trip]) -> None:
        """All begin and end together, and each card's wait is written into its keyframes.

        An animation with a delay of its own would wake the page as it began and as it ended.
        """
        if not trips:
            return
        for trip in trips:
            self._stop(trip.card)
        duration = max(trip.end for trip in trips)
        # Read before anything moves, since each change would make the next reading slow.
        places = {trip.card: self.pose(trip.card) for trip in trips if trip.end < duration}
        for trip in trips:
            self._animate(trip, duration, places.get(trip.card))
        self._skippable |= duration > _GLIDE_MS
        self._raise_departed()

    def send_off(self, trip: Trip, toward: str) -> None:
        """Start a card for about the right place, before the page has been changed."""
        self._stop(trip.card)
        self._animate(trip, _GLIDE_MS, toward)
        self._glides[trip.card].currentTime = _FRAME_MS  # so that the very first frame has moved

    def steer_home(self, name: str) -> None:
        """The card that was sent off has its place now."""
        if glide := self._glides.get(name):
            glide.effect.setKeyframes(glide.effect.getKeyframes().slice(0, 1))

    def shake(self, name: str) -> None:
        self._cards[name].animate(plain(_SHAKE), 280)

    def hold(self, name: str, offset: tuple[float, float]) -> None:
        """Keep a dragged card under the pointer."""
        self._cards[name].style.translate = f"{offset[0]}px {offset[1]}px"

    def pick_up(self, name: str) -> None:
        self._stop(name)
        self._land(name)
        self._cards[name].dataset.moving = "drag"

    def let_go(self, name: str) -> None:
        self._cards[name].style.translate = ""
        self._land(name)

    def skip(self) -> None:
        """End a deal, a cascade or a win at once. One card's glide is too short to need it."""
        if self._skippable:
            for glide in self._glides.values():
                glide.finish()

    def _animate(self, trip: Trip, duration: float, place: str | None) -> None:
        card = self._cards[trip.card]
        frames = _keyframes(trip, duration, place)
        glide = card.animate(plain(frames), plain({"id": trip.card, "duration": duration}))
        glide.onfinish = self._on_finish
        self._glides[trip.card] = glide
        if not trip.flies:
            return
        card.setAttribute("data-moving", "glide")
        if trip.delay and trip.depth:
            card.style.zIndex = trip.depth
            self._waiting[trip.card] = trip.delay
        else:
            self._raise(card)

    def _raise_departed(self) -> None:
        left = {name: at - self._glides[name].currentTime for name, at in self._waiting.items()}
        for name in left:
            if left[name] < _FRAME_MS:
                del self._waiting[name]
                self._raise(self._cards[name])
        self._departures.set(min((left[name] for name in self._waiting), default=None))

    def _raise(self, card: Element) -> None:
        card.style.zIndex = _ABOVE_THE_FANS + int(card.getAttribute("data-depth"))

    def _land(self, name: str) -> None:
        self._cards[name].style.zIndex = ""
        self._cards[name].removeAttribute("data-moving")

    def _finished(self, event: Event) -> None:
        name = event.target.id
        if self._glides.get(name) != event.target:  # the card has been sent elsewhere since
            return
        self._stop(name)
        self._land(name)
        if self.is_still:
            self._skippable = False
            self._on_still()

    def _stop(self, name: str) -> None:
        """Even a finished animation, if kept, holds the card's next one off the compositor."""
        self._waiting.pop(name, None)
        if glide := self._glides.pop(name, None):
            glide.cancel()


def _keyframes(trip: Trip, duration: float, place: str | None) -> list[dict[str, object]]:
    """With no `place`, the trip ends wherever the style sheet puts the card."""
    stops = [(0.0, trip.start)]
    if trip.delay:
        stops.append((trip.delay, trip.start))
    if trip.via:
        stops += [(trip.delay + share * _DETOUR_MS, trip.via) for share in (0.4, 0.5)]
    if place:
        stops += [(trip.end, place), (duration, place)]
    return [{"offset": at / duration, "transform": to, "easing": _EASE} for at, to in stops]
