"""The move that lost the game. This looks at later shuffles, so it must not steer a hint.

A position is on course if every best ending of its round, followed by par in the later ones, wins.
"""

from typing import NamedTuple

from trefoil.coach.costs import Cost, search_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.plans import plan_for
from trefoil.coach.rounds import Slip, search_round
from trefoil.engine.cards import DECK
from trefoil.engine.game import Game
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.solver import Search, search_par_always_wins, solver_for


class LosingMove(NamedTuple):
    """The position at `cursor` was on course. Its turn began with `move`, counted from 1.

    No later position was on course. In Super Flower Garden less is proven: the round could be won
    from `cursor`, and no round could be won from any later position without another redeal.
    """

    cursor: int
    number: int
    move: Move
    cost: Cost
    """What the turn gave up in its own round. It is always `costly`."""
    better: Move
    """A legal move from `cursor` that keeps the reach, and so stays on course."""


def search_on_course(knowledge: Knowledge, position: Position, deal: int) -> Search[bool | None]:
    """None is unknown, which only Super Flower Garden gives. A layout's `deal` is not used."""
    least, most = knowledge.bounds(position)
    if least < len(DECK) and (position.redeals_left or most == len(DECK)):
        if solver_for(position.variant).always_exact:
            return (yield from search_par_always_wins(position, deal, knowledge.winning_redeals))
        least, most, _ = yield from knowledge.search_reach(position)
    if least == len(DECK):
        return True
    return None if position.redeals_left or most == len(DECK) else False


def search_losing_move(knowledge: Knowledge, game: Game) -> Search[LosingMove | None]:
    """For a game that is lost at its cursor. The game must not change meanwhile.

    None if no position was on course, or in Super Flower Garden if no move is proven to blame.
    """
    is_exact = solver_for(game.variant).always_exact
    slip = yield from (_search_last_on_course if is_exact else _search_lost_win)(knowledge, game)
    if not slip:
        return None
    better = yield from _search_better(knowledge, game.position_at(slip.cursor), slip.move)
    return LosingMove(*slip, better)


def _search_last_on_course(knowledge: Knowledge, game: Game) -> Search[Slip | None]:
    """A move that keeps the reach adds no best ending, so only a slip can leave the course."""
    for number in reversed(game.round_numbers):
        start = game.position_at(game.round_cursors(number)[0])
        if start.redeals_left or (yield from search_on_course(knowledge, start, game.deal)):
            review = yield from search_round(knowledge, game, number)
            for slip in reversed(review.slips):
                position = game.position_at(slip.cursor)
                if (yield from search_on_course(knowledge, position, game.deal)):
                    return slip
    return None


def _search_lost_win(knowledge: Knowledge, game: Game) -> Search[Slip | None]:
    """The turn from a known win to a proof that it is gone, in the last round that may have one."""
    for number in reversed(game.round_numbers):
        start = game.position_at(game.round_cursors(number)[0])
        if (yield from knowledge.search_reach(start)).most < len(DECK):
            continue
        review = yield from search_round(knowledge, game, number)
        winning = {point.cursor for point in review.points if point.least == len(DECK)}
        return next((slip for slip in review.slips if slip.cursor in winning), None)
    return None


def _search_better(knowledge: Knowledge, position: Position, slip: Move) -> Search[Move]:
    """The pinned card's own move if that costs nothing, as it shows the fault. Else the hint."""
    for move in position.moves_of(slip.host)[:1] if slip.host else ():
        if (yield from search_cost(knowledge, position, move)).safe:
            return move
    plan = plan_for(position, (yield from knowledge.search_reach(position)).line)
    assert plan  # a slip gave up a card, so the best line gains one
    return plan.steps[0]
