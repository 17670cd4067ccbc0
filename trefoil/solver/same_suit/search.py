"""Branch and bound over the one real choice: build now, or wait for the successor to build."""

from trefoil.engine.cards import DECK
from trefoil.engine.rules import Heights, Position
from trefoil.solver.bits import BIT, Start, heights_of, numbers_in, runs_from_aces
from trefoil.solver.same_suit import pruning
from trefoil.solver.same_suit.line import line_of
from trefoil.solver.searches import Search, Solution

# In playing order. The cards of one set can build in any order.
Builds = tuple[int, ...]


def search_par(position: Position) -> Search[Solution]:
    start = Start.of(position)
    endings = yield from search_best_endings(start, pruning.worth_building(position), start.home)
    ((home, builds),) = endings.items()
    moves = yield from line_of(start, in_order(builds), home)
    return Solution(home.bit_count(), True, moves)


def search_par_sets(position: Position) -> Search[list[Heights]]:
    """Every way that the foundations can stand at par."""
    start, builders = Start.of(position), pruning.worth_building(position)
    endings = yield from search_best_endings(start, builders, start.home, with_ties=True)
    return [heights_of(home) for home in endings]


def search_win(position: Position) -> Search[bool]:
    start, builders = Start.of(position), pruning.worth_building(position)
    return bool((yield from search_best_endings(start, builders, start.home, len(DECK) - 1)))


def ceiling(position: Position) -> int:
    start, builders = Start.of(position), pruning.worth_building(position)
    return pruning.within_reach(start, start.exposed, start.home, builders).bit_count()


def in_order(builds: Builds) -> list[int]:
    return [card for cards in builds for card in numbers_in(cards)]


def search_best_endings(
    start: Start, builders: int, left: int, to_beat: int = -1, *, with_ties: bool = False
) -> Search[dict[int, Builds]]:
    """The largest sets of over `to_beat` cards that can be home, each with the builds it takes."""
    best: dict[int, Builds] = {}
    par = to_beat
    branches: list[tuple[int, int, int, Builds]] = [(start.exposed, left, 0, ())]
    while branches:
        yield
        exposed, left, waiting, builds = branches.pop()
        exposed, left, builds = _play_free_moves(start, builders, exposed, left, builds)
        unbuilt = pruning.still_to_build(builders, left)
        choices = unbuilt & exposed & exposed >> 1 & ~waiting
        if par >= 0:
            reach = pruning.within_reach(start, exposed, left, unbuilt, waiting)
            if reach in best or reach.bit_count() < (par if with_ties else par + 1):
                continue
        if choices:
            # The highest of a suit first, so that a chain of builds pins none of its own cards.
            card = choices.bit_length()
            bit = BIT[card]
            branches.append((exposed, left, waiting | bit, builds))
            branches.append((exposed | start.beneath[card], left | bit, waiting, (*builds, bit)))
            continue
        home = runs_from_aces(exposed)
        if home.bit_count() > par:
            best, par = {home: builds}, home.bit_count()
        elif with_ties and home.bit_count() == par:
            best[home] = builds
    return best


def _play_free_moves(
    start: Start, builders: int, exposed: int, left: int, builds: Builds
) -> tuple[int, int, Builds]:
    while True:
        leaving = pruning.going_home(exposed, left)
        if not leaving:
            unbuilt = pruning.still_to_build(builders, left)
            leaving = pruning.harmless(unbuilt & exposed & exposed >> 1, unbuilt)
            if not leaving:
                return exposed, left, builds
            builds += (leaving,)
        left |= leaving
        exposed |= start.uncovered_by(leaving)
