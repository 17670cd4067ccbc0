"""A plan is a line of the counting game: an order in which cards might leave.

It is found in a few dozen steps, and may be impossible to play. Its use is foresight: it says
when each card will have to be uncovered, and so which cards are best built on.
"""

from collections.abc import Iterator
from typing import NamedTuple

from trefoil.solver.any_suit.bounds import HOST_RANKS, Bounds
from trefoil.solver.any_suit.counting import CountingGame
from trefoil.solver.any_suit.tableau import Tableau
from trefoil.solver.bits import ACES, BIT, Start, numbers_in, runs_from_aces
from trefoil.solver.searches import Search

POSITIONS = 120
NEVER = 99


class Plan(NamedTuple):
    cards_home: int
    leaves_at: list[int]  # by card number, the turn on which it leaves its first place, or NEVER
    home_at: list[int]

    def cost(self, table: Tableau, card: int, host: int) -> int:
        """A build's cost. Best is a host needed soon after the card goes home; next, the latest."""
        wanted_at = NEVER
        while table.left & BIT[host]:
            if self.home_at[host] < wanted_at:
                wanted_at = self.home_at[host]
            host = table.below[host]
        wanted_at = min(wanted_at, self.leaves_at[host])
        return wanted_at - 2 * NEVER if self.home_at[card] <= wanted_at < NEVER else -wanted_at


def search_plan(
    start: Start, bounds: Bounds, beat: int, randoms: Iterator[int]
) -> Search[Plan | None]:
    """The best plan of one short, greedy search, if that brings home more than `beat` cards."""
    game = CountingGame(start, HOST_RANKS)
    ties = [next(randoms) for _ in BIT]
    # Always digging for the cards that the suits wait for would make all plans alike.
    digs = next(randoms) % 2
    stack: list[tuple[int, int, tuple[int, ...]]] = [(start.exposed, start.home, ())]
    seen: set[int] = set()
    best = None
    for _ in range(POSITIONS):
        if not stack or beat >= bounds.overall:
            break
        yield
        exposed, left, order = stack.pop()
        if (yield from bounds.search_after(exposed, left)) <= beat:
            continue
        most, leavers = game.assess(exposed, left)
        if most > beat:
            beat, best = most, order
        wanted = runs_from_aces(exposed) + ACES if digs else 0
        for card in _best_last(leavers, start, runs_from_aces(left) + ACES, wanted, ties):
            if (after := left | BIT[card]) not in seen:
                seen.add(after)
                stack.append((exposed | start.beneath[card], after, (*order, card)))
    return None if best is None else _plan_of(start, best, beat)


def _best_last(
    leavers: list[int], start: Start, next_home: int, wanted: int, ties: list[int]
) -> list[int]:
    """The cards in order. Best is to go home, and next best to uncover a wanted card."""
    under = start.beneath
    return sorted(leavers, key=lambda c: (BIT[c] & next_home > 0, under[c] & wanted > 0, ties[c]))


def _plan_of(start: Start, order: tuple[int, ...], cards_home: int) -> Plan:
    plan = Plan(cards_home, [NEVER] * len(BIT), [NEVER] * len(BIT))
    left = start.home
    for turn, card in enumerate(order):
        plan.leaves_at[card] = turn
        home = runs_from_aces(left)
        left |= BIT[card]
        for arriving in numbers_in(runs_from_aces(left) & ~home):
            plan.home_at[arriving] = turn
    return plan
