"""Records in the browser's storage, which may be blocked, full, damaged or shared by tabs."""

from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from trefoil.engine.errors import Fault, TrefoilError
from trefoil.store.fields import FORMAT_VERSION, Fields, Json, decode, encode

T = TypeVar("T")
Reader = Callable[[Fields], T]
# From a record's text to its new text. None is no record.
Change = Callable[[str | None], str | None]

# Every GitHub Pages site of one owner shares the same storage.
PREFIX = "trefoil:"
ASIDE = "aside:"


class _Unsaved(NamedTuple):
    """A record that waits to be stored. `changes` made its `text` from the stored `base`."""

    changes: list[Change]
    base: str | None
    text: str | None
    is_guess: bool  # something could not be read meanwhile
    needs: set[str]  # the records that the changes wrote, which must be stored first


class Storage:
    """Reads and changes records by name. `browser` is localStorage, and raises OSError on failure.

    A change that cannot be stored waits in memory, where reading sees it. It is made again on what
    is really stored once that can be read, so it never overwrites what it has not seen.
    """

    def __init__(self, browser: MutableMapping[str, str]) -> None:
        self._browser = browser
        self._unsaved: dict[str, _Unsaved] = {}
        self._last_seen: dict[str, str | None] = {}
        self._loaded: dict[str, tuple[str, Any]] = {}
        self._changing: dict[str, set[str]] = {}  # with what each needs so far
        self._is_blocked = self._is_full = False
        self.guesses = 0  # how often it has had to go on without knowing what is stored
        self.damage: list[Fault] = []  # of the records set aside, until the player is told

    @property
    def is_all_saved(self) -> bool:
        return not (self._unsaved or self._is_blocked)

    def is_saved(self, name: str) -> bool:
        return name not in self._unsaved

    def names(self, start: str = "") -> list[str]:
        try:
            names = {key.removeprefix(PREFIX) for key in self._browser if key.startswith(PREFIX)}
        except OSError:
            self.guesses += 1
            self._is_blocked = True
            names = {name for name, text in self._last_seen.items() if text is not None}
        gone = {name for name, unsaved in self._unsaved.items() if unsaved.text is None}
        return sorted(name for name in names.union(self._unsaved) - gone if name.startswith(start))

    def read(self, name: str) -> str | None:
        if name in self._unsaved and name not in self._changing:
            self._attempt(name, [])
        if unsaved := self._unsaved.get(name):
            self.guesses += unsaved.is_guess
            return unsaved.text
        return self._stored(name)

    def load(self, name: str, reader: Reader[T]) -> T | None:
        """A record's value, if it can be read. It is cached, so do not alter it."""
        text = self.read(name)
        value = self.parse(name, text, reader)
        if value is None and text is not None:
            self.change(name, partial(self._without, name, text))
        return value

    def parse(self, name: str, text: str | None, reader: Reader[T]) -> T | None:
        """The value of a text, which is set aside if it has none. The last value is cached."""
        if text is None:
            return None
        if name not in self._loaded or self._loaded[name][0] != text:
            try:
                self._loaded[name] = text, reader(decode(text).check_version())
            except TrefoilError as error:
                self._reject(name, text, error.fault)
                return None
        value: T = self._loaded[name][1]
        return value

    def edit(self, name: str, reader: Reader[T], edit: Callable[[T | None], Json]) -> bool:
        """Store what `edit` makes of the record, in today's format. It may be called again."""

        def change(text: str | None) -> str:
            return encode(edit(self.parse(name, text, reader)) | {"version": FORMAT_VERSION})

        return self.change(name, change)

    def write(self, name: str, text: str | None) -> bool:
        return self.change(name, lambda _: text, afresh=True)

    def change(self, name: str, change: Change, *, afresh: bool = False) -> bool:
        """Change a record's text; True if that is stored. `afresh` drops earlier changes."""
        if afresh:
            self._unsaved.pop(name, None)
        self._is_full = False
        self._attempt(name, [change])
        if name in self._unsaved:
            for needs in self._changing.values():
                needs.add(name)
        if not self._is_full:
            self.retry(but=name)
        return name not in self._unsaved

    def retry(self, but: str = "") -> None:
        """Store what is waiting, if that is possible now."""
        if self._changing:
            return
        while waiting := set(self._unsaved):
            for name in sorted(waiting - {but}):
                self._attempt(name, [])
            if waiting <= set(self._unsaved):
                break
            but = ""  # there may be room for it now, or it may have needed one of those

    def throw_out(self, name: str, fault: Fault) -> None:
        """Set aside a record that loaded, but has proved to be faulty."""
        if (text := self.read(name)) is not None:
            self._reject(name, text, fault)
            self.change(name, partial(self._without, name, text))

    def _reject(self, name: str, text: str, fault: Fault) -> None:
        if (name, text) not in self.aside().values():
            self.damage.append(fault)
        self.set_aside((name, text))

    def _without(self, name: str, text: str, stored: str | None) -> str | None:
        """A change that removes a rejected text, as soon as its copy is safe."""
        if stored == text:
            self.set_aside((name, text))
        return None if stored == text else stored

    def set_aside(self, *records: tuple[str, str]) -> None:
        """Keep names and texts, whole, where nothing overwrites them."""
        taken = self.aside()
        places = {record: place for place, record in taken.items()}
        for name, text in records:
            if (name, text) not in places:
                free = (f"{ASIDE}{number}:{name}" for number in range(1, len(taken) + 2))
                place = places[name, text] = next(each for each in free if each not in taken)
                taken[place] = name, text
                self.write(place, text)
            elif not self.is_saved(places[name, text]):
                self.write(places[name, text], text)

    def aside(self) -> dict[str, tuple[str, str]]:
        """The original name and the text of everything that is set aside, by where it is now."""
        return {at: (at.split(":", 2)[-1], self.read(at) or "") for at in self.names(ASIDE)}

    def _stored(self, name: str) -> str | None:
        try:
            self._last_seen[name] = self._browser.get(PREFIX + name)
            self._is_blocked = False
        except OSError:
            self.guesses += 1
        return self._last_seen.get(name)

    def _attempt(self, name: str, new: list[Change]) -> None:
        guesses = self.guesses
        base = self._stored(name)
        old = self._unsaved.get(name) or _Unsaved([], base, base, False, set())
        outdated = self.guesses == guesses and (old.is_guess or old.base != base)
        text, changes = (base, old.changes + new) if outdated else (old.text, new)
        needs = self._changing[name] = old.needs & self._unsaved.keys()
        try:
            for change in changes:
                text = change(text)
        finally:
            del self._changing[name]
        is_guess = self.guesses != guesses
        if not (is_guess or needs & self._unsaved.keys()) and (
            text == base or self._store(name, text)
        ):
            self._unsaved.pop(name, None)
        else:
            self._unsaved[name] = _Unsaved(old.changes + new, base, text, is_guess, needs)

    def _store(self, name: str, text: str | None) -> bool:
        try:
            if text is None:
                del self._browser[PREFIX + name]
            else:
                self._browser[PREFIX + name] = text
        except OSError:
            self._is_full = True  # so trying every other record again would be wasted
            return False
        self._last_seen[name] = text
        return True
