"""A search of single moves. On a cramped table it finds lines that no manoeuvre makes, or ends."""

from heapq import heappop, heappush

from trefoil.solver.any_suit.bounds import Bounds
from trefoil.solver.any_suit.tableau import HOME, Step, Tableau, clear_in_slices
from trefoil.solver.bits import ACES, BIT, LANE, Start, heights_of, numbers_in
from trefoil.solver.searches import Search

POSITIONS = 1500
# It matters most, and works best, where nothing else has brought a card home.
POSITIONS_IF_STUCK = 8000


def search_every_move(start: Start, bounds: Bounds, best: Tableau) -> Search[tuple[Tableau, bool]]:
    """The best table, and whether the search was complete."""
    first = Tableau.at(start)
    been_home = start.home | best.home
    queue = [(0, 0, 0, first)]
    seen: set[bytes] = set()
    alike: dict[int, int] = {}
    budget = POSITIONS if best.home & ~start.home else POSITIONS_IF_STUCK
    spent = 0
    while queue and spent < budget:
        table = heappop(queue)[-1]
        yield
        if (yield from bounds.search_after(table.exposed, table.left)) <= best.cards_home:
            continue
        for card, onto in _useful_steps(table):
            yield
            spent += 1
            child = table.copy()
            child.move(card, onto)
            best = child if child.cards_home > best.cards_home else best
            # A built card's suit matters only if it can go home, so only the cards seen there and
            # the next of each suit are told apart. When another arrives, all is looked at again.
            if child.home & ~been_home:
                been_home |= child.home
                seen.clear()
                heappush(queue, (0, 0, -spent, first))
            if (runs := _runs(child, been_home << 1 | ACES)) not in seen:
                seen.add(runs)
                # Rare kinds of table go first, or endless shuttling would use up the budget.
                kind = child.similarity
                alike[kind] = alike.get(kind, 0) + 1
                progress = child.cards_home + child.left.bit_count()
                heappush(queue, (alike[kind], -progress, spent, child))
    complete = not queue
    yield from clear_in_slices(queue)
    return best, complete


def _useful_steps(table: Tableau) -> list[Step]:
    """The legal steps, less building a fan's only card and taking back one that none needs."""
    spare = min(heights_of(table.home)) + 2
    return [
        (card, onto)
        for card, onto in table.legal_steps()
        if onto == HOME or (card % LANE > spare if table.home & BIT[card] else table.below[card])
    ]


def _runs(table: Tableau, told_apart: int) -> bytes:
    """Each fan from its top down to the first card that has not left, which fixes the rest."""
    left, below = table.left, table.below
    runs = []
    for top in numbers_in(table.tops):
        card, run = top, bytearray()
        while left & BIT[card]:
            run.append(card if told_apart & BIT[card] else 0)
            card = below[card]
        run.append(len(BIT) + card)
        runs.append(run)
    return b"".join(sorted(runs))
