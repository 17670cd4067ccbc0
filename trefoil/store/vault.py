"""Records in the browser's storage, which may be blocked, full, damaged or shared by tabs."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from typing import TypeVar

from trefoil.engine.errors import TrefoilError
from trefoil.store.records import Fields, Json, decode, encode

T = TypeVar("T")

# Every GitHub Pages site of one owner shares the same storage.
PREFIX = "trefoil:"
_ASIDE = "aside:"


class Vault:
    """`storage` raises OSError when it fails. What it will not take is kept in memory."""

    def __init__(self, storage: MutableMapping[str, str]) -> None:
        self._storage = storage
        self._unsaved: dict[str, str | None] = {}
        self._untouchable: set[str] = set()
        self.failed = False
        self.set_aside_because: list[str] = []

    def names(self, start: str) -> list[str]:
        names = set(self._unsaved)
        with suppress(OSError):
            names |= {key.removeprefix(PREFIX) for key in self._storage if key.startswith(PREFIX)}
        return sorted(n for n in names if n.startswith(start) and self._unsaved.get(n, True))

    def load(self, name: str, reader: Callable[[Fields], T]) -> T | None:
        text = self._read(name)
        if text is None:
            return None
        try:
            return reader(decode(text).check_version())
        except TrefoilError as error:
            self.set_aside_because.append(str(error))
            if not self.set_aside(name, text):
                self._untouchable.add(name)
            self.remove(name)
            return None

    def save(self, name: str, record: Json) -> None:
        self._write(name, encode(record))

    def remove(self, name: str) -> None:
        self._write(name, None)

    def set_aside(self, name: str, text: str) -> bool:
        """Keep unreadable text, whole, where nothing overwrites it. False if there was no room."""
        kept = self.aside()
        if (name, text) in kept:
            return True
        taken = self.names(_ASIDE)
        candidates = (f"{_ASIDE}{number}:{name}" for number in range(1, len(taken) + 2))
        return self._write(next(place for place in candidates if place not in taken), text)

    def aside(self) -> list[tuple[str, str]]:
        """The original name and the text of everything that was set aside."""
        return [(place.split(":", 2)[-1], self._read(place) or "") for place in self.names(_ASIDE)]

    def _read(self, name: str) -> str | None:
        if name in self._unsaved:
            return self._unsaved[name]
        with suppress(OSError):
            return self._storage.get(PREFIX + name)
        return None

    def _write(self, name: str, text: str | None) -> bool:
        if name not in self._untouchable:
            with suppress(OSError):
                if text is None:
                    self._storage.pop(PREFIX + name, None)
                else:
                    self._storage[PREFIX + name] = text
                self._unsaved.pop(name, None)
                return True
        self._unsaved[name] = text
        self.failed = True
        return False
