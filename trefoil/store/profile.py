"""All that one player has stored: settings, statistics, progress and games.

Each change is made on the stored record as it then is, so tabs do not undo each other.
"""

from collections.abc import Callable, MutableMapping
from random import Random

from trefoil.store.help import note_help, was_helped
from trefoil.store.ledger import OLD_STATS, Ledger
from trefoil.store.plays import has_seen
from trefoil.store.progress import Progress
from trefoil.store.records import Fields, Json, encode
from trefoil.store.results import Result
from trefoil.store.saves import FRESH, Save
from trefoil.store.settings import OLD_HAND, Settings, read_settings
from trefoil.store.shelf import CURRENT, GAME, Shelf
from trefoil.store.stats import Stats
from trefoil.store.vault import ASIDE, Trouble, Vault
from trefoil.version import VERSION

SETTINGS, PROGRESS, FIRST_PAINT = "settings", "progress", "table"
# Lists what is set aside and a release cannot read, so that it tries only once.
UNREADABLE = "unreadable"


class Profile:
    """`storage` raises OSError when it fails, and `now` is in milliseconds since 1970."""

    def __init__(
        self, storage: MutableMapping[str, str], now: Callable[[], int], random: Random
    ) -> None:
        self.now = now
        self.random = random
        self.vault = Vault(storage)
        self.shelf = Shelf(self.vault, self.new_id)
        self.ledger = Ledger(self.vault, now)
        self._device = self.new_id()
        self._paid: set[str] = set()
        names = self.vault.names()
        if aside := [name for name in names if name.startswith(ASIDE)]:
            self._take_back(aside)
        # Version 1 named no current game, and stored no settings until one was changed.
        has_games = any(name.startswith(GAME) for name in names)
        if SETTINGS not in names and (OLD_STATS in names or (has_games and CURRENT not in names)):
            self.vault.edit(SETTINGS, read_settings, lambda record: record or OLD_HAND)

    def _take_back(self, places: list[str]) -> None:
        if self.vault.read(UNREADABLE) != encode({VERSION: places}):
            from trefoil.store.merging import take_back

            guesses = self.vault.guesses
            take_back(self)
            if self.is_all_saved and self.vault.guesses == guesses:
                left = self.vault.names(ASIDE)
                self.vault.write(UNREADABLE, encode({VERSION: left}) if left else None)

    def new_id(self) -> str:
        return f"{self.random.getrandbits(48):012x}"

    @property
    def is_all_saved(self) -> bool:
        return self.vault.is_all_saved

    def take_troubles(self) -> list[Trouble]:
        """What the player has yet to be told. "cannot-save" comes once in a page's life."""
        troubles, self.vault.troubles = self.vault.troubles, []
        return troubles

    def save_first_paint(self, table: Json) -> None:
        self.vault.write(FIRST_PAINT, encode(table))

    def settings(self) -> Settings:
        return Settings.of(self.vault.load(SETTINGS, read_settings) or {})

    def change_settings(self, **changes: object) -> Settings:
        """Store these and no others. Returns the settings as they now are."""
        if unknown := changes.keys() - Settings._fields:
            raise TypeError(f"No such setting: {unknown}")
        self.vault.edit(SETTINGS, read_settings, lambda record: (record or {}) | changes)
        return self.settings()

    def progress(self) -> Progress:
        return self.vault.load(PROGRESS, Progress) or self._no_progress()

    def change_progress(self, change: Callable[[Progress], Progress]) -> Progress:
        """As in `change_progress(lambda p: p.with_lesson(2))`. It may be called again later."""
        self.vault.edit(PROGRESS, Progress, lambda old: change(old or self._no_progress()).record)
        return self.progress()

    def _no_progress(self) -> Progress:
        return Progress(Fields({"device": self._device}))

    def stats(self) -> Stats:
        """Shared until the statistics change, so do not alter it."""
        self.pay_results()
        return self.ledger.stats()

    def reset_stats(self) -> None:
        """Kept games, progress and the memory of help all stay."""
        self.pay_results()
        self.ledger.reset()

    def kept(self) -> list[Save]:
        """Every stored game, the table's too, last played first. None is replayed.

        The listing is remembered until `Session.catch_up`.
        """
        return self.shelf.saves()

    def unfinished(self) -> list[Save]:
        """The kept games that are begun and not over, the table's too."""
        return [save for save in self.kept() if save.is_unfinished]

    def under_way(self) -> list[Save]:
        """The games that count as played but have no result yet, so are not in `stats`."""
        front = self.ledger.front()
        games = {save.result_id: save for save in self.unfinished()}.values()
        return [
            save
            for save in games
            if save.daily not in front.old_stats.days
            and not self.ledger.find(save.result_id, save.deal, front)
        ]

    def was_helped(self, game: str, deal: int) -> bool:
        kept = any(save.helped and (save.game, save.deal) == (game, deal) for save in self.kept())
        return kept or was_helped(self.vault, game, deal)

    def has_ended(self, save: Save) -> bool:
        """Whether the game has a result, and this copy has not been played on beyond it."""
        front = self.ledger.front()
        if save.status == FRESH and not save.plays:
            return False
        result = self.ledger.find(save.result_id, save.deal, front)
        if result and (save.is_over or has_seen(result.plays, save.plays)):
            return True
        old = self.ledger.find(save.origin, save.deal, front) if save.daily else result
        return bool(old and old.tallied)

    def pay(self, owed: Result) -> Result | None:
        """Count a result, once in a page's life. Gives it back for as long as it is not stored."""
        if repr(owed) not in self._paid:
            self._paid.add(repr(owed))
            self.ledger.record(owed)
        return None if self.ledger.is_saved else owed

    def pay_results(self) -> None:
        """Count the results that games hold because the statistics could not be stored."""
        for save in self.kept():
            if save.owed and not self.pay(save.owed):
                self.shelf.store(save._replace(owed=None))

    def clear_away(self, save: Save) -> None:
        """Remove a game, but only once all that must outlast it is stored."""
        if save.owed and not self.ledger.is_saved:
            return
        if save.helped and not note_help(self.vault, save.game, save.deal):
            return
        if save.daily and save.status != FRESH:
            if not self.shelf.file_daily(save):
                return
            self.shelf.trim_dailies()
        self.shelf.remove(save)
