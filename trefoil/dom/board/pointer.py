"""Reports fingers, pens and mice to the state machines of app/input/pointer.py."""

from collections.abc import Callable

from pyscript import document, window

from trefoil.app.input.pointer import Pointer, Press, Spot, StrayPresses
from trefoil.app.intents import Hover, Intent, Tap
from trefoil.dom.board.cards import Cards, is_over
from trefoil.dom.browser import Element, Event, by_id, listen
from trefoil.engine.cards import Card


class Pointers:
    def __init__(
        self, cards: Cards, layer: Callable[[], str], emit: Callable[[Intent], None]
    ) -> None:
        self._cards, self._layer, self._emit = cards, layer, emit
        self._pointer, self._strays = Pointer(), StrayPresses()
        self._hovered: str | None = None
        felt = by_id("table")
        # The click that follows a touch could land on a dialog that the touch has opened.
        listen(felt, "touchend", _prevent, passive=False)
        listen(felt, "touchmove", self._claim_drag, passive=False)
        listen(felt, "contextmenu", _prevent)
        listen(document, "pointerdown", self._down, capture=True)
        listen(document, "click", self._click, capture=True)
        # A menu opens, a slider jumps and the focus moves on the press, and not on the click.
        listen(document, "mousedown", self._stop_stray)
        listen(by_id("chart"), "touchstart", self._stop_stray, passive=False)
        listen(felt, "pointerleave", lambda _: self._hover(None))
        listen(document, "pointermove", self._move)
        listen(document, "pointerup", self._up)
        for target, kind in ((document, "pointercancel"), (window, "blur"), (window, "resize")):
            listen(target, kind, lambda _: self.cancel())

    def cancel(self) -> None:
        self._pass_on(self._pointer.cancel())

    def forget(self) -> None:
        """Like `cancel`, for when a new view is on its way."""
        self._pointer.cancel()
        self._cards.hold(None)
        self._cards.motion.prepare(None)

    @property
    def is_down(self) -> bool:
        return not self._pointer.is_idle

    def _stop_stray(self, event: Event) -> None:
        if self._strays.is_stray:
            _prevent(event)

    def _pass_on(self, intent: Intent | None) -> None:
        self._cards.hold(self._pointer.held)
        if intent:
            self._emit(intent)
        if not self.is_down:
            self._cards.motion.prepare(None)

    def _claim_drag(self, event: Event) -> None:
        """Stop Chromium from taking a quick drag for a fling, which would swallow the next tap."""
        if self._pointer.held:
            _prevent(event)

    def _down(self, event: Event) -> None:
        self.cancel()
        target, spot, at = event.target, _spot(event), event.timeStamp
        if target.matches("[data-moving=glide]"):  # this press has hurried it out of its pile
            target = document.elementFromPoint(*spot)
        pile = target.closest(".pile")
        control = None if pile else target.closest("button, label, a")
        aim = pile.dataset.pile if pile else control.textContent if control else ""
        plays = bool(control and control.hasAttribute("data-plays"))
        if not self._strays.accepts_press(self._layer(), aim, spot, at, plays):
            return
        self._cards.motion.skip()
        if event.isPrimary and not (event.button or event.ctrlKey):
            if pile:
                card, is_top = _card_at(pile, target, spot)
                can_lift = is_top or (aim.startswith("fan") and self._can_draw())
                self._pointer.press(Press(event.pointerId, spot, aim, card, can_lift, at))
                self._cards.motion.prepare(card if is_top else None)
            elif target.closest("#table"):
                self._pointer.press(Press(event.pointerId, spot, at=at))

    def _can_draw(self) -> bool:
        return self._cards.piles["stock"].dataset.state in ("draw", "drawing")

    def _move(self, event: Event) -> None:
        if self.is_down:
            # A mouse with no button down was released where the page could not see it.
            clean = event.buttons == 1 or not (event.buttons or event.pointerType == "mouse")
            self._pass_on(self._pointer.move(event.pointerId, _spot(event), clean=clean))
        elif event.pointerType == "mouse" and not event.buttons:
            self._hover(event.target.getAttribute("data-card") or None)

    def _hover(self, name: str | None) -> None:
        if name != self._hovered:
            self._hovered = name
            self._emit(Hover(Card.parse(name) if name else None))

    def _up(self, event: Event) -> None:
        spot, at = _spot(event), event.timeStamp
        self._strays.release(spot, at)
        if event.button > 0:
            self.cancel()
        self._pass_on(self._pointer.release(event.pointerId, spot, at, self._cards.measure))

    def _click(self, event: Event) -> None:
        if not (event.detail and self._strays.is_from_pointer(event.timeStamp)):
            if pile := event.target.closest(".pile"):
                self._emit(Tap(pile.dataset.pile))
        elif not self._strays.accepts_click(self._layer()):
            event.preventDefault()
            event.stopPropagation()


def _prevent(event: Event) -> None:
    if event.cancelable:
        event.preventDefault()


def _spot(event: Event) -> Spot:
    return event.clientX, event.clientY


def _card_at(pile: Element, target: Element, spot: Spot) -> tuple[Card | None, bool]:
    """The card that was pressed, and whether it is the pile's top one."""
    top = pile.querySelector(".card:last-child")
    if not top:
        return None, False
    card = target.closest(".card") or top
    if top.hasAttribute("data-moving") and is_over(pile, *spot):
        card = top  # a card that is still on its way already owns its place
    return Card.parse(card.dataset.card), card == top
