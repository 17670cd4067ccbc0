"""Counting the traps that a game meets, in the time between its moves."""

from trefoil.app.agenda import Agenda, Inquiry
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.traps import search_choice
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.solver import Search
from trefoil.store.accuracy import with_trap
from trefoil.store.attempt import Attempt


class TrapCounter:
    """Keeps a save's `traps`. Its `weighed` is the cursor from which a reload must go on."""

    def __init__(self, attempt: Attempt, knowledge: Knowledge) -> None:
        self._attempt, self._knowledge, game = attempt, knowledge, attempt.game
        cursors = range(attempt.save.weighed, game.last_cursor)
        self._due: list[tuple[Position, Move]] = [
            (game.position_at(cursor), game.turn_at(cursor)[0]) for cursor in cursors
        ]
        self._inquiry: Inquiry[None] | None = None

    @property
    def is_done(self) -> bool:
        return not self._due

    def note_turn(self, move: Move) -> None:
        """Call it before the turn is played. The turn counts even if it is undone."""
        attempt = self._attempt
        self._due.append((attempt.game.position, move))
        attempt.change(weighed=min(attempt.save.weighed, attempt.game.cursor))

    def go_on(self, agenda: Agenda, priority: int) -> None:
        if self._due:
            self._inquiry = self._inquiry or Inquiry(self._search())
            agenda.want(self._inquiry, priority)

    def _search(self) -> Search[None]:
        attempt = self._attempt
        while self._due:
            position, move = self._due[0]
            if choice := (yield from search_choice(self._knowledge, position, move)):
                traps = with_trap(attempt.save.traps, position, avoided=choice.avoided)
                attempt.change(traps=traps)
            del self._due[0]
        self._inquiry = None
        attempt.change(weighed=attempt.game.last_cursor)
