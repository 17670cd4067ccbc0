"""Keeps the screen awake while a game is being played."""

from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from trefoil.dom.browser import Timer, launch, listen

_IDLE_MS = 4 * 60_000


class WakeLock:
    def __init__(self) -> None:
        self._locks: Any = getattr(window.navigator, "wakeLock", None)
        self._lock: Any = None
        self._actions = 0
        self._is_wanted = self._is_changing = False
        self._idle = Timer(lambda: self._want(False))
        # The browser releases the lock when the page is hidden.
        listen(document, "visibilitychange", lambda _: self._want(self._is_wanted))

    def show(self, actions_in_play: int) -> None:
        """Restart the idle time at each new action. With 0, no game is being played."""
        if actions_in_play != self._actions:
            self._actions = actions_in_play
            self._idle.set(_IDLE_MS if actions_in_play else None)
            self._want(actions_in_play > 0)

    def _want(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        is_held = bool(self._lock) and not self._lock.released
        if self._locks and is_wanted != is_held and not (self._is_changing or document.hidden):
            self._is_changing = True
            launch(self._change())

    async def _change(self) -> None:
        with suppress(JsException):  # a phone that is low on power refuses
            if self._is_wanted:
                self._lock = await self._locks.request("screen")
            if not self._is_wanted and self._lock:
                await self._lock.release()
        self._is_changing = False
