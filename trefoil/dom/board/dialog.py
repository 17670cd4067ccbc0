"""Shows the view's panel in the page's one dialog, and reports what is typed or chosen there."""

from collections.abc import Callable

from pyscript import document

from trefoil.app.intents import Change, Draft, Intent, Show, Typed
from trefoil.dom.board.cards import box_of, is_over
from trefoil.dom.board.regions import Region
from trefoil.dom.browser import Element, Event, by_id, listen
from trefoil.view.model import Panel


class Dialog:
    def __init__(self, emit: Callable[[Intent], None]) -> None:
        self._emit = emit
        self._element = by_id("panel")
        self._content = Region(self._element, emit)
        self._pressed_outside = False
        self.name = ""
        # "close" comes a frame after Escape, which is time enough to lose the next key.
        listen(self._element, "cancel", lambda _: emit(Show(None)))
        listen(self._element, "close", self._closed)
        listen(self._element, "submit", self._submitted)
        listen(self._element, "input", self._typing)
        listen(self._element, "change", self._changed)
        listen(self._element, "pointerdown", self._down)
        listen(self._element, "click", self._click)

    def show(self, panel: Panel | None) -> None:
        element, was = self._element, self.name
        self.name = panel.name if panel else ""
        if was and was != self.name:
            element.close()
        if panel:
            self._content.show(panel.content, afresh=was != self.name)
        elif was:
            self._content.show(())
        if panel and was != self.name:
            element.dataset.name = self.name
            element.showModal()
            element.scrollTop = 0
        if panel and (was != self.name or document.activeElement == document.body):
            wanted = ("[autofocus]", ".body :is(button, input)", "button")
            first = next(filter(None, map(element.querySelector, wanted)))
            if box_of(first)[3] > box_of(element)[3] and not first.hasAttribute("autofocus"):
                first = element.querySelector("button")  # Close, which is in sight
            first.focus()

    def _closed(self, event: Event) -> None:
        if self.name and not self._element.open:
            self._emit(Show(None))

    def _submitted(self, event: Event) -> None:
        event.preventDefault()
        field = event.target.querySelector("input, textarea")
        self._emit(Typed(event.target.name, field.value))
        if self.name and (number := field.getAttribute("data-line")):
            _select_line(field, int(number))

    def _typing(self, event: Event) -> None:
        if self.name == "layout":
            self._emit(Draft(by_id("field").value, self._element.querySelector("select").value))

    def _changed(self, event: Event) -> None:
        field = event.target
        if field.name:
            value = field.checked if field.type == "checkbox" else field.value
            self._emit(Change(field.name, value))

    def _down(self, event: Event) -> None:
        self._pressed_outside = not is_over(self._element, event.clientX, event.clientY)

    def _click(self, event: Event) -> None:
        if self._pressed_outside and event.target == self._element:
            self._emit(Show(None))


def _select_line(field: Element, number: int) -> None:
    # The browser counts in UTF-16 units.
    ends = [len(line.encode("utf-16-le")) // 2 + 1 for line in field.value.split("\n")[:number]]
    field.setSelectionRange(sum(ends[:-1]), sum(ends) - 1)
    field.focus()
