"""Taking in records from elsewhere: from a backup, or from where an older release set them aside.

This is imported only when there are some.
"""

from contextlib import suppress
from typing import NamedTuple

from trefoil.engine.errors import Fault, TrefoilError, fault
from trefoil.engine.game import dealt
from trefoil.engine.variants import VARIANTS
from trefoil.store.attempt import replay
from trefoil.store.help import HELP, merge_help, note_help, read_help
from trefoil.store.ledger import FRONT, OLD_STATS, PAGE, Front, blank_front, read_page, results_on
from trefoil.store.old_stats import OldStats
from trefoil.store.profile import PROGRESS, SETTINGS, Profile
from trefoil.store.progress import Progress
from trefoil.store.records import Fields, Json, decode, encode
from trefoil.store.results import Result
from trefoil.store.saves import FRESH, LEFT, Save
from trefoil.store.settings import OLD_HAND, Settings, read_settings, with_tips
from trefoil.store.shelf import CURRENT, DAILY, GAME, MOST_DAILIES, MOST_KEPT
from trefoil.store.vault import Vault

# Two devices may each be at their limit.
MOST_AFTER_MERGING = 2 * MOST_KEPT
# Games beyond this many moves are checked when they are opened, so that an import stays quick.
_MOVES_TO_CHECK = 3_000


class Skipped(NamedTuple):
    """`game` is a game's id. It is empty, and `deal` is 0, if the record does not say."""

    game: str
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
        self.front = blank_front()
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
        elif name in (FRONT, OLD_STATS):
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
        front = Front.from_json(fields) if name == FRONT else self.front
        old = self.front.old_stats if name == FRONT else OldStats(fields)
        self.front = front._replace(old_stats=front.old_stats.joined(old))


def merge(profile: Profile, incoming: Incoming) -> Report:
    """All but the settings, which a backup replaces and a rollback does not."""
    vault = profile.vault
    profile.shelf.forget()
    profile.pay_results()
    games = _Games(profile, incoming)
    if incoming.help:
        merge_help(vault, incoming.help)
    for save in sorted(incoming.saves, key=lambda save: -save.touched):
        games.add(save)
    had = profile.ledger.stats().total().played
    theirs = incoming.front.stats().total().played
    if theirs or incoming.results or incoming.front.record:
        profile.ledger.merge(incoming.front, incoming.results)
        games.close_those_that_ended()
    for name, page in incoming.pages.items():
        profile.ledger.carry(name, page)
    added = max(0, profile.stats().total().played - had)
    dailies = sorted((each for each in incoming.dailies if each.daily), key=lambda s: str(s.daily))
    for save in dailies[-MOST_DAILIES:]:
        profile.shelf.file_daily(save)
    profile.shelf.trim_dailies()
    if progress := incoming.progress:
        profile.change_progress(lambda ours: ours.joined(progress))
    for name, record in incoming.unknown.items():
        _keep_unknown(vault, name, encode(record))
    counts = added, max(0, theirs - added)
    return Report(games.added, games.had, games.skipped, *counts, vault.is_all_saved)


def _keep_unknown(vault: Vault, name: str, text: str) -> None:
    """Only the release that wrote them can merge two of these."""
    vault.change(name, lambda stored: stored or text)
    with suppress(TrefoilError):
        if encode(decode(vault.read(name) or "").values) == text:
            return
    vault.set_aside((name, text))


class _Games:
    """The longer history wins, and two that went different ways are both kept."""

    def __init__(self, profile: Profile, incoming: Incoming) -> None:
        self._profile = profile
        self._old_device = incoming.old_device
        self._moves_to_check = _MOVES_TO_CHECK
        vault = profile.vault
        self._names = set(vault.names(GAME))
        self._damaged = {name for name, _ in vault.aside().values()}
        self._copies: dict[str, list[Save]] = {}
        for save in filter(None, (vault.load(name, Save.from_json) for name in self._names)):
            self._copies.setdefault(save.origin, []).append(save)
        self._ours = profile.unfinished()
        self._ended_before = {save.id for save in self._ours if profile.has_ended(save)}
        self.added = self.had = 0
        self.skipped = list(incoming.skipped)

    def add(self, save: Save) -> None:
        if save.status == FRESH and save.game in VARIANTS:
            self._add_untouched(save)
            return
        copies = self._copies.setdefault(save.origin, [])
        ours = next((each for each in copies if each.continues(save)), None)
        if ours:
            self.had += 1
        else:
            ours = next((each for each in copies if save.continues(each)), None)
            if why := self._refusal(save, replaces=ours is not None):
                self.skipped.append(Skipped(save.game, save.deal, why))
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
            self._profile.shelf.store(save)

    def _add_untouched(self, save: Save) -> None:
        """A deal with no move is no game to report, and must not come before one of ours."""
        self._keep_help(save)
        if not any(each.game == save.game for each in self._profile.kept()):
            self._profile.shelf.store(save)

    def _keep_help(self, save: Save) -> None:
        if save.helped:
            note_help(self._profile.vault, save.game, save.deal)

    def _refusal(self, save: Save, *, replaces: bool) -> Fault | None:
        if not replaces:
            if self._is_finished_here(save):
                return fault("game-finished")
            if len(self._names) >= MOST_AFTER_MERGING:
                return fault("game-too-many", most=MOST_AFTER_MERGING)
        self._moves_to_check -= save.turns.count(">")
        if save.game in VARIANTS and (replaces or self._moves_to_check >= 0):
            try:
                replay(save, dealt(VARIANTS[save.game], save.deal))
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
        old = self._profile.ledger.front().old_stats
        return old.may_have_forgotten(save.game, save.touched, self._old_device)

    def close_those_that_ended(self) -> None:
        """Our copy of a game that was carried away and finished there is no longer in progress."""
        ours = {save.id for save in self._ours} - self._ended_before
        for save in self._profile.unfinished():
            if save.id in ours and self._profile.has_ended(save):
                self._profile.shelf.store(save._replace(status=LEFT))


def take_back(profile: Profile) -> None:
    """Merge whatever is set aside and can be read now with what has been stored since."""
    vault = profile.vault
    games, places = Incoming(), {}
    for place, (name, text) in vault.aside().items():
        with suppress(TrefoilError):
            incoming = Incoming()
            incoming.read(name, decode(text))
            if incoming.saves:
                games.saves += incoming.saves
                places[place] = incoming.saves[0]
            elif not incoming.unknown and _take_back_record(profile, incoming):
                vault.write(place, None)
    if places:
        report = merge(profile, games)
        faulty = {each[:2] for each in report.skipped if each.why.reason != "game-finished"}
        if report.is_saved:
            for place, save in places.items():
                if (save.game, save.deal) not in faulty:
                    vault.write(place, None)
        if report.games_added and vault.read(CURRENT) and (kept := profile.kept()):
            profile.shelf.make_current(kept[0].id)  # the older release did not say which it was


def _take_back_record(profile: Profile, incoming: Incoming) -> bool:
    if (earlier := incoming.settings) is not None:
        profile.vault.edit(SETTINGS, read_settings, lambda since: _restored(earlier, since or {}))
        return profile.vault.is_saved(SETTINGS)
    return merge(profile, incoming).is_saved


def _restored(earlier: Json, since: Json) -> Json:
    """A release that sets the settings aside starts from the defaults, and those are no choice."""
    defaults = Settings()._asdict() | (OLD_HAND if since.get("version") == 1 else {})
    chosen = {name: value for name, value in since.items() if value != defaults.get(name)}
    return with_tips(earlier | chosen, earlier, since)
