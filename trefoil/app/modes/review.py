"""The review: a copy of a game to step through, and to try better moves on."""

from typing import Literal, assert_never

from trefoil.app.agenda import SHOWN
from trefoil.app.intents import ReviewCommand
from trefoil.app.modes.base import Mode, Standing, said
from trefoil.app.state import Cue, State
from trefoil.coach.luck import Luck
from trefoil.coach.plans import Plan
from trefoil.coach.rounds import Slip
from trefoil.engine.moves import Move
from trefoil.text.words import say


class Review(Mode):
    """`game` is the `history`, or a branch from it while the player is `trying` or `watching`."""

    name = "review"

    def __init__(self, source: Mode) -> None:
        self._source, self.history = source, source.game.copy()
        self.end = self.history.cursor
        self._whole = source.game.copy()  # stays at its end, for the coach's questions
        super().__init__(self.history, source.advisor)
        self.query = source.query
        self.phase: Literal["history", "trying", "watching"] = "history"
        self.luck: dict[int, Luck] = {}
        self._has_stepped = False
        self._opening: Plan | None = None  # how the better line begins

    @property
    def source(self) -> Mode:
        return self._source

    @property
    def slips(self) -> list[Slip]:
        return [slip for review in self.rounds for slip in review.slips]

    @property
    def is_complete(self) -> bool:
        return len(self.rounds) > self._whole.position.round - self._whole.position_at(0).round

    @property
    def slip_here(self) -> Slip | None:
        return next((slip for slip in self.slips if slip.cursor == self.history.cursor), None)

    def to_next_slip(self, state: State) -> None:
        cursors = [slip.cursor for slip in self.slips]
        later = [cursor for cursor in cursors if cursor > self.history.cursor]
        self.seek(state, (later or cursors or [self.end])[0])

    def show_better(self) -> None:
        if slip := self.slip_here:
            why = self.advisor.why(self.history.position, slip.move).need()
            self._opening = Plan(why.frees, why.steps)
            self.branch("watching")

    def branch(self, phase: Literal["trying", "watching"]) -> None:
        self.phase, self.game = phase, self.history.copy()

    def seek(self, state: State, cursor: int) -> None:
        self.phase, self.game, self._has_stepped = "history", self.history, True
        self.history.seek(cursor)

    def undo(self, state: State) -> None:
        if self.phase != "history" and self.game.cursor == self.history.cursor:
            self.seek(state, self.history.cursor)
        else:
            self._has_stepped = True
            super().undo(state)

    def redo(self, state: State) -> None:
        self._has_stepped = True
        if self.phase != "watching":
            super().redo(state)
        elif self.plan:
            self.play(state, self.plan.steps[0])

    def play(self, state: State, move: Move) -> None:
        """One move at a time, with nothing automatic, so that each can be followed."""
        before = self.game.position
        self.game.play(move)
        self.advisor.knowledge.note_turn(before, (move,), self.game.position)
        assert move.card
        state.cue = Cue("build" if move.onto else "home", (move.card,), (said(before, move),))

    def note_move(self, state: State) -> None:
        state.is_finishing = False  # a win that is only replayed is not celebrated

    def try_move(self, state: State, move: Move) -> None:
        slip, position = self.slip_here, self.game.position
        if self.phase == "watching" and self.plan and move == self.plan.steps[0]:
            return self.play(state, move)
        if not slip:
            return state.say(say("review.only-at-slips"))
        cost = self.advisor.cost(position, move).need()
        needed = self.advisor.why(self.history.position, slip.move).need().better
        if self.phase == "history":
            self.branch("trying")
        self.phase = "trying"
        if cost.costly:
            key = "try.costs" if cost.exact else "try.costs-at-least"
            return self.turn_down(state, move, say(key, count=cost.least))
        self.play(state, move)
        if not cost.safe:
            return state.say(say("try.keeps-line" if cost.keeps_line else "try.unsure"))
        is_needed = move == needed or (type(move.onto) is int and move.card == needed.card)
        return state.say(say("try.found" if is_needed else "try.safe"))

    def settle(self, state: State) -> None:
        ready = self.reviewed_rounds(state, self._whole)
        self.rounds = ready + self.rounds[len(ready) :]  # a round being redone stays meanwhile
        if self.slips and not self._has_stepped:
            self.seek(state, self.slips[0].cursor)
        knowledge, position = self.advisor.knowledge, self.game.position
        if self.phase == "watching":
            self._want_reach(state, position, SHOWN)
        self.standing = Standing(knowledge.reach(self.round_start), knowledge.reach(position))
        if state.is_hinting:  # here, the hint is the better line
            state.is_hinting = False
            state.say(say("review.no-hint"))
        self.plan = self._next_plan(state) if self.phase == "watching" else None
        if self.phase == "history" and (slip := self.slip_here):
            state.explaining = slip.move
        gives_away = state.explaining or not self.source.shows_par(state)
        if gives_away and self.source.standing.outcome != "won":
            self.source.note_help()
        self.explain(state)
        if self.source is state.own:
            state.own.keep_notes()
        for review in self.rounds if self.game.deal else ():
            if luck := state.agenda.want(self.advisor.luck(review.dealt), SHOWN):
                self.luck[review.round] = luck

    def _next_plan(self, state: State) -> Plan | None:
        assert self._opening
        played = self.game.cursor - self.history.cursor
        if steps := self._opening.steps[played:]:
            state.hand.choices, state.hand.is_hinted = steps[:1], True
            return Plan(self._opening.goal, steps)
        return self._plan(state)


def apply(state: State, command: ReviewCommand) -> None:
    review = state.mode
    if not isinstance(review, Review):
        if command == "review":
            state.mode = Review(review)
        return
    match command:
        case "review" | "next-slip":
            review.to_next_slip(state)
        case "find-better":
            review.branch("trying")
        case "show-better":
            review.show_better()
        case "back":
            state.mode = review.source
        case "play-on":
            state.mode = review.source
            review.source.seek(state, review.history.cursor)
        case _:
            assert_never(command)
