"""Spread work over processes that never outlive the command.

Each worker has a pipe of its own. They share no lock, so any of them can be killed at any moment.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from trefoil.engine.errors import TrefoilError

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 60  # it can wait on only 63 handles at once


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
    with ExitStack() as stack:
        pipes = []
        with _signals_blocked():
            for _ in range(min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs):
                ours, theirs = multiprocessing.Pipe()
                worker = multiprocessing.Process(target=_work_on, args=(work, theirs, ours))
                worker.start()
                stack.callback(worker.join)
                stack.callback(worker.kill)
                pipes.append(stack.enter_context(ours))
                theirs.close()
        yield _hand_out(iter(tasks), pipes)


def _hand_out(tasks: Iterator[object], idle: list[Any]) -> Iterator[Any]:
    busy: set[Any] = set()
    try:
        while idle:
            for pipe, task in zip(idle, tasks, strict=False):
                pipe.send(task)
                busy.add(pipe)
            idle = list[Any](wait(busy) if busy else ())
            busy.difference_update(idle)
            yield from (pipe.recv() for pipe in idle)
    except (EOFError, OSError):
        raise TrefoilError("A worker process ended before its work was done.") from None


def _work_on(work: Callable[[Any], object], pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()  # so that the pipe breaks if the parent is killed
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work(pipe.recv()))


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """Workers started here inherit the block, so only the parent acts on Ctrl-C and SIGTERM."""
    with ExitStack() as undo:
        if sys.platform == "win32":
            import ctypes  # which some other builds of Python lack

            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            undo.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, None, False)
        else:
            if multiprocessing.get_start_method() != "fork":
                resource_tracker.ensure_running()  # else a worker starts it, which ends the block
            before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield
