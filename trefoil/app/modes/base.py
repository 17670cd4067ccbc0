"""What all modes share: a game played with the coach at hand."""

from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from trefoil.app import piles
from trefoil.app.advisor import Advisor
from trefoil.app.agenda import AHEAD, AWAITED, SHOWN
from trefoil.app.intents import Play, Question
from trefoil.app.state import Cue, Event, State
from trefoil.coach.autoplay import whole_turn
from trefoil.coach.knowledge import Knowledge, Reach
from trefoil.engine.game import Game
from trefoil.engine.moves import REDEAL, UP, Move, Turn
from trefoil.engine.rules import Position
from trefoil.solver import solver_for
from trefoil.solver.outcome import Outcome, is_jammed, outcome
from trefoil.text.words import Phrase, say

if TYPE_CHECKING:
    from trefoil.coach.limits import Limit
    from trefoil.coach.plans import Plan
    from trefoil.coach.rounds import RoundReview, Slip


class Standing(NamedTuple):
    """How the round on the table stands, as far as is known."""

    par: Reach | None = None
    reach: Reach | None = None
    round: Literal["open", "par", "short"] = "open"
    is_jammed: bool = False
    is_dead_end: bool = False
    """No way on has been found, though there is no proof that there is none."""
    outcome: Outcome = "playing"

    @property
    def is_par_proven(self) -> bool:
        return bool(self.par and self.par.exact)


class Mode:
    name: ClassVar[Literal["game", "layout", "lesson", "puzzle", "review"]]

    def __init__(self, game: Game, advisor: Advisor | None = None) -> None:
        self.game = game
        self.advisor = advisor or Advisor(Knowledge.of(game))
        self.conceded: Position | None = None  # a dead end at which the player has stopped
        self.query = ""  # of the link that would open this again
        # Worked out by `settle`, for the view.
        self.standing = Standing()
        self.plan: Plan | None = None
        self.slip: Slip | None = None
        self.rounds: tuple[RoundReview, ...] = ()
        self.limits: tuple[Limit, ...] | None = None

    @property
    def source(self) -> "Mode":
        """The mode that is really being played, which a review only looks at."""
        return self

    def shows_par(self, state: State) -> bool:
        """Only the player's own game can hide it. Everywhere else, par is the point."""
        return True

    # What a mode may count or save

    def note_move(self, state: State) -> None:
        """The player has made a move, or redone one."""

    def note_undo(self, state: State) -> None:
        """The player has gone back."""

    def note_help(self) -> None:
        """The coach has given something away."""

    def show_result(self, state: State) -> None:
        """The last card of a win has landed."""

    # Playing

    def try_move(self, state: State, move: Move) -> None:
        """The player's own choice of move, which the guard may question."""
        if not state.settings.guard:
            return self.play(state, move)
        cost = self.advisor.cost(self.game.position, move).need()
        if cost.costly:
            self.note_help()
            state.explaining = move
            line = say("guard.costs" if cost.exact else "guard.costs-at-least", count=cost.least)
            state.dialog = Question("guard", Play(move, confirmed=True), (line,))
        elif not cost.keeps_line:
            state.dialog = Question("guard", Play(move, confirmed=True), (say("guard.unsure"),))
        else:
            self.play(state, move)
            if not cost.safe:
                state.say(say("guard.keeps-line"))
        return None

    def play(self, state: State, move: Move) -> None:
        before = self.game.position
        turn, after = whole_turn(self.game, move, safe_cards=state.settings.autoplay)
        self.game.push(turn, after)
        self.advisor.note_turn(before, turn, after)
        self._show_turn(state, before, turn)

    def turn_down(self, state: State, move: Move, *lines: Phrase) -> None:
        """Show a costly move going there and back, and explain it."""
        assert move.card
        state.say(*lines)
        state.explaining = move
        state.cue = Cue("bounce", (move.card,), pile=piles.destination(self.game.position, move))

    def undo(self, state: State) -> None:
        if self.game.undo():
            turn = self.game.turn_at(self.game.cursor)
            cards = tuple(move.card for move in reversed(turn) if move.card)
            said = say("said.undone-card", card=cards[-1]) if turn[0].card else say("said.undone")
            state.cue = Cue("undo", cards, (said,))
            self.note_undo(state)

    def redo(self, state: State) -> None:
        before = self.game.position
        if self.game.redo():
            self._show_turn(state, before, self.game.turn_at(self.game.cursor - 1))

    def restart(self, state: State) -> None:
        self.game.seek(0)
        self.note_undo(state)

    def seek(self, state: State, cursor: int) -> None:
        """Go back to just before a costly turn. What came after stays, for redo."""
        self.game.seek(cursor)
        self.note_help()
        self.note_undo(state)
        state.say(say("back.before-slip", number=self.game.moves_before(cursor) + 1))
        state.explaining, state.cue = self.game.turn_at(cursor)[0], Cue("undo")

    def _show_turn(self, state: State, before: Position, turn: Turn) -> None:
        after, first = self.game.position, turn[0]
        event: Event = "redeal" if first == REDEAL else "build" if first.onto else "home"
        more = (say("said.more-home", count=len(turn) - 1),) if len(turn) > 1 else ()
        cards = tuple(move.card for move in turn if move.card)
        speech = (said(before, first, len(after.fans)), *more)
        state.cue = Cue("win" if after.is_won else event, cards, speech)
        state.is_finishing = after.is_won
        self.note_move(state)

    # Settling

    def is_sure_to_go_on(self) -> bool:
        """Whether the move just made leaves the round open, as is known with no search."""
        position = self.game.position
        if self.standing.round != "open" or self.standing.outcome != "playing":
            return False
        if any(map(position.is_next_home, position.fan_tops)):
            return True
        return self.advisor.knowledge.bounds(position)[0] > position.cards_home

    def settle(self, state: State) -> None:
        """Work out how the game stands, and ask for the searches that would say more."""
        game, agenda = self.game, state.agenda
        was_open = self.standing.round == "open"
        self._want_reach(state, game.position, AWAITED if state.is_hinting else SHOWN)
        self._want_reach(state, self.round_start, SHOWN)
        standing = self.standing = self._standing(state)
        made_par = was_open and standing.round == "par" and standing.outcome == "playing"
        if made_par and self.shows_par(state) and state.cue.event in ("home", "build"):
            state.cue = state.cue._replace(event="par")

        self.plan = self._plan(state) if state.is_hinting else None
        self.slip = self._slip(state)
        self.rounds = self.reviewed_rounds(state, game) if standing.outcome == "lost" else ()
        self.explain(state)
        if state.settings.guard and solver_for(game.variant).always_exact:
            for move in game.position.fan_moves():
                agenda.want(self.advisor.cost(game.position, move), AHEAD)

    @property
    def round_start(self) -> Position:
        return self.game.position_at(self.game.round_cursors(self.game.position.round)[0])

    def explain(self, state: State) -> None:
        position, agenda = self.game.position, state.agenda
        if state.explaining:
            state.why = agenda.want(
                self.advisor.why(position, state.explaining), AWAITED, soon=True
            )
        if state.dialog == "par":
            self.limits = agenda.want(self.advisor.limits(position), AWAITED, soon=True)

    def reviewed_rounds(self, state: State, game: Game) -> "tuple[RoundReview, ...]":
        """The game's rounds, as many as are ready."""
        ready = []
        for number in range(game.position_at(0).round, game.position.round + 1):
            review = state.agenda.want(self.advisor.round(game, number), AWAITED, soon=True)
            if review is None:
                break
            ready.append(review)
        return tuple(ready)

    def _want_reach(self, state: State, position: Position, priority: int) -> None:
        if not self.advisor.knowledge.reach(position):
            soon = priority == AWAITED or solver_for(position.variant).always_exact
            state.agenda.want(self.advisor.reach(position), priority, soon=soon)

    def _standing(self, state: State) -> Standing:
        position, knowledge = self.game.position, self.advisor.knowledge
        par, reach = knowledge.reach(self.round_start), knowledge.reach(position)
        home = position.cards_home
        barren = knowledge.bounds(position)[1] == home
        is_short = home < knowledge.bounds(self.round_start)[0]
        is_over = position.is_won or (barren and par is not None)
        # A short round plays on while par is hidden, or the draw is unspent.
        ends = is_over and not (is_short and (position.can_draw or not self.shows_par(state)))
        is_dead_end = bool(reach and not reach.line and not barren)
        gave_up = position == self.conceded and not (reach and reach.line)
        return Standing(
            par,
            reach,
            "open" if not is_over else "short" if is_short else "par",
            is_jammed(position, proven_barren=barren),
            is_dead_end,
            outcome(position, proven_barren=barren or gave_up, ends_when_barren=ends or gave_up),
        )

    def _plan(self, state: State) -> "Plan | None":
        from trefoil.coach.plans import plan_for

        reach = self.standing.reach
        plan = plan_for(self.game.position, reach.line) if reach else None
        if plan and not state.hand.before_drag:
            state.hand.choices, state.hand.is_hinted = plan.steps[:1], True
        return plan

    def _wants_slip(self, state: State) -> bool:
        standing = self.standing
        is_lost = standing.outcome == "lost"
        is_last = not self.game.position.redeals_left
        is_stuck = standing.round == "short" or standing.is_dead_end
        return is_lost or (self.shows_par(state) and (state.is_hinting or is_last or is_stuck))

    def rounds_to_blame(self) -> range:
        """The rounds, before this one, in which a slip would still matter."""
        is_lost = self.standing.outcome == "lost"
        return range(self.game.position_at(0).round, self.game.position.round if is_lost else 0)

    def _slip(self, state: State) -> "Slip | None":
        """This round's first costly move, or else an earlier round's."""
        if not self._wants_slip(state):
            return None
        par, reach = self.standing.par, self.standing.reach
        has_slipped = par and reach and reach.most < par.least
        current = [self.game.position.round] if has_slipped else []
        for number in (*current, *self.rounds_to_blame()):
            inquiry = self.advisor.first_slip(self.game, number)
            if (slip := state.agenda.want(inquiry, SHOWN, soon=True)) or not inquiry.is_done:
                return slip
        return None


def said(before: Position, move: Move, fans: int = 0) -> Phrase:
    """A move as a sentence. `fans` is how many a redeal has dealt."""
    card, onto = move
    if card is None:
        rounds = before.variant.rounds
        return say("said.redeal", round=before.round + 1, rounds=rounds, count=fans)
    if onto is None:
        return say("said.home", card=card)
    if onto == UP:
        return say("said.draw", card=card)
    if isinstance(onto, int):
        return say("said.empty-fan", card=card, fan=onto)
    return say("said.back" if before.is_home(card) else "said.build", card=card, host=onto)
