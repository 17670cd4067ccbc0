"""Turn the search's builds into a line in which every move is needed."""

from trefoil.engine.moves import Move
from trefoil.solver.bits import ACES, BIT, CARD_OF, Start, runs_from_aces
from trefoil.solver.same_suit.pruning import going_home
from trefoil.solver.searches import Search


def line_of(start: Start, builds: list[int], goal: int) -> Search[tuple[Move, ...]]:
    """Send cards home as early as possible, and make a build only if `goal` is missed without it.

    One pass is enough: dropping a build never helps a later one, so a needed build stays needed.
    """
    moves: list[Move] = []
    exposed, left = _send_home(start, start.exposed, start.home, start.home, moves)
    for place, card in enumerate(builds):
        yield
        if not _reaches(start, exposed, left, builds[place + 1 :], goal):
            moves.append(Move(CARD_OF[card], CARD_OF[card + 1]))
            home = runs_from_aces(exposed)
            exposed |= start.beneath[card]
            exposed, left = _send_home(start, exposed, left | BIT[card], home, moves)
    return tuple(moves)


def _send_home(
    start: Start, exposed: int, left: int, home: int, moves: list[Move]
) -> tuple[int, int]:
    while ready := exposed & (home + ACES):
        card = ready.bit_length()
        moves.append(Move(CARD_OF[card]))
        home |= BIT[card]
        exposed |= start.beneath[card]
    return exposed, left | home


def _reaches(start: Start, exposed: int, left: int, builds: list[int], goal: int) -> bool:
    """Play the builds that are still possible when their turn comes."""
    for card in builds:
        if BIT[card] & exposed & exposed >> 1:
            left |= BIT[card]
            exposed |= start.beneath[card]
            while leaving := going_home(exposed, left):
                left |= leaving
                exposed |= start.uncovered_by(leaving)
    return not goal & ~exposed
