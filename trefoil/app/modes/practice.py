"""A layout on the table: a lesson, a puzzle, a mistake to practise, or the player's own cards."""

from collections.abc import Callable

from trefoil.app.advisor import Advisor
from trefoil.app.agenda import Agenda
from trefoil.app.intents import Intent
from trefoil.app.links import query_of
from trefoil.app.modes.base import Mode
from trefoil.app.response import Response, saying
from trefoil.coach.costs import search_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.store.attempt import Attempt
from trefoil.store.fields import after
from trefoil.store.profile import Profile
from trefoil.store.progress import Progress
from trefoil.store.saved_games import PRACTICE
from trefoil.store.saves import CLOSED, OPEN
from trefoil.text.words import phrase


class PracticeMode(Mode):
    """It is saved like any game. It counts in the player's progress, never in the statistics."""

    def __init__(self, profile: Profile, attempt: Attempt) -> None:
        game, save = attempt.game, attempt.save
        super().__init__(profile, game, Advisor(Knowledge.of(game, save.notes)))
        self.attempt, self.query, self.number = attempt, query_of(save), save.number
        self.name = "lesson" if save.mode == "lesson" else "puzzle"
        self.name = "layout" if save.mode == "layout" else self.name

    def touch(self) -> "PracticeMode":
        """Make this the practice table that was played last."""
        saves = self.attempt.save, *self.profile.games.saves(PRACTICE)
        last = max(save.touched for save in saves)
        self.attempt.change(touched=after(self.profile.now(), last))
        return self

    def note_move(self) -> None:
        if self.attempt.note_edit():
            self.attempt.change(status=CLOSED if self.attempt.save.status == CLOSED else OPEN)
            self.touch()

    note_undo = note_move

    def save(self) -> None:
        self.profile.games.put(self.attempt)

    def _guard(
        self, move: Move, anyway: Intent, go_on: Callable[[], Response], at: Position | None = None
    ) -> Response:
        """In a lesson, a costly move is explained and taken back."""
        if self.name != "lesson":
            return super()._guard(move, anyway, go_on, at)
        if self.advisor.ask(search_cost, at or self.game.position, move).need().costly:
            line = phrase("lesson.taken-back")
            return saying(line) if at else self.turn_down(move, line)
        return go_on()

    def settle(self, agenda: Agenda, response: Response) -> None:
        super().settle(agenda, response)
        attempt, par = self.attempt, self.standing.par
        attempt.change(notes=tuple(self.advisor.knowledge.notes(self.game)))
        if par:
            attempt.change(pars={self.game.position.round: par.least})
        if self.standing.round == "par" and self.name != "layout" and attempt.change(status=CLOSED):
            self.profile.change_progress(self._solved)

    def _solved(self, progress: Progress) -> Progress:
        save = self.attempt.save
        if save.mode == "mistake":
            return progress.with_mistake_mended(save.variant_id, save.layout)
        if save.mode == "lesson":
            return progress.with_lesson(save.number)
        return progress.with_puzzle_solved(save.layout)
