"""All that one player has stored: settings, statistics, progress and games.

Each change is made on the stored record as it then is, so tabs do not undo each other.
"""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from datetime import date
from functools import lru_cache
from random import Random

from trefoil.engine.errors import TrefoilError
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import TREFOIL, variant_named
from trefoil.store.edits import has_seen
from trefoil.store.fields import Fields, Json, encode
from trefoil.store.help import note_help, was_helped
from trefoil.store.progress import MOST_MISTAKES, Mistake, Progress
from trefoil.store.rating import Rating
from trefoil.store.result_log import ResultLog
from trefoil.store.results import Result
from trefoil.store.saved_games import DAILY, GAME, PAST, PRACTICE, SavedGames
from trefoil.store.saves import FRESH, Save, best_of
from trefoil.store.settings import Settings, StoredSettings
from trefoil.store.stats import Stats
from trefoil.store.storage import Storage

SETTINGS, PROGRESS, FIRST_PAINT = "settings", "progress", "table"
RATING, NEXT_PUZZLE, LAST_BACKUP = "rating", "next-puzzle", "last-backup"


class Profile:
    """One player's records. `browser` is localStorage, and `now` is in milliseconds since 1970."""

    def __init__(
        self, browser: MutableMapping[str, str], now: Callable[[], int], random: Random
    ) -> None:
        self.now = now
        self.random = random
        self.storage = Storage(browser)
        self.games = SavedGames(self.storage)
        self.results = ResultLog(self.storage, now)
        self.settings, self.rating = Settings(), Rating()  # until `refresh`

    def refresh(self) -> None:
        """Store what is waiting, and read again what another tab or an import may have changed."""
        self.storage.retry()
        self.games.forget()
        self.rating = self.storage.get(RATING, Rating.from_json)
        self.settings = Settings(**self.storage.get(SETTINGS, StoredSettings.from_json).values)

    def new_id(self) -> str:
        return f"{self.random.getrandbits(48):012x}"

    def save_first_paint(self, table: Json) -> None:
        """Store the table for the next first paint, unless other writes wait for room."""
        if self.storage.is_all_saved:
            self.storage.write(FIRST_PAINT, encode(table))
        else:
            self.storage.discard(FIRST_PAINT)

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
        return self.storage.update(PROGRESS, Progress, change, Progress.to_text)

    def change_rating(self, change: Callable[[Rating], Rating]) -> None:
        self.rating = self.storage.update(RATING, Rating.from_json, change, Rating.to_text)

    def points(self) -> int:
        """A measure of all that has been achieved: 3 for a win, and 1 for anything else."""
        total, progress = self.stats().total(), self.progress()
        return total.played + 2 * total.won + progress.puzzles_solved + len(progress.lessons)

    def last_backup(self) -> tuple[int, int]:
        """The points that this device's last backup holds, and when one was last offered."""
        found = self.storage.load(LAST_BACKUP, lambda e: (e.number("points"), e.number("offered")))
        return found or (0, 0)

    def note_backup(self, *, is_only_offered: bool = False) -> None:
        held, offered = self.last_backup()
        held, offered = (held, self.now()) if is_only_offered else (self.points(), offered)
        self.storage.write(LAST_BACKUP, encode({"points": held, "offered": offered}))

    def next_puzzle(self) -> tuple[str, int]:
        """The layout and the rating of the puzzle that was found ahead, or else "" and 0."""
        return self.storage.get(NEXT_PUZZLE, _read_next_puzzle)

    def save_next_puzzle(self, layout: str, rating: int) -> None:
        record = encode({"layout": layout, "rating": rating})
        self.storage.write(NEXT_PUZZLE, record if layout else None)

    def mistakes(self) -> list[Mistake]:
        """The mistakes that wait to be practised. With no coach, those from games are hidden."""
        legible = filter(_can_be_read, self.progress().mistakes)
        seen = (each for each in legible if self.settings.has_coach or not each.in_deal)
        # A puzzle that was failed here may have been solved cleanly on another device before.
        return [each for each in seen if (self.rating.change_by(each.layout) or 0) <= 0]

    def stats(self) -> Stats:
        """The statistics. They are cached, so do not alter them."""
        for save in self.games.saves():
            if save.uncounted:
                self.games.store(self.with_old_facts_recorded(save), save)
        return self.results.stats()

    def with_old_facts_recorded(self, save: Save) -> Save:
        """Record the result and the help that an earlier release may have kept only in a save."""
        if save.helped and save.deal and not save.link_moves:
            note_help(self.storage, save.variant_id, save.deal)
        if save.uncounted:
            self.results.record(save.uncounted)
        return save._replace(uncounted=None)

    def unfinished(self, but: str = "") -> list[Save]:
        """The kept games that are begun and not over."""
        return [save for save in self.games.saves() if save.is_unfinished and save.id != but]

    def under_way(self) -> list[Save]:
        """The games that count as played but have no result yet, so are not in `stats`."""
        games = {save.game_id: save for save in self.unfinished()}.values()
        days = self.results.summary().old_stats.days
        return [save for save in games if save.daily not in days and not self.result_of(save)]

    def result_of(self, save: Save) -> Result | None:
        return self.results.find(save.game_id, save.deal, self.results.summary())

    def saves_of(self, results: list[Result]) -> dict[str, Save]:
        """By a result's id, its game's moves, where those are still kept."""
        days = (f"{DAILY}{result.daily}" for result in results if result.daily)
        copies: dict[str, list[Save]] = {}
        for save in self.games.saves(PAST, *days, GAME):
            copies.setdefault(save.game_id, []).append(save)
        return {game_id: best_of(saves) for game_id, saves in copies.items()}

    def was_helped(self, game: str, deal: int) -> bool:
        return was_helped(self.storage, game, deal)

    def has_ended(self, save: Save) -> bool:
        """Whether the game has a result, and this copy has not been played on beyond it."""
        result = self.result_of(save)
        if result and has_seen(result.edits, save.edits):
            return True
        old = self.result_of(save._replace(daily=None)) if save.daily else result
        return bool(old and old.tallied)

    def archive_others(self, opened: Save) -> None:
        """Archive the finished games of the opened one's variant, and remove those never begun."""
        for save in self.games.saves() if opened.deal else ():
            if save.variant_id == opened.variant_id and save.id != opened.id:
                if save.is_over:
                    self.games.store(self.with_old_facts_recorded(save), past=True)
                if not save.is_unfinished:
                    self.games.remove(save)
        self.trim()

    def trim(self) -> None:
        self.games.trim(lambda: {result.id for result in self.results.summary().recent})

    def last_layout(self) -> Save | None:
        """The layout that was opened last, of those that were typed."""
        return next((save for save in self.games.saves(PRACTICE) if save.typed), None)

    def days_played(self) -> set[date]:
        """The days whose daily deal was begun, unless version 1 has counted it as won."""
        days = {save.daily for save in self.games.saves() if save.daily and save.status != FRESH}
        for name in self.storage.names(DAILY):
            with suppress(ValueError):
                days.add(date.fromisoformat(name.split(":")[1]))
        return days | self.results.days()


@lru_cache(maxsize=2 * MOST_MISTAKES)
def _can_be_read(mistake: Mistake) -> bool:
    with suppress(TrefoilError):
        return bool(parse_linked_layout(mistake.layout, variant_named(mistake.variant_id)))
    return False


def _read_next_puzzle(fields: Fields) -> tuple[str, int]:
    if not (layout := fields.get("layout", str, "")):
        return "", 0
    parse_linked_layout(layout, TREFOIL)  # to check it
    return layout, fields.number("rating")
