"""Puts the 52 lasting card elements in their piles. CSS does the placing."""

from collections.abc import Callable

from pyscript import document

from trefoil.app import piles
from trefoil.app.input.pointer import Box, Spot
from trefoil.dom.board.motion import Motion
from trefoil.dom.browser import Element, by_data, by_id, computed_style, set_attribute
from trefoil.engine.cards import Card
from trefoil.view.model import Attributes, PileView, Step, View
from trefoil.view.motion import Trip, after_step, plan


class Cards:
    def __init__(self, on_still: Callable[[], None]) -> None:
        self.elements = {Card.parse(name): element for name, element in by_data("card").items()}
        self.piles = by_data("pile")
        self.motion = Motion(self.elements, self.piles, on_still)
        self._felt = by_id("felt")
        self._shown: View | None = None
        self._held: Card | None = None
        self._dropped: Card | None = None
        self._sent_off: Step | None = None
        # The first paint may have marked some.
        self._marks: dict[Card, Attributes] = {
            Card.parse(element.dataset.card): {"data-mark": ""}
            for element in self._felt.querySelectorAll(".card[data-mark]")
        }

    def would_move(self, view: View) -> bool:
        shown = self._shown.piles if self._shown else {}
        return [each.cards for each in shown.values()] != [e.cards for e in view.piles.values()]

    def send_off(self, step: Step) -> bool:
        """Start cards on their way, and change the hooks. That is far less work than `show`."""
        if self._dropped or self._sent_off or not self.motion.is_wanted:
            return False
        self._sent_off = step
        self.motion.send_off(step.leaving, step.toward)
        for card, (pile, depth) in step.places.items():
            self._place(card, pile, depth)
        return True

    def hold(self, held: tuple[Card, Spot] | None) -> None:
        """Keep a dragged card under the pointer. When it is let go, the next view places it."""
        if held:
            self.motion.hold(*held, is_new=not self._held)
        elif self._held:
            self._dropped = self._held
        self._held = held[0] if held else None

    def show(self, view: View, change_page: Callable[[], None]) -> None:
        """Show a view. `change_page` may move any card, so it runs once their poses are read."""
        trips = self._trips(view) if self._shown and self.motion.is_wanted else []
        starts = self.motion.starts(trips)
        if self._dropped:
            self.motion.let_go(self._dropped)
        change_page()
        before = self._shown.piles if self._shown else self._as_first_painted()
        for name in piles.FOUNDATIONS + piles.FANS:
            if not self._shown or view.piles.get(name) != before.get(name):
                self._fill(name, before.get(name), view.piles.get(name))
        self._mark(view.cards)
        for card in self._sent_off.leaving if self._sent_off else ():
            self.motion.steer_home(card)
        self._shown, self._dropped, self._sent_off = view, None, None
        self.motion.start(trips, starts)
        if view.cue.event == "refuse" and self.motion.is_wanted:
            self.motion.shake(view.cue.cards[0])

    def _as_first_painted(self) -> dict[str, PileView]:
        """The piles as the first paint left them, so that no card is moved for nothing."""
        found: dict[str, list[Card]] = {}
        for element in self._felt.querySelectorAll(".pile:not([hidden]) > .card"):
            hooks = element.dataset
            found.setdefault(getattr(hooks, "in"), []).append(Card.parse(hooks.card))
        return {pile: PileView(tuple(cards), "") for pile, cards in found.items()}

    def _trips(self, view: View) -> list[Trip]:
        assert self._shown
        if view.piles == self._shown.piles and not view.cue.event and not self._dropped:
            return []
        splayed = bool(computed_style(self._felt).getPropertyValue("--splayed"))
        trips = plan(self._shown.piles, view.piles, view.cue, splayed, self._dropped)
        return after_step(trips, self._sent_off) if self._sent_off else trips

    def _fill(self, name: str, before: PileView | None, pile: PileView | None) -> None:
        element = self.piles[name]
        if not (before and pile):
            element.hidden = pile is None
        was, pile = before or PileView((), "", True, True), pile or PileView((), "")
        kept = 0
        while kept < min(len(was.cards), len(pile.cards)) and was.cards[kept] == pile.cards[kept]:
            kept += 1
        for depth, card in enumerate(pile.cards[kept:], kept):
            self._place(card, name, depth)
            element.append(self.elements[card])
        element.setAttribute("data-count", len(pile.cards))
        element.setAttribute("aria-label", pile.label)
        if pile.spread != was.spread:
            element.toggleAttribute("data-spread", pile.spread)
        if pile.is_target != was.is_target:
            set_attribute(element, "data-mark", "target" if pile.is_target else None)

    def _place(self, card: Card, pile: str, depth: int) -> None:
        self.elements[card].setAttribute("data-in", pile)
        self.elements[card].setAttribute("data-depth", depth)

    def _mark(self, marks: dict[Card, Attributes]) -> None:
        for card in self._marks | marks:
            old, new = self._marks.get(card, {}), marks.get(card, {})
            for name in old | new:
                if old.get(name) != new.get(name):
                    set_attribute(self.elements[card], name, new.get(name))
        self._marks = marks

    def measure(self, held: Card, spot: Spot) -> tuple[Box, dict[str, Box]]:
        """The box of a dragged card, and of each pile from its bottom card to its top.

        A spread fan lies over others, so then only the pile that is seen at `spot` counts.
        """
        boxes, card = {}, self.elements[held]
        if self._felt.querySelector("[data-spread]"):
            under = (e for e in document.elementsFromPoint(*spot) if e.matches(".card, .slot"))
            seen = next((each.parentElement for each in under if each != card), None)
            return box_of(card), {seen.dataset.pile: box_of(card)} if seen else {}
        for name, pile in self.piles.items():
            if not pile.hidden:
                bottom = pile.querySelector(f'.card:not([data-card="{held}"])')
                first, last = box_of(bottom or pile), box_of(pile)
                left, top = map(min, first[:2], last[:2])
                right, lower = map(max, first[2:], last[2:])
                boxes[name] = (left, top, right, lower)
        return box_of(card), boxes

    def places(self) -> dict[str, Spot]:
        shown = {name: pile for name, pile in self.piles.items() if not pile.hidden}
        boxes = {name: box_of(pile.firstElementChild) for name, pile in shown.items()}
        return {name: ((left + right) / 2, top) for name, (left, top, right, _) in boxes.items()}


def box_of(element: Element) -> Box:
    box = element.getBoundingClientRect()
    return box.left, box.top, box.right, box.bottom


def is_over(element: Element, x: float, y: float) -> bool:
    left, top, right, bottom = box_of(element)
    return left <= x <= right and top <= y <= bottom
