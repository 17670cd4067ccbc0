"""The player who makes par, whose wins `survey` counts."""

from trefoil.engine.deals import deal_round, opening
from trefoil.engine.variants import Variant
from trefoil.solver import Solution, finish, search_par


def rounds_at_par(variant: Variant, deal: int) -> list[Solution]:
    """Follow the solver's line in each round, until the game is won or over."""
    position = opening(variant, deal)
    rounds = []
    while True:
        rounds.append(finish(search_par(position)))
        for move in rounds[-1].moves:
            position = position.play(move)
        if position.is_won or not position.redeals_left:
            return rounds
        position = deal_round(variant, deal, position.round + 1, position.home)
