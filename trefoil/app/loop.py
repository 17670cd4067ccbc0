"""The loop: take an intent, apply it, settle, save, choose searches, and hand out a snapshot."""

from typing import Protocol

from trefoil.app.app import App
from trefoil.app.intents import Intent, OpenLink
from trefoil.app.snapshot import Snapshot
from trefoil.solver import Search
from trefoil.store.fields import Json

SLICE_SECONDS = 0.008


class Screen(Protocol):
    """What the loop hands snapshots to. view/presenter.py has the one there is."""

    def show(self, snapshot: Snapshot) -> None: ...

    def show_clock(self, snapshot: Snapshot) -> None: ...

    def show_first_step(self, snapshot: Snapshot) -> bool:
        """Start a move's card on its way. If True, `Loop.finish` follows the next frame."""

    def first_paint(self, snapshot: Snapshot) -> Json:
        """A copy of the table, for the next visit to show before Python starts."""


class Loop:
    """Runs the app. Until `show_on` gives it a screen, it does everything but show."""

    def __init__(self, app: App) -> None:
        self._app, self.agenda = app, app.agenda
        self._screen: Screen | None = None
        self._is_settled = self._is_shown = True
        self._first_paint: Json = {}

    def open(self, query: str) -> Search[None]:
        """Open the page's link, and run the searches that its first view needs."""
        self.send(OpenLink(query))
        while self._app.is_opening:
            self.search()
            self.finish()
            yield

    def show_on(self, screen: Screen) -> None:
        """Show on this screen from now on, beginning with how things stand."""
        self._screen, self._is_shown = screen, False
        self.finish()

    def send(self, intent: Intent) -> None:
        """Apply an intent and show its result. A plain move shows its first frame early."""
        app, screen = self._app, self._screen
        if intent == "cards-landed" and not app.response.is_finishing:
            return
        self.finish()
        app.apply(intent)
        if intent == "tick" and screen and not app.response.dialog:
            screen.show_clock(app.snapshot())
            return
        self._is_settled = self._is_shown = False
        if screen and app.has_first_step:
            # The page's hooks must be right at once, and only settling finds a round's end.
            if not app.mode.is_sure_to_go_on():
                self._settle()
            app.save()
            if screen.show_first_step(app.snapshot()):
                return
        self.finish()

    def finish(self) -> None:
        """Do whatever is left of settling, saving and showing."""
        if self._is_shown:
            return
        app, screen, self._is_shown = self._app, self._screen, True
        self._settle()
        app.save()
        if screen:
            if app.is_resumed_table:
                self._save_first_paint(screen.first_paint(app.snapshot()))
            screen.show(app.take_snapshot())

    @property
    def has_searches(self) -> bool:
        return self.agenda.is_busy or not self._is_shown

    @property
    def is_awaited(self) -> bool:
        """Whether the player is waiting for a search, or for its answer to be shown."""
        return self.agenda.is_awaited or not self._is_shown

    def search(self) -> None:
        """Run a slice of the most urgent search, or show an answer: both would hold the page."""
        if not self._is_shown:
            self.finish()
        elif self.agenda.run(SLICE_SECONDS):
            self._is_settled = self._is_shown = False

    def _settle(self) -> None:
        """Work out how the game stands. The searches are chosen anew, so none is stale."""
        if not self._is_settled:
            self._is_settled = True
            self.agenda.clear()
            self._app.settle()
            self._app.look_ahead()

    def _save_first_paint(self, table: Json) -> None:
        if table != self._first_paint:
            self._first_paint = table
            self._app.profile.save_first_paint(table)
