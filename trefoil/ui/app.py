"""The one door for input. Taps, drags, keys and screen readers all come through here."""

from collections.abc import Callable, MutableMapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from random import Random

from trefoil.app.session import Session
from trefoil.coach.advisor import StillThinking
from trefoil.engine.cards import Card
from trefoil.engine.errors import TrefoilError
from trefoil.store.backup import check_size, import_backup
from trefoil.store.profile import Profile
from trefoil.store.saves import OPEN
from trefoil.ui import piles, play, words
from trefoil.ui.commands import commands
from trefoil.ui.dealer import Dealer
from trefoil.ui.presenter import Presenter
from trefoil.ui.session import WELCOME_DEAL
from trefoil.ui.state import State
from trefoil.ui.view import Action, Cue, Notice, View

_DOUBLE_TAP_MS = 300
_STOCK_DOUBLE_TAP_MS = 450


class App:
    """Storage, the clock (in milliseconds), the calendar and chance are all passed in."""

    def __init__(
        self,
        storage: MutableMapping[str, str],
        now: Callable[[], int],
        today: Callable[[], date],
        random: Random,
        query: str = "",
    ) -> None:
        self.profile = Profile(storage, now, random)
        self.state = State(Session(self.profile, WELCOME_DEAL), self.profile.settings(), today)
        self._dealer = Dealer(self.state)
        self._commands = commands(self.state, self._dealer)
        self._last_tap: tuple[str, float] = ("", 0)
        self._visible = True
        self._presenter = Presenter(self.state)
        self._when_ready(partial(self._dealer.open_link, query))

    # The player

    def tap(self, pile: str, card: Card | None = None, at: float | None = None) -> None:
        """`at` is when a pointer did it, in milliseconds. Keys make no double taps."""
        last_pile, last_at = self._last_tap
        window = _STOCK_DOUBLE_TAP_MS if pile == piles.STOCK else _DOUBLE_TAP_MS
        repeated = at is not None and pile == last_pile and at - last_at < window
        state = self.state
        if pile == piles.STOCK:
            if not repeated and self._begin_action():
                play.tap_stock(state)
        elif state.demonstration:
            self._begin_action()
        elif meaning := state.table.tap(state.game.position, pile, card, repeated=repeated):
            self._begin_action()
            play.respond(state, meaning)
        if at is not None and not repeated:
            self._last_tap = (pile, at)

    def tap_felt(self) -> None:
        self._begin_action()
        self.state.table.clear()

    def lift(self, card: Card) -> bool:
        """A drag begins; False if this card does not move."""
        position = self.state.game.position
        if card not in position.fan_tops + position.foundation_tops or not self._begin_action():
            return False
        self.state.table.lift(position, card)
        return True

    def drop(self, card: Card, under: Sequence[str]) -> None:
        self._begin_action()
        play.respond(self.state, self.state.table.drop(self.state.game.position, card, under))

    def find(self, card: Card) -> None:
        self._begin_action()
        position = self.state.game.position
        play.respond(self.state, self.state.table.find(position, card))
        self.state.cue = Cue(focus=piles.pile_of(position, card))

    def command(self, name: str, argument: str = "") -> None:
        if name == "hint" and self.state.hinting:
            name = "play-hint"
        self.tap_felt()
        self._when_ready(partial(self._commands[name], argument))

    def change_setting(self, name: str, value: str | bool) -> None:
        self.state.change_settings(**{name: value})

    def import_backup(self, size: int, content: bytes) -> None:
        """`content` need not be read when `size` is over the limit."""
        state = self.state
        try:
            check_size(size)
            import_backup(self.profile, content)
        except TrefoilError as fault:
            state.open("message", words.backup_refused(fault))
            return
        self.catch_up()
        if state.session.after_import():
            self._dealer.resume(state.session.attempt.id)
        unsaved = f" {words.CANNOT_SAVE}" if not self.profile.is_all_saved else ""
        state.open("message", words.IMPORTED + unsaved)

    def _begin_action(self) -> bool:
        """Clear what the last action left. False if this one only stopped a demonstration."""
        state = self.state
        if state.remark or state.hinting:
            self._presenter.forget_speech()
        state.remark, state.news, state.hinting, state.awaited = None, [], False, None
        state.open("")
        self._last_tap = ("", 0)
        if state.demonstration:
            play.stop_demonstration(state)
            return False
        return True

    def _when_ready(self, action: Callable[[], None]) -> None:
        self.state.awaited = None
        try:
            action()
        except StillThinking:
            self.state.awaited = action

    # The browser

    def set_visible(self, visible: bool) -> None:
        self.catch_up()
        self._visible = visible
        if not visible and self.state.session.is_ticking:
            self.state.session.save()

    def catch_up(self) -> bool:
        """Follow what another tab has stored; True if that changed anything here."""
        state = self.state
        before, state.settings = state.settings, self.profile.settings()
        moved = state.session.catch_up()
        if moved:
            self.tap_felt()
        return moved or state.settings != before

    def note_ready_offline(self, *, newly: bool) -> None:
        self.state.ready_offline = True
        if newly:
            self.state.news.append(Notice(words.READY_OFFLINE))

    def note_update(self) -> None:
        if not self.state.update_ready:
            self.state.update_ready = True
            self.state.news.append(Notice(words.UPDATE_READY, (Action("Update", "update"),)))

    def step_demonstration(self) -> None:
        play.step_demonstration(self.state)

    def think(self, seconds: float) -> bool:
        """Search for a slice of time; True if the view may have changed."""
        return self.state.advisor.think(seconds)

    def retry_awaited(self) -> None:
        if self.state.awaited:
            self._when_ready(self.state.awaited)

    @property
    def is_waiting(self) -> bool:
        """Whether the player is waiting for a search."""
        state = self.state
        return bool(state.awaited or state.hinting or state.dialog not in ("", "win"))

    @property
    def is_on_link(self) -> bool:
        """Whether the address that opened the page still names the game on the table."""
        return self._dealer.linked_id == self.state.session.attempt.id

    def view(self) -> View:
        """The page as it should now be. Its cue is given only once."""
        self.state.advisor.reconsider()
        self.retry_awaited()
        self._keep_score()
        view = self._presenter.view()
        self._look_ahead()
        return view

    def _keep_score(self) -> None:
        """The clock, a loss and a round's par depend on searches, so they follow each answer."""
        state, session = self.state, self.state.session
        outcome, position = state.outcome, state.game.position
        session.run_clock(session.attempt.status == OPEN and outcome == "playing" and self._visible)
        if outcome == "lost" or state.advisor.known(position):
            session.note_outcome(outcome)
        if (par := state.round_par) and par.exact:
            session.note_par(position.round, par.par)

    def _look_ahead(self) -> None:
        """Queue the searches that the player's next action may need."""
        state = self.state
        position = state.game.position
        if state.settings.guard and position.variant.building == "in suit":
            for move in position.fan_moves():
                state.advisor.known(position.play(move))
        with suppress(StillThinking):
            self._dealer.next_number(position.variant)
