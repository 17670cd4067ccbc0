"""Searches that run a slice at a time, most urgent first."""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

# Priorities: the player is waiting for it; it will be shown when ready; the next visit needs it;
# it may be needed soon.
AWAITED, SHOWN, NEXT_VISIT, AHEAD = range(4)


class Budget(NamedTuple):
    """How many seconds a search may hold the page. `clock` is read before each of its steps."""

    clock: Callable[[], float] = perf_counter
    slice: float = 0.008  # between two frames
    patience: float = 0.015  # for an answer that would save painting twice
    leaving: float = 0.2  # as the page is hidden


class StillSearching(Exception):
    """An intent needs an answer that is not ready. It is applied again when that is."""

    def __init__(self, task: "Task[Any]") -> None:
        self.task = task


class Task(Generic[T]):
    """One search and, once it is done, its answer. Whoever asked keeps it, paused or not."""

    def __init__(self, search: Generator[float | None, None, T]) -> None:
        self._search = search
        self.is_done = False
        self.share: float | None = None  # that is done, if the search says so
        self.answer: T | None = None
        self.error: Exception | None = None  # which ended it with no answer

    def step(self) -> None:
        """Search up to the next pause."""
        try:
            self.share = next(self._search)
        except StopIteration as stop:
            self.is_done, self.answer = True, stop.value
        except Exception as error:
            self.is_done, self.error = True, error

    def wait(self) -> T:
        """The answer, or else StillSearching. The caller must not have changed anything yet."""
        if not self.is_done:
            raise StillSearching(self)
        if self.error:
            raise self.error
        return self.answer  # type: ignore[return-value]


class Agenda:
    """The searches that are wanted now, each with its priority."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._scheduled: dict[Task[Any], int] = {}
        self.errors: list[Exception] = []  # of the wanted searches that have failed

    @property
    def is_busy(self) -> bool:
        return bool(self._scheduled)

    @property
    def is_needed(self) -> bool:
        """Whether the page will change when a search is done."""
        return any(priority <= SHOWN for priority in self._scheduled.values())

    @property
    def is_awaited(self) -> bool:
        return AWAITED in self._scheduled.values()

    def clear(self) -> None:
        self._scheduled, self.errors = {}, []

    def schedule(self, task: Task[T], priority: int, *, soon: bool = False) -> T | None:
        """Ask for a search; its answer, if that is ready. One that comes `soon` gets a moment."""
        if not (task.is_done or (soon and self.run(task, self.budget.patience))):
            self._scheduled[task] = min(priority, self._scheduled.get(task, priority))
        elif task.error:
            self.errors.append(task.error)
        return task.answer

    def run(self, task: Task[Any], seconds: float) -> bool:
        """Search for this long at most; True if it is done."""
        deadline = self.budget.clock() + seconds
        while not task.is_done and self.budget.clock() < deadline:
            task.step()
        return task.is_done

    def run_slice(self) -> bool:
        """Work on the most urgent search. True if it has ended with something to show."""
        if not self._scheduled:
            return False
        task = min(self._scheduled, key=self._scheduled.__getitem__)
        is_done = self.run(task, self.budget.slice)
        return is_done and (self._scheduled.pop(task) <= SHOWN or bool(task.error))
