"""What one run of the page's benchmark measures, and how it words its figures."""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Playwright

from scripts.pages_server import PagesServer

Figures = Iterator[tuple[str, str]]
OURS = "this tree"


class Run(NamedTuple):
    playwright: Playwright
    sites: dict[str, PagesServer]
    """OURS, and then any release that it is measured beside."""
    scale: float

    @property
    def url(self) -> str:
        return self.sites[OURS].url

    def count(self, usual: int) -> int:
        return math.ceil(usual * self.scale)

    def rounds(self, what: str, usual: int) -> Iterator[int]:
        """Counts from 0, and reports progress up to four times."""
        count = self.count(usual)
        for number in range(count):
            if number % math.ceil(count / 4) == 0:
                progress(f"{what}, {number + 1} of {count}")
            yield number

    def in_turn(self, number: int) -> list[str]:
        """The sites' names, so that none is always first."""
        return list(self.sites)[:: -1 if number % 2 else 1]


def progress(text: str) -> None:
    print(f"  ... {text}", file=sys.stderr, flush=True)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def spread(times: Sequence[float], percent: int) -> str:
    return (
        f"median {median(times):.0f} ms, {percent}% within {percentile(times, percent):.0f} ms, "
        f"worst {max(times):.0f} ms ({len(times)} samples)"
    )


def ratios(samples: Mapping[str, Sequence[float]], unit: str = "ms") -> str:
    """The first median, and its ratio to each of the others."""
    (_, first), *others = ((name, median(values)) for name, values in samples.items())
    shown = ",.1f" if first < 100 else ",.0f"
    against = (
        f"{first / other:.2f} of {name} ({other:{shown}} {unit})" for name, other in others if other
    )
    return "; ".join([f"{first:{shown}} {unit}", *against])
