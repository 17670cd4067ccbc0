"""A puzzle's rating, from the exact chance that Steady wins it. Steady is rated 1000."""

from math import log10

from trefoil.coach.players import ALL_CARDS, spread_of, steady
from trefoil.engine.rules import Position
from trefoil.solver import Search
from trefoil.solver.bits import ACES, BIT, numbers_in

LOWEST, HIGHEST = 800, 2200


def search_rating(position: Position) -> Search[int | None]:
    """The rating of a last round of Trefoil. None if Steady always wins it, or never does."""
    home, tops, beneath, _ = spread_of(position)
    chance = yield from _search_chance(home + ACES, tops, beneath, 0, {})
    return round(1000 + 400 * log10((1 - chance) / chance)) if 0 < chance < 1 else None


def _search_chance(
    needed: int, tops: int, beneath: list[int], built: int, known: dict[tuple[int, int], float]
) -> Search[float]:
    """Play on to Steady's next choice, and average its options. It changes `beneath`.

    A card has one host, so the cards that are home and those that are `built` tell the table.
    """
    while True:
        while ready := tops & needed:
            card = ready.bit_length()
            needed += BIT[card]
            tops ^= BIT[card] | beneath[card]
        choices = steady(tops & tops >> 1, 0, beneath, False)
        if choices.bit_count() != 1:
            break
        card = choices.bit_length()
        tops, built = tops ^ (choices << 1 | beneath[card]), built | choices
        beneath[card] = choices << 1
    if not choices:
        return float(needed - ACES == ALL_CARDS)
    key = needed, built & ~(needed - ACES)
    if key not in known:
        yield
        total = 0.0
        for card in numbers_in(choices):
            moved, host = beneath.copy(), BIT[card] << 1
            moved[card], left = host, tops ^ (host | beneath[card])
            total += yield from _search_chance(needed, left, moved, built | BIT[card], known)
        known[key] = total / choices.bit_count()
    return known[key]
