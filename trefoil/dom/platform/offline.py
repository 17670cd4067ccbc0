"""Registers the service worker, and reports when the game works offline or has an update."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from trefoil.dom.browser import Event, listen, plain, root


class Offline:
    """`on_ready` is told each time that offline play becomes possible, or stops being so."""

    def __init__(self, on_ready: Callable[[bool], None], on_update: Callable[[], None]) -> None:
        self._on_ready, self._on_update = on_ready, on_update
        self._registration: Any = None
        self._updating = False
        self.is_ready = False
        self.is_first_visit = False

    async def register(self) -> None:
        """The game plays on without: plain http and some private modes have no workers."""
        with suppress(JsException, AttributeError):
            workers = window.navigator.serviceWorker
            listen(workers, "controllerchange", self._took_over)
            listen(workers, "message", self._told)
            listen(document, "visibilitychange", self._come_back)
            listen(window, "online", self._come_back)
            await self._ensure_worker()
            self.is_first_visit = not self._registration.active

    def update(self) -> None:
        """Only the tab that asks is reloaded."""
        if self._registration and self._registration.waiting:
            self._updating = True
            self._registration.waiting.postMessage("activate")
        else:
            window.location.reload()

    async def _ensure_worker(self) -> None:
        """The first download may have failed, or another site on the origin unregistered it."""
        try:
            registration = await window.navigator.serviceWorker.register("sw.js")
        except JsException:
            self._set_ready(False)
            raise
        if registration != self._registration:
            self._registration = registration
            self._set_ready(False)
            listen(registration, "updatefound", self._watch_download)
            self._watch_download(None)
        self._check()

    def _check(self) -> None:
        """A worker refills its cache if it must, and answers whether it is whole."""
        for worker in (self._registration.active, self._registration.waiting):
            if worker:
                worker.postMessage(plain({"keep": root.lang}))

    def _told(self, event: Event) -> None:
        if self._registration and event.source == self._registration.active:
            self._set_ready(bool(event.data.offline))

    def _set_ready(self, ready: bool) -> None:
        if ready == self.is_ready:
            return
        self.is_ready = ready
        if ready:
            root.dataset.offline = "ready"
        else:
            root.removeAttribute("data-offline")
        self._on_ready(ready)
        self.is_first_visit = False  # being ready is news only once

    def _watch_download(self, event: Event) -> None:
        if self._registration.installing:
            listen(self._registration.installing, "statechange", self._offer)
        self._offer(None)

    def _offer(self, event: Event) -> None:
        if self._registration.waiting and self._registration.active:
            self._on_update()

    def _took_over(self, event: Event) -> None:
        if self._updating:
            window.location.reload()
        elif self._registration:
            self._check()

    async def _come_back(self, event: Event) -> None:
        # An installed game may stay open for weeks, and so never pass a page load's checks.
        if not document.hidden:
            with suppress(JsException):
                await self._ensure_worker()
                if window.navigator.onLine:
                    await self._registration.update()


async def ask_to_keep_storage() -> None:
    """Browsers decide by themselves, except Firefox, which would interrupt the player to ask."""
    with suppress(JsException, AttributeError):
        if "Firefox/" not in window.navigator.userAgent:
            await window.navigator.storage.persist()
