"""What docs/library.md describes: the engine and the solver, with every search run to its end."""

from trefoil.engine import game as engine
from trefoil.engine.deals import opening
from trefoil.engine.rules import Position
from trefoil.engine.variants import variant_named
from trefoil.solver import Solution, finish, search_par, solver_for
from trefoil.solver.outcome import outcome
from trefoil.solver.winnable import search_winnable


class Game(engine.Game):
    """A numbered deal of one of the games, with unlimited undo and redo."""

    def __init__(self, deal: int, game: str = "trefoil") -> None:
        super().__init__(opening(variant_named(game), deal), deal)

    @property
    def outcome(self) -> str:
        """One of "playing", "won" and "lost". In Super Flower Garden this may need a search."""
        position, no_gain = self.position, False
        if not position.redeals_left and not solver_for(self.variant).moves_run_out:
            found = solve(position)
            no_gain = found.exact and found.par == position.cards_home
        return outcome(position, cannot_gain=no_gain)


def solve(position: Position) -> Solution:
    """The most cards that can be home before the next redeal, and a line that gets them there."""
    return finish(search_par(position))


def is_winnable(deal: int, game: str = "trefoil") -> bool | None:
    """Whether par in every round is sure to win the deal; None if that is not known."""
    return finish(search_winnable(variant_named(game), deal))
