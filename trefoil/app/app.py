"""The app's state, and what each intent does to it. loop.py says when each step runs."""

from collections.abc import Callable
from datetime import date
from typing import Any, assert_never

from trefoil.app import intents, piles, taps
from trefoil.app.achievements import read_achievements
from trefoil.app.agenda import AWAITED, Agenda, Budget, Inquiry, StillSearching
from trefoil.app.backups import Importer
from trefoil.app.dealer import Dealer, FirstDeal, NeedsConsent
from trefoil.app.intents import Intent, Play, Tap
from trefoil.app.links import language_in, read_link
from trefoil.app.modes.base import Mode
from trefoil.app.modes.own_game import GameMode
from trefoil.app.modes.review import ReviewMode
from trefoil.app.news import News
from trefoil.app.open_link import open_link
from trefoil.app.response import Cue, Reply, Response, Selection
from trefoil.app.snapshot import Achievements, Environment, Snapshot
from trefoil.engine.cards import Card
from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import TrefoilError, quoted
from trefoil.engine.layouts import layout_text, parse_linked_layout
from trefoil.engine.moves import Move
from trefoil.engine.variants import VARIANTS
from trefoil.solver import solver_for
from trefoil.store.backup import export_backup
from trefoil.store.opening import bring_up_to_date
from trefoil.store.profile import Profile
from trefoil.store.saves import Save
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
        self.profile, self.agenda, self.response = profile, Agenda(budget), Response()
        if resumes:
            bring_up_to_date(profile)
        self.dealer = Dealer(profile, today, first, resumes)
        self._session, self._practice = self.dealer.session, self.dealer.practice
        self._today, self.environment = today, environment
        self._draft = intents.Draft()
        self._importer = Importer(budget.clock)
        self._awaited: Inquiry[Any] | None = None  # what `response.waiting` needs
        self._actions = 0
        self._news = News(profile)
        self._hovered: Card | None = None
        self._kept: tuple[Save, ...] = ()
        self._achievements: Achievements | None = None

    @property
    def mode(self) -> Mode:
        return self.dealer.mode

    @property
    def _shown_news(self) -> tuple[Reply, ...]:
        """The news waits while the coach is speaking."""
        is_coaching = self.response.hint or self.response.explaining or self.mode.name == "review"
        return () if is_coaching else self._news.unread

    # Applying

    def apply(self, intent: Intent) -> None:
        before, read = self.response, len(self._shown_news)
        if response := self._try(intent):
            self.response, self._hovered = response, None
            self._actions += 1
            if not (before.dialog or response.dialog):  # news behind a dialog is still unread
                self._news.mark_read(read)

    def _try(self, intent: Intent) -> Response | None:
        """The response to an intent, or else a wait or a question that leads back to it."""
        try:
            return self._respond(intent)
        except StillSearching as searching:
            if self.agenda.run(searching.inquiry, self.agenda.budget.patience):
                return self._try(intent)
            self._awaited = searching.inquiry
            return Response(waiting=intent)
        except NeedsConsent as needed:
            asked = intent.intent if isinstance(intent, intents.Agreed) else intent
            agreed = intents.Agreed(asked, needed.giving_up)
            return Response(dialog=intents.Question(needed.about, agreed, needed.line))

    def _respond(self, intent: Intent) -> Response | None:  # noqa: C901 (a case an intent)
        """Apply an intent, and return the response that replaces the last.

        Hovering, a setting, the browser's reports and the like return None: the last one stays.
        """
        dealer, practice, profile = self.dealer, self._practice, self.profile
        mode, before, position = self.mode, self.response, self.mode.game.position
        by_hand = isinstance(intent, intents.BY_HAND) or intent == "clear"
        is_play = by_hand or isinstance(intent, Play) or intent in ("stock", "redo", "hint")
        match intent:
            case _ if (by_hand and before.dialog) or (is_play and before.is_finishing):
                self._end_finish()

            # On the table
            case Tap():
                return self._tap(intent)
            case intents.EarlyTap(card, has_moved):  # an earlier one may have covered it
                meaning = taps.single_tap(
                    position, Tap(piles.pile_of(position, card), card), Selection()
                )
                if has_moved and isinstance(meaning, Move):
                    return mode.play(meaning)
                return self._play(meaning) if card in position.fan_tops else Response()
            case intents.Lift(card):
                self.response = taps.lift(position, card, before)
            case intents.Drop(card) if card in position.fan_of(card)[:-1]:
                return self._play(taps.drop_covered(position, intent, before.selection.is_drawing))
            case intents.Drop(card, aimed_at):
                return self._play(taps.dropped(position, card, aimed_at))
            case intents.Find(card):
                lit = (mode.hinted,) if mode.hinted else before.selection.choices
                return taps.find(position, card, before.selection._replace(choices=lit))
            case intents.Hover(card):
                self._hovered = card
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
            case "skip-guide":
                return dealer.own.skip_guide()
            case "result":
                return Response(dialog=mode.result_dialog())

            # In the review
            case "back" if before.dialog:
                self.response = before._replace(dialog=None)
            case "review" | "find-better":
                return dealer.switch_to(ReviewMode(mode.source, asks=intent == "find-better"))
            case "next-slip" if isinstance(mode, ReviewMode):
                return mode.next_stop()
            case "show-better" if isinstance(mode, ReviewMode):
                return mode.show_better()
            case "play-on" if isinstance(mode, ReviewMode):
                return dealer.play_on(mode)
            case "back" | "next-slip" | "show-better" | "play-on":
                return dealer.leave_review()
            case intents.ReviewPast(save):
                return dealer.review_past(save)

            # Putting something else on the table
            case "new-deal":
                return dealer.new_deal()
            case "restart":
                return dealer.restart()
            case "own-game":
                return dealer.show_own()
            case intents.GoTo(variant, deal, winnable):
                return dealer.go_to(variant, deal, winnable)
            case intents.ChooseGame(variant):
                return dealer.choose_game(variant)
            case intents.ChooseDay(day):
                return dealer.daily(day)
            case intents.ChooseLevel(level):
                profile.change_settings(level=level)
                return dealer.new_deal()
            case intents.Resume(save_id):
                return dealer.resume(save_id)
            case intents.OpenLink(query, is_reload):
                return self._open_link(query, is_reload)
            case intents.OpenLesson(number):
                return dealer.deal(practice.lesson(number))
            case "puzzle":
                return dealer.deal(practice.puzzle(mode, dealer.own))
            case "next-mistake":
                found = practice.next_mistake(mode, dealer.own)
                return dealer.deal(found) if found else Response(dialog="mistakes")
            case intents.OpenMistake(mistake):
                found = practice.listed_mistake(mistake, dealer.own)
                return dealer.deal(found) if found else Response(dialog="mistakes")
            case "last-layout":
                return dealer.deal(practice.resume(practice.last_layout()) or mode)
            case "edit-layout":
                if last := practice.last_layout():
                    start = parse_linked_layout(last.layout, VARIANTS[last.variant_id])
                    self._draft = intents.Draft(layout_text(start), last.variant_id)
                return Response(dialog="layout")
            case intents.Draft():
                self._draft = intent
            case intents.Typed(form, text):
                return self._typed(form, text)

            # Dialogs, settings and data
            case intents.Show(None):
                self.response = before._replace(dialog=None, form_fault=None)
            case intents.Show(dialog):
                return Response(dialog=dialog, is_finishing=before.is_finishing)
            case intents.Change(setting, value):
                profile.change_settings(**{setting: value})
                if setting == "language":
                    self._change_environment(linked_language="")
            case "reset-stats":
                profile.reset_stats()
                return Response(dialog=intents.Statistics(dealer.own.game.variant))
            case "pick-backup" if self._importer.is_busy:
                return Response(dialog=intents.Importing(0.0))
            case intents.Import():
                self._importer.start(dealer, intent)
                return Response(dialog=intents.Importing(0.0))
            case "export":
                if before.dialog != "error":
                    self._session.note_time()
                    self.save()
                file = export_backup(profile), f"trefoil-backup-{self._today()}.json"
                self._cue(Cue(request="export", file=file))
            case "pick-backup":
                self._cue(Cue(request=intent))
            case "share-deal" | "share-position" | "share-result" | "report" | "install" | "update":
                self._session.note_time()
                return Response(cue=Cue(request=intent))

            # What the browser reports
            case "tick":
                self._session.tick()
            case "cards-landed":
                self._end_finish()
            case "shown" | "hidden" | "stored-elsewhere":
                if dealer.catch_up():
                    self.response = Response()  # that was about the old position
                if intent != "stored-elsewhere":
                    self._change_environment(is_visible=intent == "shown")
                if intent == "hidden":
                    dealer.prepare_for_reload()
            case intents.OfflineReady(is_ready):
                self._change_environment(is_ready_offline=is_ready)
            case "update-ready":
                if not self.environment.is_update_ready:
                    self._news.tell(phrase("news.update"), (phrase("button.update"), "update"))
                self._change_environment(is_update_ready=True)
            case "can-install":
                self._news.offer_to_install(self._today())
            case intents.Tell(line):
                self._news.tell(line)
            case intents.Agreed(agreed, giving_up):
                with dealer.consent(giving_up):
                    return self._respond(agreed)
            case _:
                assert_never(intent)
        return None

    def _tap(self, tap: Tap) -> Response | None:
        mode, before = self.mode, self.response
        position, selection = mode.game.position, before.selection._replace(lifted=None)
        is_habit = taps.is_habit(before, tap)
        if is_habit or (before.explaining and tap.pile == selection.landed):
            selection = selection._replace(landed="")
        meaning: Move | Response | None
        if is_habit or taps.is_repeat(selection.tapped, tap):
            meaning = None if is_habit else taps.repeated_tap(position, tap)
            tap = selection.tapped or tap
        elif tap.pile == piles.STOCK:
            meaning = mode.tap_stock(selection)
        else:
            meaning = taps.single_tap(position, tap, selection, mode.hinted)
        if meaning is None:
            self.response = before._replace(selection=selection)
            return None
        response, landed = self._play(meaning), ""
        # Only a pointer has the habit of tapping the destination too, if it has not just done so.
        if isinstance(meaning, Move) and tap.at is not None and not response.dialog:
            landed = piles.destination(position, meaning)
        landed = "" if landed == tap.pile else landed
        return response._replace(selection=response.selection._replace(tapped=tap, landed=landed))

    def _play(self, meaning: Move | Response) -> Response:
        response = self._try(Play(meaning)) if isinstance(meaning, Move) else meaning
        assert response
        return response

    def _end_finish(self) -> None:
        """Show a win's result, now that its cards have landed or the player will not wait."""
        if self.response.is_finishing:
            self.response = Response(cue=Cue("wreath"), dialog=self.mode.result_dialog())

    def _open_link(self, query: str, is_reload: bool) -> Response:
        language = language_in(query)
        self._change_environment(linked_language=language)
        try:
            link = read_link(query)
            response = open_link(link, self.dealer, is_reload, self._today())
        except TrefoilError as error:
            return Response(Reply(phrase("link.bad", fault=error.fault), is_warning=True))
        spoken = {code[:2] for code in self.environment.languages}
        if language and language.lower().replace("_", "-").partition("-")[0] not in spoken:
            self._news.tell(phrase("link.no-language", text=quoted(language)))
        return response

    def _typed(self, form: str, text: str) -> Response:
        variant = self.dealer.own.game.variant
        try:
            if form == "goto":
                return self.dealer.go_to(variant, parse_deal_number(text), winnable=False)
            self._draft = self._draft._replace(text=text)
            variant = VARIANTS.get(self._draft.variant_id, variant)
            response = self.dealer.deal(self._practice.typed_layout(text, variant))
        except TrefoilError as error:
            return Response(dialog=self.response.dialog, form_fault=error.fault)
        self._draft = self._draft._replace(text="")
        return response

    def _change_environment(self, **facts: Any) -> None:
        self.environment = self.environment._replace(**facts)

    def _cue(self, cue: Cue) -> None:
        self.response = self.response._replace(cue=cue)

    # The rest of the loop's steps

    @property
    def has_first_step(self) -> bool:
        """Whether the last action was one card's move or a redeal, which can be shown early."""
        cue = self.response.cue
        is_plain = cue.event == "redeal" or (cue.event in ("home", "build") and len(cue.cards) == 1)
        return is_plain and self.mode is self.mode.source

    @property
    def is_opening(self) -> bool:
        """Whether a link's table, or a quick search for its level or par, is still to come."""
        is_quick = self.mode.query and solver_for(self.mode.game.variant).always_exact
        return bool(self.response.waiting or (is_quick and self.agenda.is_needed))

    @property
    def is_resumed_table(self) -> bool:
        """Whether the table is the one that the plain address would open."""
        return self.mode is self.dealer.own and self._session.is_current

    def settle(self) -> None:
        """Finish what waited for a search, work out how the game stands, and run the clock."""
        waited = self.response
        if waited.waiting and self._awaited and self._awaited.is_done:
            self.apply(waited.waiting)
            self.response = self.response._replace(selection=waited.selection)
        if self.response.waiting and self._awaited:
            self.agenda.want(self._awaited, AWAITED)
        self._go_on_importing()
        mode, cue, was = self.mode, self.response.cue, self.mode.standing.round
        mode.settle(self.agenda, self.response)
        is_playing = mode.standing.outcome == "playing"
        made_par = (was, mode.standing.round) == ("open", "par") and is_playing
        if made_par and mode.shows_par and cue.event in ("home", "build"):
            self._cue(cue._replace(event="par"))
        is_watched = mode is self.dealer.own and self.environment.is_visible
        self._session.run_clock(is_watched and is_playing)
        has_game_to_lose = self._session.attempt.save.edits and not self.dealer.own.is_guided
        if self.environment.erases_storage and has_game_to_lose:
            self._news.warn_of_erasing()
        self._read_what_is_shown()

    def _go_on_importing(self) -> None:
        """Show how far an import has come. It goes on even if its dialog has been closed."""
        dialog = self._importer.go_on(self.agenda)
        is_watched = isinstance(self.response.dialog, intents.Importing)
        if dialog and (is_watched or isinstance(dialog, intents.Message)):
            self.response = Response(dialog=dialog)

    def _read_what_is_shown(self) -> None:
        profile, dialog, own = self.profile, self.response.dialog, self._session.attempt.save
        if dialog in ("menu", "kept"):
            self._kept = tuple(save for save in profile.unfinished() if save.id != own.id)
        mode = self.mode
        is_over = mode.is_dead if isinstance(mode, GameMode) else mode.standing.round == "par"
        if (dialog or is_over) and not (self._importer.is_busy and self._achievements):
            has_layout = dialog == "layout" and self._practice.last_layout() is not None
            shown = dialog.variant if isinstance(dialog, intents.Statistics) else None
            self._achievements = read_achievements(profile, self._today(), own, shown, has_layout)

    def show_error(self) -> None:
        self.agenda.clear()
        self.response = Response(dialog="error")

    def save(self) -> None:
        self.profile.storage.retry()
        self._session.save()
        self.mode.source.save()

    def snapshot(self) -> Snapshot:
        mode, table = self.mode, self.mode.table()
        return Snapshot(
            table=table,
            played=table if mode is mode.source else mode.source.table(),
            own=self.dealer.own.facts(),
            response=self.response,
            actions=self._actions,
            news=self._shown_news,
            hovered=self._hovered,
            draft=self._draft,
            is_searching=self.agenda.is_needed,
            is_saved=self.profile.storage.is_all_saved,
            settings=self.profile.settings,
            ratings=self.profile.rating.history,
            environment=self.environment,
            kept=self._kept,
            achievements=self._achievements,
        )

    def take_snapshot(self) -> Snapshot:
        """The snapshot to show. Later ones do not repeat its cue."""
        if damage := self.profile.storage.damage:
            self._news.tell(phrase("storage.set-aside", fault=damage[-1]))
            damage.clear()
        snapshot = self.snapshot()
        self._cue(Cue())
        return snapshot
