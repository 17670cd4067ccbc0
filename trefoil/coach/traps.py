"""Traps: the positions in which the player had both a slip and a move that keeps the reach."""

from typing import NamedTuple

from trefoil.coach.costs import Cost, search_cost, unsearched_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.rounds import search_joined
from trefoil.engine.game import Game
from trefoil.engine.moves import UP, Move
from trefoil.engine.rules import Position
from trefoil.solver import Search, solver_for


class Choice(NamedTuple):
    """A trap's costliest move, and whether the move that was played there is safe."""

    slip: Move  # the option that is proven to cost most; of equals, the move played
    cost: Cost  # of `slip`
    avoided: bool  # the move played is proven safe. Otherwise it is proven costly


class Trap(NamedTuple):
    """The turn from `cursor` began with `played`, counted from 1. The rest is its `Choice`."""

    cursor: int
    number: int
    played: Move
    slip: Move
    cost: Cost
    avoided: bool


def search_traps(knowledge: Knowledge, game: Game, round_number: int) -> Search[tuple[Trap, ...]]:
    """A round's traps in order, up to the game's cursor. The game must not change meanwhile."""
    cursors = game.round_cursors(round_number)
    yield from search_joined(knowledge, game, cursors)
    traps = []
    for cursor in range(cursors.start, min(cursors.stop, game.cursor)):
        played = game.turn_at(cursor)[0]
        if choice := (yield from search_choice(knowledge, game.position_at(cursor), played)):
            traps.append(Trap(cursor, game.moves_before(cursor) + 1, played, *choice))
    return tuple(traps)


def search_choice(knowledge: Knowledge, position: Position, played: Move) -> Search[Choice | None]:
    """How a move fared in a trap. None if the position is no trap, or the cost is unknown.

    Where par may be unproven no solver is run, and only what is already settled counts.
    """
    yield
    if solver_for(position.variant).always_exact:
        yield from knowledge.search_reach(position)
    if knowledge.bounds(position)[0] == position.cards_home:
        return None
    costs = {}
    for move in _options(knowledge, position, played):
        costs[move] = yield from _search_known_cost(knowledge, position, move)
    slips = [move for move, cost in costs.items() if cost.costly]
    if not slips or not any(cost.safe for cost in costs.values()):
        return None
    paid = yield from _search_known_cost(knowledge, position, played)
    if not paid.safe and not paid.costly:
        return None
    slip = max(slips, key=lambda move: (costs[move].least, move == played))
    return Choice(slip, costs[slip], paid.safe)


def _options(knowledge: Knowledge, position: Position, played: Move) -> list[Move]:
    """The fans' moves, and a draw that was played or that begins the best line.

    Nearly every other draw is a slip, so they would make a trap of every turn.
    """
    reach = knowledge.reach(position)
    draws = [move for move in (played, *(reach.line[:1] if reach else ())) if move.onto == UP]
    return position.fan_moves() + draws


def _search_known_cost(knowledge: Knowledge, position: Position, move: Move) -> Search[Cost]:
    yield
    if solver_for(position.variant).always_exact:
        return (yield from search_cost(knowledge, position, move))
    return unsearched_cost(knowledge, position, move)
