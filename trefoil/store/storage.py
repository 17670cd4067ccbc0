"""Records in the browser's storage, which may be blocked, full, damaged or shared by tabs."""

from collections.abc import Callable, MutableMapping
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
    is_unsure: bool  # something could not be read meanwhile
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
        self.parsed: dict[str, tuple[str, Any]] = {}  # each record's last text, and its value
        self._changing: dict[str, set[str]] = {}  # with what each needs so far
        self._is_blocked = self._is_full = False
        self.failed_reads = 0  # if this grows during some work, that may have missed a record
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
            self.failed_reads += 1
            self._is_blocked = True
            names = {name for name, text in self._last_seen.items() if text is not None}
        gone = {name for name, unsaved in self._unsaved.items() if unsaved.text is None}
        return sorted(name for name in names.union(self._unsaved) - gone if name.startswith(start))

    def read(self, name: str) -> str | None:
        if name in self._unsaved and name not in self._changing:
            self._apply(name, [])
        if unsaved := self._unsaved.get(name):
            self.failed_reads += unsaved.is_unsure
            return unsaved.text
        return self._stored(name)

    def load(self, name: str, reader: Reader[T]) -> T | None:
        """A record's value, if it can be read. It is cached, so do not alter it."""
        text = self.read(name)
        value = self.parse(name, text, reader)
        if value is None and text is not None:
            self.change(name, lambda stored: stored if self.parse(name, stored, reader) else None)
        return value

    def get(self, name: str, reader: Reader[T]) -> T:
        """A record's value, or else that of an empty record."""
        return self.load(name, reader) or reader(Fields({}))

    def parse(self, name: str, text: str | None, reader: Reader[T]) -> T | None:
        """The value of a text, which is set aside if it has none. The last value is cached."""
        if text is None:
            return None
        if name not in self.parsed or self.parsed[name][0] != text:
            try:
                self.parsed[name] = text, reader(decode(text).check_version())
            except TrefoilError as error:
                self._reject(name, text, error.fault)
                return None
        value: T = self.parsed[name][1]
        return value

    def edit(self, name: str, reader: Reader[T], edit: Callable[[T], Json]) -> None:
        """Store what `edit` makes of the record, or of an empty one. It may be called again."""

        def change(text: str | None) -> str:
            value = self.parse(name, text, reader) or reader(Fields({}))
            return encode(edit(value) | {"version": FORMAT_VERSION})

        self.change(name, change)

    def write(self, name: str, text: str | None) -> None:
        self.change(name, lambda _: text, afresh=True)

    def change(self, name: str, change: Change, *, afresh: bool = False) -> None:
        """Change a record's text. `afresh` drops earlier changes."""
        if afresh:
            self._unsaved.pop(name, None)
        self._is_full = False
        self._apply(name, [change])
        if name in self._unsaved:
            for needs in self._changing.values():
                needs.add(name)
        if not self._is_full:
            self.retry(but=name)

    def retry(self, but: str = "") -> None:
        """Store what is waiting, if that is possible now."""
        if self._changing:
            return
        while waiting := set(self._unsaved):
            for name in sorted(waiting - {but}):
                self._apply(name, [])
            if waiting <= set(self._unsaved):
                break
            but = ""  # there may be room for it now, or it may have needed one of those

    def throw_out(self, name: str, fault: Fault) -> None:
        """Set aside a record that loaded, but has proved to be faulty."""
        text = self.read(name)

        def removed(stored: str | None) -> str | None:
            if stored is None or stored != text:
                return stored
            self._reject(name, stored, fault)
            return None

        self.change(name, removed)

    def _reject(self, name: str, text: str, fault: Fault) -> None:
        if (name, text) not in self.aside().values():
            self.damage.append(fault)
        self.set_aside((name, text))

    def set_aside(self, *records: tuple[str, str]) -> None:
        """Keep names and texts, whole, where nothing overwrites them."""
        taken = self.aside()
        places = {record: place for place, record in taken.items()}
        for name, text in records:
            free = (f"{ASIDE}{number}:{name}" for number in range(1, len(taken) + 2))
            place = places.get((name, text)) or next(each for each in free if each not in taken)
            places[name, text], taken[place] = place, (name, text)
            self.write(place, text)

    def aside(self) -> dict[str, tuple[str, str]]:
        """The original name and the text of everything that is set aside, by where it is now."""
        return {at: (at.split(":", 2)[-1], self.read(at) or "") for at in self.names(ASIDE)}

    def _stored(self, name: str) -> str | None:
        try:
            self._last_seen[name] = self._browser.get(PREFIX + name)
            self._is_blocked = False
        except OSError:
            self.failed_reads += 1
        return self._last_seen.get(name)

    def _apply(self, name: str, new: list[Change]) -> None:
        """Make a record's waiting changes and the new ones, and store it or leave it waiting."""
        failed_reads = self.failed_reads
        base = self._stored(name)
        old = self._unsaved.get(name) or _Unsaved([], base, base, False, set())
        outdated = self.failed_reads == failed_reads and (old.is_unsure or old.base != base)
        text, changes = (base, old.changes + new) if outdated else (old.text, new)
        needs = self._changing[name] = old.needs & self._unsaved.keys()
        try:
            for change in changes:
                text = change(text)
        finally:
            del self._changing[name]
        is_unsure = self.failed_reads != failed_reads
        if not (is_unsure or needs & self._unsaved.keys()) and (
            text == base or self._store(name, text)
        ):
            self._unsaved.pop(name, None)
        else:
            self._unsaved[name] = _Unsaved(old.changes + new, base, text, is_unsure, needs)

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
