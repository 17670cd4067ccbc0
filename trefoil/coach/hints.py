"""The next move of a line, and what that move is for."""

from typing import Literal, NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.solver import Solution


class Hint(NamedTuple):
    """The move `frees` a card beneath it that will move, or `makes room` for one to be built."""

    move: Move
    purpose: Literal["frees", "makes room"] | None = None
    beneficiary: Card | None = None


def hint_for(position: Position, found: Solution) -> Hint | None:
    """None when no card can be gained and no redeal is left."""
    if not found.moves:
        return Hint(REDEAL) if position.redeals_left and not position.is_won else None
    move, *later = found.moves
    assert move.card
    beneath = position.fan_of(move.card)[:-1]
    homeward = [step.card for step in later if step.card in beneath and not step.onto]
    for step in later:
        if step.card in beneath:
            return Hint(move, "frees", homeward[0] if homeward and move.onto else step.card)
        if step.onto in beneath or step.onto == move.card:
            return Hint(move, "makes room", step.card)
    return Hint(move)
