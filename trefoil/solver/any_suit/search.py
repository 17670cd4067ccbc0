"""Find a good line, then try to prove that none is better."""

from heapq import heappop, heappush

from trefoil.engine.rules import Position
from trefoil.solver.any_suit.blocking import ranks_of, within_reach
from trefoil.solver.any_suit.line import line_of
from trefoil.solver.any_suit.table import Table
from trefoil.solver.bits import ACES, KINGS, Start, numbers_in
from trefoil.solver.searches import Search, Solution

BUDGET = 3000


def ceiling(position: Position) -> int:
    start = Start.of(position)
    return within_reach(start, start.exposed, start.home).bit_count()


def search_par(position: Position) -> Search[Solution]:
    start = Start.of(position)
    bound = ceiling(position)
    best = Table.at(start)
    best.send_loose_cards_home()
    queue = [(0, 0, best)]
    seen = set()
    for _ in range(BUDGET):
        if not queue or best.home.bit_count() == bound:
            break
        table = heappop(queue)[2]
        ready = table.exposed & (table.home + ACES)
        movers = table.exposed & ~table.left & ~KINGS & ~ready
        for card in numbers_in(ready | movers):
            yield
            child = table.copy()
            if ready >> card - 1 & 1:
                if not child.send_home(card):
                    continue
            elif not table.below[card] or not child.park(card):
                continue
            child.send_loose_cards_home()
            key = child.left | child.home << 56
            if key in seen:
                continue
            seen.add(key)
            if child.home.bit_count() > best.home.bit_count():
                best = child
            score = child.home.bit_count() + child.exposed.bit_count()
            score += ranks_of(child.tops).bit_count() // 4
            heappush(queue, (-score, -len(seen), child))
    par, moves = yield from line_of(start, best.steps)
    return Solution(par, par == bound, moves)
