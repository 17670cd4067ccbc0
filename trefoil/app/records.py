"""What the dialogs show of the store, read while the state settles so that drawing need not."""

from datetime import date
from typing import NamedTuple

from trefoil.store.profile import Profile
from trefoil.store.progress import Progress
from trefoil.store.saves import Save
from trefoil.store.stats import Stats


class Records(NamedTuple):
    stats: Stats
    progress: Progress
    under_way: list[Save]

    @staticmethod
    def of(profile: Profile) -> "Records":
        return Records(profile.stats(), profile.progress(), profile.under_way())

    @property
    def days_played(self) -> set[date]:
        days = {each.daily for each in self.stats.recent} | {each.daily for each in self.under_way}
        return self.stats.days_won | {day for day in days if day}
