"""The solver's speed and strength: `python -m bench.solver`. Times are CPU time."""

import argparse
import platform
import sys
from collections.abc import Callable, Iterator
from itertools import count, islice
from statistics import mean
from time import process_time
from typing import TypeVar

from trefoil.engine.cards import KING
from trefoil.engine.deals import deal_round, opening
from trefoil.engine.rules import Position
from trefoil.engine.variants import SUPER_FLOWER_GARDEN, THE_FAN, THREE_SHUFFLES, TREFOIL, VARIANTS
from trefoil.solver import Solution, finish, search_par, solver_for
from trefoil.solver.bits import LANE, NUMBER_OF

REQUIRED_RATIO = 60
MOST_TREFOIL_OPENINGS = 20

T = TypeVar("T")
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


def _timed(work: Callable[[Position], T], position: Position) -> tuple[T, float]:
    started = process_time()
    return work(position), process_time() - started


def _solve(position: Position) -> Solution:
    return finish(search_par(position))


def _with_progress(title: str, positions: list[Position]) -> Iterator[Position]:
    print(title, flush=True)
    for done, position in enumerate(positions):
        if done and done % max(1, len(positions) // 4) == 0:
            print(f"  ... {done:,} of {len(positions):,}", file=sys.stderr, flush=True)
        yield position


def _spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    median, tail = (ordered[len(ordered) * percent // 100] * 1000 for percent in (50, 99))
    return (
        f"mean {mean(ordered) * 1000:.2f} ms, median {median:.2f} ms, "
        f"99% {tail:.2f} ms, longest {ordered[-1] * 1000:.2f} ms"
    )


def _print_pauses(positions: list[Position], seconds: list[float]) -> None:
    """How long the slowest search would keep a page waiting."""
    stretches = []
    started = process_time()
    for _ in search_par(positions[seconds.index(max(seconds))]):
        stretches.append(process_time() - started)
        started = process_time()
    stretches.append(process_time() - started)
    print(f"  work between pauses on the slowest: {_spread(stretches)}")


def _last_rounds_after_par() -> Iterator[Position]:
    for deal in count(1):
        position = opening(THREE_SHUFFLES, deal)
        while position.redeals_left and not position.is_won:
            for move in _solve(position).moves:
                position = position.play(move)
            position = deal_round(THREE_SHUFFLES, deal, position.round + 1, position.home)
        if not position.is_won:
            yield position


def compare_with_exhaustive(deals: int) -> bool:
    positions = [opening(TREFOIL, deal) for deal in range(1, deals + 1)]
    ours, theirs = [], []
    # Turn about, so that a busy moment slows both alike.
    for deal, position in enumerate(_with_progress(f"Trefoil, deals 1 to {deals}", positions), 1):
        solution, seconds = _timed(_solve, position)
        expected, baseline_seconds = _timed(exhaustive_par, position)
        if solution.par != expected:
            raise SystemExit(f"Deal {deal}: par is {expected}, but the solver says {solution.par}.")
        ours.append(seconds)
        theirs.append(baseline_seconds)
    ratio = sum(theirs) / sum(ours)
    print(f"  exhaustive search, par only: {_spread(theirs)}")
    print(f"  solver, par and its line: {_spread(ours)}")
    print(f"  {ratio:.0f} times as fast (at least {REQUIRED_RATIO} is required)")
    return ratio >= REQUIRED_RATIO


def compare_with_trefoil(title: str, positions: list[Position], most: int | None) -> bool:
    seconds, trefoil_seconds = [], []
    for deal, position in enumerate(_with_progress(title, positions), 1):
        seconds.append(_timed(_solve, position)[1])
        trefoil_seconds.append(_timed(_solve, opening(TREFOIL, deal))[1])
    ratio = sum(seconds) / sum(trefoil_seconds)
    print(f"  {_spread(seconds)}")
    _print_pauses(positions, seconds)
    print(f"  {ratio:.1f} times a Trefoil opening" + (f" (at most {most})" if most else ""))
    return not most or ratio <= most


def measure_the_fan(deals: int) -> bool:
    positions = [opening(THE_FAN, deal) for deal in range(1, deals + 1)]
    return compare_with_trefoil(f"The Fan, deals 1 to {deals}", positions, MOST_TREFOIL_OPENINGS)


def measure_the_draw(deals: int) -> bool:
    title = f"The draw, in the first {deals} last rounds that par play reaches"
    rounds = list(islice(_last_rounds_after_par(), deals))
    fast_enough = compare_with_trefoil(title, rounds, MOST_TREFOIL_OPENINGS)
    last = THREE_SHUFFLES.rounds
    full = [deal_round(THREE_SHUFFLES, deal, last, (0, 0, 0, 0)) for deal in range(1, deals + 1)]
    compare_with_trefoil(f"The draw, with no card home, deals 1 to {deals}", full, None)
    return fast_enough


def measure_flower_garden(deals: int) -> None:
    positions = [opening(SUPER_FLOWER_GARDEN, deal) for deal in range(1, deals + 1)]
    title = f"Super Flower Garden, deals 1 to {deals}"
    results = [_timed(_solve, position) for position in _with_progress(title, positions)]
    seconds = [each for _, each in results]
    print(f"  {mean(solution.par for solution, _ in results):.2f} cards home on average")
    print(f"  {sum(solution.exact for solution, _ in results)} proven")
    print(f"  {_spread(seconds)}")
    _print_pauses(positions, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trefoil-deals", type=int, default=1000, metavar="N")
    parser.add_argument("--fan-deals", type=int, default=1000, metavar="N")
    parser.add_argument("--draw-deals", type=int, default=1000, metavar="N")
    parser.add_argument("--garden-deals", type=int, default=60, metavar="N")
    parser.add_argument("--quick", action="store_true", help="use a tenth of the deals")
    args = parser.parse_args()
    trefoil, fan, draw, garden = (
        max(1, deals // 10 if args.quick else deals)
        for deals in (args.trefoil_deals, args.fan_deals, args.draw_deals, args.garden_deals)
    )
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    for variant in VARIANTS.values():
        solver_for(variant)  # Importing a solver is no part of a search's time.
    fast_enough = [compare_with_exhaustive(trefoil), measure_the_fan(fan), measure_the_draw(draw)]
    measure_flower_garden(garden)
    return 0 if all(fast_enough) else 1


if __name__ == "__main__":
    raise SystemExit(main())
