"""Find a good line, then try to prove that none is better."""

from trefoil.engine.rules import Position
from trefoil.solver.any_suit.attempts import LineSearch, random_numbers
from trefoil.solver.any_suit.blocking import within_reach
from trefoil.solver.any_suit.bounds import Bounds
from trefoil.solver.any_suit.every_move import search_every_move
from trefoil.solver.any_suit.line import line_of
from trefoil.solver.any_suit.planned_line import search_planned_line
from trefoil.solver.any_suit.plans import search_plan
from trefoil.solver.any_suit.proofs import search_counting_proof
from trefoil.solver.any_suit.tableau import Tableau
from trefoil.solver.bits import Start
from trefoil.solver.searches import Search, Solution

ATTEMPTS = 24
PLANNED_ATTEMPTS = 12


def ceiling(position: Position) -> int:
    return within_reach(Start.of(position)).bit_count()


def search_par(position: Position) -> Search[Solution]:
    start = Start.of(position)
    yield
    bounds = Bounds(start)
    yield from bounds.search_overall()
    best, proven = yield from _search_best(start, bounds)
    par, moves = yield from line_of(start, best.line)
    return Solution(par, proven or par == bounds.overall, moves)


def _search_best(start: Start, bounds: Bounds) -> Search[tuple[Tableau, bool]]:
    """The best table, and whether it is proven. Searches with and without a plan take turns."""
    best = Tableau.at(start)
    doubted = None
    promised = 0
    randoms = random_numbers(ATTEMPTS)
    for number in range(ATTEMPTS):
        before = best
        # Aiming at the bound pays when it can be met, and misleads when it cannot.
        for aims_at_bound in (True, False) if number < PLANNED_ATTEMPTS else ():
            beat = max(best.cards_home, bounds.overall - 1 if aims_at_bound else 0)
            if plan := (yield from search_plan(start, bounds, beat, randoms)):
                promised = max(promised, plan.cards_home)
                found = yield from search_planned_line(start, bounds, plan, randoms)
                best = found if found.cards_home > best.cards_home else best
            if best.cards_home == bounds.overall:
                return best, True
        yield
        best = yield from LineSearch(start, bounds, number).search_better(best)
        if best.cards_home == bounds.overall:
            return best, True
        # A proof is worth trying once for each result, when a whole turn has failed to beat it.
        if best is before and best is not doubted:
            doubted = best
            # Counting cannot deny what a plan has promised.
            if promised <= best.cards_home and (
                yield from search_counting_proof(start, bounds, best.cards_home)
            ):
                return best, True
            best, proven = yield from search_every_move(start, bounds, best)
            if proven:
                return best, True
    return best, False
