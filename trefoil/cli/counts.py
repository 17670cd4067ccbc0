"""What a survey counts, and the statistics drawn from the counts."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from trefoil.coach.levels import has_levels, search_level_of_winnable
from trefoil.coach.lines import end_of
from trefoil.coach.players import careless, deal_results
from trefoil.engine.cards import DECK
from trefoil.engine.deals import deal_round, opening
from trefoil.engine.variants import Variant
from trefoil.solver import Solution, finish, search_par, solver_for
from trefoil.solver.winnable import search_winnable

_Z_95 = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    deals: int
    rate: float
    low: float
    high: float


def rate_of(count: int, deals: int) -> Rate:
    """A rate with Wilson's 95% interval, which holds for few deals and for rare events."""
    centre = count + _Z_95**2 / 2
    reach = _Z_95 * sqrt(count * (deals - count) / deals + _Z_95**2 / 4)
    low, high = (round(end / (deals + _Z_95**2), 6) for end in (centre - reach, centre + reach))
    return Rate(count, count / deals, abs(low), high)


@dataclass
class Counts:
    pars: Counter[int] = field(default_factory=Counter)  # deals, by their first round's par
    events: Counter[str] = field(default_factory=Counter)
    levels: Counter[str] = field(default_factory=Counter)  # of the winnable deals that were graded

    def add(self, other: "Counts") -> None:
        # Not +=, which would drop the events that have not happened yet.
        self.pars.update(other.pars)
        self.events.update(other.events)
        self.levels.update(other.levels)

    @property
    def deals(self) -> int:
        return self.pars.total()

    @property
    def mean_par(self) -> float:
        return sum(par * deals for par, deals in self.pars.items()) / self.deals

    @property
    def par_quartiles(self) -> list[int]:
        """The lowest pars that a quarter, a half and three quarters of the deals do not exceed."""
        so_far = [*accumulate(self.pars[par] for par in range(len(DECK) + 1))]
        return [bisect_left(so_far, self.deals * quarters / 4) for quarters in (1, 2, 3)]

    def rate(self, event: str) -> Rate:
        return rate_of(self.events[event], self.deals)

    def share(self, level: str) -> Rate:
        return rate_of(self.levels[level], self.levels.total())


def rounds_at_par(variant: Variant, deal: int) -> list[Solution]:
    """Each round's solution, for a player who follows the solver's line to the game's end."""
    position = opening(variant, deal)
    rounds = []
    while True:
        rounds.append(finish(search_par(position)))
        position = end_of(position, rounds[-1].moves)
        if position.is_won or not position.redeals_left:
            return rounds
        position = deal_round(variant, deal, position.round + 1, position.home)


def counts_of(variant: Variant, to_grade: range, deals: range) -> Counts:
    counts = Counts()
    for deal in deals:
        rounds = rounds_at_par(variant, deal)
        counts.pars[rounds[0].par] += 1
        par_wins, first_round_wins = rounds[-1].par == len(DECK), rounds[0].par == len(DECK)
        winnable = first_round_wins
        # With a solver that may be inexact, only a win without a redeal makes a deal winnable.
        if par_wins and not first_round_wins and solver_for(variant).always_exact:
            winnable = bool(finish(search_winnable(variant, deal)))
        events = {
            "winnable": winnable,
            "par_wins": par_wins,
            "no_redeal_wins": first_round_wins,
            "exact": rounds[0].exact,
        }
        if has_levels(variant):
            events["careless_wins"] = next(deal_results(careless, variant, deal))
            if winnable and deal in to_grade:
                counts.levels[finish(search_level_of_winnable(variant, deal))] += 1
        counts.events.update({event: int(happened) for event, happened in events.items()})
    return counts
