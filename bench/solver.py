"""The solver's speed and strength: `python -m bench.solver`. Times are CPU time."""

import argparse
import platform
from collections.abc import Callable
from statistics import mean
from time import process_time

from trefoil.engine.cards import KING
from trefoil.engine.deals import opening
from trefoil.engine.rules import Position
from trefoil.engine.variants import SUPER_FLOWER_GARDEN, TREFOIL
from trefoil.solver import Search, Solution, finish, search_par
from trefoil.solver.bits import LANE, NUMBER_OF

REQUIRED_RATIO = 60

Fans = tuple[tuple[int, ...], ...]


def exhaustive_par(position: Position) -> int:
    """The baseline for same-suit games. Its only shortcut is sending cards home.

    It is a fair one: cards are integers, no position is visited twice, and a win ends it.
    """
    first = tuple(tuple(NUMBER_OF[card] for card in fan) for fan in position.fans)
    stack = [(first, position.home)]
    seen: set[Fans] = set()
    par = 0
    while stack and par < KING * len(position.home):
        fans, home = _after_sending_home(*stack.pop())
        if fans in seen:
            continue
        seen.add(fans)
        par = max(par, sum(home))
        place_of = {fan[-1]: place for place, fan in enumerate(fans) if fan}
        for card, place in place_of.items():
            if (host := place_of.get(card + 1)) is not None:
                after = list(fans)
                after[place] = fans[place][:-1]
                after[host] = (*fans[host], card)
                stack.append((tuple(after), home))
    return par


def _after_sending_home(fans: Fans, home: tuple[int, ...]) -> tuple[Fans, tuple[int, ...]]:
    after, heights = list(fans), list(home)
    moved = True
    while moved:
        moved = False
        for place, fan in enumerate(after):
            if fan and fan[-1] % LANE == heights[fan[-1] // LANE] + 1:
                heights[fan[-1] // LANE] += 1
                after[place] = fan[:-1]
                moved = True
    return tuple(after), tuple(heights)


def _timed(par_of: Callable[[Position], int], position: Position) -> tuple[int, float]:
    started = process_time()
    return par_of(position), process_time() - started


def _solver_par(position: Position) -> int:
    return finish(search_par(position)).par


def _finish_in_steps(search: Search[Solution], steps: list[float]) -> Solution:
    """Run a search, noting how long it works between pauses."""
    while True:
        started = process_time()
        try:
            next(search)
        except StopIteration as stop:
            solution: Solution = stop.value
            return solution
        finally:
            steps.append(process_time() - started)


def _spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    median, tail = (ordered[len(ordered) * percent // 100] * 1000 for percent in (50, 99))
    return f"median {median:.2f} ms, 99% {tail:.2f} ms, longest {ordered[-1] * 1000:.2f} ms"


def compare_with_exhaustive(deals: int) -> float:
    ours, theirs = [], []
    for deal in range(1, deals + 1):  # Turn about, so that a busy moment slows both alike.
        position = opening(TREFOIL, deal)
        par, seconds = _timed(_solver_par, position)
        expected, baseline_seconds = _timed(exhaustive_par, position)
        if par != expected:
            raise SystemExit(f"Deal {deal}: par is {expected}, but the solver says {par}.")
        ours.append(seconds)
        theirs.append(baseline_seconds)
    ratio = sum(theirs) / sum(ours)
    print(f"Trefoil, deals 1 to {deals}")
    print(f"  exhaustive search, par only  {sum(theirs):.2f} s ({_spread(theirs)})")
    print(f"  solver, par and its line     {sum(ours):.2f} s ({_spread(ours)})")
    print(f"  {ratio:.0f} times as fast (at least {REQUIRED_RATIO} is required)")
    return ratio


def measure_flower_garden(deals: int) -> None:
    positions = [opening(SUPER_FLOWER_GARDEN, deal) for deal in range(1, deals + 1)]
    solutions, seconds = [], []
    for position in positions:
        started = process_time()
        solutions.append(finish(search_par(position)))
        seconds.append(process_time() - started)
    steps: list[float] = []
    _finish_in_steps(search_par(positions[seconds.index(max(seconds))]), steps)
    print(f"Super Flower Garden, deals 1 to {deals}")
    print(f"  {mean(solution.par for solution in solutions):.2f} cards home on average")
    print(f"  {sum(solution.exact for solution in solutions)} proven")
    print(f"  {sum(seconds):.2f} s ({_spread(seconds)})")
    print(f"  work between pauses on the slowest deal: {_spread(steps)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trefoil-deals", type=int, default=1000, metavar="N")
    parser.add_argument("--garden-deals", type=int, default=60, metavar="N")
    args = parser.parse_args()
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    ratio = compare_with_exhaustive(args.trefoil_deals)
    measure_flower_garden(args.garden_deals)
    return 0 if ratio >= REQUIRED_RATIO else 1


if __name__ == "__main__":
    raise SystemExit(main())
