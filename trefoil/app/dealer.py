"""Which mode is on the table, and which deal is the player's own game.

A method that needs a search or the player's consent raises before it has changed the table.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Literal, NamedTuple

from trefoil.app.agenda import AHEAD, Agenda, Inquiry
from trefoil.app.intents import Resume, Statistics
from trefoil.app.links import FIRST_DAILY, query_of
from trefoil.app.modes.base import Mode
from trefoil.app.modes.own_game import GameMode
from trefoil.app.modes.past_game import PastGame
from trefoil.app.modes.practice import PracticeMode
from trefoil.app.modes.review import ReviewMode
from trefoil.app.practice import Practice
from trefoil.app.response import Cue, Reply, Response, title_of
from trefoil.app.session import Session
from trefoil.coach.levels import LEVELS, search_new_deal
from trefoil.coach.welcome import WELCOME_DEAL
from trefoil.engine.game import Game, dealt
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.solver import search_daily
from trefoil.store.attempt import Attempt
from trefoil.store.profile import Profile
from trefoil.store.saved_games import GAME
from trefoil.store.saves import Save
from trefoil.text.words import Phrase, phrase

# Six digits are easy to read out to a friend, and more than anyone will play.
_LAST_RANDOM_DEAL = 999_999


class FirstDeal(NamedTuple):
    """What a first visit opens on."""

    variant: Variant = TREFOIL
    deal: int = WELCOME_DEAL
    level: str = LEVELS[0]


class NeedsConsent(Exception):
    """An intent would give up the game whose id is `giving_up`, so the player is asked first."""

    def __init__(self, about: Literal["leave", "drop"], giving_up: str, line: Phrase) -> None:
        self.about, self.giving_up, self.line = about, giving_up, line


class Dealer:
    """`mode` is on the table. `own` is the player's own game, untouched while another mode is."""

    def __init__(
        self, profile: Profile, today: Callable[[], date], first: FirstDeal, resumes: bool
    ) -> None:
        self._profile, self._today = profile, today
        self.session = Session(profile, dealt(first.variant, first.deal), first.level, resumes)
        self.practice = Practice(profile)
        self.own = GameMode(self.session)
        self.mode: Mode = self.own
        self._next: dict[tuple[Variant, str], Inquiry[tuple[int, str]]] = {}
        self._dailies: dict[date, Inquiry[int]] = {}
        self._consent = ""

    @contextmanager
    def consent(self, giving_up: str) -> Iterator[None]:
        """Within this block, the game with that id may be given up."""
        self._consent = giving_up
        try:
            yield
        finally:
            self._consent = ""

    def switch_to(self, mode: Mode) -> Response:
        """Put a mode on the table, with no motion, as when a review begins or ends."""
        self.mode = mode
        return Response()

    def deal(self, mode: Mode) -> Response:
        """Put a mode on the table, with the motion of a deal."""
        return self.switch_to(mode)._replace(cue=Cue("deal"))

    def catch_up(self) -> bool:
        """Follow what another tab or an import has stored; True if that changes the table."""
        mode, played = self.mode, self.mode.source
        self.session.catch_up()
        self._follow_session()
        reopened = isinstance(played, PracticeMode) and self._profile.games.reopened(played.attempt)
        if reopened:
            self.mode = PracticeMode(self._profile, reopened)
        if isinstance(played, PastGame) and self._profile.games.reopened(played.attempt):
            self.mode = self.own  # another tab has taken that game up again
        return self.mode is not mode

    def prepare_for_reload(self) -> None:
        """Make this tab's tables the ones that its address resumes, whatever other tabs did."""
        played = self.mode.source
        if played is self.own and (self.session.is_ticking or not played.query):
            self.session.make_current()
        elif isinstance(played, PracticeMode):
            last_played = self._profile.practice()[:1]
            if played.attempt.save not in last_played:
                played.touch()

    def _follow_session(self) -> None:
        """Make `own` the session's game, if that has become another."""
        old, attempt = self.own, self.session.attempt
        if old.attempt is not attempt:
            is_same = old.attempt.save.id == attempt.save.id
            self.own = GameMode(self.session, old.query if is_same else "")
            self.mode = self.own if self.mode.source is old else self.mode

    def look_ahead(self, agenda: Agenda) -> None:
        agenda.want(self._upcoming(self.own.game.variant, self._profile.settings.level), AHEAD)
        # A first puzzle is found at once, so one who has tried none needs none ahead.
        if self.mode.name == "puzzle" or self._profile.rating.history[1:]:
            self.practice.puzzles.look_ahead(agenda)

    def show_own(self) -> Response:
        """Bring the player's own game back to the table, if another mode is there."""
        return Response() if self.mode is self.own else self._deal_session_game()

    def new_deal(self) -> Response:
        self._check_leaving()
        return self._replace_own(self._new_attempt(self.own.game.variant))

    def review_past(self, save: Save) -> Response:
        """Review a game that is over. The player's own stays as it is."""
        if save.id == self.session.attempt.save.id:
            return self.switch_to(ReviewMode(self.own, asks=False))
        if not (attempt := self._profile.games.open(save)):
            return Response()
        return self.switch_to(ReviewMode(PastGame(self._profile, attempt), asks=False))

    def leave_review(self) -> Response:
        """Go back to what was reviewed, or from a past game to the list of them."""
        source = self.mode.source
        if isinstance(source, PastGame):
            return self.switch_to(self.own)._replace(dialog=Statistics(source.game.variant))
        return self.switch_to(source)

    def play_on(self, review: ReviewMode) -> Response:
        """Leave the review for its game, at the table that it shows."""
        return self._put_back_source().play_on(*review.branch)

    def _put_back_source(self) -> Mode:
        """Put what is reviewed on the table. A past game becomes the player's own again."""
        source = self.mode.source
        if isinstance(source, PastGame):
            self.session.switch_to(self._profile.games.open(source.attempt.save) or source.attempt)
            self._follow_session()
            source = self.own
        self.mode = source
        return source

    def restart(self) -> Response:
        self._put_back_source().restart()
        self._follow_session()
        return self.deal(self.mode)

    def go_to(self, variant: Variant, deal: int, winnable: bool) -> Response:
        """Open a deal. A game of it that is in progress is resumed."""
        session, here, game = self.session, self.own.game, dealt(variant, deal)
        if (here.variant, here.deal) == (variant, deal):
            if self.mode.source is self.own or not session.attempt.save.is_unfinished:
                self.own.restart()
            return self._deal_session_game()
        attempt = session.attempt_at(game, self._day_of(game))
        if not (attempt.save.daily or attempt.save.is_unfinished):
            attempt = session.new_attempt(game, winnable=winnable)
            if here.variant == variant:
                self._check_leaving()
                return self._replace_own(attempt)
        return self._keep_own_and_open(attempt)

    def _replace_own(self, attempt: Attempt) -> Response:
        """Give up the player's game for another. One that is not on the table is kept instead."""
        if self.mode.source is not self.own:
            return self._keep_own_and_open(attempt)
        self.session.walk_away_to(attempt)
        return self._deal_session_game()

    def _keep_own_and_open(self, attempt: Attempt) -> Response:
        self._make_room_for(attempt)
        self.session.switch_to(attempt)
        return self._deal_session_game()

    def choose_game(self, variant: Variant) -> Response:
        if variant == self.own.game.variant:
            return self.show_own()
        return self._keep_own_and_open(self.session.latest(variant) or self._new_attempt(variant))

    def daily(self, day: date) -> Response:
        return self._keep_own_and_open(self.session.attempt_at(self.game_of(day), day))

    def resume(self, save_id: str) -> Response:
        save = self._profile.games.load(GAME + save_id)
        return self._deal_session_game() if self.session.resume(save) else Response()

    def visit(self, game: Game, day: date | None = None, query: str = "") -> Response:
        """Open a link's deal. `query` is the address to show, if not the deal's own."""
        return self._visit(self.session.attempt_at(game, day or self._day_of(game)), query)

    def visit_new(self, variant: Variant, level: str) -> Response:
        return self._visit(self._new_attempt(variant, level))

    def _visit(self, attempt: Attempt, query: str = "") -> Response:
        kept = self.session.attempt.save
        self._make_room_for(attempt)
        self.session.visit(attempt)
        self.own = GameMode(self.session, query or query_of(attempt.save))
        reply = None
        if kept.is_unfinished and kept.id != attempt.save.id:
            offer = (phrase("button.resume"), Resume(kept.id))
            reply = Reply(phrase("link.game-kept", game=title_of(kept)), offer)
        return self._deal_session_game()._replace(reply=reply)

    def game_of(self, day: date) -> Game:
        return dealt(TREFOIL, self._dailies.setdefault(day, Inquiry(search_daily(day))).need())

    def has_begun(self, day: date) -> bool:
        """Whether a day has begun somewhere on Earth, where it may be tomorrow already."""
        return FIRST_DAILY <= day <= self._today() + timedelta(1)

    def _day_of(self, game: Game) -> date | None:
        """The day whose daily deal this is, so that a shared daily counts as one."""
        try:
            day = date.fromisoformat(str(game.deal)[:-2].zfill(8))
        except ValueError:
            return None
        may_be = game.variant == TREFOIL and not game.cursor and self.has_begun(day)
        return day if may_be and self.game_of(day).deal == game.deal else None

    def _upcoming(self, variant: Variant, kind: str) -> Inquiry[tuple[int, str]]:
        if (variant, kind) not in self._next:
            start = self._profile.random.randint(1, _LAST_RANDOM_DEAL)
            self._next[variant, kind] = Inquiry(search_new_deal(variant, kind, start))
        return self._next[variant, kind]

    def _new_attempt(self, variant: Variant, kind: str = "") -> Attempt:
        """A deal by chance, of that kind or else of the player's level."""
        kind = kind or self._profile.settings.level
        number, level = self._upcoming(variant, kind).need()
        del self._next[variant, kind]
        if (variant, number) == (self.own.game.variant, self.own.game.deal):
            return self._new_attempt(variant, kind)  # chance has picked the one on the table
        return self.session.new_attempt(dealt(variant, number), winnable=kind != "any", level=level)

    def _check_leaving(self) -> None:
        save = self.session.attempt.save
        if self.mode.source is self.own and save.is_unfinished and save.id != self._consent:
            raise NeedsConsent("leave", save.id, phrase("leave.text"))

    def _make_room_for(self, attempt: Attempt) -> None:
        """Give up the oldest kept game, with consent, if a new one would be one too many."""
        if not attempt.save.touched and (oldest := self.session.to_drop()):
            if oldest.id != self._consent:
                raise NeedsConsent("drop", oldest.id, phrase("drop.text", game=title_of(oldest)))
            self.session.drop(oldest)

    def _deal_session_game(self) -> Response:
        """Put the session's game on the table, with the motion of a deal."""
        self._follow_session()
        return self.deal(self.own)
