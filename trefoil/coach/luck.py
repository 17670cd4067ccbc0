"""How a shuffle's par compares with other shuffles of the same cards."""

from typing import Literal, NamedTuple

from trefoil.engine.deals import LAST_DEAL, deal_round
from trefoil.engine.rules import Position
from trefoil.solver import Search, search_par, solver_for

LuckKind = Literal["lucky", "ordinary", "unlucky"]
_FEWEST, _MOST = 20, 100
_PAUSES = 4000
# Neighbouring deal numbers start their shuffles alike, so the sample's are far apart.
_STRIDE = 1_327_217_885


class Luck(NamedTuple):
    """How many shuffles of the sample had a lower, the same and a higher par."""

    lower: int
    equal: int
    higher: int

    @property
    def shuffles(self) -> int:
        return self.lower + self.equal + self.higher

    @property
    def share(self) -> float:
        """Where the shuffle stands among the others, from 0 for the worst to 1 for the best."""
        return (self.lower + self.equal / 2) / self.shuffles

    @property
    def kind(self) -> LuckKind:
        """Lucky for the best quarter, and unlucky for the worst."""
        return "lucky" if self.share > 0.75 else "unlucky" if self.share < 0.25 else "ordinary"


def search_luck(position: Position) -> Search[Luck | None]:
    """The luck of a round as dealt. None if it is won already, or its pars cannot all be proven.

    The sample has 100 shuffles, or as few as 20 where searches are long.
    """
    if position.is_won or not solver_for(position.variant).always_exact:
        return None
    par = (yield from search_par(position)).par
    pars: list[int] = []
    pauses = 0
    while len(pars) < (_MOST if pauses < _PAUSES else _FEWEST):
        number = (len(pars) + 1) * _STRIDE % LAST_DEAL
        search = search_par(deal_round(position.variant, number, position.round, position.home))
        try:
            while True:
                yield
                pauses += 1
                next(search)
        except StopIteration as done:
            pars.append(done.value.par)
    lower, equal = sum(other < par for other in pars), pars.count(par)
    return Luck(lower, equal, len(pars) - lower - equal)
