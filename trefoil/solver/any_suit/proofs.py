"""Two ways to show that no line beats a given one, when the bounds alone fall short."""

from collections import deque

from trefoil.solver.any_suit.bounds import HOST_RANKS, Bounds
from trefoil.solver.any_suit.counting import CountingGame
from trefoil.solver.any_suit.tableau import HOME, Tableau
from trefoil.solver.bits import BIT, Start
from trefoil.solver.searches import Search

COUNTED_POSITIONS = 1500
PLAYED_POSITIONS = 4000


def search_counting_proof(start: Start, bounds: Bounds, par: int) -> Search[bool]:
    """Whether even the counting game, with all its ranks counted at once, gets no more home."""
    game = CountingGame(start, HOST_RANKS)
    stack = [game.settle(start.exposed, start.home)]
    seen: set[int] = set()
    for _ in range(COUNTED_POSITIONS):
        yield
        exposed, left = stack.pop()
        if (yield from bounds.search_after(exposed, left)) > par:
            most, leavers = game.assess(exposed, left)
            if most > par:
                return False
            for card in leavers:
                if (after := left | BIT[card]) not in seen:
                    seen.add(after)
                    stack.append(game.settle(exposed | start.beneath[card], after))
        if not stack:
            return True
    return False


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
