"""Draws a view's arrows over the cards, between the places where those are seen."""

from pyodide.ffi import create_proxy
from pyscript import window

from trefoil.app.input.pointer import Box, Spot
from trefoil.dom.board.cards import Cards, box_of
from trefoil.dom.board.regions import Region
from trefoil.dom.browser import Element, by_id, computed_style
from trefoil.engine.cards import Card
from trefoil.view.arrows import Indices, drawing
from trefoil.view.model import Arrow

_SEEN_CARDS = ".fan > .card, .foundation > .card:last-child"
_BESIDE = 5  # pixels from a card to the middle of the felt beside it


class Arrows:
    def __init__(self, cards: Cards) -> None:
        self._cards, self._felt = cards, by_id("felt")
        self._region = Region(by_id("arrows"), lambda _: None)
        self._arrows: tuple[Arrow, ...] = ()
        self._origin: Box = (0, 0, 0, 0)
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
        self._origin = box_of(self._felt)
        splayed = bool(computed_style(self._felt).getPropertyValue("--splayed"))
        corners = [*map(self._index_of, self._felt.querySelectorAll(_SEEN_CARDS))]
        if splayed:
            corners += map(self._lower_index_of, self._felt.querySelectorAll(".card:last-child"))
        indices = Indices(corners)
        drawn = [indices.clip()]
        for arrow in self._arrows:
            tail, head = self._element(arrow.start), self._element(arrow.end)
            # A head and a tail on one card are kept apart.
            spots = self._spot(tail, 0.82, splayed), self._spot(head, 0.62, splayed)
            boxes = [] if splayed else [self._box(head), self._box(tail)]
            lanes = [x for box in boxes for x in (box[2] + _BESIDE, box[0] - _BESIDE)]
            lanes = [x for x in lanes if width < x < self._origin[2] - self._origin[0] - width]
            drawn.append(drawing(arrow, *spots, lanes, indices, width))
        self._region.show(drawn)

    def _element(self, place: Card | str) -> Element:
        return self._cards.elements[place] if isinstance(place, Card) else self._cards.piles[place]

    def _box(self, element: Element) -> Box:
        (left, top, right, bottom), (x, y, _, _) = box_of(element), self._origin
        return left - x, top - y, right - x, bottom - y

    def _index_of(self, card: Element) -> Box:
        rank = card.firstElementChild
        first, last = self._box(rank), self._box(rank.nextElementSibling)
        return min(first[0], last[0]), first[1], max(first[2], last[2]), max(first[3], last[3])

    def _lower_index_of(self, card: Element) -> Box:
        (left, top, right, bottom), index = self._box(card), self._index_of(card)
        x, y = left + right, top + bottom
        return x - index[2], y - index[3], x - index[0], y - index[1]

    def _spot(self, element: Element, down: float, splayed: bool) -> Spot:
        """A share `down` the middle of a card or a pile, or else by a covered card's index."""
        left, top, right, bottom = self._box(element)
        x, y = (left + right) / 2, top + (bottom - top) * down
        if element.matches(".card:not(:last-child)"):
            index = self._index_of(element)
            return ((index[0] + index[2]) / 2, y) if splayed else (right, (index[1] + index[3]) / 2)
        return x, y
