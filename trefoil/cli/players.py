"""The two players whose wins `survey` counts."""

from random import Random

from trefoil.engine.deals import deal_round, opening
from trefoil.engine.rules import Heights, Position
from trefoil.engine.variants import Variant
from trefoil.solver import Solution, finish, search_par
from trefoil.solver.bits import BIT, Start, heights_of, numbers_in, runs_from_aces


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


def careless_play_wins(variant: Variant, deal: int) -> bool:
    """Send a card home if one can go, and else build at random. Only for same-suit games."""
    random = Random(deal)
    position = opening(variant, deal)
    for next_round in range(2, variant.rounds + 1):
        position = deal_round(variant, deal, next_round, _careless_round(position, random))
    return position._replace(home=_careless_round(position, random)).is_won


def _careless_round(position: Position, random: Random) -> Heights:
    start = Start.of(position)
    exposed, left = start.exposed, start.home
    while True:
        leaving = runs_from_aces(exposed) & ~left
        if not leaving:
            builds = list(numbers_in(exposed & exposed >> 1 & ~(left | left << 1)))
            if not builds:
                return heights_of(runs_from_aces(exposed))
            # Of Random's methods, only random() is promised to repeat across Python versions.
            leaving = BIT[builds[int(random.random() * len(builds))]]
        left |= leaving
        exposed |= start.uncovered_by(leaving)
