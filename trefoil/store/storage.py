"""Records in the browser's storage, which may be blocked, full, damaged or shared by tabs."""

from collections.abc import Callable, MutableMapping
from typing import Any, NamedTuple, TypeVar

from trefoil.engine.errors import Fault, TrefoilError
from trefoil.store.fields import Fields, Json, decode, encode

T = TypeVar("T")
Reader = Callable[[Fields], T]
# From a record's text to its new text. None is no record.
Change = Callable[[str | None], str | None]

# Every GitHub Pages site of one owner shares the same storage.
PREFIX = "trefoil:"
ASIDE = "aside:"


class _Write(NamedTuple):
    """A write that waits for room. `change` made `text` from `base`."""

    name: str
    change: Change
    base: str | None
    text: str | None


class Storage:
    """Reads and changes records by name. `browser` is localStorage, and raises OSError on failure.

    A refused write waits in a queue, where reading sees it, and all later ones wait behind it. So
    whatever is written first is stored first, and a caller need only write in a safe order.
    """

    def __init__(self, browser: MutableMapping[str, str]) -> None:
        self._browser, self._is_blocked = browser, False
        try:
            browser.get(PREFIX)
        except OSError:
            self._browser, self._is_blocked = {}, True
        self._queue: list[_Write] = []
        self._waiting: dict[str, str | None] = {}  # the last text of each record in the queue
        self.parsed: dict[str, tuple[str, Any]] = {}  # each record's last text, and its value
        self.damage: list[Fault] = []  # of the records set aside, until the player is told

    @property
    def is_all_saved(self) -> bool:
        return not (self._queue or self._is_blocked)

    def names(self, start: str = "") -> list[str]:
        whole = PREFIX + start
        names = {key[len(PREFIX) :] for key in self._browser if key.startswith(whole)}
        names |= {name for name in self._waiting if name.startswith(start)}
        return sorted(name for name in names if self._waiting.get(name, "") is not None)

    def read(self, name: str) -> str | None:
        return self._waiting[name] if name in self._waiting else self._browser.get(PREFIX + name)

    def load(self, name: str, reader: Reader[T]) -> T | None:
        """A record's value, if it can be read. It is cached, so do not alter it."""
        text = self.read(name)
        value = self.parse(name, text, reader)
        if value is None and text is not None:
            self._remove(name, text)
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
                self.set_aside(name, text, error.fault)
                return None
        value: T = self.parsed[name][1]
        return value

    def edit(self, name: str, reader: Reader[T], edit: Callable[[T], Json]) -> None:
        """Store what `edit` makes of the record, or of an empty one. It may be called again."""
        self.change(name, lambda e: encode(edit(self.parse(name, e, reader) or reader(Fields({})))))

    def update(
        self, name: str, reader: Reader[T], edit: Callable[[T], T], to_text: Callable[[T], str]
    ) -> T:
        """Like `edit`, for a long record: the new value is kept, and so need not be parsed."""

        def change(text: str | None) -> str:
            value = edit(self.parse(name, text, reader) or reader(Fields({})))
            self.parsed[name] = to_text(value), value
            return self.parsed[name][0]

        self.change(name, change)
        return self.get(name, reader)

    def write(self, name: str, text: str | None) -> None:
        self.change(name, lambda _: text)

    def change(self, name: str, change: Change) -> None:
        base = self.read(name)
        text = change(base)
        if text != base and (self._queue or not self._store(name, text)):
            self._queue.append(_Write(name, change, base, text))
            self._waiting[name] = text

    def discard(self, name: str) -> None:
        """Remove a record that no other replaces. It does not wait, since it makes room."""
        self._queue = [each for each in self._queue if each.name != name]
        self._waiting.pop(name, None)
        self._store(name, None)

    def retry(self) -> None:
        """Store what is waiting, as far as there is room now."""
        while self._queue:
            name, _, base, text = self._queue[0]
            if self._browser.get(PREFIX + name) != base:  # another tab has changed it
                queue, self._queue, self._waiting = self._queue, [], {}
                for each in queue:
                    self.change(each.name, each.change)
                return
            if not self._store(name, text):
                return
            del self._queue[0]
            if all(each.name != name for each in self._queue):
                del self._waiting[name]

    def reject(self, name: str, fault: Fault) -> None:
        """Set aside a record that loaded, but has proved to be faulty."""
        if text := self.read(name):
            self.set_aside(name, text, fault)
            self._remove(name, text)

    def set_aside(self, name: str, text: str, fault: Fault | None = None) -> None:
        """Keep a text, whole, where nothing overwrites it."""
        taken = self.aside()
        if (name, text) not in taken.values():
            places = (f"{ASIDE}{number}:{name}" for number in range(1, len(taken) + 2))
            self.write(next(place for place in places if place not in taken), text)
            self.damage += [fault] if fault else []

    def aside(self) -> dict[str, tuple[str, str]]:
        """The original name and the text of everything that is set aside, by where it is now."""
        return {at: (at.split(":", 2)[-1], self.read(at) or "") for at in self.names(ASIDE)}

    def _remove(self, name: str, text: str) -> None:
        self.change(name, lambda stored: None if stored == text else stored)

    def _store(self, name: str, text: str | None) -> bool:
        try:
            if text is None:
                self._browser.pop(PREFIX + name, None)
            else:
                self._browser[PREFIX + name] = text
        except OSError:
            return False
        return True
