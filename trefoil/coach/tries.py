"""Grading the player's try at a better move."""

from typing import Literal

from trefoil.coach.costs import search_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.solver import Search, solver_for

Grade = Literal["saves", "safe", "harmless", "costs", "keeps line", "unsure"]


def search_grade(knowledge: Knowledge, position: Position, move: Move, slip: Move) -> Search[Grade]:
    """Grade a move that is tried in place of `slip`.

    One that is proven to cost nothing "saves" once the danger is past: the slip can no longer be
    played or is harmless, or for a redeal a card has gone home. Until then it is only "safe".
    Where cards can shuttle for ever, such a move is "harmless", and ends the try all the same.
    """
    cost = yield from search_cost(knowledge, position, move)
    if not cost.safe:
        return "costs" if cost.costly else "keeps line" if cost.keeps_line else "unsure"
    after = position.play(move)
    if slip == REDEAL:
        is_past = after.cards_home > position.cards_home
    elif slip in after.legal_moves():
        is_past = (yield from search_cost(knowledge, after, slip)).safe
    else:
        is_past = True
    if is_past:
        return "saves"
    return "safe" if solver_for(position.variant).moves_run_out else "harmless"
