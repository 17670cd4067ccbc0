"""The ids of the piles on the page, and which cards lie in them."""

from trefoil.engine.cards import DECK, SUITS, Card
from trefoil.engine.rules import Fan, Position

STOCK = "stock"
FOUNDATIONS = tuple(f"foundation-{suit}" for suit in SUITS)
FANS = tuple(f"fan-{number}" for number in range(1, 19))
_WHOLE_SUITS = [DECK[place :: len(SUITS)] for place in range(len(SUITS))]


def contents(position: Position) -> dict[str, Fan]:
    """Every pile but the stock, bottom card first."""
    home = [suit[:height] for suit, height in zip(_WHOLE_SUITS, position.home, strict=True)]
    undealt = [()] * (len(FANS) - len(position.fans))
    return dict(zip(FOUNDATIONS + FANS, [*home, *position.fans, *undealt], strict=True))


def is_dealt(position: Position, pile: str) -> bool:
    """False for the fans that this round does not use."""
    return pile not in FANS[len(position.fans) :]


def place_of(position: Position, card: Card) -> tuple[str, int]:
    """A card's pile, and its depth there."""
    if position.is_home(card):
        return FOUNDATIONS[SUITS.index(card.suit)], card.rank - 1
    fan = position.fan_of(card)
    return FANS[position.fans.index(fan)], fan.index(card)


def pile_of(position: Position, card: Card) -> str:
    return place_of(position, card)[0]
