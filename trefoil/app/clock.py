"""Time spent playing, from a wall clock that may jump."""

from collections.abc import Callable

# Ticks come every second. A gap longer than this is a sleep, or a clock that was set forward.
LONGEST_GAP = 10_000


class Clock:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._counted, self._since, self.is_running = 0, 0, False

    @property
    def elapsed(self) -> int:
        """The milliseconds of play since the last `take`."""
        gap = self._now() - self._since if self.is_running else 0
        return self._counted + (gap if 0 <= gap <= LONGEST_GAP else 0)

    def run(self, running: bool) -> None:
        self._counted, self._since, self.is_running = self.elapsed, self._now(), running

    def take(self) -> int:
        """Return the elapsed time, and count from nothing again."""
        self.run(self.is_running)
        elapsed, self._counted = self._counted, 0
        return elapsed
