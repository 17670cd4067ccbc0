"""Two ways to show that no line beats a given one, when the bounds alone fall short."""

from collections import deque

from trefoil.solver.any_suit.bounds import HOST_RANKS, Bounds
from trefoil.solver.any_suit.counting import CountingGame
from trefoil.solver.any_suit.tableau import HOME, Tableau
from trefoil.solver.bits import BIT, Start
from trefoil.solver.searches import Search

MOST_RANKS = 5
GLANCED_POSITIONS = 200
COUNTED_POSITIONS = 8000
PLAYED_POSITIONS = 4000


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


def search_every_move(start: Start, bounds: Bounds, best: Tableau) -> Search[tuple[Tableau, bool]]:
    """The best table, and whether the search was complete. Only a cramped table allows that."""
    first = Tableau.at(start)
    queue = deque([first])
    seen = {(first.home, bytes(first.below))}
    spent = 0
    while queue and spent < PLAYED_POSITIONS:
        table = queue.popleft()
        yield
        if (yield from bounds.search_after(table.exposed, table.left)) <= best.cards_home:
            continue
        for card, onto in table.legal_steps():
            if onto != HOME and not (table.below[card] or table.home & BIT[card]):
                continue  # A fan's only card would cover a card and uncover none.
            yield
            spent += 1
            child = table.copy()
            child.move(card, onto)
            if (key := (child.home, bytes(child.below))) not in seen:
                seen.add(key)
                queue.append(child)
                best = child if child.cards_home > best.cards_home else best
    return best, not queue
