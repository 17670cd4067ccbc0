"""Opening a player's storage, with whatever another release has left in it."""

from contextlib import suppress
from functools import partial

from trefoil.engine.errors import TrefoilError
from trefoil.solver import finish
from trefoil.store.fields import Json, decode, encode
from trefoil.store.merging import Incoming, merge
from trefoil.store.profile import SETTINGS, Profile
from trefoil.store.result_log import OLD_STATS
from trefoil.store.saved_games import CURRENT, GAME
from trefoil.store.settings import VERSION_1_DEFAULTS, Settings, read_settings, with_tips
from trefoil.store.storage import ASIDE
from trefoil.version import VERSION

# Lists what is set aside and a release cannot read, so that it tries only once.
UNREADABLE = "unreadable"


def bring_up_to_date(profile: Profile) -> None:
    """Take in what earlier releases have left, before a game is resumed."""
    names = profile.storage.names()
    take_back(profile)
    # Version 1 named no current game, and stored no settings until one was changed.
    has_games = any(name.startswith(GAME) for name in names)
    if SETTINGS not in names and (OLD_STATS in names or (has_games and CURRENT not in names)):
        profile.storage.edit(SETTINGS, read_settings, lambda record: record or VERSION_1_DEFAULTS)
    profile.refresh()


def take_back(profile: Profile) -> None:
    """Merge what is set aside and can be read now, unless this release has tried it already."""
    storage = profile.storage
    failed_reads, places = storage.failed_reads, storage.names(ASIDE)
    if not places or storage.read(UNREADABLE) == encode({VERSION: places}):
        return
    had_current, added = storage.read(CURRENT), 0
    for place, (name, text) in storage.aside().items():
        with suppress(TrefoilError):
            (incoming := Incoming()).read(name, decode(text))
            if earlier := incoming.known[SETTINGS]:
                storage.edit(SETTINGS, read_settings, partial(_restored, earlier))
            elif incoming.unknown:
                continue
            else:
                report = finish(merge(profile, incoming))
                added += report.games_added
                if any(each.reason != "game-finished" for each in report.skipped):
                    continue
            if storage.is_all_saved:
                storage.write(place, None)
    if added and had_current:  # the older release did not say which game was the current one
        profile.games.make_current(profile.games.saves()[0].id)
    if storage.is_all_saved and storage.failed_reads == failed_reads:
        left = storage.names(ASIDE)
        storage.write(UNREADABLE, encode({VERSION: left}) if left else None)


def _restored(earlier: Json, since: Json) -> Json:
    """The earlier settings with those chosen since. A default does not count as a choice."""
    defaults = Settings()._asdict() | (VERSION_1_DEFAULTS if since.get("version") == 1 else {})
    chosen = {name: value for name, value in since.items() if value != defaults.get(name)}
    return with_tips(earlier | chosen, earlier, since)
