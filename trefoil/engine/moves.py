"""Moves and their frozen notation."""

from typing import Final, Literal, NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.errors import NotationError, quoted

MOST_FANS = 18
UP: Final = "up"

Destination = Card | int | Literal["up"] | None
_NOT_CARDS: dict[str, Destination] = {"F": None, UP: UP}
_NOT_CARDS |= {str(fan): fan for fan in range(1, MOST_FANS + 1)}


class Move(NamedTuple):
    """`card` goes `onto` a card, to the empty fan of that number, UP in the draw, or home (None).

    With no card, it is the redeal.
    """

    card: Card | None
    onto: Destination = None

    @staticmethod
    def parse(text: str) -> "Move":
        if text == "redeal":
            return REDEAL
        card, _, to = text.partition(">")
        try:
            return Move(Card.parse(card), _NOT_CARDS[to] if to in _NOT_CARDS else Card.parse(to))
        except NotationError:
            raise NotationError.because("not-a-move", text=quoted(text)) from None

    @property
    def host(self) -> Card | None:
        """The card that a build covers."""
        return self.onto if isinstance(self.onto, Card) else None

    def __str__(self) -> str:
        return f"{self.card}>{self.onto or 'F'}" if self.card else "redeal"


REDEAL = Move(None)
# What one undo reverses: a move, and any that followed from it automatically.
Turn = tuple[Move, ...]
