"""Keys and focus. The table is one tab stop, and the arrows move within it."""

from collections.abc import Callable

from pyscript import document

from trefoil.dom.browser import Event, by_id, listen, plain
from trefoil.dom.cards import CardTable
from trefoil.engine.cards import Card
from trefoil.ui import keys, piles
from trefoil.ui.app import App


class Keyboard:
    def __init__(self, app: App, table: CardTable, paint: Callable[[], None]) -> None:
        self._app, self._table, self._paint = app, table, paint
        self._letters = keys.Letters()
        self._current = piles.FANS[0]
        listen(document, "keydown", self._key)
        listen(by_id("table"), "focusin", lambda event: self._make_stop(event.target.dataset.pile))

    def focus(self, pile: str = "") -> None:
        self._table.piles[pile or self._current].focus(plain({"preventScroll": True}))

    def keep_focus(self, *, had_focus: bool) -> None:
        """A redeal can remove the focused fan, and a new notice its button."""
        if self._table.piles[self._current].hidden:
            self._make_stop(piles.STOCK)
        focused = document.activeElement
        if had_focus and (
            focused == document.body or focused.closest("[hidden], dialog:not([open])")
        ):
            self.focus()

    def _make_stop(self, pile: str) -> None:
        self._table.piles[self._current].tabIndex = -1
        self._table.piles[pile].tabIndex = 0
        self._current = pile

    def _key(self, event: Event) -> None:
        if event.altKey or document.querySelector("dialog[open]"):
            return
        self._table.motion.skip()
        if self._shortcut(event) if event.ctrlKey or event.metaKey else self._plain_key(event):
            event.preventDefault()
            self._paint()

    def _shortcut(self, event: Event) -> bool:
        command = {"z": "redo" if event.shiftKey else "undo", "y": "redo"}.get(event.key.lower())
        if command:
            self._app.command(command)
        return bool(command)

    def _plain_key(self, event: Event) -> bool:
        key, on_table = event.key, bool(event.target.closest(".pile"))
        if key in keys.ARROWS:
            self.focus(keys.neighbour(self._places(), self._current, key) if on_table else "")
        elif key in ("Enter", " ") and on_table:
            if not event.repeat:
                self._app.tap(self._current)
        elif key == "Escape":
            self._app.tap_felt()
        elif key == "F1":
            self._app.command("open", "rules")
        else:
            return self._app.state.settings.letter_keys and self._letter(event)
        return True

    def _letter(self, event: Event) -> bool:
        meaning = self._letters.read(event.key, event.timeStamp)
        if isinstance(meaning, Card):
            self._app.find(meaning)
        elif meaning and (not event.repeat or meaning[0] in ("undo", "redo")):
            self._app.command(*meaning)
        return meaning is not None

    def _places(self) -> dict[str, keys.Point]:
        shown = {name: pile for name, pile in self._table.piles.items() if not pile.hidden}
        boxes = {
            name: pile.firstElementChild.getBoundingClientRect() for name, pile in shown.items()
        }
        return {name: (box.left + box.width / 2, box.top) for name, box in boxes.items()}
