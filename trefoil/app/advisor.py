"""One game's questions to the coach. Each is asked once, and kept while it may be wanted again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from trefoil.app.agenda import Task
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.game import Game
from trefoil.engine.moves import Turn
from trefoil.engine.rules import Position
from trefoil.solver import Search

T = TypeVar("T")
_KEPT = 64


class Advisor:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._tasks: dict[Hashable, Task[Any]] = {}
        self._answered_at: dict[Hashable, int] = {}  # the knowledge's version at each answer
        self._turns = 0  # a question about the history is a new one after each turn

    def note_turn(self, before: Position, turn: Turn, after: Position) -> None:
        self._turns += 1
        self.knowledge.note_turn(before, turn, after)

    def ask(self, search: Callable[..., Search[T]], *about: Any) -> Task[T]:
        """The task that runs `search(knowledge, *about)`. A game is searched as it is now.

        It is a new one if the knowledge has changed since the last answer.
        """
        key = (search, *((self._turns, e.cursor) if isinstance(e, Game) else e for e in about))
        task, version = self._tasks.pop(key, None), self.knowledge.version
        if task is None or self._answered_at.get(key, version) != version:
            self._answered_at.pop(key, None)
            copies = (each.copy() if isinstance(each, Game) else each for each in about)
            task = Task(self._noting_version(key, search(self.knowledge, *copies)))
        self._tasks[key] = task
        if len(self._tasks) > _KEPT:
            oldest = next(iter(self._tasks))
            del self._tasks[oldest]
            self._answered_at.pop(oldest, None)
        return task

    def _noting_version(self, key: Hashable, search: Search[T]) -> Search[T]:
        answer = yield from search
        self._answered_at[key] = self.knowledge.version
        return answer
