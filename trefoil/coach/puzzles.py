"""Endless puzzles: last rounds of Trefoil that can be won, though Steady mostly loses them."""

from random import Random

from trefoil.coach.levels import search_wins_often
from trefoil.coach.players import layout_results, steady
from trefoil.engine.cards import DECK, KING, SUITS
from trefoil.engine.deals import LAST_DEAL, deal_round
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL
from trefoil.solver import Search, ceiling, search_par

FEWEST_CARDS, MOST_CARDS = 20, 44


def search_puzzle(seed: int, solved: int) -> Search[Position]:
    """A card larger for each puzzle solved."""
    random = Random(seed)
    while True:
        yield
        number = int(random.random() * LAST_DEAL) + 1
        position = _layout(number, min(FEWEST_CARDS + solved, MOST_CARDS), random)
        if ceiling(position) < len(DECK) or (yield from search_par(position)).par < len(DECK):
            continue
        # Under one win in three leaves a wide margin below the half that is promised.
        results = layout_results(steady, position, number)
        if (yield from search_wins_often(results, 3, hoping=False)) is False:
            return position


def _layout(number: int, cards: int, random: Random) -> Position:
    home = [1] * len(SUITS)
    while sum(home) < len(DECK) - cards:
        suit = int(random.random() * len(SUITS))
        home[suit] = min(home[suit] + 1, KING - 2)  # No suit is all but done.
    return deal_round(TREFOIL, number, 1, tuple(home))._replace(round=TREFOIL.rounds)
