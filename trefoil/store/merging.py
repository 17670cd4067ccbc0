"""Merging in records from a backup, or from where an older release set them aside."""

from contextlib import suppress
from typing import NamedTuple

from trefoil.engine.errors import Fault, TrefoilError, fault
from trefoil.engine.variants import VARIANTS
from trefoil.store.attempt import replayed
from trefoil.store.fields import Fields, Json, decode, encode
from trefoil.store.help import HELP, merge_help, note_help, read_help
from trefoil.store.old_stats import OldStats
from trefoil.store.profile import PROGRESS, SETTINGS, Profile
from trefoil.store.progress import Progress
from trefoil.store.result_log import (
    OLD_STATS,
    PAGE,
    SUMMARY,
    Summary,
    blank_summary,
    read_page,
    results_on,
)
from trefoil.store.results import Result
from trefoil.store.saved_games import CURRENT, DAILY, GAME, MOST_DAILIES, MOST_KEPT
from trefoil.store.saves import FRESH, LEFT, Save
from trefoil.store.settings import VERSION_1_DEFAULTS, Settings, read_settings, with_tips
from trefoil.store.storage import Storage

# Two devices may each be at their limit.
MOST_AFTER_MERGING = 2 * MOST_KEPT
# Games beyond this many moves are checked when they are opened, so that an import stays quick.
_MOVES_TO_CHECK = 3_000


class Skipped(NamedTuple):
    """A game that an import left out. The first two are "" and 0 if its record does not say."""

    variant_id: str
    deal: int
    why: Fault


class Report(NamedTuple):
    games_added: int  # new here, played further, or played another way and now kept twice
    games_had: int
    skipped: list[Skipped]
    results_added: int  # new to the statistics
    results_had: int
    is_saved: bool  # if not, it is all here until the page closes, and is stored when there is room


class Incoming:
    """Records that have been read and checked, and have not changed anything yet."""

    def __init__(self) -> None:
        self.settings: Json | None = None
        self.progress: Progress | None = None
        self.help: Json | None = None
        self.summary = blank_summary()
        self.results: list[Result] = []
        self.pages: dict[str, Json] = {}  # those with unknown fields, without their rows
        self.saves: list[Save] = []
        self.dailies: list[Save] = []
        self.unknown: dict[str, Json] = {}
        self.skipped: list[Skipped] = []
        self.old_device = ""  # which made it, if it is a backup of version 1

    def read(self, name: str, fields: Fields) -> None:
        if name.startswith(GAME):
            self.saves.append(Save.from_json(fields.check_version()))
        elif name.startswith(DAILY):
            self.dailies.append(Save.from_json(fields.check_version()))
        elif name.startswith(PAGE):
            page = read_page(fields.check_version())
            self.results += results_on(page)
            if page.keys() - {"version", "rows"}:
                self.pages[name] = page | {"rows": {}}
        elif name in (SUMMARY, OLD_STATS):
            self._read_statistics(name, fields.check_version())
        elif name == SETTINGS:
            self.settings = read_settings(fields.check_version())
        elif name == PROGRESS:
            self.progress = Progress(fields.check_version())
        elif name == HELP:
            self.help = read_help(fields.check_version())
        else:
            self.unknown[name] = fields.values

    def _read_statistics(self, name: str, fields: Fields) -> None:
        summary = Summary.from_json(fields) if name == SUMMARY else self.summary
        old = self.summary.old_stats if name == SUMMARY else OldStats(fields)
        self.summary = summary._replace(old_stats=summary.old_stats.joined(old))


def merge(profile: Profile, incoming: Incoming) -> Report:
    """Merge all but the settings, which a backup replaces and a rollback does not."""
    storage = profile.storage
    profile.games.forget()
    profile.count_waiting_results()
    games = _Games(profile, incoming)
    if incoming.help:
        merge_help(storage, incoming.help)
    for save in sorted(incoming.saves, key=lambda save: -save.touched):
        games.add(save)
    had = profile.results.stats().total().played
    theirs = incoming.summary.stats().total().played
    if theirs or incoming.results or incoming.summary.record:
        profile.results.merge(incoming.summary, incoming.results)
        games.close_those_that_ended()
    for name, page in incoming.pages.items():
        profile.results.carry(name, page)
    added = max(0, profile.stats().total().played - had)
    dailies = sorted((each for each in incoming.dailies if each.daily), key=lambda s: str(s.daily))
    for save in dailies[-MOST_DAILIES:]:
        profile.games.file_daily(save)
    profile.games.trim_dailies()
    if progress := incoming.progress:
        profile.change_progress(lambda ours: ours.joined(progress))
    for name, record in incoming.unknown.items():
        _keep_unknown(storage, name, encode(record))
    counts = added, max(0, theirs - added)
    return Report(games.added, games.had, games.skipped, *counts, storage.is_all_saved)


def _keep_unknown(storage: Storage, name: str, text: str) -> None:
    """Store an unknown record. If a different one is there, this one is set aside."""
    storage.change(name, lambda stored: stored or text)
    with suppress(TrefoilError):
        if encode(decode(storage.read(name) or "").values) == text:
            return
    storage.set_aside((name, text))


class _Games:
    """Merges games. The longer history wins, and two that went different ways are both kept."""

    def __init__(self, profile: Profile, incoming: Incoming) -> None:
        self._profile = profile
        self._old_device = incoming.old_device
        self._moves_to_check = _MOVES_TO_CHECK
        storage = profile.storage
        self._names = set(storage.names(GAME))
        self._damaged = {name for name, _ in storage.aside().values()}
        self._copies: dict[str, list[Save]] = {}
        for save in filter(None, (storage.load(name, Save.from_json) for name in self._names)):
            self._copies.setdefault(save.origin, []).append(save)
        self._ours = profile.unfinished()
        self._ended_before = {save.id for save in self._ours if profile.has_ended(save)}
        self.added = self.had = 0
        self.skipped = list(incoming.skipped)

    def add(self, save: Save) -> None:
        if save.status == FRESH and save.variant_id in VARIANTS:
            self._add_untouched(save)
            return
        copies = self._copies.setdefault(save.origin, [])
        ours = next((each for each in copies if each.continues(save)), None)
        if ours:
            self.had += 1
        else:
            ours = next((each for each in copies if save.continues(each)), None)
            if why := self._refusal(save, replaces=ours is not None):
                self.skipped.append(Skipped(save.variant_id, save.deal, why))
                self._keep_help(save)
                return
            self.added += 1
        if ours:
            copies.remove(ours)
            save = ours.joined(save)
        elif GAME + save.id in self._names:
            save = save._replace(id=self._profile.new_id())
        copies.append(save)
        self._names.add(GAME + save.id)
        if save != ours:
            self._profile.games.store(save)

    def _add_untouched(self, save: Save) -> None:
        """Add a deal with no move, unreported, if the device has no game of that variant."""
        self._keep_help(save)
        if not any(each.variant_id == save.variant_id for each in self._profile.games.saves()):
            self._profile.games.store(save)

    def _keep_help(self, save: Save) -> None:
        if save.helped:
            note_help(self._profile.storage, save.variant_id, save.deal)

    def _refusal(self, save: Save, *, replaces: bool) -> Fault | None:
        if not replaces:
            if self._is_finished_here(save):
                return fault("game-finished")
            if len(self._names) >= MOST_AFTER_MERGING:
                return fault("game-too-many", most=MOST_AFTER_MERGING)
        self._moves_to_check -= save.turns.count(">")
        if save.variant_id in VARIANTS and (replaces or self._moves_to_check >= 0):
            try:
                replayed(save)
            except TrefoilError as error:
                return error.fault
        return None

    def _is_finished_here(self, save: Save) -> bool:
        if save.is_over and (save.daily or GAME + save.id in self._damaged):
            return False  # it is there to be looked at
        if self._profile.has_ended(save):
            return True
        if not self._old_device or GAME + save.id in self._damaged:
            return False
        old = self._profile.results.summary().old_stats
        return old.may_have_forgotten(save.variant_id, save.touched, self._old_device)

    def close_those_that_ended(self) -> None:
        """End our copy of each game that was finished on the other device."""
        ours = {save.id for save in self._ours} - self._ended_before
        for save in self._profile.unfinished():
            if save.id in ours and self._profile.has_ended(save):
                self._profile.games.store(save._replace(status=LEFT))


def take_back(profile: Profile) -> None:
    """Merge whatever is set aside and can be read now with what has been stored since."""
    storage = profile.storage
    games, places = Incoming(), {}
    for place, (name, text) in storage.aside().items():
        with suppress(TrefoilError):
            incoming = Incoming()
            incoming.read(name, decode(text))
            if incoming.saves:
                games.saves += incoming.saves
                places[place] = incoming.saves[0]
            elif not incoming.unknown and _take_back_record(profile, incoming):
                storage.write(place, None)
    if places:
        report = merge(profile, games)
        faulty = {each[:2] for each in report.skipped if each.why.reason != "game-finished"}
        if report.is_saved:
            for place, save in places.items():
                if (save.variant_id, save.deal) not in faulty:
                    storage.write(place, None)
        if report.games_added and storage.read(CURRENT) and (kept := profile.games.saves()):
            profile.games.make_current(kept[0].id)  # the older release did not say which it was


def _take_back_record(profile: Profile, incoming: Incoming) -> bool:
    if (earlier := incoming.settings) is not None:
        profile.storage.edit(SETTINGS, read_settings, lambda since: _restored(earlier, since or {}))
        return profile.storage.is_saved(SETTINGS)
    return merge(profile, incoming).is_saved


def _restored(earlier: Json, since: Json) -> Json:
    """The earlier settings with those chosen since. A default does not count as a choice."""
    defaults = Settings()._asdict() | (VERSION_1_DEFAULTS if since.get("version") == 1 else {})
    chosen = {name: value for name, value in since.items() if value != defaults.get(name)}
    return with_tips(earlier | chosen, earlier, since)
