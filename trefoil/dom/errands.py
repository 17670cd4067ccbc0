"""Commands that reach outside the page: sharing, reporting, and backup files.

Each starts its call within the click, where Safari insists on it, and only then waits.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from trefoil.dom.browser import Event, by_id, launch, listen, make, plain, root, site_address
from trefoil.engine.errors import TrefoilError
from trefoil.store.backup import LARGEST_FILE, export_backup
from trefoil.ui import sharing, words
from trefoil.ui.app import App


class Errands:
    def __init__(self, app: App, paint: Callable[[], None]) -> None:
        self._app, self._paint = app, paint
        self._download = ""
        self.commands: dict[str, Callable[[str], None]] = {
            "share": self._share,
            "report": self._report,
            "export": self._export,
            "import": lambda _: by_id("backup-file").click(),
        }
        listen(by_id("backup-file"), "change", self._import_chosen)

    def _share(self, what: str) -> None:
        self._app.command("close")
        try:
            text, link = sharing.share(self._app.state, what, site_address())
        except TrefoilError as fault:
            self._app.state.say(str(fault))
            return
        whole = f"{text}\n{link}".strip()
        if hasattr(window.navigator, "share"):
            sheet = window.navigator.share(plain({"title": "Trefoil", "text": text, "url": link}))
            launch(self._await_sheet(sheet, whole))
        else:
            self._copy(whole, words.LINK_COPIED)

    async def _await_sheet(self, sheet: Any, text: str) -> None:
        try:
            await sheet
        except JsException as error:
            if error.name != "AbortError":  # the player closed it
                self._copy(text, words.LINK_COPIED)

    def _report(self, _: str) -> None:
        self._app.command("close")
        browser = window.navigator.userAgent
        text = sharing.report(self._app.state, site_address(), root.dataset.version, browser)
        if issues_url := root.dataset.issuesUrl:
            window.open(sharing.report_address(issues_url, text), "_blank", "noopener")
        else:
            self._copy(text, words.REPORT_COPIED)

    def _copy(self, text: str, confirmation: str) -> None:
        clipboard = getattr(window.navigator, "clipboard", None)  # plain http has none
        copying = None if clipboard is None else clipboard.writeText(text)
        launch(self._await_copy(copying, text, confirmation))

    async def _await_copy(self, copying: Any, text: str, confirmation: str) -> None:
        copied = False
        if copying is not None:
            with suppress(JsException):
                await copying
                copied = True
        if copied:
            self._app.state.say(confirmation)
        else:
            self._app.state.open("copy", text)
        self._paint()

    def _export(self, _: str) -> None:
        self._app.state.session.save()
        parts = plain([export_backup(self._app.profile)])
        window.URL.revokeObjectURL(self._download)
        file = window.Blob.new(parts, plain({"type": "application/json"}))
        self._download = window.URL.createObjectURL(file)
        name = f"trefoil-backup-{self._app.state.today()}.json"
        make("a", href=self._download, download=name).click()

    async def _import_chosen(self, event: Event) -> None:
        field = by_id("backup-file")
        if field.files.length:
            file, content = field.files.item(0), b""
            with suppress(JsException):
                if file.size <= LARGEST_FILE:
                    content = (await file.arrayBuffer()).to_bytes()
            self._app.import_backup(file.size, content)
            field.value = ""  # so that the same file can be chosen again
            self._paint()
