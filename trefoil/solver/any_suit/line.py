"""Strip a line of the moves that it can do without."""

from trefoil.engine.moves import Move
from trefoil.solver.any_suit.tableau import HOME, Step
from trefoil.solver.bits import ACES, BIT, CARD_OF, Start
from trefoil.solver.searches import Search


def line_of(start: Start, steps: list[Step]) -> Search[tuple[int, tuple[Move, ...]]]:
    """How many cards end up home, and the moves. Dropping any of them would bring home fewer."""
    par, line = _replay(start, steps)
    longer = None
    while line != longer:
        longer = line
        for place in reversed(range(len(line))):
            yield
            reached, shorter = _replay(start, line[:place] + line[place + 1 :])
            if reached >= par:
                par, line = reached, shorter
    return par, tuple(Move(CARD_OF[card], CARD_OF.get(onto)) for card, onto in line)


def _replay(start: Start, steps: list[Step]) -> tuple[int, list[Step]]:
    """Play the steps that are legal in their turn, so that a move and its undoing go together."""
    home = start.home
    tops = start.exposed & ~home
    beneath = start.beneath[:]
    played = []
    for step in steps:
        card, onto = step
        bit = BIT[card]
        if onto == HOME:
            if not bit & tops & (home + ACES):
                continue
            home |= bit
            tops ^= bit | beneath[card]
        elif not tops & BIT[onto]:
            continue
        elif tops & bit:
            tops ^= BIT[onto] | beneath[card]
        elif bit & home & ~(home >> 1):
            home ^= bit
            tops ^= BIT[onto] | bit
        else:
            continue
        beneath[card] = BIT[onto]
        played.append(step)
    return home.bit_count(), played
