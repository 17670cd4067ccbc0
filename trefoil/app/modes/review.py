"""The review: a copy of a game to step through, and to try better moves on."""

from trefoil.app.agenda import AWAITED, SHOWN, Agenda, Task
from trefoil.app.modes.base import Mode
from trefoil.app.response import Reply, Response, saying
from trefoil.app.snapshot import Advice, Phase, Review, Table
from trefoil.coach.costs import search_cost
from trefoil.coach.explanations import search_why
from trefoil.coach.going_back import search_way_back
from trefoil.coach.lines import Plan
from trefoil.coach.luck import Luck, search_luck
from trefoil.coach.rounds import RoundReview, Slip
from trefoil.coach.standing import Standing
from trefoil.coach.traps import Trap, search_traps
from trefoil.coach.tries import search_grade
from trefoil.engine.moves import UP, Move
from trefoil.text.words import phrase

_STEPS_SHOWN = 4


class ReviewMode(Mode):
    """The review. Its `game` is the history, or a branch of that for a try or the better line.

    One that `asks` keeps back the answer at each slip, until the player has tried or asks for it.
    """

    name = "review"

    def __init__(self, source: Mode, *, asks: bool) -> None:
        super().__init__(source.attempt, source.query, source.advisor)
        self._source, self._asks = source, asks
        self._played = source.attempt.furthest()  # stays at its end, for the coach's questions
        self.game = self._history = self._played.copy()
        self._phase: Phase = "history"
        self._has_stepped = False
        self._opening: Plan | None = None  # how the better line begins
        self._reviews: tuple[RoundReview, ...] = ()
        self._blamed: Slip | None = None
        self._traps: tuple[Trap, ...] = ()
        self._luck: dict[int, Task[Luck | None]] = {}

    @property
    def _slips(self) -> dict[int, Slip]:
        slips = [slip for review in self._reviews for slip in review.slips]
        return {slip.cursor: slip for slip in (*slips, self._blamed) if slip}

    @property
    def _stops(self) -> tuple[int, ...]:
        return tuple(sorted(self._slips or (trap.cursor for trap in self._traps)))

    def table(self) -> Table:
        luck = {number: each.answer for number, each in self._luck.items() if each.answer}
        found = self._blamed, self._slips, self._stops, self._traps, luck
        history, can_play_on = self._history.copy(with_redo=True), not self.attempt.is_final
        review = Review(self._phase, history, self._asks, *found, can_play_on)
        return super().table()._replace(review=review)

    def next_stop(self) -> Response:
        later = (cursor for cursor in self._stops if cursor > self._history.cursor)
        return self.seek(next(later, (*self._stops, self._played.cursor)[0]))

    def show_better(self) -> Response:
        slip, self._opening = self.advice.slip, None
        if slip and slip.cost.costly:
            why = self.advisor.ask(search_why, self._history.position, slip.move).wait()
            self._opening = Plan(why.frees, why.steps)
        self._phase, self.game = "watching", self._history.copy()
        return Response()

    @property
    def branch(self) -> tuple[int, list[Move]]:
        """The place in the history that is shown, and the moves that were tried from there."""
        cursor = self._history.cursor
        return cursor, self.game.moves[self.game.moves_before(cursor) :]

    def seek(self, cursor: int) -> Response:
        self._phase, self.game, self._has_stepped = "history", self._history, True
        self._history.seek(cursor)
        return Response()

    def _seek(self, cursor: int) -> bool:
        return self.game.seek(cursor)

    def undo(self) -> Response:
        self._has_stepped = True
        if self._phase != "history" and self.game.cursor == self._history.cursor:
            return self.seek(self._history.cursor)
        self._phase = "trying" if self._phase == "saved" else self._phase
        return super().undo()

    def try_redo(self) -> Response:
        self._has_stepped = True
        if self._phase == "history":
            return self.redo()
        return self.play(self.hinted) if self.hinted else Response()

    def hint(self, presses: int) -> Response:
        return saying(phrase("review.no-hint"))

    def play(self, *moves: Move) -> Response:
        """Play with nothing automatic, so that each move can be followed."""
        before = self.game.position
        self.game.play(*moves)
        self.advisor.knowledge.note_turn(before, moves, self.game.position)
        return self._moved()

    def try_move(self, move: Move) -> Response:
        slip, position = self.advice.slip, self.game.position
        if move == self.hinted:
            return self.play(move)
        if not slip or self._phase == "saved":
            return saying(phrase("try.over" if slip else "review.only-at-slips"))
        cost = self.advisor.ask(search_cost, position, move).wait()
        grade = self.advisor.ask(search_grade, position, move, slip.move).wait()
        if self._phase == "history":
            self.game, self._has_stepped = self._history.copy(), True
        if self._phase == "watching" and self.game.cursor > self._history.cursor:
            grade = "harmless" if cost.safe else grade  # the coach found the way, not the player
        else:
            self._phase = "saved" if grade in ("saves", "harmless", "keeps line") else "trying"
        if grade == "costs":
            key = "try.costs" if cost.exact else "try.costs-at-least"
            return self.turn_down(move, phrase(key, count=cost.least))
        if grade == "unsure":
            return self.turn_down(move, phrase("try.unsure"))._replace(explaining=None)
        self._opening = None
        return self.play(move)._replace(reply=Reply(phrase(f"try.{grade.replace(' ', '-')}")))

    def try_drawn(self, move: Move) -> Response:
        """Try the draw alone, since each move of a try is graded."""
        return self.try_move(Move(move.card, UP))

    def settle(self, agenda: Agenda, response: Response) -> None:
        self._look_back(agenda)
        is_lost = self._source.standing.outcome == "lost"
        if self._stops and not self._has_stepped and (self._slips or self._played.position.is_won):
            first = self._blamed if self._asks or is_lost else None
            self.seek(first.cursor if first else self._stops[0])
        super().settle(agenda, response)
        why = self.advice.why
        if self._phase == "trying" and why and (why.kind == "plain" or why.card == why.better.card):
            self.advice = self.advice._replace(why=None)  # it would give the better move away

    def record(self) -> None:
        self.attempt.note_lines(self.advisor.knowledge.notes(self._played))
        if (self.advice.slip or not self._source.shows_par) and not self.attempt.is_final:
            self.attempt.mark_helped()

    def _look_back(self, agenda: Agenda) -> None:
        """Ask for the slips, the one to blame, and the luck; with no slip, for the traps."""
        game, is_lost = self._played, self._source.standing.outcome == "lost"
        task = self.advisor.ask(search_way_back, game, is_lost)
        self._blamed = agenda.schedule(task, AWAITED, soon=True) or self._blamed
        ready = self._rounds(agenda, game) if task.is_done else ()
        self._reviews = ready + self._reviews[len(ready) :]  # one being redone stays meanwhile
        if len(ready) == len(game.round_numbers) and not self._slips:
            rounds = [self.advisor.ask(search_traps, game, number) for number in game.round_numbers]
            found = [trap for each in rounds for trap in agenda.schedule(each, SHOWN) or ()]
            if all(each.is_done for each in rounds):
                # A trap that lay open for several turns is shown where it was last avoided.
                last = {(game.position_at(trap.cursor).round, trap.slip): trap for trap in found}
                self._traps = tuple(sorted(last.values(), key=lambda trap: trap.cursor))
        for each in self._reviews if game.deal else ():
            agenda.schedule(self._luck.setdefault(each.round, Task(search_luck(each.dealt))), SHOWN)

    def _standing(self, agenda: Agenda, response: Response) -> Standing:
        known, game = self.advisor.knowledge, self.game
        if self._phase == "watching":
            self._schedule_reach(agenda, game.position, SHOWN)
        return Standing(known.reach(game.round_start), known.reach(game.position))

    def _advice(self, agenda: Agenda, response: Response) -> Advice:
        slip, plan, explained = self._slips.get(self._history.cursor), None, response.explaining
        if self._phase == "watching":
            played, opening = self.game.cursor - self._history.cursor, self._opening
            rest = opening._replace(steps=opening.steps[played:]) if opening else None
            plan = rest if rest and rest.steps else self._plan()
        elif self._phase == "history" and slip and slip.cost.costly and not self._asks:
            explained = slip.move
        shown = plan.steps[:_STEPS_SHOWN] if plan else ()
        is_reviewed = len(self._reviews) == len(self._played.round_numbers)
        return Advice(plan, shown, slip, self._reviews, is_reviewed, explained=explained)
