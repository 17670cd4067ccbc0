"""The address bar, and the browser's Back.

A dialog or the review adds one history entry, so that Back closes it. The entry is never taken
away by `history.back()` when they close, which would cancel whatever navigation came next. It is
kept for the next dialog, and a Back that finds nothing to close is passed on.

A browser's Back skips entries that were added with no gesture, and Chrome forgets a gesture at each
Back. So the entry waits for one, and after a Back it is returned to, not added again.
"""

from collections.abc import Callable

from pyscript import window

from trefoil.dom.browser import Event, listen
from trefoil.view.model import View

_PAGE, _LAYER = "page", "layer"


class History:
    def __init__(self, on_back: Callable[[], None]) -> None:
        self._on_back = on_back
        self._history = window.history
        self._is_on_layer = self._history.state == _LAYER  # a reload keeps the entry
        self._query: str | None = None
        self._catches_back = False
        self._activation = getattr(window.navigator, "userActivation", None)
        self._had_gesture = not self._activation or self._activation.hasBeenActive
        listen(window, "popstate", self._moved)
        for kind in ("pointerup", "keydown", "click"):
            listen(window, kind, self._note_gesture, capture=True)

    def show(self, view: View) -> None:
        self._catches_back = view.catches_back
        if view.query != self._query:
            self._query = view.query
            self._replace()
        # A win's dialog gets its entry early, while the gesture that led there is fresh.
        if view.catches_back or view.awaits_landing:
            self._add_layer()

    def _note_gesture(self, event: Event) -> None:
        if not self._had_gesture and (not self._activation or self._activation.isActive):
            self._had_gesture = True
            if self._catches_back:
                self._add_layer()

    def _add_layer(self) -> None:
        if self._had_gesture and not self._is_on_layer:
            self._is_on_layer = True
            self._history.pushState(_LAYER, "")

    def _replace(self) -> None:
        state = _LAYER if self._is_on_layer else _PAGE
        self._history.replaceState(state, "", window.location.pathname + self._query)

    def _moved(self, event: Event) -> None:
        if window.location.hash:  # a link such as #deal=9, which alone would not load the page
            window.location.reload()
            return
        self._had_gesture = False
        went_back = self._is_on_layer and event.state == _PAGE
        self._is_on_layer = event.state == _LAYER
        self._replace()
        if went_back and self._catches_back:
            self._on_back()
            if self._catches_back:  # the review was under the dialog
                self._history.forward()
        elif went_back:
            self._history.back()
