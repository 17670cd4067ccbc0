"""Putting the player's own game on the table: a new deal, a day's, a link's, or a kept one.

A method that needs a search raises StillThinking before it has changed anything.
"""

from collections.abc import Callable
from datetime import date, timedelta

from trefoil.app.agenda import AHEAD, Inquiry
from trefoil.app.intents import Agreed, GoTo, Intent, Question, Resume
from trefoil.app.links import query_for
from trefoil.app.modes.own_game import OwnGame
from trefoil.app.session import Session
from trefoil.app.state import Reply, State
from trefoil.coach.levels import LEVELS
from trefoil.engine.game import Game, dealt
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.solver import Search, search_daily, search_next_winnable
from trefoil.store.attempt import Attempt
from trefoil.store.saves import Save
from trefoil.text.words import Phrase, say

# Six digits are easy to read out to a friend, and more than anyone will play.
_LAST_RANDOM_DEAL = 999_999
# Shorter numbers can be read as dates too.
FIRST_DAILY = date(2000, 1, 1)


class Dealer:
    """`intent` is the one being applied. A question about its cost offers it again, as Agreed."""

    def __init__(self, state: State, session: Session) -> None:
        self._state, self._session = state, session
        self._next: dict[tuple[Variant, str], Inquiry[tuple[int, str]]] = {}
        self._dailies: dict[date, Inquiry[int]] = {}
        self.follow_session()

    def follow_session(self) -> None:
        """The session's game has become another object."""
        state, own = self._state, OwnGame(self._session)
        old = getattr(state, "own", None)
        if old is None or state.mode.source is old:
            state.mode = own
        if old and old.attempt.id == own.attempt.id:
            own.query = old.query
        state.own = own

    def look_ahead(self) -> None:
        """Find the next deal in idle time, so that New deal is instant."""
        state = self._state
        state.agenda.want(self._upcoming(state.own.game.variant, state.settings.level), AHEAD)

    def new_deal(self, intent: Intent) -> None:
        if not self._asks_to_leave(intent):
            attempt = self._new_attempt(self._session.game.variant, self._state.settings.level)
            self._lay_out(self._session.walk_away_to, attempt)

    def restart(self) -> None:
        self._session.restart()
        self._show()

    def go_to(self, wanted: GoTo, intent: Intent) -> None:
        session, here = self._session, self._session.game
        game = dealt(wanted.variant, wanted.deal)
        if day := self.day_of(game):
            attempt = session.attempt_at(game, day)
        else:
            attempt = session.new_attempt(game, winnable=wanted.winnable)
        if (here.variant, here.deal) == (game.variant, game.deal):
            self.restart()
        elif day or here.variant != game.variant:
            self._add(session.switch_to, attempt, intent)
        elif not self._asks_to_leave(intent):
            self._lay_out(session.walk_away_to, attempt)

    def choose_game(self, variant: Variant, intent: Intent) -> None:
        session = self._session
        if variant == session.game.variant:
            self.show_own()
        else:
            kind = self._state.settings.level
            attempt = session.latest(variant) or self._new_attempt(variant, kind)
            self._add(session.switch_to, attempt, intent)

    def daily(self, day: date, intent: Intent) -> None:
        attempt = self._session.attempt_at(self.game_of(day), day)
        self._add(self._session.switch_to, attempt, intent)

    def resume(self, attempt_id: str) -> None:
        if self._session.resume(attempt_id):
            self._show()

    def show_own(self) -> None:
        if self._state.mode is not self._state.own:
            self._state.lay_out(self._state.own)

    def visit(self, game: Game, day: date | None, intent: Intent) -> None:
        self._visit(self._session.attempt_at(game, day or self.day_of(game)), game, intent)

    def visit_new(self, variant: Variant, level: str, intent: Intent) -> None:
        attempt = self._new_attempt(variant, level)
        self._visit(attempt, attempt.game, intent)

    def _visit(self, attempt: Attempt, linked: Game, intent: Intent) -> None:
        session, query = self._session, query_for(linked, with_moves=True)
        kept = session.attempt.to_save() if session.is_begun else None
        if self._add(session.visit, attempt, intent):
            self._state.own.query = query
            if kept and kept.id != attempt.id:
                offer = (say("button.resume"), Resume(kept.id))
                self._state.reply = Reply((say("link.game-kept", game=title_of(kept)),), offer)

    def game_of(self, day: date) -> Game:
        return dealt(TREFOIL, self._dailies.setdefault(day, Inquiry(search_daily(day))).need())

    def has_begun(self, day: date) -> bool:
        """Somewhere on Earth, where it may be tomorrow already."""
        return FIRST_DAILY <= day <= self._state.today + timedelta(1)

    def day_of(self, game: Game) -> date | None:
        """The day whose daily deal this is, so that a shared daily counts as one."""
        try:
            day = date.fromisoformat(str(game.deal)[:-2].zfill(8))
        except ValueError:
            return None
        may_be = game.variant == TREFOIL and not game.cursor and self.has_begun(day)
        return day if may_be and self.game_of(day).deal == game.deal else None

    def _upcoming(self, variant: Variant, kind: str) -> Inquiry[tuple[int, str]]:
        if (variant, kind) not in self._next:
            start = self._state.profile.random.randint(1, _LAST_RANDOM_DEAL)
            self._next[variant, kind] = Inquiry(search_new_deal(variant, kind, start))
        return self._next[variant, kind]

    def _new_attempt(self, variant: Variant, kind: str) -> Attempt:
        number, level = self._upcoming(variant, kind).need()
        del self._next[variant, kind]
        game = dealt(variant, number)
        return self._session.new_attempt(game, winnable=kind != "any", level=level)

    def _asks_to_leave(self, intent: Intent) -> bool:
        asks = self._session.is_begun and not isinstance(intent, Agreed)
        if asks:
            self._state.dialog = Question("leave", Agreed(intent), (say("leave.text"),))
        return asks

    def _add(self, put: Callable[[Attempt], None], attempt: Attempt, intent: Intent) -> bool:
        """Keep the game that is on the table too. False if the player is asked about room first."""
        oldest = None if attempt.touched or isinstance(intent, Agreed) else self._session.to_drop()
        if oldest:
            text = say("drop.text", game=title_of(oldest))
            self._state.dialog = Question("drop", Agreed(intent, oldest.id), (text,))
        else:
            self._lay_out(put, attempt)
        return not oldest

    def _lay_out(self, put: Callable[[Attempt], None], attempt: Attempt) -> None:
        put(attempt)
        self._show()

    def _show(self) -> None:
        if self._state.own.attempt is not self._session.attempt:
            self.follow_session()
        self._state.lay_out(self._state.own)


def search_new_deal(variant: Variant, kind: str, start: int) -> Search[tuple[int, str]]:
    """A deal's number, and its level if it was chosen for one."""
    if kind == "any":
        return start, ""
    from trefoil.coach.levels import has_levels, search_deal

    if kind in LEVELS and has_levels(variant):
        return (yield from search_deal(variant, kind, start)), kind
    return (yield from search_next_winnable(variant, start)), ""


def title_of(save: Save) -> Phrase:
    if save.daily:
        return say("title.daily-of", day=save.daily)
    return say("title.deal", game=say(f"game.{save.game}"), number=str(save.deal))
