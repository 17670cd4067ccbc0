"""Counts of the edits to a game, which tell without a clock whether one copy has seen another's.

Each time that a game is opened is a sitting, with a random name. Every move, undo and redo adds one
to its sitting's count. The counts are a version vector, written as "3fa9:12 07c1:40".
"""

import re

WRITTEN = re.compile(r"(\w+:[0-9]{1,15}( \w+:[0-9]{1,15})*)?")


def _read(text: str) -> dict[str, int]:
    return {name: int(count) for name, count in (each.split(":") for each in text.split())}


def _write(edits: dict[str, int]) -> str:
    return " ".join(f"{name}:{count}" for name, count in sorted(edits.items()))


def with_edit(text: str, sitting: str) -> str:
    edits = _read(text)
    return _write(edits | {sitting: edits.get(sitting, 0) + 1})


def has_seen(text: str, other: str) -> bool:
    """Whether the first copy knows of all the play in the other."""
    edits = _read(text)
    return all(count <= edits.get(name, 0) for name, count in _read(other).items())


def joined_edits(text: str, other: str) -> str:
    return _write(dict(sorted([*_read(text).items(), *_read(other).items()])))
