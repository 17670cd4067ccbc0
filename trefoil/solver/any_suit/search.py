"""Find a good line, then try to prove that none is better."""

from trefoil.engine.rules import Position
from trefoil.solver.any_suit.attempts import LineSearch
from trefoil.solver.any_suit.blocking import within_reach
from trefoil.solver.any_suit.bounds import Bounds
from trefoil.solver.any_suit.line import line_of
from trefoil.solver.any_suit.proofs import search_counting_proof, search_every_move
from trefoil.solver.any_suit.tableau import Tableau
from trefoil.solver.bits import Start
from trefoil.solver.searches import Search, Solution

ATTEMPTS = 24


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
    best = Tableau.at(start)
    doubted = None
    for number in range(ATTEMPTS):
        before = best
        if best.cards_home == bounds.overall:
            return best, True
        yield
        best = yield from LineSearch(start, bounds, number).search_better(best)
        # A proof is worth trying once for each result, when an attempt has failed to beat it.
        if best is before and best is not doubted:
            if (yield from search_counting_proof(start, bounds, best.cards_home)):
                return best, True
            best, proven = yield from search_every_move(start, bounds, best)
            if proven:
                return best, True
            doubted = best
    return best, False
