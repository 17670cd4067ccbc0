"""The loop: take an intent, apply it, settle, record, save, and hand out a snapshot."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Protocol

from trefoil.app.app import App
from trefoil.app.early_taps import EarlyTaps
from trefoil.app.first_paint import FirstPaint
from trefoil.app.intents import Intent, OpenLink
from trefoil.app.recovery import Recovery
from trefoil.app.snapshot import Snapshot
from trefoil.engine.cards import Card
from trefoil.solver import Search
from trefoil.store.fields import Json

_SLICES_BEFORE_SHOWING = 250  # a link that takes longer is waited for with the game running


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

    def __init__(
        self, make_app: Callable[[bool], App], report: Callable[[Exception], None]
    ) -> None:
        self._recovery = Recovery(make_app, report)
        self._early_taps, self._first_paint = EarlyTaps(), FirstPaint()
        self._screen: Screen | None = None
        self._is_settled = self._is_shown = True

    @property
    def app(self) -> App:
        return self._recovery.app

    def open(self, query: str, is_reload: bool = False) -> Search[None]:
        """Open the page's link, and run the searches that its first view needs."""
        self.send(OpenLink(query, is_reload))
        for slices in count():
            is_slow = slices > _SLICES_BEFORE_SHOWING and self.app.response.waiting
            if is_slow or not self.app.is_opening:
                return
            self.search()
            self.finish()
            yield

    def show_on(self, screen: Screen) -> None:
        """Show on this screen from now on, beginning with how things stand."""
        self._screen, self._is_shown = screen, False
        self.finish()

    def send_early(self, cards: Iterable[Card | None]) -> None:
        """Play taps that waited for Python, each once the one before has been dealt with."""
        self._early_taps.add(cards)
        while tap := self._early_taps.take(self.app.mode.game.position, self.app.response):
            self.send(tap)
            self.finish()

    def send(self, intent: Intent) -> None:
        """Apply an intent and show its result. A plain move shows its first frame early."""
        if intent == "cards-landed" and not self.app.response.is_finishing:
            return
        self.finish()
        try:
            wanted = self._recovery.answer(intent) if self._recovery.is_stopped else intent
            if not wanted or self._apply(wanted):
                return
        except Exception as error:
            self._recovery.stop(error)
        self._is_shown = False
        self.finish()

    def _apply(self, intent: Intent) -> bool:
        """Apply an intent; True if the screen has been given all that it needs for now."""
        app, screen, before = self.app, self._screen, self.app.response
        app.apply(intent)
        self._early_taps.note(intent, before, app.response)
        if intent in ("shown", "hidden"):
            self._first_paint = FirstPaint()  # another tab may have stored its own
        if intent == "tick" and screen and not app.response.dialog:
            screen.show_clock(app.snapshot())
            return True
        self._is_settled = self._is_shown = False
        if not (screen and app.has_first_step):
            return False
        # The page's hooks must be right at once, and only settling finds a round's end.
        if not app.mode.is_sure_to_go_on():
            self._settle()
        app.save()
        return not app.response.dialog and screen.show_first_step(app.snapshot())

    def finish(self) -> None:
        """Do whatever is left of settling, saving and showing."""
        if self._is_shown:
            return
        self._is_shown = True
        try:
            if not self._recovery.is_stopped:
                self._settle()
                self.app.save()
                self._store_first_paint()
            self._show()
        except Exception as error:
            self._recovery.stop(error)
            self._recovery.show(self._show)
        self.send_early(())

    def _show(self) -> None:
        if self._screen:
            self._screen.show(self.app.take_snapshot())

    @property
    def has_searches(self) -> bool:
        """Whether there is a search to run. A hidden tab runs none that is not waited for."""
        return self.is_awaited or (self.app.agenda.is_busy and self.app.environment.is_visible)

    @property
    def is_awaited(self) -> bool:
        """Whether the player is waiting for a search, or for its answer to be shown."""
        return self.app.agenda.is_awaited or not self._is_shown

    def search(self) -> None:
        """Show an answer that has come, or else run a slice of the most urgent search."""
        if not self._is_shown:
            self.finish()
        elif self.app.agenda.run_slice():
            self._is_settled = self._is_shown = False
        elif self._first_paint.has_new_rows:
            self._store_first_paint()

    def _settle(self) -> None:
        if not self._is_settled:
            self._is_settled = True
            self.app.settle()
            self.app.record()
            self._recovery.note_failed_searches()

    def _store_first_paint(self) -> None:
        app, screen = self.app, self._screen
        table = screen.first_paint(app.snapshot()) if screen and app.is_resumed_table else None
        self._first_paint.store(app, table)
