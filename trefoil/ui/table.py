"""What a tap or a drop on the table means: a move, a choice to make, or a reason why not."""

from collections.abc import Sequence
from typing import NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.ui import piles, words

# From this many cards, a fan's indices are small enough for a tap to spread it out.
CROWDED_FAN = 7


class Remark(NamedTuple):
    text: str
    refused: Card | None = None


class Table:
    """Holds what is lit, picked up or spread out. None of it outlives a move."""

    def __init__(self) -> None:
        self.marks: dict[Card, str] = {}
        self.spread = ""
        self._choices: list[Move] = []

    def clear(self) -> None:
        self.marks, self.spread, self._choices = {}, "", []

    def tap(
        self, position: Position, pile: str, card: Card | None, *, repeated: bool = False
    ) -> Move | Remark | None:
        """`card` is None for the pile as a whole. A `repeated` tap can only send a card home."""
        cards = piles.contents(position)[pile]
        top = cards[-1] if cards else None
        card = card if card in cards and pile in piles.FANS else top
        if repeated:
            return Move(card) if card and card == top and position.is_next_home(card) else None

        choices, marks = self._choices, self.marks
        self.clear()
        if chosen := [move for move in choices if move.onto == top]:
            return chosen[0]
        if card is None:
            return Remark(words.empty_pile(position, pile))
        if marks.get(card) == "picked" or (card != top and marks.get(card) == "asked"):
            return Remark("")
        if card != top:
            self._light(position, card)
            return Remark(words.buried(position, card))
        return self._play(position, card)

    def _play(self, position: Position, card: Card) -> Move | Remark:
        moves = position.moves_of(card)
        if not moves:
            self._light(position, card)
            return Remark(words.stuck(position, card), refused=card)
        if len(moves) == 1 or moves[0].onto is None:
            return moves[0]
        self._choices = moves
        self.marks = {card: "picked"} | {move.host: "target" for move in moves if move.host}
        return Remark(words.choose_fan(position, moves))

    def drop(self, position: Position, card: Card, under: Sequence[str]) -> Move | Remark:
        """`under` lists the piles that the card touches, likeliest first."""
        self.clear()
        contents = piles.contents(position)
        source = piles.pile_of(position, card)
        refusals = []
        for pile in under:
            if pile == source:
                continue
            if pile in piles.FANS and not contents[pile]:
                refusals.append(words.empty_pile(position, pile))
                continue
            move = Move(card, contents[pile][-1] if pile in piles.FANS else None)
            try:
                position.play(move)
            except IllegalMoveError as refusal:
                refusals.append(str(refusal))
            else:
                return move
        return Remark(refusals[0] if refusals and under[0] != source else "")

    def lift(self, position: Position, card: Card) -> None:
        """Show where a card that is being dragged may go. It may yet prove to be a tap."""
        self.marks = {move.host: "target" for move in position.moves_of(card) if move.host}

    def find(self, position: Position, card: Card) -> Remark:
        self.clear()
        self._light(position, card)
        return Remark(words.whereabouts(position, card))

    def _light(self, position: Position, card: Card) -> None:
        """Mark a card, the cards that it waits for, and those that wait for it."""
        visible = [each for fan in position.fans for each in fan] + position.foundation_tops
        self.marks = {card: "asked"} | {
            other: "kin"
            for other in visible
            if position.builds_on(card, other) or position.builds_on(other, card)
        }
        if len(position.fan_of(card)) >= CROWDED_FAN:
            self.spread = piles.pile_of(position, card)
