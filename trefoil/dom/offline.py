"""Registers the service worker, and reports when the game works offline or has an update."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from trefoil.dom.browser import Event, listen, root
from trefoil.ui.app import App


class Offline:
    def __init__(self, app: App, paint: Callable[[], None]) -> None:
        self._app, self._paint = app, paint
        self._registration: Any = None
        self._updating = False

    async def register(self) -> None:
        """The game plays on without: plain http and some private modes have no workers."""
        with suppress(JsException, AttributeError):
            workers = window.navigator.serviceWorker
            first_visit = not await workers.getRegistration()
            self._registration = await workers.register("sw.js")
            listen(workers, "controllerchange", self._took_over)
            listen(self._registration, "updatefound", self._watch_download)
            listen(document, "visibilitychange", self._look_for_update)
            self._watch_download(None)
            await workers.ready
            root.dataset.offline = "ready"
            self._app.note_ready_offline(newly=first_visit)
            self._paint()

    def update(self) -> None:
        """Only the tab that asks is reloaded."""
        if self._registration and self._registration.waiting:
            self._updating = True
            self._registration.waiting.postMessage("activate")
        else:
            window.location.reload()

    def _watch_download(self, event: Event) -> None:
        if self._registration.installing:
            listen(self._registration.installing, "statechange", self._offer)
        self._offer(None)

    def _offer(self, event: Event) -> None:
        if self._registration.waiting and self._registration.active:
            self._app.note_update()
            self._paint()

    def _took_over(self, event: Event) -> None:
        if self._updating:
            window.location.reload()

    async def _look_for_update(self, event: Event) -> None:
        # An installed game may stay open for weeks, and so never pass a page load's check.
        if not document.hidden and window.navigator.onLine:
            with suppress(JsException):
                await self._registration.update()


async def ask_to_keep_storage() -> None:
    with suppress(JsException, AttributeError):
        await window.navigator.storage.persist()
