"""Keys and focus. The table is one tab stop, and the arrows move within it."""

from collections.abc import Callable

from pyscript import document

from trefoil.app import piles
from trefoil.app.input.keys import ARROWS, Key, Keys, neighbour
from trefoil.app.input.pointer import STRAY_MS
from trefoil.app.intents import Intent
from trefoil.dom.board.cards import Cards
from trefoil.dom.board.pointer import Pointers
from trefoil.dom.browser import Event, by_id, listen, plain, root
from trefoil.view.model import View

_REPEATABLE = "textarea, [data-command=undo], [data-command=redo]"


class Keyboard:
    def __init__(self, cards: Cards, pointers: Pointers, emit: Callable[[Intent], None]) -> None:
        self._cards, self._pointers, self._emit = cards, pointers, emit
        self._keys = Keys()
        self._current = piles.FANS[0]
        self._letter_keys, self._is_behind_dialog, self._has_wreath = True, False, False
        self._pressed: tuple[str, float] | None = None  # a notice's button, by key, and when
        listen(document, "keydown", self._key)
        listen(document, "pointerdown", lambda _: self._keys.forget())
        listen(by_id("table"), "focusin", lambda event: self._make_stop(event.target.dataset.pile))

    def show(self, view: View, *, had_focus: bool) -> None:
        """Keep the focus somewhere useful: a redeal can remove its fan, and a notice its button."""
        self._letter_keys, self._is_behind_dialog = view.letter_keys, view.panel is not None
        shown = [*view.piles] if view.stock["hidden"] is not None else [piles.STOCK, *view.piles]
        if self._current not in shown:
            self._make_stop(shown[0])
        had_wreath, self._has_wreath = self._has_wreath, view.page["data-wreath"] is not None
        if had_wreath != self._has_wreath:
            self._make_stop(self._current)
        if view.cue.event == "focus":
            self._focus(view.cue.pile)
        elif had_focus:
            # Under a wreath the piles are out of sight, and the result has the focus instead.
            left = ", .pile" if self._has_wreath else ", #notice-text" * had_wreath
            left += ", #notice-actions" * (view.cue.event == "deal")  # those were other buttons
            focused = document.activeElement
            if focused == document.body or focused.closest(f"[hidden], dialog:not([open]){left}"):
                by_id("notice-text").focus() if self._has_wreath else self._focus(self._current)

    def _focus(self, pile: str) -> None:
        self._cards.piles[pile].focus(plain({"preventScroll": True}))

    def _make_stop(self, pile: str) -> None:
        self._cards.piles[self._current].tabIndex = -1
        self._cards.piles[pile].tabIndex = -1 if self._has_wreath else 0
        self._current = pile

    def _is_stray(self, event: Event) -> bool:
        """Whether a key presses a notice's button again, when something else has its focus."""
        last, self._pressed, target = self._pressed, None, event.target
        if event.key not in ("Enter", " ") or self._is_behind_dialog:
            return False
        if target.closest("#notice-actions"):
            self._pressed = target.textContent, event.timeStamp
        return bool(last and event.timeStamp - last[1] < STRAY_MS and target.textContent != last[0])

    def _key(self, event: Event) -> None:
        if event.key == "Enter" and event.repeat and not event.target.matches(_REPEATABLE):
            event.preventDefault()  # or it would press whatever its first stroke has focused
        if not event.target.matches("input, textarea"):  # for which a phone has keys too
            root.toggleAttribute("data-keys", True)
        is_stray = self._is_stray(event)
        if is_stray:
            event.preventDefault()
        if is_stray or event.altKey or self._is_behind_dialog:
            return
        self._cards.motion.skip()
        if self._pointers.is_down:  # a key in mid-drag only puts the card back
            self._pointers.cancel()
            return
        pile = self._current if event.target.closest(".pile") else ""
        control = event.ctrlKey or event.metaKey
        key = Key(event.key, event.code, control, event.shiftKey, event.repeat, pile)
        if key.key in ARROWS and not control:
            self._keys.forget()
            if not event.target.matches("input, #notice-text"):  # these use the arrows themselves
                event.preventDefault()
                beside = pile and neighbour(self._cards.places(), pile, key.key)
                self._focus(beside or self._current)
        elif intent := self._keys.read(key, letter_keys=self._letter_keys):
            event.preventDefault()
            self._emit(intent)
