"""Show that no line beats a given one, when the bounds alone fall short."""

from trefoil.solver.any_suit.bounds import HOST_RANKS, Bounds
from trefoil.solver.any_suit.counting import CountingGame
from trefoil.solver.bits import BIT, Start
from trefoil.solver.searches import Search

MOST_RANKS = 4
GLANCED_POSITIONS = 200
COUNTED_POSITIONS = 8000


def search_counting_proof(start: Start, bounds: Bounds, par: int) -> Search[bool]:
    """Whether a counting game gets no more home.

    Counting every rank makes a game too big to exhaust, but two or three ranks are usually to
    blame. So count more and more until a glance finds no way past `par`: the last one added is
    one of them. Exhaust the game of those known so far, and if that is beaten, look for another.
    """
    to_blame: list[int] = []
    while len(to_blame) < MOST_RANKS:
        ranks = to_blame[:]
        for rank in reversed(HOST_RANKS):
            if rank not in to_blame:
                ranks.append(rank)
                beaten = yield from _search_beats(start, bounds, ranks, par, GLANCED_POSITIONS)
                if not beaten:
                    break
        if beaten is None:
            to_blame.append(ranks[-1])
            beaten = yield from _search_beats(start, bounds, to_blame, par, COUNTED_POSITIONS)
            if beaten:
                continue
        return beaten is False
    return False


def _search_beats(
    start: Start, bounds: Bounds, ranks: list[int], par: int, positions: int
) -> Search[bool | None]:
    """Whether the game that counts these ranks gets more than `par` home; None if unknown."""
    game = CountingGame(start, ranks)
    stack = [(start.exposed, start.home)]
    seen: set[int] = set()
    for _ in range(positions):
        yield
        exposed, left = game.settle(*stack.pop())
        # Settling makes moves that cost the other ranks places, so their bounds do not apply.
        if (yield from bounds.search_after(exposed, left, ranks)) > par:
            most, leavers = game.assess(exposed, left)
            if most > par:
                return True
            for card in leavers:
                after = left | BIT[card]
                if (key := after & game.deciding) not in seen:
                    seen.add(key)
                    stack.append((exposed | start.beneath[card], after))
        if not stack:
            return False
    return None
