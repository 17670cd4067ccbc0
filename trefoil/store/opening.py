"""Opening a player's storage, with whatever an earlier release has left in it."""

from contextlib import suppress

from trefoil.engine.errors import TrefoilError
from trefoil.solver import finish
from trefoil.store.attempt import replayed
from trefoil.store.fields import decode, encode
from trefoil.store.merging import Incoming, merge, travels
from trefoil.store.old_stats import OldStats
from trefoil.store.profile import PROGRESS, SETTINGS, Profile
from trefoil.store.result_log import OLD_STATS
from trefoil.store.saved_games import CURRENT, GAME


def bring_up_to_date(profile: Profile) -> None:
    """Migrate, and take back what was set aside, before a game is resumed."""
    storage, names = profile.storage, profile.storage.names()
    # Version 1 named no current game, and stored no settings until one was changed.
    has_games = any(name.startswith(GAME) for name in names)
    if SETTINGS not in names and (OLD_STATS in names or (has_games and CURRENT not in names)):
        storage.change(SETTINGS, lambda stored: stored or encode({"version": 1}))
    if old := storage.load(OLD_STATS, OldStats):
        finish(profile.results.merge(profile.results.summary()._replace(old_stats=old), []))
        if storage.is_all_saved:
            storage.write(OLD_STATS, None)
    if '"own_layout"' in (progress := storage.read(PROGRESS) or ""):
        _merge(profile, PROGRESS, progress)
    take_back(profile)
    profile.refresh()


def take_back(profile: Profile) -> None:
    """Merge what is set aside and can be read now."""
    for place, (name, text) in profile.storage.aside().items():
        if travels(name):
            _merge(profile, name, text, remove=place)


def _merge(profile: Profile, name: str, text: str, remove: str = "") -> None:
    """Merge a record as a backup's would be, if it can be read. Then `remove` is needless."""
    with suppress(TrefoilError):
        (incoming := Incoming()).read(name, decode(text))
        for save in incoming.saves:
            replayed(save)  # to check it
        report = finish(merge(profile, incoming))
        is_whole = all(each.reason == "game-finished" for each in report.skipped)
        if remove and is_whole and report.is_saved:
            profile.storage.write(remove, None)
