"""Best-first searches for a line that have no plan, each with random preferences of its own.

A search that goes wrong early seldom recovers, so many short ones beat one long one.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from trefoil.solver.any_suit.blocking import ranks_of, within_reach, worth_building
from trefoil.solver.any_suit.bounds import Bounds
from trefoil.solver.any_suit.manoeuvres import Manoeuvres, send_built_cards_home
from trefoil.solver.any_suit.tableau import Tableau, clear_in_slices
from trefoil.solver.bits import ACES, BIT, NUMBERS, Start, numbers_in, runs_from_aces
from trefoil.solver.searches import Search

POSITIONS = 2000
# A card never keeps its own successor from going home, since it has to go first.
_OWN_SUIT_BONUS = 30


class LineSearch:
    def __init__(self, start: Start, bounds: Bounds, number: int) -> None:
        self._start = start
        self._bounds = bounds
        self._builders = worth_building(start)
        # Aiming at the bound pays when it can be met, and misleads when it cannot.
        self._aims_at_bound = number % 2 == 0
        randoms = random_numbers(number)
        reach = within_reach(start)
        # By card: the cost of covering it, and the extra cost while it has yet to leave.
        self._cover_costs = [1 + next(randoms) % 4 if bit & reach else 0 for bit in BIT]
        self._pin_costs = [6 + next(randoms) % 13 if bit & self._builders else 0 for bit in BIT]
        self._favourites = sum(bit for bit in BIT if next(randoms) % 2)

    def search_better(self, best: Tableau) -> Search[Tableau]:
        """The table with the most cards home: this one, or one that the attempt finds."""
        manoeuvres = Manoeuvres(self._cost)
        first = Tableau.at(self._start)
        send_built_cards_home(first)
        best = first if first.cards_home > best.cards_home else best
        queue = [(0, 0, 0, first)]
        seen: set[int] = set()
        spent = 0
        while queue and spent < POSITIONS and best.cards_home < self._bounds.overall:
            yield
            spent += 1
            aim, penalty, age, table = heappop(queue)
            bound = yield from self._bounds.search_after(table.exposed, table.left)
            if bound <= best.cards_home:
                continue
            if self._aims_at_bound and -bound > aim:
                heappush(queue, (-bound, penalty, age, table))
                continue
            for card in self._leavers(table, seen):
                yield
                spent += 1
                child = manoeuvres.after(table, card)
                if child and (key := _key(child.left, child.home)) not in seen:
                    seen.add(key)
                    best = child if child.cards_home > best.cards_home else best
                    aim = -bound if self._aims_at_bound else 0
                    heappush(queue, (aim, -score(child, self._favourites), -len(seen), child))
        yield from clear_in_slices(queue)
        return best

    def _leavers(self, table: Tableau, seen: set[int]) -> list[int]:
        home, left = table.home, table.left
        next_home = table.exposed & (home + ACES)
        builders = table.exposed & self._builders & ~left & ranks_of(table.tops | home) >> 1
        return [
            card
            for card in numbers_in(next_home | builders)
            if BIT[card] & next_home or _key(left | BIT[card], home) not in seen
        ]

    def _cost(self, table: Tableau, card: int, host: int) -> int:
        """The cost of a build. It counts the whole run under the host, the nearest cards most."""
        cost = -_OWN_SUIT_BONUS if host == card + 1 else 0
        weight = 4
        while True:
            cost += weight * self._cover_costs[host]
            weight = weight // 2 or 1
            if not table.left & BIT[host]:
                return cost + weight * self._pin_costs[host]
            host = table.below[host]


def score(table: Tableau, favourites: int) -> int:
    """Reward cards home or nearly so, and free hosts. Charge for builds, bar the favourites."""
    return (
        2 * table.home.bit_count()
        + runs_from_aces(table.exposed).bit_count()
        + ranks_of(table.tops).bit_count() // 4
        - table.left.bit_count()
        + 2 * (table.left & favourites).bit_count()
    )


def _key(left: int, home: int) -> int:
    """One key for all the tables that differ only in which host has which card."""
    return left << len(NUMBERS) | home


def random_numbers(seed: int) -> Iterator[int]:
    """Numbers that are the same on every Python, which the random module does not promise."""
    while True:
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        yield seed >> 33
