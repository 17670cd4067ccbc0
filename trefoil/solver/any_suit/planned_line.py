"""A short best-first search of the real game, for a line that does what a plan promises."""

from collections.abc import Iterator
from heapq import heappop, heappush

from trefoil.engine.cards import ACE, KING
from trefoil.solver.any_suit.attempts import score
from trefoil.solver.any_suit.blocking import ranks_of, worth_building
from trefoil.solver.any_suit.bounds import Bounds
from trefoil.solver.any_suit.manoeuvres import Manoeuvres, send_built_cards_home
from trefoil.solver.any_suit.plans import Plan
from trefoil.solver.any_suit.tableau import Tableau, clear_in_slices
from trefoil.solver.bits import ACES, BIT, OF_RANK, Start, numbers_in
from trefoil.solver.searches import Search

POSITIONS = 150


def search_planned_line(
    start: Start, bounds: Bounds, plan: Plan, randoms: Iterator[int]
) -> Search[Tableau]:
    """The table with the most cards home."""
    favourites = sum(bit for bit in BIT if next(randoms) % 2)
    manoeuvres = _PlannedManoeuvres(plan)
    builders = worth_building(start)
    best = Tableau.at(start)
    send_built_cards_home(best)
    # A move is queued on its table's score, and made only when its turn comes.
    queue = [(0, 0, 0, 0, best)]
    seen: set[int] = set()
    for age in range(POSITIONS):
        if not queue or best.cards_home >= plan.cards_home:
            break
        yield
        *_, card, before = heappop(queue)
        table = manoeuvres.after(before, card) if card else before
        if not table or (key := table.similarity) in seen:
            continue
        seen.add(key)
        best = table if table.cards_home > best.cards_home else best
        if (yield from bounds.search_after(table.exposed, table.left)) < plan.cards_home:
            continue
        penalty = -score(table, favourites)
        can_build = builders & ~table.left & ranks_of(table.tops | table.home) >> 1
        for card in numbers_in(table.exposed & (table.home + ACES | can_build)):
            turn = -1 if table.left & BIT[card] else plan.leaves_at[card]
            heappush(queue, (penalty, -age, turn, card, table))
    yield from clear_in_slices(queue)
    return best


class _PlannedManoeuvres(Manoeuvres):
    """Chooses hosts by when the plan will want them."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.cost)
        self._home_at = plan.home_at

    def _choose_hosts(self, table: Tableau, rank: int) -> None:
        """Put every rank in order before one fills up, since that pins whole runs."""
        if (table.tops & OF_RANK[rank]).bit_count() <= 1:
            for each in range(KING - 1, ACE, -1):
                self._change_hosts(table, each)

    def _change_hosts(self, table: Tableau, rank: int) -> None:
        """Shuttle this rank's built cards to cheaper hosts. The first to go home chooses first."""
        guests = table.left & ~table.home & OF_RANK[rank]
        if not guests or not table.tops & OF_RANK[rank + 1]:
            return
        hosts = table.exposed & ~table.home & OF_RANK[rank + 1]
        for card in sorted(numbers_in(guests), key=self._home_at.__getitem__):
            if not hosts & hosts - 1:
                return
            host = self._cheapest(table, card, hosts)
            if (
                host != table.below[card]
                and self._cost(table, card, host) < self._cost(table, card, table.below[card])
                and self._uncover(table, host)
                and self._uncover(table, card)
                and table.tops & BIT[host]
            ):
                table.move(card, host)
            hosts &= ~BIT[table.below[card]]
