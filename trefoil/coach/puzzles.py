"""Endless puzzles: last rounds of Trefoil that can be won, each close to a wanted rating."""

from random import Random

from trefoil.coach.ratings import HIGHEST, LOWEST, search_rating
from trefoil.engine.cards import DECK, KING, SUITS
from trefoil.engine.deals import LAST_DEAL, deal_round
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL
from trefoil.solver import Search, ceiling

_FEWEST_CARDS, _MOST_CARDS = 20, 44
# So close that a puzzle found ahead is still within 100 once the player's rating has moved.
CLOSE = 40
_SWAPS_WITHOUT_GAIN = 400


def search_puzzle(seed: int, target: int) -> Search[tuple[Position, int]]:
    """A layout and its rating. Few shuffles are hard, so it swaps cards towards the target."""
    random = Random(seed)
    cards = _FEWEST_CARDS + (_MOST_CARDS - _FEWEST_CARDS) * (target - LOWEST) // (HIGHEST - LOWEST)
    best, distance, swaps = _shuffled(cards, random), HIGHEST, _SWAPS_WITHOUT_GAIN
    while True:
        yield
        is_stuck = swaps >= _SWAPS_WITHOUT_GAIN
        position = _shuffled(cards, random) if is_stuck else _swapped(best, random)
        swaps += 1
        rating = (yield from search_rating(position)) if ceiling(position) == len(DECK) else None
        if rating is None:
            continue
        off = abs(rating - target)
        if off <= CLOSE and LOWEST <= rating <= HIGHEST:
            return position, rating
        if is_stuck or off <= distance:
            best, distance, swaps = position, off, 0 if is_stuck or off < distance else swaps


def _shuffled(cards: int, random: Random) -> Position:
    home = [1] * len(SUITS)
    while sum(home) < len(DECK) - cards:
        suit = random.randrange(len(SUITS))
        home[suit] = min(home[suit] + 1, KING - 2)  # No suit is all but done.
    position = deal_round(TREFOIL, random.randint(1, LAST_DEAL), 1, tuple(home))
    return position._replace(round=TREFOIL.rounds)


def _swapped(position: Position, random: Random) -> Position:
    one, other = random.sample([card for fan in position.fans for card in fan], 2)
    swap = {one: other, other: one}
    return position._replace(fans=tuple(tuple(map(swap.get, fan, fan)) for fan in position.fans))
