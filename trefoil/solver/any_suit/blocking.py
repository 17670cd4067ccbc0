"""A quick bound, from cards that block one another whatever the player does."""

from trefoil.solver.bits import ACES, KINGS, LANE, ONE_SUIT, Start, runs_from_aces


def ranks_of(cards: int) -> int:
    """Every card that shares a rank with one of these."""
    cards |= cards >> 2 * LANE
    return ((cards | cards >> LANE) & ONE_SUIT) * ACES


def within_reach(start: Start, exposed: int, left: int) -> int:
    """The cards that could go home if an exposed card could take any number of builds.

    What stays blocked is chiefly what lies under a king that waits for it.
    """
    while True:
        leaving = (runs_from_aces(exposed) | exposed & ranks_of(exposed) >> 1 & ~KINGS) & ~left
        if not leaving:
            return runs_from_aces(exposed)
        left |= leaving
        exposed |= start.uncovered_by(leaving)
