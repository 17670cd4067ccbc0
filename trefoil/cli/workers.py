"""Spread work over processes that never outlive the command."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.pool import IMapIterator, Pool
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

# Windows can wait on only 63 handles at once, and the pool needs a few for itself.
_MOST_ON_WINDOWS = 60
_STOPS = (signal.SIGINT, signal.SIGTERM)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def results_of(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Iterator[Iterator[Result]]:
    """The results in any order. Leaving the block, for whatever reason, ends the workers."""
    if jobs == 1:
        yield map(work, tasks)
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    with _stops_put_off() as stops, ExitStack() as stack:
        with _stops_held():
            pool = stack.enter_context(_Pool(jobs, _ignore_stops))
        yield _until_stopped(pool.imap_unordered(work, tasks), stops)


def _until_stopped(results: "IMapIterator[Result]", stops: list[int]) -> Iterator[Result]:
    with suppress(StopIteration):
        while not stops:
            with suppress(multiprocessing.TimeoutError):
                yield results.next(timeout=0.1)


@contextmanager
def _stops_put_off() -> Iterator[list[int]]:
    """Lists the stops that come, and acts on the first when the block ends.

    An exception from a signal could strike inside one of the pool's locks, or in its clean-up.
    """
    stops: list[int] = []
    heeded = [stop for stop in _STOPS if signal.getsignal(stop) != signal.SIG_IGN]
    before = {stop: signal.signal(stop, lambda number, _: stops.append(number)) for stop in heeded}
    try:
        yield stops
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
        if stops:
            signal.raise_signal(stops[0])


class _Worker(multiprocessing.Process):
    def terminate(self) -> None:
        self.kill()  # it ignores SIGTERM


class _Pool(Pool):
    @staticmethod
    def Process(ctx: object, *args: Any, **kwargs: Any) -> _Worker:
        return _Worker(*args, **kwargs)


def _ignore_stops() -> None:
    # These may reach every process of the command. The parent alone acts on them, since a worker
    # that died holding one of the pool's locks would leave it waiting for ever.
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)


@contextmanager
def _stops_held() -> Iterator[None]:
    """Workers inherit the hold, which covers them until they can ignore these signals."""
    if sys.platform == "win32":
        import ctypes  # which some other builds of Python lack

        ignore_ctrl_c = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore_ctrl_c(None, True)
        try:
            yield
        finally:
            ignore_ctrl_c(None, False)
        return
    if multiprocessing.get_start_method() != "fork":
        resource_tracker.ensure_running()  # else the pool starts it, and that ends the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
