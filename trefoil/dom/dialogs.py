"""Shows the View's dialog, and lets Escape, a tap outside and the phone's Back close it."""

from collections.abc import Callable

from pyscript import document, window

from trefoil.dom.blocks import block
from trefoil.dom.browser import Element, Event, by_id, listen, plain
from trefoil.ui.view import Dialog


class Dialogs:
    def __init__(self, on_dismiss: Callable[[], None]) -> None:
        self._on_dismiss = on_dismiss
        self._shown: Dialog | None = None
        self._element: Element = None
        self._history = _History(on_dismiss)
        for element in document.querySelectorAll("dialog"):
            listen(element, "close", self._closed)

    @property
    def is_open(self) -> bool:
        return self._shown is not None

    def show(self, dialog: Dialog | None, *, keep_link: bool) -> None:
        if dialog != self._shown:
            same = bool(dialog and self._shown and dialog.name == self._shown.name)
            if self._shown and not same:
                self._element.close()
            self._shown = dialog
            if dialog:
                self._open(dialog, refill=same)
        self._history.update(dialog_open=self.is_open, keep_link=keep_link)

    def _open(self, dialog: Dialog, *, refill: bool) -> None:
        self._element = element = by_id("panel" if dialog.title else dialog.name)
        focused = document.activeElement.textContent if refill else None
        if dialog.title:
            _fill(element, dialog)
        if not element.open:
            element.showModal()
            element.scrollTop = 0
        if dialog.title:
            buttons = [*element.querySelectorAll(".body button"), element.querySelector("button")]
            again = next((each for each in buttons if each.textContent == focused), buttons[0])
            again.focus(plain({"preventScroll": not refill}))

    def _closed(self, event: Event) -> None:
        if self._shown and not self._element.open:
            self._on_dismiss()


def is_on_backdrop(click: Event) -> bool:
    if click.target.tagName != "DIALOG":
        return False
    box = click.target.getBoundingClientRect()
    return not (box.left <= click.clientX <= box.right and box.top <= click.clientY <= box.bottom)


def _fill(panel: Element, dialog: Dialog) -> None:
    panel.dataset.name = dialog.name
    by_id("panel-title").textContent = dialog.title
    body = by_id("panel-body")
    body.replaceChildren(*map(block, dialog.blocks))
    if summary := body.querySelector("p"):
        summary.id = "panel-summary"


class _History:
    """Keeps one history entry while a dialog is open, and drops a link that no longer applies."""

    def __init__(self, on_back: Callable[[], None]) -> None:
        self._on_back = on_back
        self._has_entry = False
        self._leaving = False
        self._wanted = (False, True)
        listen(window, "popstate", self._went_back)

    def update(self, *, dialog_open: bool, keep_link: bool) -> None:
        self._wanted = (dialog_open, keep_link)
        if self._leaving:
            return
        if not keep_link and window.location.search:
            window.history.replaceState(None, "", window.location.pathname)
        if dialog_open and not self._has_entry:
            self._has_entry = True
            window.history.pushState(None, "")
        elif self._has_entry and not dialog_open:
            self._leaving = True
            window.history.back()

    def _went_back(self, event: Event) -> None:
        by_player = self._has_entry and not self._leaving
        self._has_entry = self._leaving = False
        if by_player:
            self._on_back()
        else:
            self.update(dialog_open=self._wanted[0], keep_link=self._wanted[1])
