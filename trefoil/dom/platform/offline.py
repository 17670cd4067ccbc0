"""Registers the service worker, and reports when the game works offline or has an update."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from trefoil.app.intents import Intent
from trefoil.dom.browser import Event, listen, root, set_attribute


class Offline:
    def __init__(self, emit: Callable[[Intent], None]) -> None:
        self._emit = emit
        self._registration: Any = None
        self._updating = False
        self._is_ready = self._has_moved = False

    async def register(self) -> None:
        """Register the worker, if it can: plain http and some private modes have none."""
        with suppress(JsException, AttributeError):
            workers = window.navigator.serviceWorker
            listen(workers, "controllerchange", self._took_over)
            listen(workers, "message", self._told)
            listen(document, "visibilitychange", self._come_back)
            listen(window, "online", self._come_back)
            await self._ensure_worker()
            if workers.controller:
                await self._look_for_update()

    def update(self) -> None:
        """Start the new release. Only this tab is reloaded."""
        if self._registration and self._registration.waiting:
            self._updating = True
            self._registration.waiting.postMessage("activate")
        else:
            window.location.reload()

    async def _ensure_worker(self) -> None:
        """Register again: a download may have failed, or another site unregistered the worker."""
        workers = window.navigator.serviceWorker
        if not (registration := await window.trefoil.attempt(workers, "register", "sw.js")):
            self._set_ready(False)
            return
        if registration != self._registration:
            self._registration = registration
            self._set_ready(False)
            listen(registration, "updatefound", self._watch_download)
            self._watch_download(None)
        self._check()

    def _check(self) -> None:
        """Have each worker refill its cache if it must, and answer whether it is whole."""
        for worker in (self._registration.active, self._registration.waiting):
            if worker:
                worker.postMessage("refill")

    def _told(self, event: Event) -> None:
        if getattr(event.data, "moved", False):
            self._has_moved = True
            self._emit("site-moved")
        elif self._registration and event.source == self._registration.active:
            self._set_ready(bool(event.data.offline))

    def _set_ready(self, ready: bool) -> None:
        if ready != self._is_ready:
            self._is_ready = ready
            set_attribute(root, "data-offline", "ready" if ready else None)
            self._emit("offline-ready" if ready else "offline-lost")

    def _watch_download(self, event: Event) -> None:
        if self._registration.installing:
            listen(self._registration.installing, "statechange", self._offer)
        self._offer(None)

    def _offer(self, event: Event) -> None:
        if self._registration.waiting and self._registration.active:
            self._emit("update-ready")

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
                await self._look_for_update()

    async def _look_for_update(self) -> None:
        registration = self._registration
        if registration and window.navigator.onLine and not self._has_moved:
            has_failed = not await window.trefoil.attempt(registration, "update")
            if has_failed and registration.active:
                registration.active.postMessage("locate")


async def ask_to_keep_storage() -> None:
    """Ask for lasting storage. Firefox puts the question to the player, just once."""
    with suppress(JsException, AttributeError):
        await window.navigator.storage.persist()
