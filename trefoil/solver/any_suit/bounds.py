"""Upper bounds for any position of a search, from counting one rank's places at a time.

A round is nearly always lost for want of places of a single rank. With the other ranks unlimited
only a dozen cards matter, so each such game is small enough to solve and remember.
"""

from collections.abc import Iterable

from trefoil.engine.cards import ACE, KING
from trefoil.solver.any_suit.blocking import within_reach
from trefoil.solver.any_suit.counting import CountingGame
from trefoil.solver.bits import BIT, Start
from trefoil.solver.searches import Search

HOST_RANKS = range(ACE + 1, KING + 1)


class Bounds:
    def __init__(self, start: Start) -> None:
        self._start = start
        self._games = {rank: (CountingGame(start, [rank]), dict[int, int]()) for rank in HOST_RANKS}
        self.overall = within_reach(start).bit_count()  # no line from the start does better

    def search_overall(self) -> Search[None]:
        for game, known in self._games.values():
            most = yield from self._search_most(game, known, self._start.exposed, self._start.home)
            self.overall = min(self.overall, most)

    def search_after(
        self, exposed: int, left: int, ranks: Iterable[int] = HOST_RANKS
    ) -> Search[int]:
        """The most cards that could be home once these cards have left, going by these ranks."""
        bound = self.overall
        for rank in ranks:
            game, known = self._games[rank]
            most = known.get(left & game.deciding)
            if most is None:
                most = yield from self._search_most(game, known, exposed, left)
            if most < bound:
                bound = most
        return bound

    def _search_most(
        self, game: CountingGame, known: dict[int, int], exposed: int, left: int
    ) -> Search[int]:
        yield
        key = left & game.deciding
        exposed, left = game.settle(exposed, left)
        most, leavers = game.assess(exposed, left)
        for card in leavers:
            if most >= self.overall:
                break
            after = left | BIT[card]
            reached = known.get(after & game.deciding)
            if reached is None:
                uncovered = exposed | self._start.beneath[card]
                reached = yield from self._search_most(game, known, uncovered, after)
            most = max(most, reached)
        known[key] = most
        return most
