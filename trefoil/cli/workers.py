"""Spread work over processes that never outlive the command."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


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
        with _interrupts_held():
            pool = stack.enter_context(multiprocessing.Pool(jobs, _ignore_interrupts))
        yield pool.imap_unordered(work, tasks)


def _ignore_interrupts() -> None:
    # Ctrl-C reaches every process of the command. The parent alone acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the hold, which covers them until they can ignore Ctrl-C."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
