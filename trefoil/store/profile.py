"""All that one player has stored: settings, statistics, progress and games.

Each change is made on the stored record as it then is, so tabs do not undo each other.
"""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from datetime import date
from random import Random

from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import TREFOIL
from trefoil.store.edits import has_seen
from trefoil.store.fields import Fields, Json, encode
from trefoil.store.help import note_help, was_helped
from trefoil.store.progress import Mistake, Progress
from trefoil.store.rating import Rating
from trefoil.store.result_log import SUMMARY, ResultLog
from trefoil.store.results import Result
from trefoil.store.saved_games import DAILY, GAME, PAST, PRACTICE, SavedGames
from trefoil.store.saves import CLOSED, FRESH, Save
from trefoil.store.settings import Settings, StoredSettings
from trefoil.store.stats import Stats
from trefoil.store.storage import Storage

SETTINGS, PROGRESS, FIRST_PAINT = "settings", "progress", "table"
RATING, NEXT_PUZZLE = "rating", "next-puzzle"


class Profile:
    """One player's records. `browser` is localStorage, and `now` is in milliseconds since 1970."""

    def __init__(
        self, browser: MutableMapping[str, str], now: Callable[[], int], random: Random
    ) -> None:
        self.now = now
        self.random = random
        self.storage = Storage(browser)
        self.games = SavedGames(self.storage, self.new_id)
        self.results = ResultLog(self.storage, now)
        self._counted: set[str] = set()
        self.settings, self.rating = Settings(), Rating(Fields({}))
        self.refresh()

    def refresh(self) -> None:
        """Store what is waiting, and read again what another tab or an import may have changed."""
        self.storage.retry()
        self.games.forget()
        self.rating = self.storage.get(RATING, Rating)
        self.settings = self.storage.get(SETTINGS, StoredSettings.from_json).settings

    def new_id(self) -> str:
        return f"{self.random.getrandbits(48):012x}"

    def save_first_paint(self, table: Json) -> None:
        self.storage.write(FIRST_PAINT, encode(table))

    def change_settings(self, **changes: object) -> None:
        """Store these settings, and leave the others as they are."""
        self.edit_settings(lambda old: old.with_changes(changes))

    def edit_settings(self, edit: Callable[[StoredSettings], StoredSettings]) -> None:
        self.storage.edit(SETTINGS, StoredSettings.from_json, lambda old: edit(old).to_json())
        self.refresh()

    def progress(self) -> Progress:
        return self.storage.get(PROGRESS, Progress)

    def change_progress(self, change: Callable[[Progress], Progress]) -> Progress:
        """Store what `change` makes of the progress. It is called again if storing fails."""
        self.storage.edit(PROGRESS, Progress, lambda old: change(old).record)
        return self.progress()

    def change_rating(self, change: Callable[[Rating], Rating]) -> None:
        self.storage.edit(RATING, Rating, lambda old: change(old).record)
        self.rating = self.storage.get(RATING, Rating)

    def next_puzzle(self) -> tuple[str, int]:
        """The layout and the rating of the puzzle that was found ahead, or else "" and 0."""
        return self.storage.get(NEXT_PUZZLE, _read_next_puzzle)

    def save_next_puzzle(self, layout: str, rating: int) -> None:
        record = encode({"layout": layout, "rating": rating})
        self.storage.write(NEXT_PUZZLE, record if layout else None)

    def mistakes(self) -> list[Mistake]:
        """Those that wait to be practised. With par hidden, an unfinished game's stay hidden."""
        hidden = () if self.settings.show_par else self.unfinished()
        deals = {(save.variant_id, save.deal) for save in hidden}
        seen = (e for e in self.progress().mistakes if (e.in_variant_id, e.in_deal) not in deals)
        # A puzzle that was failed here may have been solved cleanly on another device before.
        return [each for each in seen if (self.rating.change_by(each.layout) or 0) <= 0]

    def stats(self) -> Stats:
        """The statistics. They are cached, so do not alter them."""
        self.count_waiting_results()
        return self.results.stats()

    def reset_stats(self) -> None:
        """Erase every result. Kept games, progress and the memory of help all stay."""
        self.count_waiting_results()
        self.results.reset()

    def unfinished(self) -> list[Save]:
        """The kept games that are begun and not over, the table's too."""
        return [save for save in self.games.saves() if save.is_unfinished]

    def under_way(self) -> list[Save]:
        """The games that count as played but have no result yet, so are not in `stats`."""
        games = {save.result_id: save for save in self.unfinished()}.values()
        days = self.results.summary().old_stats.days
        return [save for save in games if save.daily not in days and not self.result_of(save)]

    def result_of(self, save: Save) -> Result | None:
        return self.results.find(save.result_id, save.deal, self.results.summary())

    def saves_of(self, results: list[Result]) -> dict[str, Save]:
        """By a result's id, its game's moves, where those are still kept. A win comes first."""
        days = (f"{DAILY}{result.daily}" for result in results if result.daily)
        saves = self.games.saves(PAST, *days, GAME)
        by_merit = sorted(saves, key=lambda save: (save.status == CLOSED, len(save.turns)))
        return {save.result_id: save for save in by_merit}

    def was_helped(self, game: str, deal: int) -> bool:
        kept = any(
            save.helped and (save.variant_id, save.deal) == (game, deal)
            for save in self.games.saves()
        )
        return kept or was_helped(self.storage, game, deal)

    def has_ended(self, save: Save) -> bool:
        """Whether the game has a result, and this copy has not been played on beyond it."""
        result = self.result_of(save)
        if result and (save.is_over or has_seen(result.edits, save.edits)):
            return True
        old = self.result_of(save._replace(daily=None)) if save.daily else result
        return bool(old and old.tallied)

    def count(self, result: Result) -> Result | None:
        """Add a result to the statistics, once. Returns it for as long as that is not stored."""
        if repr(result) not in self._counted:
            self._counted.add(repr(result))
            self.results.record(result)
        return None if self.storage.is_saved(SUMMARY) else result

    def count_waiting_results(self) -> None:
        """Count the results that games hold because the statistics could not be stored."""
        for save in self.games.saves():
            if save.uncounted and not self.count(save.uncounted):
                self.games.store(save._replace(uncounted=None))

    def put_away(self, save: Save) -> None:
        """Take a game out of those in play, once all that must outlast it is stored."""
        is_counted = not save.uncounted or self.storage.is_saved(SUMMARY)
        if is_counted and (not save.helped or note_help(self.storage, save.variant_id, save.deal)):
            self.games.put_away(save)

    def practice(self) -> list[Save]:
        """The saves of lessons, puzzles, mistakes and layouts, last played first."""
        return self.games.saves(PRACTICE)

    def days_begun(self) -> set[date]:
        """The days whose daily deal has been played."""
        days = {save.daily for save in self.games.saves() if save.daily and save.status != FRESH}
        for name in self.storage.names(DAILY):
            with suppress(ValueError):
                days.add(date.fromisoformat(name.split(":")[1]))
        return days


def _read_next_puzzle(fields: Fields) -> tuple[str, int]:
    if not (layout := fields.get("layout", str, "")):
        return "", 0
    parse_linked_layout(layout, TREFOIL)  # to check it
    return layout, fields.number("rating")
