"""Merging records from elsewhere into the player's own."""

from contextlib import suppress
from typing import Any, NamedTuple

from trefoil.engine.errors import Fault, TrefoilError
from trefoil.solver import Search
from trefoil.store.fields import Fields
from trefoil.store.help import HELP, merge_help, read_help
from trefoil.store.old_saves import from_own_layout
from trefoil.store.old_stats import OldStats
from trefoil.store.profile import PROGRESS, RATING, SETTINGS, Profile
from trefoil.store.progress import Progress
from trefoil.store.rating import Rating
from trefoil.store.result_log import OLD_STATS, PAGE, SUMMARY, Summary, read_page, results_on
from trefoil.store.results import Result
from trefoil.store.save_merger import SaveMerger
from trefoil.store.saved_games import FOLDERS
from trefoil.store.saves import Save
from trefoil.store.settings import StoredSettings
from trefoil.store.storage import Reader

# The records of which a player has one, and how each is read.
_READERS: dict[str, Reader[Any]] = {
    SUMMARY: Summary.from_json,
    OLD_STATS: OldStats,
    SETTINGS: StoredSettings.from_json,
    PROGRESS: Progress,
    RATING: Rating.from_json,
    HELP: read_help,
}


def is_backed_up(name: str) -> bool:
    """Whether a record is the player's, to be backed up and merged, or only this device's."""
    return name in _READERS or name.startswith((*FOLDERS, PAGE))


class Report(NamedTuple):
    games_added: int  # new here, played further, or played another way and now kept twice
    games_had: int
    skipped: list[Fault]
    results_added: int
    games_won: int  # of those that were in progress here
    changed: list[Save]
    is_saved: bool  # if not, it is all here until the page closes, and is stored when there is room


class Incoming:
    """Records that have been read and checked, and have not changed anything yet."""

    def __init__(self) -> None:
        self.records = {name: _READERS[name](Fields({})) for name in (SUMMARY, OLD_STATS)}
        self.results: list[Result] = []
        self.saves: list[Save] = []
        self.skipped: list[Fault] = []
        self.old_device = ""  # which made it, if it is a backup of version 1

    def read(self, name: str, fields: Fields) -> None:
        fields.check_version()
        if name.startswith(FOLDERS):
            self.saves.append(Save.from_json(fields))
        elif name.startswith(PAGE):
            self.results += results_on(read_page(fields))
        else:
            self.records[name] = _READERS[name](fields)
        if name == PROGRESS:
            self.saves += own_layout_in(fields)


def own_layout_in(progress: Fields) -> list[Save]:
    """The one layout that earlier releases kept in the progress record, if there is one."""
    with suppress(TrefoilError):
        return [Save.from_json(from_own_layout(progress))]
    return []


def merge(profile: Profile, incoming: Incoming) -> Search[Report]:
    storage, had, records = profile.storage, profile.stats().total().played, incoming.records
    summary: Summary = records[SUMMARY]
    summary = summary._replace(old_stats=summary.old_stats.joined(records[OLD_STATS]))
    saves = SaveMerger(profile, incoming.old_device)
    if HELP in records:
        merge_help(storage, records[HELP])
    yield from saves.merge(incoming.saves)
    if summary.old_stats.record or incoming.results or summary.record:
        yield from profile.results.merge(summary, incoming.results)
        yield from saves.end_those_with_results()
    profile.trim()
    if progress := records.get(PROGRESS):
        profile.change_progress(lambda ours: ours.joined(progress))
    if rating := records.get(RATING):
        profile.change_rating(lambda ours: ours.joined(rating))
    if settings := records.get(SETTINGS):
        profile.edit_settings(lambda ours: ours.joined(settings))
    added, skipped = profile.stats().total().played - had, incoming.skipped + saves.skipped
    counts = saves.added, saves.had, skipped, max(0, added), saves.won
    return Report(*counts, saves.changed, storage.is_all_saved)
