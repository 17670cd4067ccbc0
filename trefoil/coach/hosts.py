"""The cards that a card may be built on."""

from trefoil.engine.cards import KING, SUITS, Card
from trefoil.engine.rules import Position


def hosts_of(position: Position, card: Card) -> list[Card]:
    """All that the rules allow, wherever they lie."""
    above = (Card(card.rank + 1, suit) for suit in SUITS if card.rank < KING)
    return [host for host in above if position.builds_on(card, host)]
