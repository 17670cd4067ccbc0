"""Time spent playing, from a wall clock that may jump."""

from collections.abc import Callable

# Ticks come every second. A gap longer than this is a sleep, or a clock that was set forward.
LONGEST_GAP = 10_000


class Clock:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._since: int | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def pending(self) -> int:
        """The milliseconds since the last lap that count."""
        gap = 0 if self._since is None else self._now() - self._since
        return gap if 0 <= gap <= LONGEST_GAP else 0

    def lap(self, *, running: bool) -> int:
        """Hand over what is pending, and go on or stop."""
        elapsed = self.pending
        self._since = self._now() if running else None
        return elapsed
