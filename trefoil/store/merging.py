"""Merging records from elsewhere into the player's own."""

from contextlib import suppress
from typing import Any, NamedTuple

from trefoil.engine.errors import Fault, TrefoilError
from trefoil.solver import Search
from trefoil.store.fields import Fields, Json, decode, encode
from trefoil.store.help import HELP, merge_help, read_help
from trefoil.store.old_stats import OldStats
from trefoil.store.profile import PROGRESS, RATING, SETTINGS, Profile
from trefoil.store.progress import Progress
from trefoil.store.rating import Rating
from trefoil.store.result_log import OLD_STATS, PAGE, SUMMARY, Summary, read_page, results_on
from trefoil.store.results import Result
from trefoil.store.save_merger import SaveMerger
from trefoil.store.saved_games import FOLDERS
from trefoil.store.saves import Save
from trefoil.store.settings import read_settings
from trefoil.store.storage import Reader, Storage

_READERS: dict[str, Reader[object]] = {
    SUMMARY: Summary.from_json,
    OLD_STATS: OldStats,
    SETTINGS: read_settings,
    PROGRESS: Progress,
    RATING: Rating,
    HELP: read_help,
}


class Report(NamedTuple):
    games_added: int  # new here, played further, or played another way and now kept twice
    games_had: int
    skipped: list[Fault]
    results_added: int
    wins: list[Save]  # of games that were in progress here
    is_saved: bool  # if not, it is all here until the page closes, and is stored when there is room


class Incoming:
    """Records that have been read and checked, and have not changed anything yet."""

    def __init__(self) -> None:
        # By name. One that has not come is empty.
        self.known: dict[str, Any] = {name: read(Fields({})) for name, read in _READERS.items()}
        self.results: list[Result] = []
        self.pages: dict[str, Json] = {}  # those with unknown fields, without their rows
        self.saves: list[Save] = []
        self.unknown: dict[str, Json] = {}
        self.skipped: list[Fault] = []
        self.old_device = ""  # which made it, if it is a backup of version 1

    def read(self, name: str, fields: Fields) -> None:
        if name.startswith(FOLDERS):
            self.saves.append(Save.from_json(fields.check_version()))
        elif name.startswith(PAGE):
            page = read_page(fields.check_version())
            self.results += results_on(page)
            if page.keys() - {"version", "rows"}:
                self.pages[name] = page | {"rows": {}}
        elif name in _READERS:
            self.known[name] = _READERS[name](fields.check_version())
        else:
            self.unknown[name] = fields.values


def merge(profile: Profile, incoming: Incoming) -> Search[Report]:
    """Merge all but the settings, which a backup replaces and a rollback does not."""
    storage, had = profile.storage, profile.stats().total().played
    summary: Summary = incoming.known[SUMMARY]
    summary = summary._replace(old_stats=summary.old_stats.joined(incoming.known[OLD_STATS]))
    ended = {result.id for result in summary.recent + incoming.results}
    saves = SaveMerger(profile, incoming.saves, ended, incoming.old_device)
    if (their_help := incoming.known[HELP]) != read_help(Fields({})):
        merge_help(storage, their_help)
    yield from saves.merge()
    if summary.old_stats.record or incoming.results or summary.record:
        yield from profile.results.merge(summary, incoming.results)
        yield from saves.end_those_with_results()
    for name, page in incoming.pages.items():
        profile.results.add_to_page(name, page)
    if (progress := incoming.known[PROGRESS]).record:
        profile.adopt_own_layout(progress)
        profile.change_progress(lambda ours: ours.joined(progress))
    if (rating := incoming.known[RATING]).record:
        profile.change_rating(lambda ours: ours.joined(rating))
    clashes = []
    for name, record in incoming.unknown.items():
        yield
        if not _keep_unknown(storage, name, text := encode(record)):
            clashes.append((name, text))
    storage.set_aside(*clashes)
    added, skipped = profile.stats().total().played - had, incoming.skipped + saves.skipped
    return Report(saves.added, saves.had, skipped, max(0, added), saves.wins, storage.is_all_saved)


def _keep_unknown(storage: Storage, name: str, text: str) -> bool:
    """Store a record that this release cannot merge; False if a different one is there."""
    storage.change(name, lambda stored: stored or text)
    with suppress(TrefoilError):
        return encode(decode(storage.read(name) or "").values) == text
    return False
