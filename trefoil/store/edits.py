"""Counts of the edits to a game, which tell without a clock whether one copy has seen another's.

Each time that a game is opened is a sitting, with a random name. Every move, undo and redo adds one
to its sitting's count. The counts are a version vector, written as "3fa9:12 07c1:40".
"""

import re

Edits = dict[str, int]

WRITTEN = re.compile(r"(\w+:[0-9]{1,15}( \w+:[0-9]{1,15})*)?")


def read_edits(text: str) -> Edits:
    return {name: int(count) for name, count in (each.split(":") for each in text.split())}


def write_edits(edits: Edits) -> str:
    return " ".join(f"{name}:{count}" for name, count in sorted(edits.items()))


def has_seen(text: str, other: str) -> bool:
    """Whether the first copy knows of all the play in the other."""
    edits = read_edits(text)
    return all(count <= edits.get(name, 0) for name, count in read_edits(other).items())


def share_play(text: str, other: str) -> bool:
    """Whether two copies have a sitting in common, and so are of one game."""
    return not read_edits(text).keys().isdisjoint(read_edits(other))


def joined_edits(text: str, other: str) -> str:
    both = [*read_edits(text).items(), *read_edits(other).items()]
    return write_edits(dict(sorted(both)))
