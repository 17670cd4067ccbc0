"""All that one player has stored: settings, statistics and games.

Nothing is cached. Each change reads the stored record first, so tabs do not undo each other.
"""

from collections.abc import Callable
from random import Random

from trefoil.store.attempt import OPEN, Attempt
from trefoil.store.settings import Settings
from trefoil.store.stats import Stats
from trefoil.store.vault import Vault

_GAME = "game:"


class Profile:
    def __init__(self, vault: Vault, now: Callable[[], int], random: Random) -> None:
        self.vault = vault
        self.now = now
        self.random = random

    def new_id(self) -> str:
        return f"{self.random.getrandbits(48):012x}"

    def settings(self) -> Settings:
        return self.vault.load("settings", Settings.from_json) or Settings()

    def save_settings(self, settings: Settings) -> None:
        self.vault.save("settings", settings.to_json())

    def stats(self) -> Stats:
        return self.vault.load("stats", Stats.from_json) or Stats(self.new_id())

    def save_stats(self, stats: Stats) -> None:
        self.vault.save("stats", stats.to_json())

    def record(self, attempt: Attempt) -> None:
        """A game that is left is judged by how far it went, not by where undo has put it."""
        if not attempt.game.position.is_won:
            attempt.game.seek(len(attempt.game.turns))
        stats = self.stats()
        stats.record(attempt, self.now())
        self.save_stats(stats)

    def reset_stats(self) -> None:
        # Under a new device id, so that an old backup adds to the new tallies.
        self.save_stats(Stats(self.new_id()))

    def attempt(self, attempt_id: str) -> Attempt | None:
        return self.vault.load(_GAME + attempt_id, Attempt.from_json)

    def attempts(self) -> list[Attempt]:
        """The stored games, last played first."""
        loaded = (self.vault.load(name, Attempt.from_json) for name in self.vault.names(_GAME))
        return sorted(filter(None, loaded), key=lambda attempt: -attempt.touched)

    def unfinished(self) -> list[Attempt]:
        stats = self.stats()
        return [a for a in self.attempts() if a.status == OPEN and not stats.has_result(a)]

    def save_attempt(self, attempt: Attempt) -> None:
        self.vault.save(_GAME + attempt.id, attempt.to_json())

    def remove_attempt(self, attempt: Attempt) -> None:
        self.vault.remove(_GAME + attempt.id)
