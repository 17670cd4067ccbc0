"""A layout on the table: a lesson, a puzzle, a mistake to practise, or the player's own cards."""

from collections.abc import Callable
from functools import partial

from trefoil.app.advisor import Advisor
from trefoil.app.agenda import SHOWN, Agenda, Inquiry
from trefoil.app.intents import Intent
from trefoil.app.links import query_of
from trefoil.app.modes.base import Mode
from trefoil.app.response import Response, saying
from trefoil.app.snapshot import Puzzle, Table
from trefoil.coach.costs import search_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.ratings import HIGHEST, LOWEST, search_rating
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.store.attempt import Attempt
from trefoil.store.fields import after
from trefoil.store.profile import Profile
from trefoil.store.progress import Mistake, Progress
from trefoil.store.saved_games import PRACTICE
from trefoil.store.saves import CLOSED, OPEN, Save
from trefoil.text.words import phrase


class PracticeMode(Mode):
    """It is saved like any game. It counts in the player's progress, never in the statistics."""

    def __init__(self, profile: Profile, attempt: Attempt) -> None:
        game, save = attempt.game, attempt.save
        super().__init__(profile, game, Advisor(Knowledge.of(game, save.notes)))
        self.attempt, self.query, self.number = attempt, query_of(save), save.number
        self.name = "lesson" if save.mode == "lesson" else "puzzle"
        self.name = "layout" if save.mode == "layout" else self.name
        self._rating = Inquiry(search_rating(game.position_at(0)))  # run only for a puzzle
        self._is_older_than_ratings = save.number or profile.progress().has_solved(save.layout)

    def table(self) -> Table:
        save, tries = self.attempt.save, self.profile.rating
        rating = self._rating.answer or tries.of_puzzle(save.layout)
        change = tries.change_by(save.layout)
        change = change if change is None or tries.is_latest(save.layout) else 0
        facts = Puzzle(save.mode == "mistake", save.is_clean, self._is_at_stake, rating, change)
        return super().table()._replace(puzzle=facts)

    @property
    def _is_at_stake(self) -> bool:
        """Only a first try counts, and only at a puzzle whose rating is on the scale."""
        save, rating = self.attempt.save, self._rating.answer or 0
        is_first = self.profile.rating.change_by(save.layout) is None
        return is_first and LOWEST <= rating <= HIGHEST and not self._is_older_than_ratings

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

    def note_undo(self) -> None:
        if self.attempt.note_undo():
            self.touch()

    def note_help(self) -> None:
        if self.attempt.save.status != CLOSED:
            self.attempt.change(helped=True)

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
        if attempt.save.mode == "puzzle":
            agenda.want(self._rating, SHOWN, soon=True)
        if self.name != "layout" and attempt.save.status != CLOSED:
            self._judge()

    def _judge(self) -> None:
        """Count the table once it is solved, and a puzzle as soon as it cannot be clean."""
        attempt, par, reach = self.attempt, self.standing.par, self.standing.reach
        if par and reach and reach.most < par.least:
            attempt.change(undone=True)  # there is no way on but back
        save, is_solved = attempt.save, self.standing.round == "par"
        if save.mode == "puzzle":
            if not self._rating.is_done:
                return
            if self._is_at_stake and (is_solved or not save.is_clean):
                self._rate(save)
        if is_solved:
            attempt.change(status=CLOSED)
            self.profile.change_progress(partial(_with_solved, save))

    def _rate(self, save: Save) -> None:
        profile, rating, now = self.profile, self._rating.answer or 0, self.profile.now()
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
