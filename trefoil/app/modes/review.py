"""The review: a copy of a game to step through, and to try better moves on."""

from trefoil.app.agenda import SHOWN, Agenda, Inquiry
from trefoil.app.modes.base import Mode
from trefoil.app.response import Reply, Response, saying
from trefoil.app.snapshot import Advice, Phase, Review, Table
from trefoil.coach.costs import search_cost
from trefoil.coach.explanations import Why, search_why
from trefoil.coach.luck import Luck, search_luck
from trefoil.coach.plans import Plan
from trefoil.coach.rounds import RoundReview, Slip
from trefoil.coach.standing import Standing
from trefoil.engine.moves import Move
from trefoil.text.words import phrase


class ReviewMode(Mode):
    """Its `game` is the `history`, or a branch of that while the player is trying or watching."""

    name = "review"

    def __init__(self, source: Mode) -> None:
        self._source, self.history = source, source.game.copy()
        self._game_to_its_end = source.game.copy()  # stays at its end, for the coach's questions
        super().__init__(source.profile, self.history, source.advisor)
        self.query = source.query
        self._phase: Phase = "history"
        self._luck: dict[int, Inquiry[Luck | None]] = {}
        self._has_stepped = False
        self._reviews: tuple[RoundReview, ...] = ()
        self._opening: Plan | None = None  # how the better line begins

    @property
    def source(self) -> Mode:
        return self._source

    def table(self) -> Table:
        luck = {number: each.answer for number, each in self._luck.items() if each.answer}
        return super().table()._replace(review=Review(self._phase, self.history.history(), luck))

    def next_slip(self) -> Response:
        cursors = [slip.cursor for slip in self.advice.slips]
        later = [cursor for cursor in cursors if cursor > self.history.cursor]
        return self.seek((later or cursors or [self._game_to_its_end.cursor])[0])

    def show_better(self) -> Response:
        if not self.advice.slip:
            return Response()
        why = self._why(self.advice.slip)
        self._opening = Plan(why.frees, why.steps)
        return self.branch("watching")

    def branch(self, phase: Phase) -> Response:
        self._phase, self.game = phase, self.history.copy()
        return Response()

    def seek(self, cursor: int) -> Response:
        self._phase, self.game, self._has_stepped = "history", self.history, True
        self.history.seek(cursor)
        return Response()

    def undo(self) -> Response:
        if self._phase != "history" and self.game.cursor == self.history.cursor:
            return self.seek(self.history.cursor)
        self._has_stepped = True
        return super().undo()

    def redo(self) -> Response:
        self._has_stepped = True
        if self._phase != "watching":
            return super().redo()
        return self.play(self.hinted) if self.hinted else Response()

    def hint(self) -> Response:
        return saying(phrase("review.no-hint"))

    def play(self, move: Move) -> Response:
        """Play one move with nothing automatic after it, so that each can be followed."""
        before = self.game.position
        self.game.play(move)
        self.advisor.knowledge.note_turn(before, (move,), self.game.position)
        return self._moved()

    def try_move(self, move: Move) -> Response:
        if move == self.hinted:
            return self.play(move)
        if not self.advice.slip:
            return saying(phrase("review.only-at-slips"))
        cost = self.advisor.ask(search_cost, self.game.position, move).need()
        needed = self._why(self.advice.slip).better
        if self._phase == "history":
            self.branch("trying")
        self._phase = "trying"
        if cost.costly:
            key = "try.costs" if cost.exact else "try.costs-at-least"
            return self.turn_down(move, phrase(key, count=cost.least))
        is_needed = move == needed or (type(move.onto) is int and move.card == needed.card)
        grade = "try.found" if is_needed else "try.safe"
        if not cost.safe:
            grade = "try.keeps-line" if cost.keeps_line else "try.unsure"
        return self.play(move)._replace(reply=Reply(phrase(grade)))

    def _why(self, slip: Slip) -> Why:
        return self.advisor.ask(search_why, self.history.position, slip.move).need()

    def settle(self, agenda: Agenda, response: Response) -> None:
        ready = self._rounds(agenda, self._game_to_its_end)
        # A round that is being reviewed again stays meanwhile.
        self._reviews = ready + self._reviews[len(ready) :]
        if (slips := Advice(rounds=self._reviews).slips) and not self._has_stepped:
            self.seek(slips[0].cursor)
        super().settle(agenda, response)
        gives_away = self.advice.explained or not self.source.shows_par
        if gives_away and self.source.standing.outcome != "won":
            self.source.note_help()
        for each in self.advice.rounds if self.game.deal else ():
            agenda.want(self._luck.setdefault(each.round, Inquiry(search_luck(each.dealt))), SHOWN)

    def _standing(self, agenda: Agenda, response: Response) -> Standing:
        known, game = self.advisor.knowledge, self.game
        if self._phase == "watching":
            self._want_reach(agenda, game.position, SHOWN)
        return Standing(known.reach(game.round_start), known.reach(game.position))

    def _advice(self, agenda: Agenda, response: Response) -> Advice:
        """The advice here. Its `slip` is the one at this place in the history, if any."""
        rounds, slips = self._reviews, Advice(rounds=self._reviews).slips
        slip = next((each for each in slips if each.cursor == self.history.cursor), None)
        explained = slip.move if slip and self._phase == "history" else response.explaining
        plan = self._better_line() if self._phase == "watching" else None
        is_reviewed = len(rounds) == len(self._game_to_its_end.round_numbers)
        return Advice(plan, slip, rounds, is_reviewed, explained=explained)

    def _better_line(self) -> Plan | None:
        assert self._opening
        steps = self._opening.steps[self.game.cursor - self.history.cursor :]
        return Plan(self._opening.goal, steps) if steps else self._plan()
