"""A quick bound, from cards that block one another whatever the player does."""

from trefoil.solver.bits import ACES, BIT, KINGS, LANE, ONE_SUIT, Start, runs_from_aces


def ranks_of(cards: int) -> int:
    """Every card that shares a rank with one of these."""
    cards |= cards >> 2 * LANE
    return ((cards | cards >> LANE) & ONE_SUIT) * ACES


def worth_building(start: Start) -> int:
    """The cards whose build uncovers another: all but kings and the fans' bottom cards."""
    return sum(bit for bit, lower in zip(BIT, start.beneath, strict=True) if lower) & ~KINGS


def within_reach(start: Start) -> int:
    """The cards that could go home if an exposed card could take any number of builds.

    Cards at home count as exposed, since they can come back. What stays blocked is chiefly what
    lies under a king that waits for it.
    """
    exposed, left = start.exposed, start.home
    while True:
        leaving = (runs_from_aces(exposed) | exposed & ranks_of(exposed) >> 1) & ~left
        if not leaving:
            return runs_from_aces(exposed)
        left |= leaving
        exposed |= start.uncovered_by(leaving)
