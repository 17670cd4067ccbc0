"""What is on the table, and how a deal is chosen for it.

A method that needs a search raises before it has changed the table.
"""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from trefoil.app.agenda import AHEAD, Agenda, Task
from trefoil.app.attempt import Attempt
from trefoil.app.intents import GoTo, NewDeal, Question, Resume, Statistics
from trefoil.app.links import FIRST_DAILY, query_of
from trefoil.app.modes.base import Mode
from trefoil.app.modes.own_game import GameMode
from trefoil.app.modes.practice import PracticeMode
from trefoil.app.modes.review import ReviewMode
from trefoil.app.response import Cue, Reply, Response, title_of
from trefoil.coach.guide import WELCOME_DEAL
from trefoil.coach.levels import LEVELS, search_new_deal
from trefoil.engine.game import Game, dealt
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.solver.winnable import search_daily
from trefoil.store.profile import Profile
from trefoil.store.saved_games import GAME
from trefoil.store.saves import ABANDONED, FRESH, OPEN, SOLVED, WON_IN_LINK, Save, best_of
from trefoil.text.words import phrase

# Six digits are easy to read out to a friend, and more than anyone will play.
_LAST_RANDOM_DEAL = 999_999


class FirstDeal(NamedTuple):
    """What a first visit opens on."""

    variant: Variant = TREFOIL
    deal: int = WELCOME_DEAL
    level: str = LEVELS[0]


class Dealer:
    """Holds the player's `own` game, and what is `shown`: that, practice, or a past game."""

    def __init__(
        self, profile: Profile, today: Callable[[], date], first: FirstDeal, resumes: bool
    ) -> None:
        self._profile, self._games, self._today = profile, profile.games, today
        game = dealt(first.variant, first.deal)
        attempt = Attempt.new(profile, game, winnable=True, level=first.level)
        if resumes:
            current = self._load(self._games.load(GAME + self._games.current()))
            attempt = current or self._latest() or attempt
            attempt.recall_help()
        self.own = GameMode(attempt)
        self.shown: Mode = self.own
        self.review: ReviewMode | None = None
        self._next: dict[tuple[Variant, str], Task[tuple[int, str]]] = {}
        self._dailies: dict[date, Task[int]] = {}

    @property
    def mode(self) -> Mode:
        """The mode that judges the player's moves."""
        return self.review or self.shown

    def open(self, attempt: Attempt | None, *, give_up: bool = False, query: str = "") -> Response:
        """Put an attempt on the table, if there is one. `query` is the link that asks for it.

        A deal becomes the player's own. The one before is kept, unless it is to be given up.
        """
        if not attempt:
            return Response()
        old, save = self.own.attempt, attempt.save
        old.run_clock(False)
        if give_up and old.save.status == OPEN:
            old.give_up()
        old.store()
        if save.deal and save.id != old.save.id:
            self.own = GameMode(attempt, query)
        elif query:
            self.own.query = query
        self.shown, self.review = self.own if save.deal else PracticeMode(attempt), None
        self._games.forget()
        self.shown.attempt.recall_help()
        # Until a link's deal is played, a game in progress stays the one that is resumed.
        if save.opened_at or not (query and (old is attempt or old.save.status == OPEN)):
            self.shown.attempt.bring_to_front()
            self.shown.attempt.store()
            self._profile.archive_others(save)
        return Response(cue=Cue("deal"))

    def show_own(self) -> Response:
        own = self.own
        return Response() if self.mode is own else self.open(own.attempt, query=own.query)

    def restart(self) -> Response:
        """Go back to the start, in the same game. Once a deal is won, it is a new game."""
        attempt, save = self.shown.attempt, self.shown.attempt.save
        if save.deal and save.status in (SOLVED, WON_IN_LINK):
            game = dealt(attempt.game.variant, save.deal)
            attempt = Attempt.new(self._profile, game, save.winnable, save.level, save.daily)
        attempt.seek(0)
        return self.open(attempt)

    # The review

    def start_review(self, *, asks: bool = False, past: Save | None = None) -> Response:
        """Review what is shown, or a past game. The player's own stays as it is."""
        if past and past.id == self.own.attempt.save.id:
            self.shown = self.own
        elif past:
            if not (attempt := self._load(past)):
                return Response()
            self.shown = GameMode(attempt)
        self.review = ReviewMode(self.shown, asks=asks)
        return Response()

    def leave_review(self) -> Response:
        """Go back to what was reviewed, or from a past game to the list of them."""
        variant, self.review = self.shown.game.variant, None
        if self.shown.game.deal and self.shown is not self.own:
            self.shown = self.own
            return Response(dialog=Statistics(variant))
        return Response()

    def play_on(self, review: ReviewMode) -> Response:
        """Leave the review for its game, at the table that it shows."""
        if self.shown.attempt.is_final:
            return Response()
        self.open(self.shown.attempt)
        return self.shown.play_on(*review.branch)

    # Choosing a deal

    def new_deal(self, wish: NewDeal) -> Response:
        if question := self._question_before(wish):
            return question
        attempt = self._random(self.own.game.variant, wish.level)
        if wish.level:
            self._profile.change_settings(level=wish.level)
        return self.open(attempt, give_up=self.shown is self.own)

    def go_to(self, wish: GoTo) -> Response:
        """Open a deal. A game of it that is in progress is resumed."""
        own, game = self.own, dealt(wish.variant, wish.deal)
        if (own.game.variant, own.game.deal) == (wish.variant, wish.deal):
            if self.shown is not own and own.attempt.save.is_unfinished:
                return self.open(own.attempt)
            self.shown = own
            return self.restart()
        attempt = self._attempt_for(game, self._day_of(game))
        if attempt.save.daily or attempt.save.is_unfinished:
            return self.open(attempt)
        attempt = Attempt.new(self._profile, game, winnable=wish.winnable)
        if own.game.variant != wish.variant:
            return self.open(attempt)
        return self._question_before(wish) or self.open(attempt, give_up=self.shown is own)

    def _question_before(self, wish: NewDeal | GoTo) -> Response | None:
        """The question before a game is given up. None during practice, which keeps the game."""
        if wish.confirmed or self.shown is not self.own or not self.own.attempt.save.is_unfinished:
            return None
        confirmed = wish._replace(confirmed=True)
        return Response(dialog=Question("leave", confirmed, phrase("leave.text")))

    def choose_game(self, variant: Variant) -> Response:
        if variant == self.own.game.variant:
            return self.show_own()
        return self.open(self._latest(variant) or self._random(variant))

    def daily(self, day: date) -> Response:
        attempt = self._attempt_for(self.game_of(day), day)
        if attempt.save.replay and attempt.save.status == FRESH:
            attempt = self._first_win(attempt.save) or attempt
        return self.open(attempt)._replace(reply=self._old_result(attempt.save))

    def _first_win(self, replay: Save) -> Attempt | None:
        """The first win of a daily that is played again, or None if its moves are gone."""
        first = self._load(self._games.find(replay))
        return first if first and first.is_final and not first.save.replay else None

    def _old_result(self, save: Save) -> Reply | None:
        """How a day went, if its moves are no longer kept."""
        if not save.daily or save.status != FRESH:
            return None
        if save.replay:
            return None if self._first_win(save) else Reply(phrase("daily.was-won"))
        result = self._profile.result_of(save)
        return Reply(phrase("daily.was-lost", home=result.home)) if result else None

    def counted_game(self) -> tuple[Save, Game]:
        """The game whose result is shared: for a daily that is played again, its first win."""
        attempt, save = self.shown.attempt, self.shown.attempt.save
        if first := self._first_win(save) if save.replay else attempt:
            return first.save, first.game.copy(with_redo=True)
        result = self._profile.result_of(save)
        time, helped = (result.milliseconds, result.helped) if result else (0, True)
        save = save._replace(status=SOLVED, milliseconds=time, helped=helped, pars={}, traps="")
        return save, dealt(attempt.game.variant, save.deal)

    def resume(self, save_id: str) -> Response:
        return self.open(self._load(self._games.load(GAME + save_id)))

    def visit(self, game: Game, day: date | None = None, query: str = "") -> Response:
        """Open a link's deal. `query` is the address to show, if not the deal's own."""
        return self._visit(self._attempt_for(game, day or self._day_of(game)), query)

    def visit_new(self, variant: Variant, level: str) -> Response:
        return self._visit(self._random(variant, level))

    def _visit(self, attempt: Attempt, query: str = "") -> Response:
        kept = self.own.attempt.save
        response = self.open(attempt, query=query or query_of(attempt.save))
        if not kept.is_unfinished or kept.id == attempt.save.id:
            return response._replace(reply=self._old_result(attempt.save))
        offer = (phrase("button.resume"), Resume(kept.id))
        return response._replace(reply=Reply(phrase("link.game-kept", game=title_of(kept)), offer))

    def _load(self, save: Save | None) -> Attempt | None:
        return Attempt.load(self._profile, save)

    def _latest(self, variant: Variant | None = None) -> Attempt | None:
        """The game that was last on the table, of that variant or of any."""
        saves = (s for s in self._games.saves() if not variant or s.variant_id == variant.id)
        return next(filter(None, map(self._load, saves)), None)

    def _attempt_for(self, game: Game, day: date | None) -> Attempt:
        """The kept attempt that a link or a day stands for, even if it is over, or a new one."""
        self._games.forget()
        new, own = Attempt.new(self._profile, game, winnable=bool(day), daily=day), self.own.attempt
        found = self._games.find(new.save, own.save.id)
        return own if found and found.id == own.save.id else self._load(found) or new

    def _random(self, variant: Variant, kind: str = "") -> Attempt:
        """A deal of that kind, or else of the player's level."""
        kind = kind or self._profile.settings.level
        number, level = self._upcoming(variant, kind).wait()
        del self._next[variant, kind]
        if (variant, number) == (self.own.game.variant, self.own.game.deal):
            return self._random(variant, kind)
        game = dealt(variant, number)
        return Attempt.new(self._profile, game, winnable=kind != "any", level=level)

    def _upcoming(self, variant: Variant, kind: str) -> Task[tuple[int, str]]:
        if (variant, kind) not in self._next:
            start = self._profile.random.randint(1, _LAST_RANDOM_DEAL)
            self._next[variant, kind] = Task(search_new_deal(variant, kind, start))
        return self._next[variant, kind]

    def look_ahead(self, agenda: Agenda) -> None:
        agenda.schedule(self._upcoming(self.own.game.variant, self._profile.settings.level), AHEAD)

    def game_of(self, day: date) -> Game:
        return dealt(TREFOIL, self._dailies.setdefault(day, Task(search_daily(day))).wait())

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

    # Other tabs and devices

    def catch_up(self) -> bool:
        """Follow what another tab or an import has stored; True if that changes the table."""
        self._profile.refresh()
        before, old, own = self.mode, self.own, self.own.attempt.caught_up()
        if own is not old.attempt:
            self.own = GameMode(own, old.query if own.save.id == old.attempt.save.id else "")
        shown = own if self.shown is old else self.shown.attempt.caught_up()
        if shown is not self.shown.attempt:
            self.shown, self.review = self.own if shown.save.deal else PracticeMode(shown), None
        return self.mode is not before

    def follow_import(self, changed: list[Save]) -> None:
        """Take up the best copy of the player's game, or if that is untouched the last played."""
        self.catch_up()
        shown, save, unfinished = self.shown, self.own.attempt.save, self._profile.unfinished()
        best = best_of([save, *(each for each in changed if each.game_id == save.game_id)])
        if best is save and save.status == FRESH and unfinished:
            best = unfinished[0]
        if best.id != save.id:
            self.open(self._load(best))
            self.shown = self.own if shown.game.deal else shown
        elif not self.own.attempt.is_in_front:
            self.own.attempt.bring_to_front()  # so that a reload still opens this one

    def prepare_for_reload(self) -> None:
        """Make this tab's game the one that its address resumes, whatever other tabs did."""
        own = self.own.attempt
        is_in_use = self.shown is self.own and (own.is_ticking or not self.own.query)
        is_kept = own.save.opened_at and own.save.status != ABANDONED
        if is_in_use and is_kept and not own.is_in_front:
            own.bring_to_front()
