"""Opening a player's storage, with whatever another release has left in it."""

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


def bring_up_to_date(profile: Profile) -> None:
    """Take in what earlier releases have left, before a game is resumed."""
    names = profile.storage.names()
    take_back_what_is_aside(profile, [name for name in names if name.startswith(ASIDE)])
    # Version 1 named no current game, and stored no settings until one was changed.
    has_games = any(name.startswith(GAME) for name in names)
    if SETTINGS not in names and (OLD_STATS in names or (has_games and CURRENT not in names)):
        profile.storage.edit(SETTINGS, read_settings, lambda record: record or VERSION_1_DEFAULTS)
    profile.refresh()


def take_back_what_is_aside(profile: Profile, aside: list[str]) -> None:
    """Merge the records that are set aside, unless this release has tried these already."""
    storage, guesses = profile.storage, profile.storage.guesses
    if aside and storage.read(UNREADABLE) != encode({VERSION: aside}):
        take_back(profile)
        if storage.is_all_saved and storage.guesses == guesses:
            left = storage.names(ASIDE)
            storage.write(UNREADABLE, encode({VERSION: left}) if left else None)
