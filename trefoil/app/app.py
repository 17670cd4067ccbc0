"""The app's state, and what each intent does to it. loop.py says when each step runs."""

from collections.abc import Callable
from datetime import date
from typing import Any, assert_never

from trefoil.app import intents, piles, taps
from trefoil.app.agenda import AWAITED, Agenda, Budget, StillSearching, Task
from trefoil.app.attempt import Attempt
from trefoil.app.backups import search_import
from trefoil.app.dealer import Dealer, FirstDeal
from trefoil.app.dialogs import read_daily, read_for
from trefoil.app.intents import Intent, Play, Tap
from trefoil.app.links import language_in, read_link
from trefoil.app.modes.base import Mode
from trefoil.app.modes.own_game import GameMode
from trefoil.app.news import News
from trefoil.app.open_link import open_link
from trefoil.app.practice import Practice
from trefoil.app.response import Cue, Reply, Response, Selection
from trefoil.app.snapshot import Environment, Snapshot
from trefoil.engine.cards import Card
from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import TrefoilError, quoted
from trefoil.engine.moves import Move
from trefoil.engine.variants import VARIANTS
from trefoil.solver import solver_for
from trefoil.store.backup import export_backup
from trefoil.store.opening import bring_up_to_date
from trefoil.store.profile import Profile
from trefoil.text.words import phrase


class App:
    def __init__(
        self,
        profile: Profile,
        today: Callable[[], date],
        environment: Environment,
        first: FirstDeal,
        budget: Budget,
        resumes: bool = True,
    ) -> None:
        self.profile, self.agenda, self.response = profile, Agenda(budget), Response(number=1)
        if resumes:
            bring_up_to_date(profile)
        self.dealer = Dealer(profile, today, first, resumes)
        self._practice = Practice(profile)
        self._import: Task[intents.Message] | None = None
        self._today, self.environment = today, environment
        self._draft = intents.Draft()
        self._awaited: Task[Any] | None = None  # what `response.waiting` needs
        self._news = News(profile)
        self._hovered: Card | None = None
        self._is_following = False  # another tab has changed the table since this was last used

    @property
    def mode(self) -> Mode:
        return self.dealer.mode

    @property
    def _shown_news(self) -> tuple[Reply, ...]:
        """The news to show, which waits while the coach is speaking."""
        is_coaching = self.response.hint or self.response.explaining or self.mode.name == "review"
        return () if is_coaching else self._news.unread

    # Applying

    def apply(self, intent: Intent) -> None:
        before, read, response = self.response, len(self._shown_news), self._try(intent)
        if not response.number:
            response = response._replace(number=before.number + 1)
            self._hovered, self._is_following = None, False
            # News behind a dialog, or beside a brief wait, is still unread.
            if not (before.dialog or response.dialog or before.waiting):
                self._news.mark_read(read)
        self.response = response
        is_dealt = response.cue.event == "deal" or intent == intents.Change("autoplay", True)
        if self.mode is self.dealer.own and (is_dealt or self.mode.attempt.save.is_untouched):
            self.dealer.own.play_opening()

    def _try(self, intent: Intent) -> Response:
        """The response to an intent, or else a wait that leads back to it."""
        try:
            return self._respond(intent)
        except StillSearching as searching:
            if self.agenda.run(searching.task, self.agenda.budget.patience):
                return self._try(intent)
            self._awaited = searching.task
            return Response(waiting=intent)

    def _respond(self, intent: Intent) -> Response:  # noqa: C901 (a case an intent)
        """Apply an intent, and return the response that then stands: a new one, or the last."""
        dealer, practice, profile = self.dealer, self._practice, self.profile
        mode, before, position = self.mode, self.response, self.mode.game.position
        own, shown = dealer.own.attempt, dealer.shown.attempt.save
        by_hand = isinstance(intent, intents.BY_HAND) or intent == "clear"
        is_play = by_hand or isinstance(intent, Play) or intent in ("stock", "redo", "hint")
        match intent:
            case _ if (is_play or intent == "cards-landed") and before.is_finishing:
                return self._unprompted(Response(cue=Cue("wreath"), dialog=mode.result_dialog()))
            case _ if by_hand and before.dialog:
                pass

            # On the table
            case Tap():
                return taps.respond(position, intent, before, mode.hinted, self._try)
            case intents.EarlyTap(card, has_moved):  # an earlier one may have covered it
                tap = Tap(piles.pile_of(position, card), card)
                meaning = taps.single_tap(position, tap, Selection())
                if has_moved and isinstance(meaning, Move):
                    return mode.play(meaning)
                return self._play(meaning) if card in position.fan_tops else Response()
            case intents.Lift(card):
                return taps.lift(position, card, before)._replace(number=before.number)
            case intents.Drop(card) if card in position.fan_of(card)[:-1]:
                return self._play(taps.drop_covered(position, intent, before.selection.is_drawing))
            case intents.Drop(card, aimed_at):
                return self._play(taps.dropped(position, card, aimed_at))
            case intents.Find(card):
                lit = (mode.hinted,) if mode.hinted else before.selection.choices
                return taps.find(position, card, before.selection._replace(choices=lit))
            case intents.Hover(card):
                self._hovered = card
            case Play() | intents.Seek() if mode.attempt.is_final and not dealer.review:
                return Response()
            case Play(move, confirmed) if taps.needs_draw(position, move):
                return mode.play_drawn(move) if confirmed else mode.try_drawn(move)
            case Play(move, confirmed):
                return mode.play(move) if confirmed else mode.try_move(move)
            case intents.Seek(cursor):
                return mode.seek(cursor)
            case "clear" | "start-afresh":
                return Response()
            case "stock":
                return mode.tap_stock(before.selection)
            case "undo":
                return mode.undo()
            case "redo":
                return mode.try_redo()
            case "redo-anyway":
                return mode.redo()
            case "hint":
                return mode.hint(before.hint + 1)
            case "play-hint":
                return mode.play_hint() if before.hint else mode.hint(1)
            case "collect":
                return mode.collect()
            case "concede":
                return mode.concede()
            case "just-play":
                dealer.own.just_play()
                return Response()
            case "result":
                return Response(dialog=mode.result_dialog())

            # In the review
            case "back" if before.dialog:
                return before._replace(dialog=None)
            case "review" | "find-better":
                return dealer.start_review(asks=intent == "find-better")
            case intents.ReviewPast(save):
                return dealer.start_review(past=save)
            case "next-slip" if dealer.review:
                return dealer.review.next_stop()
            case "show-better" if dealer.review:
                return dealer.review.show_better()
            case "play-on" if dealer.review:
                return dealer.play_on(dealer.review)
            case "back" | "next-slip" | "show-better" | "play-on":
                return dealer.leave_review()

            # Putting something else on the table
            case "new-deal":
                return dealer.new_deal(intents.NewDeal())
            case intents.NewDeal():
                return dealer.new_deal(intent)
            case "restart":
                return dealer.restart()
            case "own-game":
                return dealer.show_own()
            case intents.GoTo():
                return dealer.go_to(intent)
            case intents.ChooseGame(variant):
                return dealer.choose_game(variant)
            case intents.ChooseDay(day):
                return dealer.daily(day)
            case intents.Resume(save_id):
                return dealer.resume(save_id)
            case intents.OpenLink(query, is_reload):
                return self._open_link(query, is_reload)
            case intents.OpenLesson(number):
                return dealer.open(practice.lesson(number))
            case "puzzle":
                return dealer.open(practice.puzzle(shown, own))
            case "next-mistake":
                found = practice.next_mistake(shown, own)
                return dealer.open(found) if found else Response(dialog="mistakes")
            case intents.OpenMistake(mistake):
                return dealer.open(practice.listed_mistake(mistake, own))
            case "last-layout":
                return dealer.open(Attempt.load(profile, profile.last_layout()))
            case "edit-layout":
                if last := Attempt.load(profile, profile.last_layout()):
                    start = last.game.position_at(0)
                    self._draft = intents.Draft(str(start), start.variant.id)
                return Response(dialog="layout")
            case intents.Draft():
                self._draft = intent
            case intents.Typed(form, text):
                return self._typed(form, text)

            # Dialogs, settings and data
            case intents.Show(None):
                return before._replace(dialog=None, form_fault=None)
            case intents.Show(dialog):
                return Response(dialog=dialog, is_finishing=before.is_finishing)
            case intents.Change(setting, value):
                profile.change_settings(**{setting: value})
                if setting == "language":
                    self.environment = self.environment._replace(linked_language="")
            case "reset-stats":
                profile.results.reset()
                profile.note_backup()  # so that progress is measured from here
                return Response(dialog=intents.Statistics(own.game.variant))
            case "pick-backup" if self._import:
                return Response(dialog=intents.Importing(0.0))
            case "pick-backup":
                return before._replace(cue=Cue(request=intent))
            case intents.Import():
                self._import = self._import or Task(search_import(dealer, intent))
                return Response(dialog=intents.Importing(0.0))
            case "export":
                if before.dialog != "error":
                    own.note_time()
                    self.save()
                    profile.note_backup()
                file = export_backup(profile), f"trefoil-backup-{self._today()}.json"
                return before._replace(cue=Cue(request="export", file=file))
            case "share-deal" | "share-position" | "share-result":
                # A desktop's share sheet may have no Copy.
                copy = phrase("button.copy"), intents.Copy(intent)
                offer = Reply(phrase("share.or-copy"), copy)
                cue = Cue(request=intent, result=dealer.counted_game())
                return Response(offer if self.environment.has_share_sheet else None, cue)
            case intents.Copy(kind):
                return Response(cue=Cue(request=kind, result=dealer.counted_game(), copies=True))
            case "report" | "install" | "update":
                own.note_time()
                return Response(cue=Cue(request=intent))

            # What the browser reports
            case "tick":  # which tells a sleep from play
                own.run_clock(own.is_ticking)
            case "cards-landed":
                pass
            case "stored-elsewhere":
                if dealer.catch_up():
                    self._is_following = True
                    return self._unprompted(Response())
            case "shown" | "hidden":
                is_changed, self._is_following = dealer.catch_up(), False
                self.environment = self.environment._replace(is_visible=intent == "shown")
                if intent == "hidden":
                    dealer.prepare_for_reload()
                return self._unprompted(Response()) if is_changed else before
            case "offline-ready" | "offline-lost":
                is_ready = intent == "offline-ready"
                self.environment = self.environment._replace(is_ready_offline=is_ready)
            case "update-ready":
                if not self.environment.is_update_ready:
                    self._news.tell(phrase("news.update"), (phrase("button.update"), "update"))
                self.environment = self.environment._replace(is_update_ready=True)
            case "can-install":
                self._news.offer_to_install(self._today())
            case "site-moved":
                return self._unprompted(Response(dialog="moved"))
            case intents.Tell(line, is_over=True):
                self._news.remove(line)
            case intents.Tell(line):
                self._news.tell(line)
            case _:
                assert_never(intent)
        return before

    def _unprompted(self, response: Response) -> Response:
        """A response that replaces the last, though the player has taken no action."""
        return response._replace(number=self.response.number)

    def _play(self, meaning: Move | Response) -> Response:
        return self._try(Play(meaning)) if isinstance(meaning, Move) else meaning

    def _open_link(self, query: str, is_reload: bool) -> Response:
        language = language_in(query)
        self.environment = self.environment._replace(linked_language=language)
        try:
            link = read_link(query)
            response = open_link(link, self.dealer, self._practice, is_reload, self._today())
        except TrefoilError as error:
            return Response(Reply(phrase("link.bad", fault=error.fault), is_warning=True))
        if self.environment.is_ios_app and not (self.profile.unfinished() or self.profile.points()):
            self._news.tell(phrase("news.empty-app"), (phrase("settings.import"), "pick-backup"))
        spoken = {code[:2] for code in self.environment.languages}
        if language and language.lower().replace("_", "-").partition("-")[0] not in spoken:
            self._news.tell(phrase("link.no-language", text=quoted(language)))
        return response

    def _typed(self, form: str, text: str) -> Response:
        variant = self.dealer.own.game.variant
        try:
            if form == "goto":
                return self.dealer.go_to(intents.GoTo(variant, parse_deal_number(text)))
            self._draft = self._draft._replace(text=text)
            variant = VARIANTS.get(self._draft.variant_id, variant)
            response = self.dealer.open(self._practice.typed_layout(text, variant))
        except TrefoilError as error:
            return Response(dialog=self.response.dialog, form_fault=error.fault)
        self._draft = self._draft._replace(text="")
        return response

    def _cue(self, cue: Cue) -> None:
        self.response = self.response._replace(cue=cue)

    # The rest of the loop's steps

    @property
    def has_first_step(self) -> bool:
        """Whether the last action was one card's move or a redeal, which can be shown early."""
        cue = self.response.cue
        is_plain = cue.event == "redeal" or (cue.event in ("home", "build") and len(cue.cards) == 1)
        return is_plain and not self.dealer.review

    @property
    def is_opening(self) -> bool:
        """Whether a link's table, or a quick search for its level or par, is still to come."""
        is_quick = self.mode.query and solver_for(self.mode.game.variant).always_exact
        return bool(self.response.waiting or (is_quick and self.agenda.is_needed))

    @property
    def is_resumed_table(self) -> bool:
        """Whether the table is the one that the plain address would open."""
        return self.mode is self.dealer.own and self.mode.attempt.is_in_front

    def settle(self) -> None:
        """Finish what waited for a search, and find out how the game stands."""
        waited, agenda = self.response, self.agenda
        agenda.clear()  # so that no search is about an old position
        if waited.waiting and self._awaited and self._awaited.is_done:
            self.apply(waited.waiting)
            self.response = self.response._replace(selection=waited.selection)
        if self.response.waiting and self._awaited:
            agenda.schedule(self._awaited, AWAITED)
        self._go_on_importing()
        mode, cue, was = self.mode, self.response.cue, self.mode.standing.round
        mode.settle(agenda, self.response)
        standing = mode.standing
        made_par = was == "open" and standing.round == "par" and standing.outcome == "playing"
        if made_par and mode.shows_par and cue.event in ("home", "build"):
            self._cue(cue._replace(event="par"))
        self.dealer.look_ahead(agenda)
        # A first puzzle is found at once, so one who has tried none needs none ahead.
        if mode.name == "puzzle" or self.profile.rating.has_tries:
            self._practice.puzzles.look_ahead(agenda)

    def _go_on_importing(self) -> None:
        """Show how far an import has come. It goes on even if its dialog has been closed."""
        if not (task := self._import):
            return
        if task.is_done:
            self._import = None
            self.response = self._unprompted(Response(dialog=task.wait()))
            return
        self.agenda.schedule(task, AWAITED)
        if isinstance(self.response.dialog, intents.Importing):
            self.response = self.response._replace(dialog=intents.Importing(task.share or 0.0))

    def record(self) -> None:
        """Record what settling has found: wins, losses, ratings, mistakes, help and time."""
        mode, own = self.mode, self.dealer.own
        mode.record()
        is_watched = mode is own and self.environment.is_visible
        own.attempt.run_clock(is_watched and mode.standing.outcome == "playing")
        is_calm = mode.standing.outcome != "playing" and not self.dealer.review
        if self.environment.erases_storage and is_calm:
            self._news.offer_backup()

    def save(self) -> None:
        self.profile.storage.retry()
        if self._is_following:  # storage has no lock, so a write could undo the other tab's move
            return
        self.dealer.own.attempt.store()
        if not self.dealer.shown.game.deal:  # a past game under review stays as it is stored
            self.dealer.shown.attempt.store()

    def show_error(self) -> None:
        self.agenda.clear()
        self.response = self._unprompted(Response(dialog="error"))

    def snapshot(self) -> Snapshot:
        profile, today, dialog = self.profile, self._today, self.response.dialog
        own, shown, table = self.dealer.own, self.dealer.shown, self.mode.table()
        game, save = shown if isinstance(shown, GameMode) else own, own.attempt.save
        offers_daily = self.mode is own and own.is_decided and dialog != "error"
        return Snapshot(
            table=table,
            played=shown.table() if self.dealer.review else table,
            own=game.facts(read_daily(profile, today(), save) if offers_daily else None),
            response=self.response,
            news=self._shown_news,
            hovered=self._hovered,
            draft=self._draft,
            is_searching=self.agenda.is_needed,
            is_saved=profile.storage.is_all_saved,
            settings=profile.settings,
            rating=profile.rating.now,
            environment=self.environment,
            stored=read_for(dialog, profile, today(), save) if dialog else None,
        )

    def take_snapshot(self) -> Snapshot:
        """The snapshot to show. Later ones do not repeat its cue."""
        if damage := self.profile.storage.damage:
            self._news.tell(phrase("storage.set-aside", fault=damage[-1]))
            damage.clear()
        snapshot = self.snapshot()
        self._cue(Cue())
        return snapshot
