"""Draws a view's arrows over the cards, between the places where those are seen."""

from pyodide.ffi import create_proxy
from pyscript import window

from trefoil.app.input.pointer import Spot
from trefoil.dom.board.cards import Cards, box_of
from trefoil.dom.board.regions import Region
from trefoil.dom.browser import by_id, computed_style
from trefoil.engine.cards import Card
from trefoil.view.arrows import drawing
from trefoil.view.model import Arrow


class Arrows:
    def __init__(self, cards: Cards) -> None:
        self._cards, self._felt = cards, by_id("felt")
        self._region = Region(by_id("arrows"), lambda _: None)
        self._arrows: tuple[Arrow, ...] = ()
        window.ResizeObserver.new(create_proxy(lambda *_: self.redraw())).observe(self._felt)

    def show(self, arrows: tuple[Arrow, ...]) -> None:
        self._arrows = arrows
        self.redraw()

    def redraw(self) -> None:
        """Measure again. While cards move there are no arrows, since measuring would slow them."""
        if not (self._arrows and self._cards.motion.is_still):
            self._region.show(())
            return
        width = min(self._cards.elements[self._arrows[0].start].offsetWidth / 9, 10)
        left, top, _, _ = box_of(self._felt)
        splayed = bool(computed_style(self._felt).getPropertyValue("--splayed"))
        drawn = []
        for arrow in self._arrows:
            # A head and a tail on one card are kept apart.
            spots = self._spot(arrow.start, 0.78, splayed), self._spot(arrow.end, 0.56, splayed)
            start, end = ((x - left, y - top) for x, y in spots)
            drawn.append(drawing(arrow, start, end, width))
        self._region.show(drawn)

    def _spot(self, place: Card | str, down: float, splayed: bool) -> Spot:
        """A share `down` the middle of a card or a pile, or else by a covered card's index."""
        element = (
            self._cards.elements[place] if isinstance(place, Card) else self._cards.piles[place]
        )
        left, top, right, bottom = box_of(element)
        x, y = (left + right) / 2, top + (bottom - top) * down
        if isinstance(place, Card) and element.nextElementSibling:
            index = box_of(element.firstElementChild)
            return ((index[0] + index[2]) / 2, y) if splayed else (x, (index[1] + index[3]) / 2)
        return x, y
