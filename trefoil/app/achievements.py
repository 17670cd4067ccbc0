"""Reading what the player has done so far, for the dialogs and the endings that show it."""

from datetime import date
from time import mktime

from trefoil.app.snapshot import Achievements
from trefoil.engine.variants import Variant
from trefoil.store.profile import Profile
from trefoil.store.saves import Save


def read_achievements(
    profile: Profile, today: date, own: Save, listed: Variant | None, has_layout: bool
) -> Achievements:
    """`listed` is the game that Statistics shows, if it is open: its parts take longest to read."""
    stats, midnight = profile.stats(), mktime(today.timetuple()) * 1000
    days = profile.days_begun() | stats.days_won | {e.daily for e in stats.recent if e.daily}
    return Achievements(
        today=today,
        is_new_day=0 < (own.played or own.touched) < midnight,
        stats=stats,
        progress=profile.progress(),
        under_way=profile.under_way() if listed else [],
        days_played=days,
        todays_deal=profile.games.find(own._replace(daily=today), own.id),
        has_layout=has_layout,
        mistakes=profile.mistakes(),
        past_games=profile.saves_of(stats.recent_of(listed.id)) if listed else {},
    )
