"""After an unexpected exception, the app stops at a dialog from which it is started again."""

from collections.abc import Callable
from contextlib import suppress

from trefoil.app.app import App
from trefoil.app.intents import Intent, OpenLink, Show


class Recovery:
    """Holds the `app`. `make_app` starts one on the storage, resuming the game or not."""

    def __init__(
        self, make_app: Callable[[bool], App], report: Callable[[Exception], None]
    ) -> None:
        self._make_app, self._report = make_app, report
        self._search_errors: list[Exception] = []
        try:
            self.app = make_app(True)
        except Exception as error:
            self.app = make_app(False)
            self.stop(error)

    @property
    def is_stopped(self) -> bool:
        return self.app.response.dialog == "error"

    def stop(self, error: Exception) -> None:
        self._report(error)
        if not isinstance(error, OSError):  # else storage could not be read
            with suppress(Exception):
                self.app.save()
        self.app.show_error()

    def show(self, show: Callable[[], None]) -> None:
        """Show the error's dialog, over a fresh table if this one cannot be shown."""
        try:
            show()
        except Exception:
            self._restart(resumes=False)
            self.app.show_error()
            show()

    def note_failed_searches(self) -> None:
        """Report failed searches. Only the first interrupts the game, which can do without them."""
        for error in [each for each in self.app.agenda.errors if each not in self._search_errors]:
            self._report(error) if self._search_errors else self.stop(error)
            self._search_errors.append(error)

    def answer(self, intent: Intent) -> Intent | None:
        """What an intent leads to while the app is stopped."""
        if intent in ("back", "start-afresh") or isinstance(intent, Show):
            query = self.app.mode.query if intent != "start-afresh" else ""
            self._restart(resumes=intent != "start-afresh")
            return OpenLink(query, is_reload=True)
        return intent if intent == "export" else None

    def _restart(self, *, resumes: bool) -> None:
        environment, self.app = self.app.environment, self._make_app(resumes)
        self.app.environment = environment._replace(is_visible=True)
