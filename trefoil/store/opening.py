"""Opening a player's storage, with whatever another release has left in it."""

from collections.abc import Callable, MutableMapping
from random import Random

from trefoil.store.fields import encode
from trefoil.store.merging import take_back
from trefoil.store.profile import SETTINGS, Profile
from trefoil.store.result_log import OLD_STATS
from trefoil.store.saved_games import CURRENT, GAME
from trefoil.store.settings import VERSION_1_DEFAULTS, read_settings
from trefoil.store.storage import ASIDE
from trefoil.version import VERSION

# Lists what is set aside and a release cannot read, so that it tries only once.
UNREADABLE = "unreadable"


def open_profile(
    browser: MutableMapping[str, str], now: Callable[[], int], random: Random
) -> Profile:
    profile = Profile(browser, now, random)
    storage, names = profile.storage, profile.storage.names()
    aside = [name for name in names if name.startswith(ASIDE)]
    if aside and storage.read(UNREADABLE) != encode({VERSION: aside}):
        guesses = storage.guesses
        take_back(profile)
        if storage.is_all_saved and storage.guesses == guesses:
            left = storage.names(ASIDE)
            storage.write(UNREADABLE, encode({VERSION: left}) if left else None)
    # Version 1 named no current game, and stored no settings until one was changed.
    has_games = any(name.startswith(GAME) for name in names)
    if SETTINGS not in names and (OLD_STATS in names or (has_games and CURRENT not in names)):
        storage.edit(SETTINGS, read_settings, lambda record: record or VERSION_1_DEFAULTS)
    profile.refresh()
    return profile
