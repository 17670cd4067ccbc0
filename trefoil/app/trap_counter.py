"""Counting the traps that a game meets, in the time between its moves."""

from trefoil.app.agenda import Agenda, Task
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.traps import search_choice
from trefoil.engine.game import Game
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.solver import Search
from trefoil.store.accuracy import with_trap


class TrapCounter:
    """Searches a game's turns from the cursor `start` on, and then each that it is told of."""

    def __init__(self, game: Game, start: int, knowledge: Knowledge) -> None:
        cursors = range(start, game.last_cursor)
        self._due = [(game.position_at(cursor), game.turn_at(cursor)[0]) for cursor in cursors]
        self._knowledge, self._found = knowledge, ""
        self._task: Task[None] | None = None

    @property
    def is_done(self) -> bool:
        return not self._due

    def note_turn(self, position: Position, move: Move) -> None:
        """Add a turn, which counts even if it is undone."""
        self._due.append((position, move))

    def go_on(self, agenda: Agenda, priority: int) -> None:
        if self._due:
            self._task = self._task or Task(self._search())
            agenda.schedule(self._task, priority)

    def take(self) -> str:
        """The traps found since the last call, as a save holds them."""
        found, self._found = self._found, ""
        return found

    def _search(self) -> Search[None]:
        while self._due:
            position, move = self._due[0]
            if choice := (yield from search_choice(self._knowledge, position, move)):
                self._found = with_trap(self._found, position, avoided=choice.avoided)
            del self._due[0]
        self._task = None
