"""The player's choices, and which tips they have seen."""

from typing import NamedTuple

from trefoil.coach.levels import LEVELS
from trefoil.store.fields import Fields, Json

THEMES = ("system", "light", "dark", "contrast")
FELTS = ("green", "blue", "wine", "slate")
# What New deal gives, and how statistics are divided: a level, any winnable deal, or any shuffle.
KINDS = (*LEVELS, "winnable", "any")
# What a player from before the levels and the guided first game has not chosen.
VERSION_1_DEFAULTS: Json = {"level": "winnable", "tips_seen": ["guide"]}


class Settings(NamedTuple):
    theme: str = "system"
    felt: str = "green"
    language: str = ""  # empty follows the browser
    level: str = "easy"  # one of KINDS
    four_colours: bool = False
    left_handed: bool = False
    large_index: bool = False
    mark_next: bool = False
    show_par: bool = True
    guard: bool = False
    autoplay: bool = False
    show_timer: bool = True
    sound: bool = False
    vibration: bool = False
    letter_keys: bool = True
    tips_seen: tuple[str, ...] = ()

    @staticmethod
    def of(record: Json) -> "Settings":
        """A value that is absent, or that this release does not know, reads as the default."""
        known: Json = {
            name: record[name]
            for name, default in Settings._field_defaults.items()
            if type(record.get(name)) is type(default)
            and (name not in _CHOICES or record[name] in _CHOICES[name])
        }
        return Settings(**known)._replace(tips_seen=tuple(record.get("tips_seen", ())))


_CHOICES = {"theme": THEMES, "felt": FELTS, "level": KINDS}


def read_settings(fields: Fields) -> Json:
    """The record as it is stored, with the level and the tip that version 1 implies."""
    fields.items("tips_seen", str)  # to check them
    if fields.values.get("version") != 1:
        return fields.values
    level = "winnable" if fields.get("winnable_deals", bool, True) else "any"
    return with_tips(fields.values | {"level": level}, VERSION_1_DEFAULTS)


def with_tips(record: Json, *others: Json) -> Json:
    tips = (tip for each in (record, *others) for tip in each.get("tips_seen", ()))
    return record | {"tips_seen": list(dict.fromkeys(tips))}
