"""What all modes share: a game played with the coach at hand."""

from collections.abc import Callable, Sequence
from functools import partial

from trefoil.app import piles, taps
from trefoil.app.advisor import Advisor
from trefoil.app.agenda import AHEAD, AWAITED, SHOWN, Agenda
from trefoil.app.attempt import Attempt
from trefoil.app.intents import Dialog, Intent, Play, Question
from trefoil.app.response import Cue, Event, Reply, Response, Selection, saying
from trefoil.app.snapshot import Advice, ModeName, Table
from trefoil.coach.autoplay import safe_moves_home, whole_turn
from trefoil.coach.costs import search_cost
from trefoil.coach.explanations import search_why
from trefoil.coach.going_back import last_known_at_par, search_way_back
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.limits import search_limits
from trefoil.coach.lines import Plan, plan_for
from trefoil.coach.rounds import RoundReview, Slip, search_round, turn_with_cost
from trefoil.coach.standing import Standing, standing_of
from trefoil.engine.game import Game
from trefoil.engine.moves import REDEAL, UP, Move, Turn
from trefoil.engine.rules import Position
from trefoil.solver import solver_for
from trefoil.text.words import Phrase, phrase


class Mode:
    """Judges the moves of an attempt. Each action returns its response."""

    name: ModeName

    def __init__(self, attempt: Attempt, query: str, advisor: Advisor | None = None) -> None:
        self.attempt, self.game, self.profile = attempt, attempt.game, attempt.profile
        self.query = query  # of the link that would open this again
        self.advisor = advisor or Advisor(Knowledge.of(attempt.game, attempt.save.notes))
        self.standing, self.advice = Standing(), Advice()
        self._dragged_draw: Position | None = None  # between a drag's draw and its move
        # A dead end at which the player has stopped.
        self._conceded = attempt.game.position if attempt.save.lost else None

    @property
    def has_coach(self) -> bool:
        """Whether the coach speaks unasked."""
        return True

    @property
    def shows_par(self) -> bool:
        return self.has_coach

    @property
    def hinted(self) -> Move | None:
        """The move that the coach is showing."""
        return self.advice.shown[0] if self.advice.shown else None

    def table(self) -> Table:
        game, shown = self.game.copy(with_redo=True), (self.shows_par, self.standing, self.advice)
        save = self.attempt.save
        return Table(self.name, game, self.query, *shown, save.number, save.is_untouched)

    def result_dialog(self) -> Dialog | None:
        """The dialog that follows a win."""
        return None

    # Playing

    def try_move(self, move: Move) -> Response:
        """Play the player's own choice of move, unless the guard questions it."""
        return self._guard(move, Play(move, confirmed=True), lambda: self.play(move))

    def try_drawn(self, move: Move) -> Response:
        """Draw a card and move it. If the guard questions either, neither is played."""
        draw, anyway = Move(move.card, UP), Play(move, confirmed=True)
        play, drawn = partial(self.play_drawn, move), self.game.position.play(draw)
        return self._guard(draw, anyway, partial(self._guard, move, anyway, play, drawn))

    def _guard(
        self, move: Move, anyway: Intent, go_on: Callable[[], Response], at: Position | None = None
    ) -> Response:
        """Go on, or question the move. `at` is its position, if that is not the table's."""
        if not self.profile.settings.guard or self.name == "review":
            return go_on()
        cost = self.advisor.ask(search_cost, at or self.game.position, move).wait()
        if cost.costly:
            self.attempt.mark_helped()
            line = phrase("guard.costs" if cost.exact else "guard.costs-at-least", count=cost.least)
            return Response(dialog=Question("guard", anyway, line), explaining=None if at else move)
        if not cost.keeps_line:
            self.attempt.mark_helped()
            return Response(dialog=Question("guard", anyway, phrase("guard.unsure")))
        response = go_on()
        is_plain = cost.safe or response.dialog
        return response if is_plain else response._replace(reply=Reply(phrase("guard.keeps-line")))

    def play(self, *moves: Move) -> Response:
        self._push(*whole_turn(self.game, *moves, safe_cards=self.profile.settings.autoplay))
        return self._moved()

    def play_drawn(self, move: Move) -> Response:
        """Draw a card and move it, in two turns, so that the review can judge each alone."""
        draw = Move(move.card, UP)
        self._dragged_draw = self.game.position.play(draw)
        self._push((draw,), self._dragged_draw)
        return self.play(move)

    def collect(self) -> Response:
        """Send home, in one turn, every card that can safely go."""
        moves = tuple(safe_moves_home(self.game))
        return self.play(*moves) if moves else Response()

    def _push(self, turn: Turn, after: Position) -> None:
        self.advisor.note_turn(self.game.position, turn, after)
        self.attempt.play(turn, after)

    def _seek(self, cursor: int) -> bool:
        return self.attempt.seek(cursor)

    def turn_down(self, move: Move, line: Phrase) -> Response:
        """Show a costly move going there and back, and explain it."""
        assert move.card
        cue = Cue("bounce", (move.card,), piles.destination(self.game.position, move))
        return Response(Reply(line), cue, explaining=move)

    def undo(self) -> Response:
        if not self._seek(self.game.cursor - 1):
            return Response()
        turn = self.game.turn_at(self.game.cursor)
        if self.game.position is self._dragged_draw:
            self._seek(self.game.cursor - 1)
        cards = tuple(move.card for move in reversed(turn) if move.card)
        return Response(cue=Cue("undo", cards, turn=turn))

    def try_redo(self) -> Response:
        game = self.game
        if game.cursor == game.last_cursor:
            return Response()
        return self._guard(game.turn_at(game.cursor)[0], "redo-anyway", self.redo)

    def redo(self) -> Response:
        if not self._seek(self.game.cursor + 1):
            return Response()
        if self.game.position is self._dragged_draw:
            self._seek(self.game.cursor + 1)
        return self._moved()

    def seek(self, cursor: int) -> Response:
        """Go back to just before a turn, and show why it cost cards or else a better move."""
        self.play_on(cursor, ())
        turn = turn_with_cost(self.advisor.knowledge, self.game, cursor)
        if not turn.cost.costly:
            return Response(cue=Cue("undo"), hint=2)
        reply = Reply(phrase("back.before-slip", number=turn.number))
        return Response(reply, Cue("undo"), explaining=turn.move)

    def play_on(self, cursor: int, moves: Sequence[Move]) -> Response:
        """Go back to a cursor, and play these moves. With none, what came after stays for redo."""
        self._seek(cursor)
        self.attempt.mark_helped()
        self.attempt.mark_unclean()
        for move in moves[:-1]:  # with nothing automatic between them, as they were tried
            self._push((move,), self.game.position.play(move))
        response = self.play(moves[-1]) if moves else Response()
        return response if response.is_finishing else Response()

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
            lit = (self.hinted,) if self.hinted and self.hinted.onto == UP else ()
            return taps.drawing(Selection(choices=lit))
        if not position.redeals_left:
            spent = phrase("stock.all-spent" if position.has_drawn else "stock.no-redeals")
            return saying(spent) if self.game.has_rounds else Response()
        if self.name == "review":
            return saying(phrase("review.no-redeal"))
        is_due = standing.is_jammed or (self.shows_par and standing.round != "open")
        go_on = partial(self.play, REDEAL) if is_due else partial(Response, dialog="redeal")
        return self._guard(REDEAL, Play(REDEAL, confirmed=True), go_on)

    def hint(self, presses: int) -> Response:
        if self.standing.outcome != "playing":
            return Response()
        self.attempt.mark_helped()
        return Response(hint=min(presses, 3))

    def play_hint(self) -> Response:
        """Play the hint's next move. A hint that is still being searched for goes on waiting."""
        if self.advice.plan:
            return self.play(self.advice.plan.steps[0])
        can_redeal = self.standing.reach and self.game.position.redeals_left
        return self.play(REDEAL) if can_redeal else self.hint(1)

    def _moved(self) -> Response:
        turn = self.game.turn_at(self.game.cursor - 1)
        event: Event = "redeal" if turn[0] == REDEAL else "build" if turn[0].onto else "home"
        wins = self.game.position.is_won and self.name != "review"  # a replayed win is not cheered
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
            task = self.advisor.ask(search_why, position, advice.explained)
            why = agenda.schedule(task, AWAITED, soon=True)
        if response.dialog == "par":
            limits = agenda.schedule(self.advisor.ask(search_limits, position), AWAITED, soon=True)
        self.advice = advice._replace(why=why, limits=limits)
        is_guarded = self.profile.settings.guard and self.name != "review"
        if is_guarded and solver_for(game.variant).always_exact:
            for move in position.fan_moves():
                agenda.schedule(self.advisor.ask(search_cost, position, move), AHEAD)

    def record(self) -> None:
        """Put what `settle` has found into the player's data."""
        self.attempt.note_lines(self.advisor.knowledge.notes(self.game))

    def _standing(self, agenda: Agenda, response: Response) -> Standing:
        game, known = self.game, self.advisor.knowledge
        self._schedule_reach(agenda, game.position, AWAITED if response.hint else SHOWN)
        self._schedule_reach(agenda, game.round_start, SHOWN)
        conceded = game.position == self._conceded
        return standing_of(game, known, shows_par=self.shows_par, conceded=conceded)

    def _advice(self, agenda: Agenda, response: Response) -> Advice:
        plan, slip = self._plan() if response.hint else None, self._way_back(agenda, response)
        steps = plan.steps if plan else ()
        shown = steps if response.hint == 3 or len(steps) == 1 else steps[: response.hint - 1]
        has_verdict = self.standing.outcome == "lost" and self.has_coach
        rounds = self._rounds(agenda, self.game) if has_verdict else ()
        is_reviewed = len(rounds) == len(self.game.round_numbers) and not agenda.is_awaited
        return Advice(plan, shown, slip, rounds, is_reviewed, explained=response.explaining)

    def _rounds(self, agenda: Agenda, game: Game) -> tuple[RoundReview, ...]:
        """The reviews of a game's rounds, as many as are ready."""
        ready = []
        for number in game.round_numbers:
            task = self.advisor.ask(search_round, game, number)
            if not (review := agenda.schedule(task, AWAITED, soon=True)):
                break
            ready.append(review)
        return tuple(ready)

    def _schedule_reach(self, agenda: Agenda, position: Position, priority: int) -> None:
        if not self.advisor.knowledge.reach(position):
            soon = priority == AWAITED or solver_for(position.variant).always_exact
            agenda.schedule(self.advisor.ask(Knowledge.search_reach, position), priority, soon=soon)

    def _plan(self) -> Plan | None:
        reach = self.standing.reach
        return plan_for(self.game.position, reach.line) if reach else None

    def _way_back(self, agenda: Agenda, response: Response) -> Slip | None:
        """The turn that Go back takes back, if that is to be offered."""
        standing, game, known = self.standing, self.game, self.advisor.knowledge
        is_lost = standing.outcome == "lost" and self.has_coach
        least, most = known.bounds(game.position)
        par = known.bounds(game.round_start)[0]
        is_stuck = least < par and (standing.round == "short" or standing.is_dead_end)
        has_slipped = most < par and (response.hint or not game.position.redeals_left)
        if not (is_lost or (self.shows_par and (is_stuck or has_slipped))):
            return None
        task = self.advisor.ask(search_way_back, game, is_lost)
        slip = agenda.schedule(task, AWAITED if is_lost else SHOWN, soon=True)
        if is_lost or task.is_done or solver_for(game.variant).always_exact:
            return slip
        return turn_with_cost(known, game, last_known_at_par(known, game))  # until a later is found
