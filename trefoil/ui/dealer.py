"""Putting a game on the table: a new deal, the daily one, a link's, or one that was kept."""

from collections.abc import Callable
from datetime import date

from trefoil.coach.advisor import Advisor
from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import TREFOIL, VARIANTS, Variant
from trefoil.game import Game
from trefoil.links import read_link
from trefoil.solver import finish, search_daily, search_next_winnable
from trefoil.store.attempt import Attempt
from trefoil.store.saves import OPEN
from trefoil.ui import words
from trefoil.ui.state import State
from trefoil.ui.view import Action, Cue, Notice

# Six digits are easy to read out to a friend, and more than anyone will play.
_LAST_RANDOM_DEAL = 999_999
# Shorter numbers can be read as dates too.
_FIRST_DAILY = date(2000, 1, 1)


class Dealer:
    """A method that needs a search raises StillThinking before it has changed anything."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._starts = {variant: self._random_deal() for variant in VARIANTS.values()}
        self.linked_id = ""

    def _random_deal(self) -> int:
        return self._state.session.profile.random.randint(1, _LAST_RANDOM_DEAL)

    def next_number(self, variant: Variant) -> int:
        """Asking early lets idle time do the search."""
        start = self._starts[variant]
        if not self._state.settings.winnable_deals:
            return start
        return self._state.advisor.ask(search_next_winnable, variant, start)

    def _next_attempt(self, variant: Variant) -> Attempt:
        game = Game(self.next_number(variant), variant.id)
        self._starts[variant] = self._random_deal()
        return self._state.session.new_attempt(game, winnable=self._state.settings.winnable_deals)

    def new_deal(self) -> None:
        session = self._state.session
        self._lay_out(session.walk_away_to, self._next_attempt(session.game.variant))

    def restart(self) -> None:
        game = self._state.game
        self.go_to(Game(game.deal, game.variant.id), winnable=False)

    def go_to(self, game: Game, *, winnable: bool) -> None:
        session, old = self._state.session, self._state.session.attempt
        again = (game.variant, game.deal) == (old.game.variant, old.game.deal)
        day = old.daily if again and old.daily else _day_of(game, self._state.today())
        winnable = winnable or day is not None or (again and old.winnable)
        new = session.new_attempt(game, winnable=winnable, daily=day)
        leave = session.walk_away_to if game.variant == old.game.variant else session.switch_to
        self._lay_out(leave, new)

    def choose(self, variant: Variant) -> None:
        session = self._state.session
        if variant != session.game.variant:
            self._lay_out(session.switch_to, session.latest(variant) or self._next_attempt(variant))

    def daily(self, day: date) -> None:
        session = self._state.session
        game = Game(self._state.advisor.ask(search_daily, day))
        self._lay_out(session.switch_to, session.attempt_at(game, day))

    def resume(self, attempt_id: str) -> None:
        if attempt := self._state.session.profile.shelf.take(attempt_id):
            self._lay_out(self._state.session.switch_to, attempt)

    def open_link(self, query: str) -> None:
        state, session = self._state, self._state.session
        try:
            link = read_link(query)
        except TrefoilError as fault:
            state.remark = Notice(words.bad_link(fault), tone="warning")
            return
        if link is None:
            return
        day = state.today() if link.daily else None
        game = Game(finish(search_daily(day))) if day else link.game
        if game is None:
            self.choose(link.variant)
            return
        kept = session.attempt
        session.visit(session.attempt_at(game, day or _day_of(game, state.today())))
        self.linked_id = session.attempt.id
        if kept.status == OPEN and kept.id != self.linked_id and not kept.lost:
            state.remark = Notice(words.kept_waiting(kept), (Action("Resume", "resume", kept.id),))

    def _lay_out(self, put_on_table: Callable[[Attempt], None], attempt: Attempt) -> None:
        state = self._state
        put_on_table(attempt)
        state.advisor = Advisor()  # the old deal's answers would only pile up
        state.cue = Cue("deal", speech=words.sentence(words.title(attempt)))


def _day_of(game: Game, today: date) -> date | None:
    """The day whose daily deal this is, so that a shared daily counts as one."""
    try:
        day = date.fromisoformat(str(game.deal)[:-2].zfill(8))
    except ValueError:
        return None
    may_be = game.variant == TREFOIL and not game.moves and _FIRST_DAILY <= day <= today
    return day if may_be and finish(search_daily(day)) == game.deal else None
