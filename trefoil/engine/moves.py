"""Moves and their frozen notation."""

from typing import NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.errors import NotationError, quoted


class Move(NamedTuple):
    """`card` goes on `onto`, or home if that is None. With no card, it is the redeal."""

    card: Card | None
    onto: Card | None = None

    @staticmethod
    def parse(text: str) -> "Move":
        if text == "redeal":
            return REDEAL
        card, _, onto = text.partition(">")
        try:
            return Move(Card.parse(card), None if onto == "F" else Card.parse(onto))
        except NotationError:
            raise NotationError(
                f"{quoted(text)} is not a move. Moves look like 7S>8S, 7S>F or redeal."
            ) from None

    def __str__(self) -> str:
        return f"{self.card}>{self.onto or 'F'}" if self.card else "redeal"


REDEAL = Move(None)
