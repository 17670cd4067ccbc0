"""A deal: it is timed, and counts in the statistics."""

from functools import partial

from trefoil.app.agenda import AHEAD, SHOWN, Agenda, Task
from trefoil.app.attempt import Attempt
from trefoil.app.dialogs import Daily
from trefoil.app.intents import Dialog
from trefoil.app.modes.base import Mode
from trefoil.app.response import Response
from trefoil.app.slip_finder import SlipFinder
from trefoil.app.snapshot import OwnGame
from trefoil.app.trap_counter import TrapCounter
from trefoil.coach import guide
from trefoil.coach.autoplay import safe_moves_home, whole_turn
from trefoil.coach.levels import search_level
from trefoil.coach.standing import Standing
from trefoil.engine.cards import DECK
from trefoil.engine.moves import REDEAL, Move, Turn
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL
from trefoil.store.accuracy import Accuracy
from trefoil.store.progress import Progress
from trefoil.store.saves import OPEN, WON_IN_LINK


class GameMode(Mode):
    name = "game"

    def __init__(self, attempt: Attempt, query: str = "") -> None:
        super().__init__(attempt, query)
        game, is_lost, is_won = attempt.game, attempt.save.lost, attempt.is_final
        self.standing = Standing(outcome="won" if is_won else "lost" if is_lost else "playing")
        self._lost_state = attempt.save.state if is_lost else None
        self._traps = TrapCounter(game, attempt.save.traps_counted_to, self.advisor.knowledge)
        self._grading = Task(search_level(game.variant, game.deal))
        linked = len(attempt.save.link_moves.split())  # which are someone else's
        self._slips = SlipFinder(self.advisor, game, max(attempt.save.traps_counted_to, linked))

    def facts(self, daily: Daily | None) -> OwnGame:
        attempt, save = self.attempt, self.attempt.save
        accuracy = Accuracy.of(save.traps) if self._traps.is_done else None
        status = attempt.milliseconds, attempt.is_ticking, save.state == self._lost_state
        shown = self.is_guided, self.is_secret, self._tip()
        return OwnGame(save, *status, *shown, attempt.bests, accuracy, daily)

    @property
    def is_decided(self) -> bool:
        """Whether it is over, or the player can see that it cannot be won."""
        standing, is_last = self.standing, not self.game.position.redeals_left
        is_hopeless = standing.reach is not None and standing.reach.most < len(DECK)
        return standing.outcome != "playing" or (is_last and self.shows_par and is_hopeless)

    @property
    def has_coach(self) -> bool:
        return self.profile.settings.has_coach

    @property
    def is_secret(self) -> bool:
        """Whether it is a shuffle like any other, of which the player wants to know nothing."""
        is_open = self.standing.outcome == "playing" and not self.attempt.save.winnable
        return is_open and self.profile.settings.level == "any"

    @property
    def shows_par(self) -> bool:
        """Whether par is shown. In a game of one round, it would tell whether that can be won."""
        is_told = self.game.has_rounds or self.attempt.save.winnable
        return self.has_coach and (is_told or self.profile.settings.level != "any")

    def play(self, *moves: Move) -> Response:
        self._pass_tip(is_redeal=REDEAL in moves)
        return super().play(*moves)

    def redo(self) -> Response:
        self._pass_tip(is_redeal=True)
        return super().redo()

    def play_opening(self) -> None:
        """With automatic play, send the safe cards home as soon as they are dealt."""
        game, is_wanted = self.game, self.profile.settings.autoplay and not self.game.cursor
        if is_wanted and (safe := tuple(safe_moves_home(game))):
            self.attempt.play_unasked(*whole_turn(game, *safe, safe_cards=True))

    def _push(self, turn: Turn, after: Position) -> None:
        self._traps.note_turn(self.game.position, turn[0])
        self._slips.note_turn(self.game, self.game.cursor, turn[0], after)
        super()._push(turn, after)

    def result_dialog(self) -> Dialog | None:
        return "win" if self.attempt.is_final and self.attempt.save.status != WON_IN_LINK else None

    def settle(self, agenda: Agenda, response: Response) -> None:
        super().settle(agenda, response)
        if not self.attempt.save.level:
            agenda.schedule(self._grading, SHOWN)
        self._slips.go_on(agenda)
        self._traps.go_on(agenda, AHEAD if self.standing.outcome == "playing" else SHOWN)

    def record(self) -> None:
        super().record()
        attempt, standing = self.attempt, self.standing
        attempt.note_traps(self._traps.take(), are_all=self._traps.is_done)
        if not attempt.save.level and self._grading.answer:
            attempt.note_level(self._grading.answer)
        if standing.par and standing.is_par_proven:
            attempt.note_par(standing.par.least)
        if standing.reach or standing.outcome != "playing":
            attempt.note_lost(standing.outcome == "lost")
        if attempt.is_final and attempt.save.status == OPEN:
            attempt.finish()
            self._see(guide.OVER)
        for mistake in self._slips.take(str(attempt.save.daily or "")):
            self.profile.change_progress(partial(Progress.with_mistake, mistake=mistake))

    # The guide

    @property
    def is_guided(self) -> bool:
        is_welcome = (self.game.variant, self.game.deal) == (TREFOIL, guide.WELCOME_DEAL)
        return is_welcome and self._is_newcomer and not self.attempt.save.link_moves

    @property
    def _is_newcomer(self) -> bool:
        return self.has_coach and guide.OVER not in self.profile.settings.tips_seen

    def just_play(self) -> None:
        self._see(guide.OVER)
        self.profile.change_settings(coach="off")

    def _tip(self) -> str:
        """The guide's step, or a newcomer's tip."""
        seen, position = self.profile.settings.tips_seen, self.game.position
        if self.is_guided:
            return guide.due_step(seen, position, round_is_over=self.standing.round == "par")
        return guide.due_tip(seen, position, shows_par=self.shows_par) * self._is_newcomer

    def _pass_tip(self, *, is_redeal: bool) -> None:
        if (tip := self._tip()) and (tip != "stock" or is_redeal):
            self._see(tip)

    def _see(self, tip: str) -> None:
        if tip not in (seen := self.profile.settings.tips_seen):
            self.profile.change_settings(tips_seen=(*seen, tip))
