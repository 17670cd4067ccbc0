"""Reading JSON that may be damaged: every field is checked, and a fault is named."""

import json
from datetime import date
from typing import Any, TypeVar

from trefoil.engine.errors import TrefoilError, quoted

T = TypeVar("T")
Json = dict[str, Any]

FORMAT_VERSION = 3
# Ours nest 7 deep. Pyodide dies, with no exception, when its parser runs out of stack.
MOST_DEPTH = 32
LARGEST_NUMBER = 2**53
_PRIME_OF_48_BITS = 2**48 - 59

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(range(256)).translate(None, b"[]{}")


class RecordError(TrefoilError):
    """Stored or imported data that cannot be read."""


def encode(record: Json) -> str:
    """A record as JSON. One that names no version is given today's."""
    return _ENCODER.encode({"version": FORMAT_VERSION} | record)


def encode_with(record: Json, name: str, text: str) -> str:
    """A record with one more field. Its text needs no escaping, so the encoder is spared it."""
    return f'{encode(record)[:-1]},"{name}":"{text}"}}'


def decode(text: str) -> "Fields":
    _check_depth(text)
    try:
        return Fields(json.loads(text))
    except ValueError:
        raise RecordError.because("record-damaged") from None


def _check_depth(text: str) -> None:
    """Refuse deep nesting. It removes the innermost brackets a level at a time, for speed."""
    if text.count("[") + text.count("{") <= MOST_DEPTH:
        return
    unquoted = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    brackets = unquoted.encode(errors="replace").translate(_AS_SQUARE, _NOT_BRACKETS)
    brackets += b"]" * (2 * brackets.count(b"[") - len(brackets))  # as if it were not cut short
    for _ in range(MOST_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets:
        raise RecordError.because("record-too-deep", most=MOST_DEPTH)
    if brackets:
        raise RecordError.because("record-damaged")


class Fields:
    """A JSON object whose fields are read by the type that they must have."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise RecordError.because("record-damaged")
        self.values: Json = value

    @property
    def version(self) -> int:
        return self.number("version", least=1)

    def check_version(self) -> "Fields":
        if self.version > FORMAT_VERSION:
            raise RecordError.because("record-newer")
        return self

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(name, default)
        if type(value) is not kind:
            raise wrong(name)
        return value

    def number(self, name: str, *, least: int = 0, most: int = LARGEST_NUMBER) -> int:
        value = self.get(name, int)
        if not least <= value <= most:
            raise wrong(name)
        return value

    def optional_number(self, name: str) -> int | None:
        return None if self.values.get(name) is None else self.number(name)

    def numbers(self) -> dict[str, int]:
        return {name: self.number(name) for name in self.values}

    def identifier(self, name: str) -> str:
        value = self.get(name, str)
        if not (value.isascii() and value.isalnum() and len(value) <= 32):
            raise wrong(name)
        return value

    # A list or an object that is absent is empty.

    def items(self, name: str, kind: type[T]) -> list[T]:
        values: list[T] = self.get(name, list, [])
        if not set(map(type, values)) <= {kind}:
            raise wrong(name)
        return values

    def child(self, name: str) -> "Fields":
        return Fields(self.get(name, dict, {}))

    def children(self, name: str) -> list["Fields"]:
        return [Fields(value) for value in self.items(name, dict)]


def read_day(text: str, name: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise wrong(name) from None


def wrong(name: str) -> RecordError:
    return RecordError.because("record-field", name=quoted(name))


def after(now: int, last: int) -> int:
    """A stamp to put things in order: the time, unless the clock has been set back."""
    return min(max(now, last + 1), LARGEST_NUMBER)


def id_from(text: str) -> str:
    """An id that is always the same for the same text."""
    return f"{int.from_bytes(text.encode(errors='replace')) % _PRIME_OF_48_BITS:012x}"
