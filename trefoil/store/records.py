"""Reading JSON that may be damaged: every field is checked, and a fault is named."""

import json
from collections.abc import Collection
from datetime import date
from typing import Any, TypeVar

from trefoil.engine.errors import TrefoilError, quoted

T = TypeVar("T")
Json = dict[str, Any]

FORMAT_VERSION = 1
_LARGEST_NUMBER = 2**53


class RecordError(TrefoilError):
    """Stored or imported data that cannot be read."""


def encode(record: Json) -> str:
    return json.dumps({"version": FORMAT_VERSION} | record, separators=(",", ":"))


def decode(text: str | bytes) -> "Fields":
    try:
        return Fields(json.loads(text))
    except (ValueError, RecursionError):
        raise RecordError("It is damaged or cut short.") from None


class Fields:
    """A JSON object whose fields are read by the type that they must have."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise RecordError("A record in it is damaged.")
        self.values: Json = value

    def check_version(self) -> "Fields":
        if self.number("version", least=1) > FORMAT_VERSION:
            raise RecordError("It is from a newer version of Trefoil.")
        return self

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(name, default)
        if type(value) is not kind:
            raise _fault(name)
        return value

    def number(self, name: str, *, least: int = 0, most: int = _LARGEST_NUMBER) -> int:
        value = self.get(name, int)
        if not least <= value <= most:
            raise _fault(name)
        return value

    def optional_number(self, name: str) -> int | None:
        return None if self.values.get(name) is None else self.number(name)

    def identifier(self, name: str) -> str:
        value = self.get(name, str)
        if not (value.isascii() and value.isalnum() and len(value) <= 32):
            raise _fault(name)
        return value

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.get(name, str, default)
        if value not in choices:
            raise _fault(name)
        return value

    def items(self, name: str, kind: type[T]) -> list[T]:
        values: list[T] = self.get(name, list)
        if any(type(value) is not kind for value in values):
            raise _fault(name)
        return values

    def child(self, name: str) -> "Fields":
        return Fields(self.get(name, dict))

    def children(self, name: str) -> list["Fields"]:
        return [Fields(value) for value in self.items(name, dict)]


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise RecordError(f"{quoted(text)} is not a date.") from None


def _fault(name: str) -> RecordError:
    return RecordError(f"Its {quoted(name)} is missing or wrong.")
