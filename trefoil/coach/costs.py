"""What a move gives up."""

from typing import NamedTuple

from trefoil.coach.knowledge import Knowledge
from trefoil.coach.mending import way_back
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.solver import Search, ceiling, solver_for


class Cost(NamedTuple):
    """Bounds on the cards that a move puts out of reach for this round.

    A move that is neither `costly` nor `safe` is unknown. It `keeps_line` if a line after it is
    known to do as well as the best one found before it.
    """

    least: int
    most: int
    keeps_line: bool

    @property
    def costly(self) -> bool:
        return self.least > 0

    @property
    def safe(self) -> bool:
        return self.most == 0

    @property
    def exact(self) -> bool:
        return self.least == self.most


def search_cost(knowledge: Knowledge, position: Position, move: Move) -> Search[Cost]:
    """The cost of a legal move, or of the redeal."""
    after = None if move == REDEAL else position.play(move)
    if after and _is_harmless(position, move, after):
        return Cost(0, 0, True)
    yield from knowledge.search_reach(position)
    if after:
        knowledge.note_turn(position, (move,), after)
        yield from knowledge.search_reach(after)
    return known_cost(knowledge, position, after)


def known_cost(knowledge: Knowledge, before: Position, after: Position | None) -> Cost:
    """A move's cost by the bounds that are known. `after` is None for the redeal."""
    least, most = knowledge.bounds(before)
    least_left, most_left = knowledge.bounds(after) if after else (before.cards_home,) * 2
    return Cost(max(0, least - most_left), most - least_left, least_left >= least)


def unsearched_cost(knowledge: Knowledge, position: Position, move: Move) -> Cost:
    """A move's cost by the bounds that are known, and by the proofs that take no search."""
    if move == REDEAL:
        return known_cost(knowledge, position, None)
    after = position.play(move)
    if _is_harmless(position, move, after):
        return Cost(0, 0, True)
    cost = known_cost(knowledge, position, after)
    return cost._replace(least=max(cost.least, knowledge.bounds(position)[0] - ceiling(after)))


def _is_harmless(position: Position, move: Move, after: Position) -> bool:
    """Whether it sends a safe card home, or can be reversed."""
    assert move.card
    if not move.onto and solver_for(position.variant).is_safe_home(position, move.card.rank):
        return True
    return bool(way_back(position, move, after))
