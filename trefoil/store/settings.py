"""The player's choices, and which tips they have seen."""

from typing import NamedTuple

from trefoil.store.records import Fields, Json

THEMES = ("system", "light", "dark", "contrast")


class Settings(NamedTuple):
    theme: str = "system"
    four_colours: bool = False
    left_handed: bool = False
    winnable_deals: bool = True
    show_par: bool = True
    guard: bool = False
    autoplay: bool = False
    show_timer: bool = True
    sound: bool = False
    vibration: bool = False
    letter_keys: bool = True
    tips_seen: tuple[str, ...] = ()

    def to_json(self) -> Json:
        return self._asdict()

    @staticmethod
    def from_json(fields: Fields) -> "Settings":
        """A switch that is absent takes its default, so adding one needs no new format."""
        switches: Json = {name: fields.get(name, bool, on) for name, on in SWITCHES.items()}
        return Settings(
            theme=fields.choice("theme", THEMES),
            tips_seen=tuple(fields.items("tips_seen", str)),
            **switches,
        )


SWITCHES = {name: on for name, on in Settings()._asdict().items() if isinstance(on, bool)}
