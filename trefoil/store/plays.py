"""How much of a game a copy has seen: a version vector, so that no clock has to be trusted.

Each time that a game is taken up is a sitting, with a random name. Every move, undo and redo adds
one to its sitting's count. It is written as "3fa9:12 07c1:40".
"""

import re

Plays = dict[str, int]

WRITTEN = re.compile(r"(\w+:[0-9]{1,15}( \w+:[0-9]{1,15})*)?")


def read_plays(text: str) -> Plays:
    return {name: int(count) for name, count in (each.split(":") for each in text.split())}


def write_plays(plays: Plays) -> str:
    return " ".join(f"{name}:{count}" for name, count in sorted(plays.items()))


def has_seen(text: str, other: str) -> bool:
    """Whether the first copy knows of all the play in the other."""
    plays = read_plays(text)
    return all(count <= plays.get(name, 0) for name, count in read_plays(other).items())


def joined_plays(text: str, other: str) -> str:
    both = [*read_plays(text).items(), *read_plays(other).items()]
    return write_plays(dict(sorted(both)))
