"""The player's choices, and which tips they have seen."""

from typing import NamedTuple

from trefoil.coach.levels import LEVELS
from trefoil.store.fields import Fields, Json

THEMES = ("system", "light", "dark", "contrast")
COACHES = ("off", "on", "warn")
FELTS = ("green", "blue", "wine", "slate")
# What New deal gives, and how statistics are divided: a level, any winnable deal, or any shuffle.
KINDS = (*LEVELS, "winnable", "any")


class Settings(NamedTuple):
    theme: str = "system"
    felt: str = "green"
    language: str = ""  # empty follows the browser
    level: str = "easy"  # one of KINDS
    four_colours: bool = False
    left_handed: bool = False
    large_index: bool = False
    mark_next: bool = False
    coach: str = "on"
    autoplay: bool = False
    show_timer: bool = True
    sound: bool = False
    letter_keys: bool = True
    tips_seen: tuple[str, ...] = ()

    @property
    def has_coach(self) -> bool:
        return self.coach != "off"

    @property
    def guard(self) -> bool:
        """Whether a costly move is questioned."""
        return self.coach == "warn"


_CHOICES = {"theme": THEMES, "felt": FELTS, "level": KINDS, "coach": COACHES}


class StoredSettings(NamedTuple):
    """The `settings` record."""

    values: Json
    changed: frozenset[str]  # the names of those that the player has changed on this device

    def with_changes(self, changes: Json) -> "StoredSettings":
        return StoredSettings(self.values | changes, self.changed.union(changes))

    def joined(self, other: "StoredSettings") -> "StoredSettings":
        """These settings with the other's values, but for those changed here. Seen tips add up."""
        theirs = {name: value for name, value in other.values.items() if name not in self.changed}
        tips = dict.fromkeys(self.values["tips_seen"] + other.values["tips_seen"])
        return self._replace(values=self.values | theirs | {"tips_seen": tuple(tips)})

    def to_json(self) -> Json:
        return self.values | {"changed": sorted(self.changed)}

    @staticmethod
    def from_json(fields: Fields) -> "StoredSettings":
        """Read the record. A value that is not one of the choices reads as the default."""
        record, tips = fields.values, fields.items("tips_seen", str)
        defaults = Settings._field_defaults
        if record.get("version") == 1:  # from before the levels and the guided first game
            level = "winnable" if fields.get("winnable_deals", bool, True) else "any"
            record, tips = record | {"level": level}, [*tips, "guide"]
            defaults = defaults | {"level": "winnable"}
        if "coach" not in record and record.keys() & {"guard", "show_par"}:  # before version 3
            is_off, warns = record.get("show_par") is False, record.get("guard") is True
            record = record | {"coach": "warn" if warns else "off" if is_off else "on"}
        values: Json = {
            name: record[name]
            for name, default in defaults.items()
            if type(record.get(name)) is type(default)
            and (name not in _CHOICES or record[name] in _CHOICES[name])
        }
        differing = [name for name in values if values[name] != defaults[name]]
        changed = fields.items("changed", str) if "changed" in record else differing
        return StoredSettings(values | {"tips_seen": tuple(tips)}, frozenset(changed))
