"""Opening a player's storage, with whatever an earlier release has left in it."""

from contextlib import suppress

from trefoil.engine.errors import TrefoilError
from trefoil.solver import finish
from trefoil.store.fields import decode, encode
from trefoil.store.merging import Incoming, is_backed_up, merge, own_layout_in
from trefoil.store.old_stats import OldStats
from trefoil.store.profile import PROGRESS, RATING, SETTINGS, Profile
from trefoil.store.progress import Progress
from trefoil.store.result_log import OLD_STATS
from trefoil.store.saved_games import CURRENT, GAME


def bring_up_to_date(profile: Profile) -> None:
    """Migrate, and take back what was set aside, before a game is resumed."""
    profile.refresh()
    storage = profile.storage
    # Version 1 named no current game, and stored no settings until one was changed.
    is_old = storage.read(OLD_STATS) or (storage.read(CURRENT) is None and storage.names(GAME))
    if is_old and storage.read(SETTINGS) is None:
        storage.change(SETTINGS, lambda stored: stored or encode({"version": 1}))
    if old := storage.load(OLD_STATS, OldStats):
        finish(profile.results.merge(profile.results.summary()._replace(old_stats=old), []))
        for save in profile.games.saves():
            profile.with_old_facts_recorded(save._replace(uncounted=None))
        storage.write(OLD_STATS, None)
    if '"own_layout"' in (storage.read(PROGRESS) or ""):
        for save in own_layout_in(storage.get(PROGRESS, Progress).original):
            if not profile.games.stored(save):
                profile.games.store(save)
        profile.change_progress(lambda progress: progress)  # which leaves it out
    if '"tries"' in (storage.read(RATING) or ""):  # its newer form is quicker to read
        profile.change_rating(lambda rating: rating)
    restore_set_aside(profile)
    profile.refresh()


def restore_set_aside(profile: Profile) -> None:
    """Merge what is set aside and can be read now, as a backup would be."""
    for place, (name, text) in profile.storage.aside().items():
        if is_backed_up(name):
            with suppress(TrefoilError):
                (incoming := Incoming()).read(name, decode(text))
                for save in incoming.saves:
                    save.replayed()  # to check it
                finish(merge(profile, incoming))
                profile.storage.write(place, None)
                if name == GAME + profile.games.current():  # others may have been played since
                    profile.storage.write(CURRENT, None)
