"""What a survey counts, and the statistics drawn from the counts."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from trefoil.cli.players import careless_play_wins, rounds_at_par
from trefoil.engine.cards import DECK
from trefoil.engine.variants import Variant
from trefoil.solver import finish, search_winnable

_Z_95 = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    deals: int
    rate: float
    low: float
    high: float


@dataclass
class Tally:
    pars: Counter[int] = field(default_factory=Counter)
    """Deals by their first round's par."""
    events: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        # Not +=, which would drop the events that have not happened yet.
        self.pars.update(other.pars)
        self.events.update(other.events)

    @property
    def deals(self) -> int:
        return self.pars.total()

    @property
    def mean_par(self) -> float:
        return sum(par * deals for par, deals in self.pars.items()) / self.deals

    def par_percentile(self, percent: int) -> int:
        """The lowest par that this share of the deals does not exceed."""
        pars = sorted(self.pars)
        so_far = accumulate(self.pars[par] for par in pars)
        return next(
            par for par, n in zip(pars, so_far, strict=True) if n * 100 >= percent * self.deals
        )

    def rate(self, event: str) -> Rate:
        """With Wilson's 95% interval, which stays honest for few deals and for rare events."""
        count, deals = self.events[event], self.deals
        centre = count + _Z_95**2 / 2
        reach = _Z_95 * sqrt(count * (deals - count) / deals + _Z_95**2 / 4)
        low, high = (round(end / (deals + _Z_95**2), 6) for end in (centre - reach, centre + reach))
        return Rate(count, count / deals, abs(low), high)


def tally_of(variant: Variant, deals: range) -> Tally:
    tally = Tally()
    for deal in deals:
        rounds = rounds_at_par(variant, deal)
        tally.pars[rounds[0].par] += 1
        events = {
            "par_wins": rounds[-1].par == len(DECK),
            "no_redeal_wins": rounds[0].par == len(DECK),
            "exact": rounds[0].exact,
        }
        if variant.building == "any suit":
            # Winnable means just that here, and careless play could shuttle a card for ever.
            events["winnable"] = events["no_redeal_wins"]
        else:
            events["winnable"] = events["par_wins"] and bool(finish(search_winnable(variant, deal)))
            events["careless_wins"] = careless_play_wins(variant, deal)
        tally.events.update({event: int(happened) for event, happened in events.items()})
    return tally
