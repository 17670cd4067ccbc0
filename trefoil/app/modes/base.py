"""What all modes share: a game played with the coach at hand."""

from trefoil.app import piles, taps
from trefoil.app.advisor import Advisor
from trefoil.app.agenda import AHEAD, AWAITED, SHOWN, Agenda
from trefoil.app.intents import Dialog, Play, Question
from trefoil.app.response import Cue, Event, Reply, Response, Selection, saying
from trefoil.app.snapshot import Advice, ModeName, Table
from trefoil.coach.autoplay import whole_turn
from trefoil.coach.costs import search_cost
from trefoil.coach.explanations import search_why
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.limits import search_limits
from trefoil.coach.plans import Plan, plan_for
from trefoil.coach.rounds import RoundReview, Slip, search_first_slip, search_round
from trefoil.coach.standing import Standing, standing_of
from trefoil.engine.game import Game
from trefoil.engine.moves import REDEAL, UP, Move
from trefoil.engine.rules import Position
from trefoil.solver import solver_for
from trefoil.store.profile import Profile
from trefoil.text.words import Phrase, phrase


class Mode:
    """A game on the table. Each action returns its response, and `settle` works out the rest."""

    name: ModeName
    query = ""  # of the link that would open this again
    number = 0

    def __init__(self, profile: Profile, game: Game, advisor: Advisor | None = None) -> None:
        self.profile, self.game = profile, game
        self.advisor = advisor or Advisor(Knowledge.of(game))
        self.standing, self.advice = Standing(), Advice()
        self._conceded: Position | None = None  # a dead end at which the player has stopped

    @property
    def source(self) -> "Mode":
        """The mode that is being played: this one, or the one that a review looks at."""
        return self

    @property
    def shows_par(self) -> bool:
        return True

    @property
    def hinted(self) -> Move | None:
        """The move that the coach is showing."""
        return self.advice.plan.steps[0] if self.advice.plan else None

    def table(self) -> Table:
        game, shown = self.game.history(), (self.shows_par, self.standing, self.advice)
        return Table(self.name, game, self.query, *shown, self.number)

    # What a mode may count or save

    def note_move(self) -> None:
        """Called when the player has made a move, or redone one."""

    def note_undo(self) -> None:
        """Called when the player has gone back."""

    def note_help(self) -> None:
        """Called when the coach has given something away."""

    def note_searches(self) -> None:
        """Called when the coach may have learnt something."""

    def save(self) -> None:
        """Store whatever has changed."""

    def result_dialog(self) -> Dialog | None:
        """The dialog that follows a win."""
        return None

    # Playing

    def try_move(self, move: Move) -> Response:
        """Play the player's own choice of move, unless the guard questions it."""
        if not self.profile.settings.guard:
            return self.play(move)
        cost, anyway = (
            self.advisor.ask(search_cost, self.game.position, move).need(),
            Play(move, True),
        )
        if cost.costly:
            self.note_help()
            line = phrase("guard.costs" if cost.exact else "guard.costs-at-least", count=cost.least)
            return Response(dialog=Question("guard", anyway, line), explaining=move)
        if not cost.keeps_line:
            return Response(dialog=Question("guard", anyway, phrase("guard.unsure")))
        reply = None if cost.safe else Reply(phrase("guard.keeps-line"))
        return self.play(move)._replace(reply=reply)

    def play(self, move: Move) -> Response:
        before = self.game.position
        turn, after = whole_turn(self.game, move, safe_cards=self.profile.settings.autoplay)
        self.game.push(turn, after)
        self.advisor.note_turn(before, turn, after)
        return self._moved()

    def turn_down(self, move: Move, line: Phrase) -> Response:
        """Show a costly move going there and back, and explain it."""
        assert move.card
        cue = Cue("bounce", (move.card,), piles.destination(self.game.position, move))
        return Response(Reply(line), cue, explaining=move)

    def undo(self) -> Response:
        if not self.game.undo():
            return Response()
        self.note_undo()
        turn = self.game.turn_at(self.game.cursor)
        cards = tuple(move.card for move in reversed(turn) if move.card)
        return Response(cue=Cue("undo", cards, turn=turn))

    def redo(self) -> Response:
        return self._moved() if self.game.redo() else Response()

    def restart(self) -> None:
        self.game.seek(0)
        self.note_undo()

    def seek(self, cursor: int) -> Response:
        """Go back to just before a costly turn. What came after stays, for redo."""
        self.game.seek(cursor)
        self.note_help()
        self.note_undo()
        reply = Reply(phrase("back.before-slip", number=self.game.moves_before(cursor) + 1))
        return Response(reply, Cue("undo"), explaining=self.game.turn_at(cursor)[0])

    def concede(self) -> Response:
        self._conceded = self.game.position
        return Response()

    def tap_stock(self, before: Selection) -> Response:
        position, standing = self.game.position, self.standing
        if standing.outcome != "playing":
            return Response()
        if position.can_draw and before.is_drawing:
            return saying(phrase("draw.cancelled"))
        if position.can_draw:
            hinted = self.hinted
            return taps.drawing(
                Selection(choices=(hinted,) if hinted and hinted.onto == UP else ())
            )
        if not position.redeals_left:
            spent = phrase("stock.all-spent" if position.has_drawn else "stock.no-redeals")
            return saying(spent) if self.game.has_rounds else Response()
        if self is not self.source:
            return saying(phrase("review.no-redeal"))
        is_due = standing.round == "par" if self.shows_par else standing.is_jammed
        return self.play(REDEAL) if is_due else Response(dialog="redeal")

    def hint(self) -> Response:
        if self.standing.outcome != "playing":
            return Response()
        self.note_help()
        return Response(is_hint=True)

    def play_hint(self) -> Response:
        """Play the hint that is showing. One that is still being searched for goes on waiting."""
        if self.hinted or (self.standing.reach and self.game.position.redeals_left):
            return self.play(self.hinted or REDEAL)
        return Response(is_hint=True)

    def _moved(self) -> Response:
        self.note_move()
        turn = self.game.turn_at(self.game.cursor - 1)
        event: Event = "redeal" if turn[0] == REDEAL else "build" if turn[0].onto else "home"
        wins = self.game.position.is_won and self is self.source  # a replayed win is not cheered
        cards = tuple(move.card for move in turn if move.card)
        return Response(cue=Cue("win" if wins else event, cards, turn=turn), is_finishing=wins)

    # Settling

    def is_sure_to_go_on(self) -> bool:
        """Whether the move just made leaves the same round open, as is known with no search."""
        game, position = self.game, self.game.position
        if self.standing.round != "open" or self.standing.outcome != "playing":
            return False
        if game.turn_at(game.cursor - 1)[0] == REDEAL:
            return False
        if any(map(position.is_next_home, position.fan_tops)):
            return True
        return self.advisor.knowledge.bounds(position)[0] > position.cards_home

    def settle(self, agenda: Agenda, response: Response) -> None:
        """Work out `standing` and `advice`, and ask for the searches that would say more."""
        game, position = self.game, self.game.position
        self.standing = self._standing(agenda, response)
        advice = self._advice(agenda, response)
        why = limits = None
        if advice.explained:
            inquiry = self.advisor.ask(search_why, position, advice.explained)
            why = agenda.want(inquiry, AWAITED, soon=True)
        if response.dialog == "par":
            limits = agenda.want(self.advisor.ask(search_limits, position), AWAITED, soon=True)
        self.advice = advice._replace(why=why, limits=limits)
        self.source.note_searches()
        is_guarded = self.profile.settings.guard and self is self.source
        if is_guarded and solver_for(game.variant).always_exact:
            for move in position.fan_moves():
                agenda.want(self.advisor.ask(search_cost, position, move), AHEAD)

    def _standing(self, agenda: Agenda, response: Response) -> Standing:
        game, known = self.game, self.advisor.knowledge
        self._want_reach(agenda, game.position, AWAITED if response.is_hint else SHOWN)
        self._want_reach(agenda, game.round_start, SHOWN)
        conceded = game.position == self._conceded
        return standing_of(game, known, shows_par=self.shows_par, conceded=conceded)

    def _advice(self, agenda: Agenda, response: Response) -> Advice:
        plan, slip = self._plan() if response.is_hint else None, self._slip(agenda, response)
        rounds = self._rounds(agenda, self.game) if self.standing.outcome == "lost" else ()
        is_reviewed = len(rounds) == len(self.game.round_numbers)
        return Advice(plan, slip, rounds, is_reviewed, explained=response.explaining)

    def _rounds(self, agenda: Agenda, game: Game) -> tuple[RoundReview, ...]:
        """The reviews of a game's rounds, as many as are ready."""
        ready = []
        for number in game.round_numbers:
            inquiry = self.advisor.ask_of_round(search_round, game, number)
            if not (review := agenda.want(inquiry, AWAITED, soon=True)):
                break
            ready.append(review)
        return tuple(ready)

    def _want_reach(self, agenda: Agenda, position: Position, priority: int) -> None:
        if not self.advisor.knowledge.reach(position):
            soon = priority == AWAITED or solver_for(position.variant).always_exact
            agenda.want(self.advisor.ask(Knowledge.search_reach, position), priority, soon=soon)

    def _plan(self) -> Plan | None:
        reach = self.standing.reach
        return plan_for(self.game.position, reach.line) if reach else None

    def _blames_earlier_rounds(self) -> bool:
        return self.standing.outcome == "lost"

    def _slip(self, agenda: Agenda, response: Response) -> Slip | None:
        """This round's first costly move, or else an earlier round's, if one is to be shown."""
        standing, (*earlier, current) = self.standing, self.game.round_numbers
        is_stuck = standing.round == "short" or standing.is_dead_end
        is_due = response.is_hint or is_stuck or not self.game.position.redeals_left
        if not (standing.outcome == "lost" or (self.shows_par and is_due)):
            return None
        has_slipped = standing.par and standing.reach and standing.reach.most < standing.par.least
        for number in [current] * bool(has_slipped) + earlier * self._blames_earlier_rounds():
            inquiry = self.advisor.ask_of_round(search_first_slip, self.game, number)
            if (slip := agenda.want(inquiry, SHOWN, soon=True)) or not inquiry.is_done:
                return slip
        return None
