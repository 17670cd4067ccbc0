"""What the dialogs that show stored things are given, and reading that from the profile."""

from datetime import date
from typing import NamedTuple

from trefoil.app.intents import Calendar, Dialog, Statistics
from trefoil.engine.variants import Variant
from trefoil.store.profile import Profile
from trefoil.store.progress import Mistake
from trefoil.store.saves import FRESH, Save
from trefoil.store.stats import Stats


class Daily(NamedTuple):
    """How the player stands with the daily deals."""

    today: date
    stats: Stats
    save: Save | None  # the one that choosing today would open

    @property
    def is_played(self) -> bool:
        has_result = any(result.daily == self.today for result in self.stats.recent)
        is_begun = bool(self.save and self.save.status != FRESH)
        return is_begun or has_result or self.today in self.stats.days

    @property
    def streak(self) -> int:
        return self.stats.daily_streak(self.today)


class Menu(NamedTuple):
    kept: list[Save]
    mistakes: int
    has_rating: bool
    daily: Daily


class Lessons(NamedTuple):
    done: frozenset[int]


class Mistakes(NamedTuple):
    waiting: list[Mistake]


class LayoutForm(NamedTuple):
    has_last: bool


class Month(NamedTuple):
    months_back: int
    days_played: set[date]
    daily: Daily


class Figures(NamedTuple):
    variant: Variant
    stats: Stats
    under_way: list[Save]  # the games that have no result yet
    past_games: dict[str, Save]  # by a recent result's id
    puzzles_solved: int
    ratings: list[int]  # the player's, after each puzzle


Stored = Menu | Lessons | Mistakes | LayoutForm | Month | Figures


def read_daily(profile: Profile, today: date, own: Save) -> Daily:
    save = profile.games.find(own._replace(daily=today), own.id)
    return Daily(today, profile.stats(), save)


def read_for(dialog: Dialog | None, profile: Profile, today: date, own: Save) -> Stored | None:
    """What a dialog shows of the storage, if anything."""
    match dialog:
        case "menu" | "kept":
            kept, mistakes = profile.unfinished(but=own.id), len(profile.mistakes())
            return Menu(kept, mistakes, profile.rating.has_tries, read_daily(profile, today, own))
        case "learn":
            return Lessons(profile.progress().lessons)
        case "mistakes":
            return Mistakes(profile.mistakes())
        case "layout":
            return LayoutForm(profile.last_layout() is not None)
        case Calendar(months_back):
            return Month(months_back, profile.days_played(), read_daily(profile, today, own))
        case Statistics(variant):
            stats, solved = profile.stats(), profile.progress().puzzles_solved
            ratings = profile.rating.history()
            past_games = profile.saves_of(stats.recent_of(variant.id))
            return Figures(variant, stats, profile.under_way(), past_games, solved, ratings)
    return None
