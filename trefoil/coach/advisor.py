"""Searches that run a slice at a time, and the answers that they leave.

Callers ask about the position in front of them, and ask again whenever an answer arrives. So an
answer about a position that the player has left is never shown.
"""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any, TypeVar

from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.solver import Search, Solution, ceiling, search_par

T = TypeVar("T")
_Question = tuple[Callable[..., Search[Any]], tuple[Hashable, ...]]


class StillThinking(Exception):
    """The answer is being searched for. Ask again later."""


class Advisor:
    def __init__(self) -> None:
        self._answers: dict[_Question, Any] = {}
        self._wanted: dict[_Question, Search[Any]] = {}
        self._paused: dict[_Question, Search[Any]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def ask(self, search: Callable[..., Search[T]], *arguments: Hashable) -> T:
        question = (search, arguments)
        if question in self._answers:
            answer: T = self._answers[question]
            return answer
        if question not in self._wanted:
            paused = self._paused.pop(question, None)
            self._wanted[question] = paused or search(*arguments)
        raise StillThinking

    def solution(self, position: Position) -> Solution:
        return self.ask(search_par, position)

    def known(self, position: Position) -> Solution | None:
        """Like `solution`, for callers that can do without."""
        try:
            return self.solution(position)
        except StillThinking:
            return None

    def at_most(self, position: Position) -> int:
        """A proven limit on the cards that can come home, from what is known so far."""
        found = self.known(position)
        return found.par if found and found.exact else ceiling(position)

    def reconsider(self) -> None:
        """Start a new list of questions. A search that is asked for again carries on."""
        if self._wanted:
            self._paused, self._wanted = self._wanted, {}

    def think(self, seconds: float) -> bool:
        """Work on the first open question; True if that answered it."""
        deadline = perf_counter() + seconds
        for question, search in self._wanted.items():
            try:
                while perf_counter() < deadline:
                    next(search)
            except StopIteration as done:
                self._answers[question] = done.value
                del self._wanted[question]
                return True
            break
        return False

    def follow(self, before: Position, move: Move, after: Position) -> None:
        """Keep the rest of a line whose first move was played.

        Besides saving a search, this makes hints end: each leaves a shorter line or a better one.
        """
        found = self._answers.get((search_par, (before,)))
        if not found or found.moves[:1] != (move,):
            return
        rest = found._replace(moves=found.moves[1:])
        other = self._answers.get((search_par, (after,)))
        if other and (other.par, -len(other.moves)) >= (rest.par, -len(rest.moves)):
            return
        if rest.moves or rest.exact:  # where an unproven line ends, a fresh search may go further
            self._answers[search_par, (after,)] = rest
