"""The address bar, and the browser's Back.

A dialog or the review adds one history entry, so that Back closes it. The entry is never taken
away by `history.back()` when they close, which would cancel whatever navigation came next. It is
kept for the next dialog, and a Back that finds nothing to close is passed on.
"""

from collections.abc import Callable

from pyscript import window

from trefoil.dom.browser import Event, listen

_PAGE, _LAYER = "page", "layer"


class History:
    def __init__(self, on_back: Callable[[], None]) -> None:
        self._on_back = on_back
        self._history = window.history
        self._is_on_layer = self._history.state == _LAYER  # a reload keeps the entry
        self._query: str | None = None
        self._catches_back = False
        listen(window, "popstate", self._moved)

    def show(self, query: str, *, catches_back: bool) -> None:
        self._catches_back = catches_back
        if query != self._query:
            self._query = query
            self._replace()
        if catches_back and not self._is_on_layer:
            self._is_on_layer = True
            self._history.pushState(_LAYER, "")

    def _replace(self) -> None:
        state = _LAYER if self._is_on_layer else _PAGE
        self._history.replaceState(state, "", window.location.pathname + self._query)

    def _moved(self, event: Event) -> None:
        if window.location.hash:  # a link such as #deal=9, which alone would not load the page
            window.location.reload()
            return
        went_back = self._is_on_layer and event.state == _PAGE
        self._is_on_layer = event.state == _LAYER
        self._replace()
        if went_back and self._catches_back:
            self._on_back()
        elif went_back:
            self._history.back()
