"""The traps that a game has met, as a save holds them: "+3fa91c -07c1b2".

Each is named after its position, so that meeting it again, or on another device, adds nothing. Its
sign is "-" if the player ever fell into it, and otherwise "+".
"""

from typing import NamedTuple

from trefoil.engine.layouts import linked_layout
from trefoil.engine.rules import Position
from trefoil.store.fields import id_from


class Accuracy(NamedTuple):
    avoided: int
    met: int

    @staticmethod
    def of(traps: str) -> "Accuracy":
        return Accuracy(traps.count("+"), traps.count("+") + traps.count("-"))


def with_trap(traps: str, position: Position, *, avoided: bool) -> str:
    name = id_from(f"{position.round}{position.has_drawn}{linked_layout(position)}")
    return joined_traps(traps, ("+" if avoided else "-") + f"{int(name, 16) % 16_777_213:x}")


def joined_traps(traps: str, others: str) -> str:
    by_name = {each[1:]: each for each in sorted(f"{traps} {others}".split())}  # "-" sorts last
    return " ".join(sorted(by_name.values()))
