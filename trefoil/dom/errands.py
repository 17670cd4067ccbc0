"""Commands that reach outside the page: sharing, reporting, and backup files."""

from collections.abc import Callable
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from trefoil.dom.browser import Event, by_id, listen, make, plain, root, site_address
from trefoil.engine.errors import TrefoilError
from trefoil.store.backup import LARGEST_FILE, export_backup
from trefoil.ui import sharing, words
from trefoil.ui.app import App


class Errands:
    def __init__(self, app: App, paint: Callable[[], None]) -> None:
        self._app, self._paint = app, paint
        self._download = ""
        listen(by_id("backup-file"), "change", self._import_chosen)

    async def share(self, what: str) -> None:
        self._app.command("close")
        self._paint()
        try:
            text, link = sharing.share(self._app.state, what, site_address())
        except TrefoilError as fault:
            self._app.state.say(str(fault))
            self._paint()
            return
        try:
            await window.navigator.share(plain({"title": "Trefoil", "text": text, "url": link}))
        except (JsException, AttributeError) as error:
            if getattr(error, "name", "") != "AbortError":  # the player closed the sheet
                await self._copy(f"{text}\n{link}".strip(), words.COPIED["share"])

    async def report(self, _: str) -> None:
        self._app.command("close")
        self._paint()
        browser = window.navigator.userAgent
        text = sharing.report(self._app.state, site_address(), root.dataset.version, browser)
        if issues_url := root.dataset.issuesUrl:
            window.open(sharing.report_address(issues_url, text), "_blank", "noopener")
        else:
            await self._copy(text, words.COPIED["report"])

    async def _copy(self, text: str, confirmation: str) -> None:
        try:
            await window.navigator.clipboard.writeText(text)
            self._app.state.say(confirmation)
        except (JsException, AttributeError):
            self._app.state.open("copy", text)
        self._paint()

    async def export(self, _: str) -> None:
        self._app.state.session.save()
        parts = plain([export_backup(self._app.profile)])
        window.URL.revokeObjectURL(self._download)
        file = window.Blob.new(parts, plain({"type": "application/json"}))
        self._download = window.URL.createObjectURL(file)
        name = f"trefoil-backup-{self._app.state.today()}.json"
        make("a", href=self._download, download=name).click()

    async def choose_import(self, _: str) -> None:
        by_id("backup-file").click()

    async def _import_chosen(self, event: Event) -> None:
        field = by_id("backup-file")
        if file := field.files.item(0):
            content = b""
            with suppress(JsException):
                if file.size <= LARGEST_FILE:
                    content = (await file.arrayBuffer()).to_bytes()
            self._app.import_backup(file.size, content)
            field.value = ""  # so that the same file can be chosen again
            self._paint()
