"""The loop: take an intent, apply it, settle, save, choose searches, and hand out a snapshot."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from typing import Protocol

from trefoil.app import piles
from trefoil.app.agenda import NEXT_VISIT, Inquiry
from trefoil.app.app import App
from trefoil.app.early_moves import Row, search_early_moves
from trefoil.app.intents import EarlyTap, Intent, OpenLink, Play, Show, Tap
from trefoil.app.response import Response
from trefoil.app.snapshot import Snapshot
from trefoil.engine.cards import Card
from trefoil.solver import Search
from trefoil.store.fields import Json

_EARLY_TAPS = 3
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
    """Runs the app. Until `show_on` gives it a screen, it does everything but show.

    `make_app` starts one on the player's storage, resuming their game or not. An unexpected
    exception goes to `report`, and the app stops at a dialog from which it is started again.
    """

    def __init__(
        self, make_app: Callable[[bool], App], report: Callable[[Exception], None]
    ) -> None:
        self._make_app, self._report = make_app, report
        self._screen: Screen | None = None
        self._is_settled = self._is_shown = True
        self._first_paint: Json = {}
        self._early_moves: Inquiry[list[Row]] | None = None  # to be stored with the first paint
        self._early_taps: list[Card] = []
        self._search_errors: list[Exception] = []
        try:
            self.app = make_app(True)
        except Exception as error:
            self.app = make_app(False)
            self._stop(error)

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

    def send_early(self, cards: Iterable[Card]) -> None:
        """Play taps that waited for Python, each once the one before has been dealt with."""
        self._early_taps += cards
        while self._early_taps and not (self.app.response.waiting or self.app.response.dialog):
            card, position = self._early_taps.pop(0), self.app.mode.game.position
            pile = piles.pile_of(position, card)
            choices = self.app.response.selection.choices
            is_choice = any(piles.destination(position, move) == pile for move in choices)
            self.send(Tap(pile, card) if is_choice else EarlyTap(card))
            self.finish()

    def _review_early_taps(self, intent: Intent, before: Response) -> None:
        """Forget the taps behind one that the player has turned down or left for something else.

        They were meant for a table that has not come about.
        """
        held, now = (before.waiting, before.dialog), self.app.response
        is_agreed = isinstance(intent, Play) and intent.confirmed
        if any(held) and held != (now.waiting, now.dialog) and not is_agreed:
            self._early_taps.clear()

    def send(self, intent: Intent) -> None:
        """Apply an intent and show its result. A plain move shows its first frame early."""
        if intent == "cards-landed" and not self.app.response.is_finishing:
            return
        self.finish()
        try:
            if self.app.response.dialog == "error":
                self._answer_error(intent)
            elif self._apply(intent):
                return
        except Exception as error:
            self._stop(error)
        self.finish()

    def _apply(self, intent: Intent) -> bool:
        """Apply an intent; True if the screen has been given all that it needs for now."""
        app, screen, before = self.app, self._screen, self.app.response
        app.apply(intent)
        self._review_early_taps(intent, before)
        if intent in ("shown", "hidden"):
            self._first_paint = {}  # another tab may have stored its own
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
        app, screen, self._is_shown = self.app, self._screen, True
        try:
            if app.response.dialog != "error":
                self._settle()
                app.save()
                self._save_first_paint()
            if screen:
                screen.show(app.take_snapshot())
        except Exception as error:
            self._stop(error)
            self._show_error()
        self.send_early(())

    @property
    def has_searches(self) -> bool:
        """A hidden tab does not look ahead: what it stored would disturb the tab in use."""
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
        elif self._early_moves and self._early_moves.is_done:
            self._save_first_paint()

    def _settle(self) -> None:
        """Work out how the game stands. The searches are chosen anew, so none is stale."""
        if self._is_settled:
            return
        app, self._is_settled = self.app, True
        app.agenda.clear()
        app.settle()
        app.dealer.look_ahead(app.agenda)
        for error in [each for each in app.agenda.errors if each not in self._search_errors]:
            # The game can be played without the coach, so only the first failure interrupts it.
            self._report(error) if self._search_errors else self._stop(error)
            self._search_errors.append(error)

    def _save_first_paint(self) -> None:
        """Store the table for the next visit, with its first taps once they are worked out."""
        app, self._early_moves = self.app, None
        if not (self._screen and app.is_resumed_table):
            return
        settings, mode = app.profile.settings, app.mode
        aids = [settings.guard, settings.autoplay]
        moves = mode.advisor.ask(search_early_moves, mode.game, _EARLY_TAPS, *aids)
        if not app.environment.is_visible:  # there may be no later time
            app.agenda.run(moves, app.agenda.budget.leaving)
        self._early_moves = None if moves.is_done else moves
        rows = app.agenda.want(moves, NEXT_VISIT)
        table = self._screen.first_paint(app.snapshot()) | {"aids": aids, "rows": rows}
        if table != self._first_paint:
            self._first_paint = table
            app.profile.save_first_paint(table)

    # After an unexpected exception

    def _stop(self, error: Exception) -> None:
        self._report(error)
        with suppress(Exception):
            self.app.save()
        self.app.show_error()
        self._is_shown = False

    def _show_error(self) -> None:
        """Show the error's dialog, over a fresh table if this one cannot be shown."""
        self._is_shown = True
        if self._screen:
            try:
                self._screen.show(self.app.take_snapshot())
            except Exception:
                self._restart(resumes=False)
                self.app.show_error()
                self._screen.show(self.app.take_snapshot())

    def _answer_error(self, intent: Intent) -> None:
        if intent == "export":
            self.app.apply(intent)
            self._is_shown = False
        elif intent in ("back", "start-afresh") or isinstance(intent, Show):
            query = self.app.mode.query if intent != "start-afresh" else ""
            self._restart(resumes=intent != "start-afresh")
            self._apply(OpenLink(query, is_reload=True))

    def _restart(self, *, resumes: bool) -> None:
        environment, self.app = self.app.environment, self._make_app(resumes)
        self.app.environment = environment._replace(is_visible=True)
