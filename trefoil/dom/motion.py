"""Animation. A card is put in its new place at once, then shown arriving from where it was."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pyodide.ffi import create_proxy
from pyscript import window

from trefoil.dom.browser import Element, Event, computed_style, plain

_EASE = "cubic-bezier(.2, .7, .3, 1)"
_ABOVE_THE_FANS = 100
_SHAKE = {"translate": ["0", "-5px", "5px", "-3px", "2px", "0"]}


class Pose(NamedTuple):
    transform: str
    depth: str = ""


class Motion:
    def __init__(self, cards: dict[str, Element], on_still: Callable[[], None]) -> None:
        self._cards = cards
        self._on_still = on_still
        self._reduced = window.matchMedia("(prefers-reduced-motion: reduce)")
        self._glides: dict[str, Any] = {}
        self._arrived: set[str] = set()
        self._on_finish = create_proxy(self._finished)
        self._skippable = False

    @property
    def is_wanted(self) -> bool:
        return not self._reduced.matches

    @property
    def is_still(self) -> bool:
        return not self._glides

    def pose(self, name: str) -> Pose:
        """Where a card appears now, even in mid-glide or mid-drag."""
        card = self._cards[name]
        transform = computed_style(card).transform
        if dragged := card.style.translate:
            transform = f"translate({dragged.replace(' ', ',')}) {transform}"
        return Pose(transform, card.getAttribute("data-depth"))

    def glide(
        self, name: str, start: Pose, *, flies: bool, delay: float = 0, via: str = ""
    ) -> None:
        """A card that `flies` passes over the others. One with a `delay` waits in its old place."""
        card = self._cards[name]
        self._stop(name)
        frames = [{"offset": 0, "transform": start.transform, "easing": _EASE}]
        if via:
            frames += [{"offset": at, "transform": via, "easing": _EASE} for at in (0.4, 0.5)]
        timing = {"id": name, "duration": 800 if via else 240, "delay": delay, "fill": "backwards"}
        self._glides[name] = glide = card.animate(plain(frames), plain(timing))
        glide.onfinish = self._on_finish
        self._skippable |= bool(delay or via)
        if flies:
            card.setAttribute("data-moving", "glide")
            if delay and start.depth and not via:
                card.style.zIndex = start.depth
                wait = card.animate(plain(None), plain({"id": name, "duration": delay}))
                wait.onfinish = self._on_finish
            else:
                self._raise(card)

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

    def _raise(self, card: Element) -> None:
        card.style.zIndex = _ABOVE_THE_FANS + int(card.getAttribute("data-depth"))

    def _land(self, name: str) -> None:
        self._cards[name].style.zIndex = ""
        self._cards[name].removeAttribute("data-moving")

    def _finished(self, event: Event) -> None:
        name = event.target.id
        if name not in self._glides:
            return
        if self._glides[name].playState != "finished":  # only its wait is over
            self._raise(self._cards[name])
            return
        # Many cards land together, so that the page has nothing to do while the rest still move.
        self._arrived.add(name)
        if self._skippable and not self._arrived.issuperset(self._glides):
            return
        for arrived in self._arrived & self._glides.keys():
            self._stop(arrived)
            self._land(arrived)
        if self.is_still:
            self._skippable = False
            self._on_still()

    def _stop(self, name: str) -> None:
        """Even a finished animation, if kept, holds the card's next one off the compositor."""
        self._arrived.discard(name)
        if glide := self._glides.pop(name, None):
            glide.cancel()
