"""Requests to the browser: sharing, the clipboard, backup files, installing and reloading.

Each starts its call within the click, where Safari insists on it, and only then waits.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from trefoil.app.intents import Import, Intent, Message, Show, Tell
from trefoil.dom.browser import Event, by_id, launch, listen, plain
from trefoil.dom.platform.apple import is_ios_app
from trefoil.dom.platform.offline import Offline
from trefoil.store.backup import LARGEST_FILE
from trefoil.text.words import phrase
from trefoil.view.model import Request

_navigator = window.navigator
_COPIED_SECONDS = 4


class Requests:
    def __init__(self, emit: Callable[[Intent], None], offline: Offline) -> None:
        self._emit, self._offline = emit, offline
        self._download = ""
        self._install_offer: Any = None
        listen(by_id("backup-file"), "change", self._import_chosen)
        launch(self._await_install_offer())

    async def _await_install_offer(self) -> None:
        self._install_offer = await window.installOffer
        self._emit("can-install")

    def run(self, request: Request) -> None:
        match request.kind:
            case "export":
                self._export(request)
            case "pick-backup":
                by_id("backup-file").click()
            case "install":
                self._install_offer.prompt()
            case "update":
                self._offline.update()
            case "report" if request.address:
                window.open(request.address, "_blank", "noopener")
            case _ if request.address and hasattr(_navigator, "share") and not request.copies:
                sheet = _navigator.share(plain({"text": request.text, "url": request.address}))
                launch(_after_sheet(sheet, lambda: self._copy(request)))
            case _:
                self._copy(request)

    def _copy(self, request: Request) -> None:
        text = f"{request.text}\n{request.address}".strip()
        clipboard = getattr(_navigator, "clipboard", None)  # plain http has none
        launch(self._after_copy(clipboard and clipboard.writeText(text), text, request))

    async def _after_copy(self, copying: Any, text: str, request: Request) -> None:
        copied = phrase("copied.report" if request.kind == "report" else "copied.link")
        with suppress(JsException):
            if copying is not None:
                await copying
                self._emit(Tell(copied))
                await asyncio.sleep(_COPIED_SECONDS)
                return self._emit(Tell(copied, is_over=True))
        return self._emit(Show(Message(phrase("copy.title"), (phrase("copy.by-hand"),), text)))

    def _export(self, request: Request) -> None:
        kind = plain({"type": "application/json"})
        file = window.File.new(plain([request.text]), request.address, kind)
        shared = plain({})
        shared.files = window.Array.of(file)
        # In an iOS home-screen app, a download may save nothing, or open a preview with no exit.
        if is_ios_app() and hasattr(_navigator, "canShare") and _navigator.canShare(shared):
            launch(_after_sheet(_navigator.share(shared), lambda: self._save(file)))
        else:
            self._save(file)

    def _save(self, file: Any) -> None:
        window.URL.revokeObjectURL(self._download)
        link = document.createElement("a")
        link.href = self._download = window.URL.createObjectURL(file)
        link.download = file.name
        link.click()

    async def _import_chosen(self, event: Event) -> None:
        field = by_id("backup-file")
        if field.files.length:
            file, content = field.files.item(0), b""
            with suppress(JsException):
                if file.size <= LARGEST_FILE:
                    content = (await file.arrayBuffer()).to_bytes()
            field.value = ""  # so that the same file can be chosen again
            self._emit(Import(file.size, content))


async def _after_sheet(sheet: Any, on_failure: Callable[[], None]) -> None:
    try:
        await sheet
    except JsException as error:
        if error.name != "AbortError":  # the player closed it
            on_failure()
