"""How a round went against par, and the turns in it that cost cards."""

from typing import NamedTuple

from trefoil.coach.costs import Cost, known_cost
from trefoil.coach.knowledge import Knowledge, Reach
from trefoil.engine.game import Game
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.solver import Search

# A search that ends without a proof has spent its whole budget, so a round gets few of them.
_FAILED_PROOFS = 2


class ReachAt(NamedTuple):
    """Bounds on the reach at a cursor."""

    cursor: int
    least: int
    most: int


class Slip(NamedTuple):
    """The turn played from `cursor`, which began with `move`, counted from 1.

    It is proven costly. Only going_back.py gives one whose `cost` may be unknown.
    """

    cursor: int
    number: int
    move: Move
    cost: Cost
    lost_the_game: bool = False


class RoundReview(NamedTuple):
    round: int
    home: int  # the cards home at the round's last cursor
    par: Reach
    points: tuple[ReachAt, ...]  # one for each cursor of the round
    slips: tuple[Slip, ...]  # in order. Where points are not exact, cards may go with no slip
    dealt: Position  # before any automatic play


def search_round(knowledge: Knowledge, game: Game, round_number: int) -> Search[RoundReview]:
    """Review a round up to the game's cursor. The game must not change meanwhile."""
    cursors = game.round_cursors(round_number)
    yield from _search_drops(knowledge, game, cursors)
    version = None
    while version != knowledge.version:  # another search may add to the record during a pause
        version, points, slips = knowledge.version, [], []
        for cursor in cursors:
            yield
            points.append(ReachAt(cursor, *knowledge.bounds(game.position_at(cursor))))
            turn = turn_with_cost(knowledge, game, cursor) if cursor < game.cursor else None
            if turn and turn.cost.costly:
                slips.append(turn)
    first = game.position_at(cursors[0])
    par = yield from knowledge.search_reach(first)
    dealt = game.after(game.position_at(cursors[0] - 1), REDEAL) if cursors[0] else first
    home = game.position_at(cursors[-1]).cards_home
    return RoundReview(round_number, home, par, tuple(points), tuple(slips), dealt)


def search_joined(knowledge: Knowledge, game: Game, cursors: range) -> Search[None]:
    """Let bounds flow along the turns between these cursors of one round."""
    for cursor in cursors[:-1]:
        yield
        before, after = game.position_at(cursor), game.position_at(cursor + 1)
        knowledge.join(before, game.turn_at(cursor), after)


def _search_drops(knowledge: Knowledge, game: Game, cursors: range) -> Search[None]:
    """Find slips by halving each stretch over which the reach is proven to fall."""
    yield from search_joined(knowledge, game, cursors)
    ends = game.position_at(cursors[0]), game.position_at(cursors[-1])
    for position in ends:
        yield from knowledge.search_reach(position)
    stretches = [(cursors[0], cursors[-1])]
    while stretches:
        yield
        start, end = stretches.pop()
        cost = known_cost(knowledge, game.position_at(start), game.position_at(end))
        if cost.costly and end - start > 1:
            middle = (start + end) // 2
            yield from _search_within_budget(knowledge, game.position_at(middle), ends)
            stretches += [(middle, end), (start, middle)]


def _search_within_budget(
    knowledge: Knowledge, position: Position, ends: tuple[Position, Position]
) -> Search[None]:
    """Search a position, unless too many proofs have failed between these `ends` of a round."""
    failed = knowledge.failed_proofs.get(ends, 0)
    if failed < _FAILED_PROOFS and not knowledge.reach(position):
        reach = yield from knowledge.search_reach(position)
        knowledge.failed_proofs[ends] = failed + (not reach.exact)


def turn_with_cost(knowledge: Knowledge, game: Game, cursor: int) -> Slip:
    """The turn from a cursor, with its cost as far as that is known."""
    move = game.turn_at(cursor)[0]
    after = None if move == REDEAL else game.position_at(cursor + 1)
    cost = known_cost(knowledge, game.position_at(cursor), after)
    return Slip(cursor, game.moves_before(cursor) + 1, move, cost)
