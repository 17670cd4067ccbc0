"""Taps and drags on the table, by finger, pen or mouse."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist

from pyscript import document, window

from trefoil.dom.browser import Element, Event, by_id, listen
from trefoil.dom.cards import CardTable
from trefoil.engine.cards import Card
from trefoil.ui import piles
from trefoil.ui.app import App
from trefoil.ui.keys import Point

# An unsteady tap drifts. A drag begins past the first, and is still a tap if it ends within the
# second, since no other fan is that close.
_DRAG_PIXELS = 12
_TAP_PIXELS = 22
_ECHO_MS = 450

Box = tuple[float, float, float, float]


@dataclass
class _Press:
    pointer: int
    start: Point
    pile: str
    card: Card | None
    dragging: bool = False


class Pointer:
    def __init__(self, app: App, table: CardTable, paint: Callable[[], None]) -> None:
        self._app, self._table, self._paint = app, table, paint
        self._press: _Press | None = None
        self._released: tuple[Point, float] = ((0, 0), -_ECHO_MS)
        felt = by_id("table")
        listen(felt, "pointerdown", self._down)
        listen(felt, "click", self._click)
        # The click that follows a touch could land on a dialog that the touch has opened.
        listen(felt, "touchend", _prevent, passive=False)
        listen(felt, "touchmove", self._claim_drag, passive=False)
        listen(felt, "contextmenu", _prevent)
        listen(document, "pointerdown", self._any_down, capture=True)
        listen(document, "pointermove", self._move)
        listen(document, "pointerup", self._up)
        for target, kind in ((document, "pointercancel"), (window, "blur"), (window, "resize")):
            listen(target, kind, lambda _: self.cancel())

    def is_echo(self, event: Event) -> bool:
        """Whether a click is the second half of a double tap on the table."""
        point, at = self._released
        return bool(event.timeStamp - at < _ECHO_MS and dist(point, _point(event)) < _TAP_PIXELS)

    def cancel(self) -> None:
        press, self._press = self._press, None
        if press and press.dragging:
            self._table.dropped = str(press.card)
            self._app.tap_felt()
            self._paint()

    def _claim_drag(self, event: Event) -> None:
        """Chromium would take a quick drag for a fling, and spend the next tap on stopping it."""
        if self._press and self._press.dragging:
            _prevent(event)

    def _any_down(self, event: Event) -> None:
        self._table.motion.skip()
        self.cancel()

    def _down(self, event: Event) -> None:
        if event.isPrimary and not event.button:
            self._press = _Press(event.pointerId, _point(event), *_under(event))

    def _move(self, event: Event) -> None:
        press = self._press
        if not press or not press.card or event.pointerId != press.pointer:
            return
        x, y = _point(event)
        if not press.dragging and dist(press.start, (x, y)) > _DRAG_PIXELS:
            press.dragging = self._app.lift(press.card)
            if press.dragging:
                self._paint()
                self._table.motion.pick_up(str(press.card))
        if press.dragging:
            self._table.motion.hold(str(press.card), (x - press.start[0], y - press.start[1]))

    def _up(self, event: Event) -> None:
        press = self._press
        if not press or event.pointerId != press.pointer:
            return
        point = _point(event)
        self._press, self._released = None, (point, event.timeStamp)
        if press.dragging:
            self._table.dropped = str(press.card)
        if not press.pile:
            self._app.tap_felt()
        elif dist(press.start, point) <= _TAP_PIXELS:
            self._app.tap(press.pile, press.card, event.timeStamp)
        elif press.dragging and press.card:
            self._app.drop(press.card, self._piles_under(str(press.card), point))
        self._paint()

    def _click(self, event: Event) -> None:
        """A screen reader or voice control may send a click with no press before it."""
        pile, card = _under(event)
        if pile and event.timeStamp - self._released[1] > _ECHO_MS:
            self._app.tap(pile, card)
            self._paint()

    def _piles_under(self, dragged: str, point: Point) -> list[str]:
        """The whole of a fan counts. The pile under the pointer comes first, then by overlap."""
        card = self._table.cards[dragged]
        held, spot = _box(card), _spot(point)
        touched = []
        for name, pile in self._table.piles.items():
            if name == piles.STOCK or pile.hidden:
                continue
            bottom = pile.querySelector(f'.card:not([data-card="{dragged}"])')
            first, last = _box(bottom or pile), _box(pile)
            whole = (*map(min, first[:2], last[:2]), *map(max, first[2:], last[2:]))
            if area := _overlap(whole, held):
                touched.append((_overlap(whole, spot) > 0, area, name))
        return [name for *_, name in sorted(touched, reverse=True)]


def _prevent(event: Event) -> None:
    if event.cancelable:
        event.preventDefault()


def _point(event: Event) -> Point:
    return event.clientX, event.clientY


def _under(event: Event) -> tuple[str, Card | None]:
    pile = event.target.closest(".pile")
    if not pile:
        return "", None
    top = pile.querySelector(".card:last-child")
    card = event.target.closest(".card") or top
    # A card that is still on its way already owns its place.
    if top and top.hasAttribute("data-moving") and _overlap(_spot(_point(event)), _box(pile)):
        card = top
    return pile.dataset.pile, Card.parse(card.dataset.card) if card else None


def _spot(point: Point) -> Box:
    return point[0] - 1, point[1] - 1, point[0] + 1, point[1] + 1


def _box(element: Element) -> Box:
    box = element.getBoundingClientRect()
    return box.left, box.top, box.right, box.bottom


def _overlap(a: tuple[float, ...], b: Box) -> float:
    width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return max(0, width) * max(0, height)
