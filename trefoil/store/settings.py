"""The player's choices, and which tips they have seen."""

from typing import NamedTuple

from trefoil.coach.levels import LEVELS
from trefoil.store.fields import Fields, Json

THEMES = ("system", "light", "dark", "contrast")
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
    show_par: bool = True
    guard: bool = False
    autoplay: bool = False
    show_timer: bool = True
    sound: bool = False
    vibration: bool = False
    letter_keys: bool = True
    tips_seen: tuple[str, ...] = ()


_CHOICES = {"theme": THEMES, "felt": FELTS, "level": KINDS}


class StoredSettings(NamedTuple):
    """The `settings` record."""

    settings: Settings
    changed: frozenset[str]  # the names of those that the player has changed on this device

    def with_changes(self, changes: Json) -> "StoredSettings":
        return StoredSettings(self.settings._replace(**changes), self.changed.union(changes))

    def joined(self, other: "StoredSettings") -> "StoredSettings":
        """The other's settings, but for those that were changed here. Seen tips add up."""
        kept = {name: getattr(self.settings, name) for name in self.changed}
        kept["tips_seen"] = (*dict.fromkeys(self.settings.tips_seen + other.settings.tips_seen),)
        return self._replace(settings=other.settings._replace(**kept))

    def to_json(self) -> Json:
        return self.settings._asdict() | {"changed": sorted(self.changed)}

    @staticmethod
    def from_json(fields: Fields) -> "StoredSettings":
        """A value that is absent, or is not one of the choices, reads as the default."""
        defaults, record, tips = Settings(), fields.values, fields.items("tips_seen", str)
        if record.get("version") == 1:
            defaults = Settings(level="winnable")
            record = record | ({} if fields.get("winnable_deals", bool, True) else {"level": "any"})
            tips = [*tips, "guide"]
        differing: Json = {
            name: record[name]
            for name, default in defaults._asdict().items()
            if type(record.get(name)) is type(default)
            and record[name] != default
            and (name not in _CHOICES or record[name] in _CHOICES[name])
        }
        changed = fields.items("changed", str) if "changed" in record else differing
        settings = defaults._replace(**differing, tips_seen=tuple(tips))
        return StoredSettings(settings, frozenset(changed).intersection(Settings._fields))
