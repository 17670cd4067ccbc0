"""The player's own game: the one that is saved, timed and counted."""

from trefoil.app import guide
from trefoil.app.advisor import Advisor
from trefoil.app.agenda import SHOWN, Inquiry
from trefoil.app.modes.base import Mode
from trefoil.app.session import Session
from trefoil.app.state import State
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.levels import LEVELS
from trefoil.coach.welcome import WELCOME_DEAL
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL, VARIANTS
from trefoil.solver import Search

WINS_BEFORE_NEXT_LEVEL = 3


class OwnGame(Mode):
    name = "game"

    def __init__(self, session: Session) -> None:
        attempt, game = session.attempt, session.game
        super().__init__(game, Advisor(Knowledge.of(game, attempt.notes)))
        self.session, self.attempt = session, attempt
        self.conceded = game.position if attempt.lost else None
        self.was_over = attempt.lost  # when it was put on the table
        self.is_guided = False
        self.tip = ""  # the guide's step, or a newcomer's tip
        self.next_level = ""  # offered with this win
        self._grading = Inquiry(self._search_level())
        self._just_left: Position | None = None  # until it is known whether the move was a slip

    @property
    def is_winnable(self) -> bool:
        return self.attempt.winnable or bool(self.attempt.level)

    def shows_par(self, state: State) -> bool:
        return state.settings.show_par

    def play(self, state: State, move: Move) -> None:
        before = self.game.position
        if self.tip and (self.tip != "stock" or move == REDEAL):
            self._see(state, self.tip)
        super().play(state, move)
        self._just_left = before if move.onto else None

    def note_move(self, state: State) -> None:
        self.session.note_move()

    def note_undo(self, state: State) -> None:
        self._just_left, self.was_over = None, False
        self.session.note_undo()

    def note_help(self) -> None:
        if not self.attempt.helped or self.session.is_visiting:
            self.session.note_help()

    def show_result(self, state: State) -> None:
        if not self.session.is_own_win:
            return
        state.dialog = "win"
        if guide.OVER not in state.settings.tips_seen:
            self._see(state, guide.OVER)
        level, profile = state.settings.level, state.profile
        if level == self.attempt.level != LEVELS[-1]:
            harder = LEVELS[LEVELS.index(level) + 1]
            is_due = profile.stats().wins_at(level) >= WINS_BEFORE_NEXT_LEVEL
            if is_due and f"level-{harder}" not in profile.progress().offers:
                self.next_level = harder
                profile.change_progress(lambda progress: progress.with_offer(f"level-{harder}"))

    def rounds_to_blame(self) -> range:
        """A slip in an earlier round voids the promise of a winnable deal."""
        return range(1, self.game.position.round) if self.is_winnable else super().rounds_to_blame()

    def settle(self, state: State) -> None:
        super().settle(state)
        session, standing, position = self.session, self.standing, self.game.position
        if not self.attempt.level and (level := state.agenda.want(self._grading, SHOWN)):
            # It counts under its level, except for a player who has asked for any shuffle.
            self.attempt.winnable |= state.settings.level != "any"
            session.note_level(level)
        if standing.par and standing.par.exact:
            session.note_par(position.round, standing.par.least)
        if standing.reach or standing.outcome != "playing":
            session.note_outcome(standing.outcome)
        self.keep_notes()
        self._note_slip(state)
        self._choose_tip(state)

    def keep_notes(self) -> None:
        """A line that a search with a budget has found may not be found again."""
        if (notes := self.advisor.knowledge.notes(self.game)) != self.attempt.notes:
            self.attempt.notes = notes
            if self.attempt.touched:
                self.session.save()

    def _search_level(self) -> Search[str | None]:
        from trefoil.coach.levels import search_level

        return (yield from search_level(self.game.variant, self.game.deal))

    def _note_slip(self, state: State) -> None:
        """Keep the position before a costly move, to be practised."""
        before, reach = self._just_left, self.standing.reach
        if not (before and reach):
            return
        self._just_left, was = None, self.advisor.knowledge.reach(before)
        if was and was.exact and reach.most < was.least:
            from trefoil.engine.layouts import linked_layout

            game, layout = _game_of_layout(before), linked_layout(before)
            state.profile.change_progress(lambda progress: progress.with_mistake(game, layout))

    def _choose_tip(self, state: State) -> None:
        seen, game = state.settings.tips_seen, self.game
        is_welcome = (game.variant, game.deal) == (TREFOIL, WELCOME_DEAL)
        self.is_guided = is_welcome and guide.OVER not in seen and not self.attempt.link_moves
        if self.is_guided:
            is_over = self.standing.round == "par"
            seen = seen if self.shows_par(state) else (*seen, "par", "stock")
            self.tip = guide.due_step(seen, game.position, round_is_over=is_over)
        elif guide.OVER not in seen:
            self.tip = guide.due_tip(seen, shows_par=state.settings.show_par)
        else:
            self.tip = ""

    def _see(self, state: State, tip: str) -> None:
        state.change_settings(tips_seen=(*state.settings.tips_seen, tip))


def _game_of_layout(position: Position) -> str:
    """A game whose layouts, being last rounds, allow just the moves that this position does."""
    rules = position.variant._replace(id="", name="", has_draw=position.can_draw)
    return next(each.id for each in VARIANTS.values() if each._replace(id="", name="") == rules)
