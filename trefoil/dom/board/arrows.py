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
        self._region.show(
            [
                drawing(e, self._spot(e.start, 0.7), self._spot(e.end, 0.4), width)
                for e in self._arrows
            ]
        )

    def _spot(self, place: Card | str, across: float) -> Spot:
        """A part of a card or a pile that is in sight. `across` keeps heads and tails apart."""
        is_card = isinstance(place, Card)
        element = (
            self._cards.elements[place] if isinstance(place, Card) else self._cards.piles[place]
        )
        left, top, right, bottom = box_of(element)
        x, y = left + (right - left) * across, top + (bottom - top) * 0.62
        if is_card and element.nextElementSibling:
            index = box_of(element.firstElementChild)
            if computed_style(self._felt).getPropertyValue("--splayed"):
                x = (index[0] + index[2]) / 2
            else:
                y = (index[1] + index[3]) / 2
        origin = box_of(self._felt)
        return x - origin[0], y - origin[1]
