"""The player's own game: the one that is saved, timed and counted."""

from trefoil.app.advisor import Advisor
from trefoil.app.agenda import AHEAD, SHOWN, Agenda, Inquiry
from trefoil.app.intents import Dialog
from trefoil.app.modes.base import Mode
from trefoil.app.response import Response
from trefoil.app.session import Session
from trefoil.app.snapshot import OwnGame
from trefoil.app.trap_counter import TrapCounter
from trefoil.coach import guide
from trefoil.coach.costs import known_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.levels import search_level
from trefoil.coach.mistakes import as_layout
from trefoil.coach.welcome import WELCOME_DEAL
from trefoil.engine.cards import DECK
from trefoil.engine.moves import REDEAL, Move, Turn
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL
from trefoil.store.accuracy import Accuracy
from trefoil.store.progress import Mistake
from trefoil.store.saves import CLOSED, GIVEN


class GameMode(Mode):
    name = "game"

    def __init__(self, session: Session, query: str = "") -> None:
        attempt, game = session.attempt, session.attempt.game
        super().__init__(session.profile, game, Advisor(Knowledge.of(game, attempt.save.notes)))
        self._session, self.attempt, self.query = session, attempt, query
        self._was_over = attempt.save.lost
        if self._was_over:
            self.concede()
        self._bests: tuple[str, ...] = ()
        self._traps = TrapCounter(attempt, self.advisor.knowledge)
        self._grading = Inquiry(search_level(game.variant, game.deal))
        self._just_left: Position | None = None  # until it is known whether the move was a slip

    def facts(self) -> OwnGame:
        session, save = self._session, self.attempt.save
        status = (session.milliseconds, session.is_ticking, session.is_own_win, self._was_over)
        accuracy = Accuracy.of(save.traps) if self._traps.is_done else None
        guiding = self.is_guided, self._tip()
        return OwnGame(save, *status, *guiding, self._bests, accuracy, self.is_dead)

    @property
    def is_dead(self) -> bool:
        """Whether it is over, or the player can see that it cannot be won."""
        standing, is_last = self.standing, not self.game.position.redeals_left
        is_hopeless = standing.reach is not None and standing.reach.most < len(DECK)
        return standing.outcome != "playing" or (is_last and self.shows_par and is_hopeless)

    @property
    def shows_par(self) -> bool:
        return self.profile.settings.show_par

    def play(self, *moves: Move) -> Response:
        before, tip = self.game.position, self._tip()
        if tip and (tip != "stock" or REDEAL in moves):
            self._see(tip)
        self._just_left = before
        return super().play(*moves)

    def _push(self, turn: Turn, after: Position) -> None:
        if self.attempt.save.status not in (CLOSED, GIVEN):
            self._traps.note_turn(turn[0])
        super()._push(turn, after)

    def restart(self) -> None:
        self._just_left, self._was_over = None, False
        self._session.restart()

    def note_move(self) -> None:
        self._bests = self._session.note_move() or self._bests

    def note_undo(self) -> None:
        self._just_left, self._was_over = None, False
        self._session.note_undo()

    def note_help(self) -> None:
        self._session.note_help()

    def note_searches(self) -> None:
        """Save the lines that a search with a budget has found, and may not find again."""
        self.attempt.change(notes=tuple(self.advisor.knowledge.notes(self.game)))

    def result_dialog(self) -> Dialog | None:
        if not self._session.is_own_win:
            return None
        self.skip_guide()
        return "win"

    def settle(self, agenda: Agenda, response: Response) -> None:
        super().settle(agenda, response)
        note, save, standing = self._session.note_findings, self.attempt.save, self.standing
        if not save.level and (level := agenda.want(self._grading, SHOWN)):
            # It counts under its level, except for a player who has asked for any shuffle.
            note(level=level, winnable=save.winnable or self.profile.settings.level != "any")
        if standing.par and standing.is_par_proven:
            note(pars=save.pars | {self.game.position.round: standing.par.least})
        if standing.reach or standing.outcome != "playing":
            note(lost=standing.outcome == "lost")
        self._note_slip()
        self._traps.go_on(agenda, AHEAD if standing.outcome == "playing" else SHOWN)

    def _note_slip(self) -> None:
        """Keep the position before a costly move or redeal, to be practised."""
        before, known = self._just_left, self.advisor.knowledge
        if not (before and self.standing.reach):
            return
        self._just_left, after = None, self.game.position
        cost = known_cost(known, before, after if after.round == before.round else None)
        if cost.costly and (was := known.reach(before)) and was.exact:
            game, day = self.game, str(self.attempt.save.daily or "")
            source = game.variant.id, game.deal, day, game.moves_before(game.cursor - 1) + 1
            mistake = Mistake(*as_layout(before), *source, cost.least * cost.exact)
            self.profile.change_progress(lambda progress: progress.with_mistake(mistake))

    # The guide

    @property
    def is_guided(self) -> bool:
        is_welcome = (self.game.variant, self.game.deal) == (TREFOIL, WELCOME_DEAL)
        is_over = guide.OVER in self.profile.settings.tips_seen
        return is_welcome and not is_over and not self.attempt.save.link_moves

    def skip_guide(self) -> Response:
        self._see(guide.OVER)
        return Response()

    def _tip(self) -> str:
        """The guide's step, or a newcomer's tip."""
        seen = self.profile.settings.tips_seen
        if self.is_guided:
            seen = seen if self.shows_par else (*seen, "par", "stock")
            is_over = self.standing.round == "par"
            return guide.due_step(seen, self.game.position, round_is_over=is_over)
        return "" if guide.OVER in seen else guide.due_tip(seen, shows_par=self.shows_par)

    def _see(self, tip: str) -> None:
        if tip not in (seen := self.profile.settings.tips_seen):
            self.profile.change_settings(tips_seen=(*seen, tip))
