"""The ids of the piles on the page, and which cards lie in them."""

from trefoil.engine.cards import DECK, SUITS, Card
from trefoil.engine.moves import MOST_FANS, UP, Move
from trefoil.engine.rules import Fan, Position

STOCK = "stock"
FOUNDATIONS = tuple(f"foundation-{suit}" for suit in SUITS)
FANS = tuple(f"fan-{number}" for number in range(1, MOST_FANS + 1))
_WHOLE_SUITS = [DECK[place :: len(SUITS)] for place in range(len(SUITS))]


def contents(position: Position) -> dict[str, Fan]:
    """The foundations and this round's fans, bottom card first."""
    home = [suit[:height] for suit, height in zip(_WHOLE_SUITS, position.home, strict=True)]
    return dict(zip(FOUNDATIONS + FANS, [*home, *position.fans], strict=False))


def place_of(position: Position, card: Card) -> tuple[str, int]:
    """A card's pile, and its depth there."""
    if position.is_home(card):
        return FOUNDATIONS[SUITS.index(card.suit)], card.rank - 1
    fan = position.fan_of(card)
    return FANS[position.fans.index(fan)], fan.index(card)


def pile_of(position: Position, card: Card) -> str:
    return place_of(position, card)[0]


def fan_number(pile: str) -> int:
    return FANS.index(pile) + 1


def destination(position: Position, move: Move) -> str:
    card, onto = move
    if card is None:
        return STOCK
    if onto is None:
        return FOUNDATIONS[SUITS.index(card.suit)]
    if isinstance(onto, int):
        return FANS[onto - 1]
    return pile_of(position, card if onto == UP else onto)
