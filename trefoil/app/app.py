"""The app's state, and what each intent does to it. loop.py says when each step runs."""

from collections.abc import Callable
from datetime import date
from typing import Any, assert_never

from trefoil.app import intents, piles, taps
from trefoil.app.agenda import AWAITED, Agenda, Inquiry, StillSearching
from trefoil.app.backups import import_file
from trefoil.app.dealer import Dealer, FirstDeal, NeedsConsent
from trefoil.app.intents import Intent, Play, Tap
from trefoil.app.links import read_link
from trefoil.app.modes.base import Mode
from trefoil.app.modes.review import ReviewMode
from trefoil.app.open_link import open_link
from trefoil.app.practice import Practice
from trefoil.app.response import Cue, Reply, Response
from trefoil.app.snapshot import Achievements, Environment, Snapshot
from trefoil.engine.cards import Card
from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import TrefoilError, quoted
from trefoil.engine.moves import Move
from trefoil.solver import solver_for
from trefoil.store.backup import export_backup
from trefoil.store.profile import Profile
from trefoil.store.saves import Save
from trefoil.text.words import phrase

VISITS_BEFORE_INSTALL = 3


class App:
    def __init__(
        self, profile: Profile, today: Callable[[], date], world: Environment, first: FirstDeal
    ) -> None:
        self.profile, self.agenda, self.response = profile, Agenda(), Response()
        self.dealer = Dealer(profile, today, first)
        self._session, self._practice = self.dealer.session, Practice(profile)
        self._today, self._environment = today, world
        self._awaited: Inquiry[Any] | None = None  # what `response.waiting` needs
        self._actions = 0
        self._news: list[Reply] = []
        self._hovered: Card | None = None
        self._kept: tuple[Save, ...] = ()
        self._achievements: Achievements | None = None

    @property
    def mode(self) -> Mode:
        return self.dealer.mode

    # Applying

    def apply(self, intent: Intent) -> None:
        before, old_news = self.response, len(self._news)
        if response := self._try(intent):
            self.response, self._hovered = response, None
            self._actions += 1
            if not (before.dialog or response.dialog):  # news behind a dialog is still unread
                del self._news[:old_news]

    def _try(self, intent: Intent) -> Response | None:
        """The response to an intent, or else a wait or a question that leads back to it."""
        try:
            if isinstance(intent, intents.Agreed):
                with self.dealer.consent(intent.giving_up):
                    return self._respond(intent.intent)
            return self._respond(intent)
        except StillSearching as searching:
            self._awaited = searching.inquiry
            return Response(waiting=intent)
        except NeedsConsent as needed:
            asked = intent.intent if isinstance(intent, intents.Agreed) else intent
            agreed = intents.Agreed(asked, needed.giving_up)
            return Response(dialog=intents.Question(needed.about, agreed, needed.line))

    def _respond(self, intent: Intent) -> Response | None:  # noqa: C901 (a case an intent)
        """The response to an action. An intent that is no action of the player's has none."""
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
            case intents.EarlyTap(card):  # an earlier one may have covered it
                tap = Tap(piles.pile_of(position, card), card)
                return self._tap(tap) if card in position.fan_tops else Response()
            case intents.Lift(card):
                self.response = taps.lift(position, card, before)
            case intents.Drop(card, aimed_at):
                return self._play(taps.drop(position, card, aimed_at))
            case intents.Find(card):
                return taps.find(position, card, before.selection)
            case intents.Hover(card):
                self._hovered = card
            case Play(move, confirmed):
                return mode.play(move) if confirmed else mode.try_move(move)
            case intents.Seek(cursor):
                return mode.seek(cursor)
            case "clear":
                return Response()
            case "stock":
                return mode.tap_stock(before.selection)
            case "undo":
                return mode.undo()
            case "redo":
                return mode.redo()
            case "hint" if not before.is_hint:
                return mode.hint()
            case "hint" | "play-hint":
                return mode.play_hint()
            case "concede":
                return mode.concede()
            case "skip-guide":
                return dealer.own.skip_guide()
            case "result":
                return Response(dialog=mode.result_dialog())

            # In the review
            case "back" if before.dialog:
                self.response = before._replace(dialog=None)
            case "review" if not isinstance(mode, ReviewMode):
                return dealer.switch_to(ReviewMode(mode))
            case "review" | "next-slip" if isinstance(mode, ReviewMode):
                return mode.next_slip()
            case "find-better" if isinstance(mode, ReviewMode):
                return mode.branch("trying")
            case "show-better" if isinstance(mode, ReviewMode):
                return mode.show_better()
            case "play-on" if isinstance(mode, ReviewMode):
                dealer.switch_to(mode.source)
                return mode.source.seek(mode.history.cursor)
            case "back" | "review" | "next-slip" | "find-better" | "show-better" | "play-on":
                return dealer.switch_to(mode.source)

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
            case intents.OpenLink(query):
                return self._open_link(query)
            case intents.OpenLesson(number):
                return dealer.deal(practice.lesson(number))
            case "puzzle":
                return dealer.deal(practice.puzzle())
            case "mistakes":
                next_mistake = practice.mistake(mode, dealer.own)
                none = Response(Reply(phrase("mistakes.none")))
                return dealer.deal(next_mistake) if next_mistake else none
            case "last-layout":
                return dealer.deal(practice.last_layout() or mode)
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
                    self._note(linked_language="")
            case "reset-stats":
                profile.reset_stats()
                return Response(dialog=intents.Statistics(dealer.own.game.variant))
            case intents.Import():
                return Response(dialog=import_file(dealer, intent))
            case "export":
                self._session.note_time()
                self.save()
                self._cue(Cue(request="export", backup=export_backup(profile)))
            case "pick-backup":
                self._cue(Cue(request=intent))
            case (
                "share-deal"
                | "share-position"
                | "share-result"
                | "report"
                | "install"
                | "update"
                | "reload"
            ):
                self._session.note_time()
                return Response(cue=Cue(request=intent))

            # What the browser reports
            case "tick":
                self._session.tick()
            case "cards-landed":
                self._end_finish()
            case "shown" | "hidden" | "stored-elsewhere":
                if dealer.catch_up():  # what was held or asked about belongs to the old position
                    self.response = Response()
                if intent != "stored-elsewhere":
                    self._note(is_visible=intent == "shown")
                if intent == "hidden":
                    self._session.prepare_for_reload()
            case intents.OfflineReady(is_ready, is_first_visit):
                self._note(is_ready_offline=is_ready)
                if is_ready and is_first_visit and not dealer.own.is_guided:
                    self._news.append(Reply(phrase("news.offline")))
            case "update-ready":
                if not self._environment.is_update_ready:
                    label = phrase("button.update")
                    self._news.append(Reply(phrase("news.update"), (label, "update")))
                self._note(is_update_ready=True)
            case "can-install":
                self._offer_to_install()
            case intents.Tell(line):
                self._news.append(Reply(line))
            case intents.Agreed():
                return self._try(intent)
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

    def _open_link(self, query: str) -> Response:
        try:
            link = read_link(query)
            self._note(linked_language=link.language)
            response = open_link(link, self.dealer, self._practice, self._today())
        except TrefoilError as error:
            return Response(Reply(phrase("link.bad", fault=error.fault), is_warning=True))
        spoken = {code[:2] for code in self._environment.languages}
        if link.language and link.language[:2].lower() not in spoken:
            self._news.append(Reply(phrase("link.no-language", text=quoted(link.language))))
        return response

    def _typed(self, form: str, text: str) -> Response:
        variant = self.dealer.own.game.variant
        try:
            if form == "goto":
                return self.dealer.go_to(variant, parse_deal_number(text), winnable=False)
            return self.dealer.deal(self._practice.typed_layout(text, variant))
        except TrefoilError as error:
            return Response(dialog=self.response.dialog, form_fault=error.fault)

    def _offer_to_install(self) -> None:
        progress = self.profile.change_progress(lambda so_far: so_far.with_visit(self._today()))
        if progress.visits >= VISITS_BEFORE_INSTALL and "install" not in progress.offers:
            self.profile.change_progress(lambda so_far: so_far.with_offer("install"))
            self._news.append(Reply(phrase("news.install"), (phrase("button.install"), "install")))

    def _note(self, **facts: Any) -> None:
        self._environment = self._environment._replace(**facts)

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
        """Whether a link's table, or a hook that is quick to work out, is still to come."""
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
        mode, cue, was = self.mode, self.response.cue, self.mode.standing.round
        mode.settle(self.agenda, self.response)
        is_playing = mode.standing.outcome == "playing"
        made_par = (was, mode.standing.round) == ("open", "par") and is_playing
        if made_par and mode.shows_par and cue.event in ("home", "build"):
            self._cue(cue._replace(event="par"))
        is_watched = mode is self.dealer.own and self._environment.is_visible
        self._session.run_clock(is_watched and is_playing)
        self._read_what_is_shown()

    def _read_what_is_shown(self) -> None:
        profile, dialog = self.profile, self.response.dialog
        if dialog in ("menu", "kept"):
            own_id = self._session.attempt.save.id
            self._kept = tuple(save for save in profile.unfinished() if save.id != own_id)
        elif dialog or self.response.cue.request or self.mode.standing.outcome != "playing":
            self._achievements = Achievements(
                self._today(), profile.stats(), profile.progress(), profile.under_way()
            )

    def look_ahead(self) -> None:
        """Ask for the searches that make the next deal and the next puzzle instant."""
        self.dealer.look_ahead(self.agenda)
        self._practice.look_ahead(self.agenda, self.mode)

    def save(self) -> None:
        self._session.save()

    def snapshot(self) -> Snapshot:
        mode, table = self.mode, self.mode.table()
        return Snapshot(
            table=table,
            played=table if mode is mode.source else mode.source.table(),
            own=self.dealer.own.facts(),
            response=self.response,
            actions=self._actions,
            news=tuple(self._news),
            hovered=self._hovered,
            settings=self.profile.settings,
            environment=self._environment,
            kept=self._kept,
            achievements=self._achievements,
        )

    def take_snapshot(self) -> Snapshot:
        """The snapshot to show. It alone has the cue, and is the first with storage's news."""
        for trouble in {each.kind: each for each in self.profile.take_troubles()}.values():
            self._news.append(Reply(phrase(f"storage.{trouble.kind}", fault=trouble.fault)))
        snapshot = self.snapshot()
        self._cue(Cue())
        return snapshot
