"""Why most moves need no searching. Each rule keeps every best set of cards within reach.

Taking a card back is never tried. The only card that could build on it is its predecessor, which
is home as well, so it would uncover nothing.
"""

from collections.abc import Iterable

from trefoil.engine.rules import Position
from trefoil.solver.bits import BIT, KINGS, NUMBER_OF, Start, runs_from_aces


def going_home(exposed: int, left: int) -> int:
    """The cards that can go home. That costs nothing: all that builds on them is home."""
    return runs_from_aces(exposed) & ~left


def worth_building(position: Position) -> int:
    return sum(builders_in(map(NUMBER_OF.__getitem__, fan)) for fan in position.fans)


def builders_in(fan: Iterable[int]) -> int:
    """The cards whose build could uncover something.

    A fan's bottom card hides nothing. A king has no successor, and a card above its successor
    never sees it exposed.
    """
    builders = lower = 0
    for card in fan:
        bit = BIT[card]
        if lower and not lower & bit << 1:
            builders |= bit
        lower |= bit
    return builders & ~KINGS


def still_to_build(builders: int, left: int) -> int:
    """The cards that may still build: those that have not, and have not been built on."""
    return builders & ~(left | left << 1)


def harmless(ready: int, builders: int) -> int:
    """The builds that cover a card which will never build. Pinning is a build's only cost."""
    return ready & ~(builders >> 1)


def within_reach(start: Start, exposed: int, left: int, builders: int, waiting: int = 0) -> int:
    """The cards that could go home if no further build pinned the card that it covers.

    That game is easier and has no choices, so it bounds the real one. A `waiting` card builds only
    after its successor has.
    """
    while True:
        ready = builders & exposed & exposed >> 1 & (~waiting | left >> 1)
        leaving = (runs_from_aces(exposed) | ready) & ~left
        if not leaving:
            return runs_from_aces(exposed)
        left |= leaving
        exposed |= start.uncovered_by(leaving)
