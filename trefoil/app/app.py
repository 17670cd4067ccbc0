"""The one door for input: `dispatch` applies an intent, and `settle` readies the state to show."""

from collections.abc import Callable, MutableMapping
from datetime import date
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple, assert_never

from trefoil.app import table
from trefoil.app.agenda import AWAITED, StillThinking
from trefoil.app.dealer import Dealer
from trefoil.app.following import follow
from trefoil.app.happenings import happen
from trefoil.app.intents import (
    Agreed,
    Change,
    Choose,
    Decision,
    Drop,
    Follow,
    GoTo,
    Import,
    Intent,
    Play,
    Point,
    Resume,
    Seek,
    Show,
    Statistics,
    Study,
    TableIntent,
    Tap,
    Tell,
    Typed,
)
from trefoil.app.records import Records
from trefoil.app.session import Session
from trefoil.app.state import Cue, Host, Reply, State
from trefoil.coach.levels import LEVELS
from trefoil.coach.welcome import WELCOME_DEAL
from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.solver import solver_for
from trefoil.store.profile import Profile
from trefoil.text.words import say

if TYPE_CHECKING:
    from trefoil.app.practice import Practice


class FirstDeal(NamedTuple):
    """What a first visit opens on."""

    variant: Variant = TREFOIL
    deal: int = WELCOME_DEAL
    level: str = LEVELS[0]


class App:
    """Storage, the clock (in milliseconds), the calendar and chance are all passed in."""

    def __init__(
        self,
        storage: MutableMapping[str, str],
        now: Callable[[], int],
        today: Callable[[], date],
        random: Random,
        host: Host,
        first: FirstDeal,
    ) -> None:
        self._today = today
        self.state = State(Profile(storage, now, random), today(), host)
        self._session = Session(self.state.profile, first.deal, first.variant)
        if self._session.is_welcome:
            self._session.note_level(first.level)
        self._dealer = Dealer(self.state, self._session)
        self._has_asked_to_keep_storage = False

    @cached_property
    def _practice(self) -> "Practice":
        from trefoil.app.practice import Practice

        return Practice(self.state)

    def dispatch(self, intent: Intent) -> bool:
        """False if it has changed nothing that shows."""
        try:
            return self._apply(intent, intent) is not False
        except StillThinking as thinking:
            self.state.awaited = (intent, thinking.inquiry)
            return True

    def _apply(self, intent: Intent, whole: Intent) -> bool | None:  # noqa: C901 (a case an intent)
        """`whole` is the intent as it came, which may be wrapped in Agreed."""
        state, dealer = self.state, self._dealer
        match intent:
            case Point("hover", card):
                state.hovered = card
            case Tap() | Point() | Drop() | Play() | Seek() | "clear" | "stock" | "undo" | "redo":
                self._on_table(intent)
            case "hint" | "play-hint" | "concede" | "skip-guide" | "result":
                self._on_table(intent)
            case "shown" | "hidden" | "tick" | "stored-elsewhere" | "cards-landed" | "can-install":
                return happen(state, dealer, intent)
            case "ready-offline" | "first-ready-offline" | "not-ready-offline" | "update-ready":
                return happen(state, dealer, intent)
            case Show(dialog):
                if dialog:
                    state.begin_action()
                state.dialog, state.form_fault = dialog, None
            case Change(setting, value):
                state.change_settings(**{setting: value})
                if setting == "language":
                    state.linked_language = ""
            case Tell(phrase):
                state.news.append(Reply((phrase,)))
            case Agreed(agreed, dropping):
                self._session.drop(dropping)
                return self._apply(agreed, whole)
            case "back" if state.dialog:
                state.dialog = None
            case "export":
                from trefoil.app.data import export

                export(state)
            case "pick-backup" | "keep-storage":
                state.errand = intent
            case Typed(form, text):
                self._typed(form, text, whole)
            case _:
                self._begin_action()
                self._change_table(intent, whole)
        return None

    def _change_table(self, intent: Decision, whole: Intent) -> None:  # noqa: C901
        state, dealer = self.state, self._dealer
        mode = state.mode
        match intent:
            case "new-deal":
                dealer.new_deal(whole)
            case "restart":
                mode = mode.source
                if mode is state.own:
                    dealer.restart()
                else:
                    mode.restart(state)
                    state.lay_out(mode)
            case GoTo():
                dealer.go_to(intent, whole)
            case Choose(Variant() as variant):
                dealer.choose_game(variant, whole)
            case Choose(date() as day):
                dealer.daily(day, whole)
            case Choose(level):
                state.change_settings(level=level)
                dealer.new_deal(whole)
            case Resume(attempt_id):
                dealer.resume(attempt_id)
            case Follow(query):
                follow(state, dealer, lambda: self._practice, query, whole)
            case "own-game":
                dealer.show_own()
            case Study(number):
                self._practice.lesson(number)
            case "puzzle":
                self._practice.puzzle()
            case "mistakes":
                self._practice.mistake()
            case "last-layout":
                self._practice.last_layout()
            case "review" | "back" | "next-slip" | "find-better" | "show-better" | "play-on":
                if intent != "back" or mode.name == "review":
                    from trefoil.app.modes.review import apply

                    apply(state, intent)
            case Import():
                from trefoil.app.data import take_in

                if take_in(state, intent):
                    dealer.follow_session()
            case "reset-stats":
                state.profile.reset_stats()
                state.dialog = Statistics(state.own.game.variant)
            case "share-deal" | "share-position" | "share-result" | "report" | "install" | "update":
                self._session.save()
                state.errand = intent
            case _:
                assert_never(intent)

    def _begin_action(self) -> None:
        state = self.state
        if not state.dialog:  # news that a dialog has hidden is still to be read
            state.news = []
        state.begin_action()
        state.dialog, state.hovered, state.is_finishing = None, None, False

    def _on_table(self, intent: TableIntent) -> None:
        state = self.state
        by_hand = isinstance(intent, Tap | Point | Drop) or intent == "clear"
        if (by_hand and state.dialog) or (state.is_finishing and intent != "undo"):
            happen(state, self._dealer, "cards-landed")
            return
        meant = table.first_meaning(state, intent) if isinstance(intent, Tap) else intent
        if meant is None:
            return
        if isinstance(intent, Tap) and intent.at is not None and meant is intent:
            state.last_tap = (intent.pile, intent.at)
        elif meant is intent and not isinstance(intent, Point):
            state.last_tap = ("", 0)
        before, was_hinting = state.hand, state.is_hinting
        self._begin_action()
        table.apply(state, meant, before, was_hinting)

    def _typed(self, form: str, text: str, whole: Intent) -> None:
        dialog = self.state.dialog
        self._begin_action()
        try:
            if form == "goto":
                wanted = GoTo(self.state.own.game.variant, parse_deal_number(text))
                self._dealer.go_to(wanted, whole)
            else:
                self._practice.typed_layout(text)
        except TrefoilError as error:
            self.state.dialog, self.state.form_fault = dialog, error.fault

    def settle(self) -> None:
        """Finish what waited for a search, keep the clock and the score, and list the searches."""
        state, session = self.state, self._session
        state.agenda.clear()
        if state.awaited and state.awaited[1].is_done:
            intent, landed, state.awaited = state.awaited[0], state.hand.landed, None
            self.dispatch(intent)
            state.hand.landed = landed
        if state.awaited:
            state.agenda.want(state.awaited[1], AWAITED)
        state.mode.settle(state)
        is_own = state.mode is state.own
        session.run_clock(is_own and state.is_visible and state.own.standing.outcome == "playing")
        if session.is_ticking and not (self._has_asked_to_keep_storage or state.errand):
            self._has_asked_to_keep_storage, state.errand = True, "keep-storage"
        if state.dialog in ("menu", "kept"):
            state.kept = [
                each for each in state.profile.unfinished() if each.id != session.attempt.id
            ]
        elif state.dialog or state.mode.standing.outcome != "playing":
            state.records, state.today = Records.of(state.profile), self._today()
        self.note_troubles()
        self._dealer.look_ahead()
        if state.mode.name == "puzzle":
            self._practice.look_ahead()

    @property
    def is_opening(self) -> bool:
        """Whether a link's table, or a hook that is quick to work out, is still to come."""
        state = self.state
        is_quick = state.mode.query and solver_for(state.mode.game.variant).always_exact
        return bool(state.awaited or (is_quick and state.agenda.is_needed))

    def note_troubles(self) -> bool:
        """True if storage has given the player something new to be told."""
        troubles = self.state.profile.take_troubles()
        for trouble in {each.kind: each for each in troubles}.values():
            self.state.news.append(Reply((say(f"storage.{trouble.kind}", fault=trouble.fault),)))
        return bool(troubles)

    def note_shown(self) -> None:
        """A cue and an errand happen once."""
        self.state.cue, self.state.errand, self.state.backup = Cue(), None, ""
