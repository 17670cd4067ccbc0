"""Runs the trips of view/motion.py. A card is in its new place at once, and is shown arriving."""

from collections.abc import Callable, Sequence
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import window

from trefoil.app.input.pointer import Spot
from trefoil.dom.browser import Element, Event, computed_style, plain
from trefoil.engine.cards import Card
from trefoil.view.motion import GLIDE_MS, Trip, keyframes

_FRAME_MS = 16
_ABOVE_THE_FANS = 100
_SENT_OFF = 150
_SHAKE = {"translate": ["0", "-5px", "5px", "-3px", "2px", "0"]}


class Motion:
    def __init__(
        self, cards: dict[Card, Element], piles: dict[str, Element], on_still: Callable[[], None]
    ) -> None:
        self._cards, self._piles, self._on_still = cards, piles, on_still
        self._reduced = window.matchMedia("(prefers-reduced-motion: reduce)")
        self._glides: dict[Card, Any] = {}
        self._on_finish = create_proxy(self._finished)
        self._prepared: Card | None = None
        self._skippable = False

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

    def starts(self, trips: Sequence[Trip]) -> dict[Card, str]:
        """Where the cards are seen now. Read this before the page changes."""
        return {trip.card: self._pose(trip.card) for trip in trips if not trip.start}

    def start(self, trips: Sequence[Trip], starts: dict[Card, str]) -> None:
        """Start the trips, whose animations all begin and end together."""
        if not trips:
            return
        for trip in trips:
            self._stop(trip.card)
        duration = max(trip.end for trip in trips)
        # Read before anything moves, since each change would make the next reading slow.
        places = {trip.card: self._pose(trip.card) for trip in trips if trip.end < duration}
        stops = {pile: self._top_of(pile) for pile in {t.start or t.via for t in trips} - {""}}
        for trip in trips:
            start, via = starts.get(trip.card) or stops[trip.start], stops.get(trip.via, "")
            frames = keyframes(trip, duration, start, via, places.get(trip.card, ""))
            self._animate(trip, frames, duration)
        self._skippable |= duration > GLIDE_MS

    def prepare(self, card: Card | None) -> None:
        """Raise a card as it is pressed, which leaves the frame after its release less to do."""
        if self._prepared and self._prepared not in self._glides:
            self._land(self._prepared)
        self._prepared = card if card and self.is_wanted else None
        if self._prepared:
            style = self._cards[self._prepared].style
            style.zIndex, style.willChange = _SENT_OFF, "transform"

    def send_off(self, cards: Sequence[Card], pile: str) -> None:
        """Start cards for about the right place, before the page has been changed."""
        toward, starts = self._top_of(pile), [self._pose(card) for card in cards]
        for card, start in zip(cards, starts, strict=True):
            self._stop(card)
            self._animate(Trip(card, False), keyframes(Trip(card), GLIDE_MS, start, "", toward))
            self._glides[card].currentTime = _FRAME_MS  # so that the very first frame has moved
            if card != self._prepared:
                self._cards[card].style.zIndex = _SENT_OFF

    def steer_home(self, card: Card) -> None:
        """Steer a card that was sent off to the place that it now has."""
        if glide := self._glides.get(card):
            glide.effect.setKeyframes(glide.effect.getKeyframes().slice(0, 1))
            self._cards[card].setAttribute("data-moving", "glide")
            self._raise(self._cards[card])

    def shake(self, card: Card) -> None:
        self._cards[card].animate(plain(_SHAKE), 280)

    def hold(self, card: Card, offset: Spot, *, is_new: bool) -> None:
        if is_new:
            self._stop(card)
            self._land(card)
            self._cards[card].dataset.moving = "drag"
        self._cards[card].style.translate = f"{offset[0]}px {offset[1]}px"

    def let_go(self, card: Card) -> None:
        self._cards[card].style.translate = ""
        self._land(card)

    def skip(self) -> None:
        """End a deal, a cascade or a win at once. One card's glide is too short to need it."""
        if self._skippable:
            for glide in self._glides.values():
                glide.finish()

    def _pose(self, card: Card) -> str:
        """The transform with which a card appears now, even in mid-glide or mid-drag."""
        element = self._cards[card]
        transform: str = computed_style(element).transform
        if dragged := element.style.translate:
            return f"translate({dragged.replace(' ', ',')}) {transform}"
        return transform

    def _top_of(self, pile: str) -> str:
        return str(computed_style(self._piles[pile].lastElementChild).transform)

    def _animate(self, trip: Trip, frames: object, duration: float = GLIDE_MS) -> None:
        element = self._cards[trip.card]
        glide = element.animate(plain(frames), duration)
        glide.id, glide.onfinish = str(trip.card), self._on_finish
        self._glides[trip.card] = glide
        if trip.flies:
            element.setAttribute("data-moving", "glide")
            self._raise(element)

    def _raise(self, element: Element) -> None:
        element.style.zIndex = _ABOVE_THE_FANS + int(element.getAttribute("data-depth"))

    def _land(self, card: Card) -> None:
        style = self._cards[card].style
        style.zIndex = style.willChange = ""
        self._cards[card].removeAttribute("data-moving")

    def _finished(self, event: Event) -> None:
        card = Card.parse(event.target.id)
        if self._glides.get(card) != event.target:  # the card has been sent elsewhere since
            return
        self._stop(card)
        self._land(card)
        if self.is_still:
            self._skippable = False
            self._on_still()

    def _stop(self, card: Card) -> None:
        """Cancel a card's animation. Even a finished one keeps the next off the compositor."""
        if glide := self._glides.pop(card, None):
            glide.cancel()
