"""A layout on the table: a lesson, a puzzle, a mistake to practise, or the player's own cards."""

from collections.abc import Callable
from functools import partial

from trefoil.app.agenda import SHOWN, Agenda, Task
from trefoil.app.attempt import Attempt
from trefoil.app.intents import Intent
from trefoil.app.links import query_of
from trefoil.app.modes.base import Mode
from trefoil.app.response import Response, saying
from trefoil.app.snapshot import Puzzle, Table
from trefoil.coach.costs import search_cost
from trefoil.coach.ratings import HIGHEST, LOWEST, search_rating
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.store.progress import Mistake, Progress
from trefoil.store.saves import SOLVED, Save
from trefoil.text.words import phrase


class PracticeMode(Mode):
    """Practice. It is saved like a game, and counts in progress but not in the statistics."""

    def __init__(self, attempt: Attempt) -> None:
        game, save, profile = attempt.game, attempt.save, attempt.profile
        super().__init__(attempt, query_of(save))
        self.name = "lesson" if save.mode == "lesson" else "puzzle"
        self.name = "layout" if save.mode == "layout" else self.name
        self._rating = Task(search_rating(game.position_at(0)))  # run only for a puzzle
        self._rated_state = ""  # the save's, when this try changed the rating
        self._is_older_than_ratings = save.number or profile.progress().has_solved(save.layout)

    def table(self) -> Table:
        save, tries = self.attempt.save, self.profile.rating
        rating = self._rating.answer or tries.of_puzzle(save.layout)
        change = tries.change_by(save.layout)
        change = change if change is None or tries.is_latest(save.layout) else 0
        waiting = self.profile.mistakes() if self.standing.round == "par" else []
        kind = save.mode == "mistake", save.is_clean, self._is_rated
        facts = Puzzle(*kind, rating, change, save.state == self._rated_state, waiting)
        return super().table()._replace(puzzle=facts)

    @property
    def _is_rated(self) -> bool:
        """Whether this is the first try at a puzzle that is rated from LOWEST to HIGHEST."""
        save, rating = self.attempt.save, self._rating.answer or 0
        is_first = self.profile.rating.change_by(save.layout) is None
        return is_first and LOWEST <= rating <= HIGHEST and not self._is_older_than_ratings

    def _guard(
        self, move: Move, anyway: Intent, go_on: Callable[[], Response], at: Position | None = None
    ) -> Response:
        """Guard a move. In a lesson, a costly one is explained and taken back."""
        if self.name != "lesson":
            return super()._guard(move, anyway, go_on, at)
        if self.advisor.ask(search_cost, at or self.game.position, move).wait().costly:
            line = phrase("lesson.taken-back")
            return saying(line) if at else self.turn_down(move, line)
        return go_on()

    def settle(self, agenda: Agenda, response: Response) -> None:
        super().settle(agenda, response)
        if self.attempt.save.mode == "puzzle":
            agenda.schedule(self._rating, SHOWN, soon=True)

    def record(self) -> None:
        super().record()
        attempt = self.attempt
        if self.standing.par:
            attempt.note_par(self.standing.par.least)
        if self.name != "layout" and attempt.save.status != SOLVED:
            self._judge()

    def _judge(self) -> None:
        """Count the table once it is solved, and a puzzle as soon as it cannot be clean."""
        attempt, par, reach = self.attempt, self.standing.par, self.standing.reach
        if par and reach and reach.most < par.least:
            attempt.mark_unclean()  # there is no way on but back
        save, is_solved = attempt.save, self.standing.round == "par"
        if save.mode == "puzzle":
            if not self._rating.is_done:
                return
            if self._is_rated and (is_solved or not save.is_clean):
                self._rate(save)
        if is_solved:
            attempt.finish()
            self.profile.change_progress(partial(_with_solved, save))

    def _rate(self, save: Save) -> None:
        profile, rating, now = self.profile, self._rating.answer or 0, self.profile.now()
        self._rated_state = save.state
        profile.change_rating(lambda old: old.with_try(save.layout, rating, save.is_clean, now))
        if not save.is_clean:
            failed = Mistake(save.variant_id, save.layout, rating=rating)
            profile.change_progress(lambda progress: progress.with_mistake(failed))


def _with_solved(save: Save, progress: Progress) -> Progress:
    if save.mode == "lesson":
        return progress.with_lesson(save.number)
    if save.is_clean:
        progress = progress.with_mistake_mended(save.variant_id, save.layout)
    return progress.with_puzzle_solved(save.layout) if save.mode == "puzzle" else progress
