"""How long a deal of each level and a puzzle take to find: `python -m bench.levels`. CPU time."""

import argparse
import platform
from collections.abc import Iterable
from statistics import median
from time import process_time

from trefoil.coach.levels import LEVELS, has_levels, search_deal, search_level
from trefoil.coach.puzzles import search_puzzle
from trefoil.engine.variants import VARIANTS
from trefoil.solver import Search, finish
from trefoil.solver.winnable import search_next_winnable

_APART = 1_000_003  # So that no two searches meet the same deals.


def _times(searches: Iterable[Search[object]]) -> str:
    seconds = []
    for search in searches:
        started = process_time()
        finish(search)
        seconds.append(process_time() - started)
    return f"median {median(seconds) * 1000:6.1f} ms, longest {max(seconds) * 1000:6.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--searches", type=int, default=60, metavar="N")
    starts = range(1, parser.parse_args().searches * _APART, _APART)
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    for variant in filter(has_levels, VARIANTS.values()):
        print(variant.name)
        for level in LEVELS:
            print(f"  find {level:10}{_times(search_deal(variant, level, n) for n in starts)}")
        winnable = [finish(search_next_winnable(variant, start)) for start in starts]
        print(f"  {'grade a deal':15}{_times(search_level(variant, n) for n in winnable)}")
    print("Puzzles")
    for rating in (800, 1200, 1600, 1900, 2200):
        print(f"  rated {rating:<9}{_times(search_puzzle(seed, rating) for seed in starts)}")


if __name__ == "__main__":
    main()
