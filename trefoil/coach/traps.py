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
    """What a move that was played in a trap had to get past."""

    slip: Move
    """The option that is proven to cost most: the move played, if that costs as much as any."""
    cost: Cost
    """What `slip` gives up."""
    avoided: bool
    """Whether the move played is proven safe. Otherwise it is proven costly."""


class Trap(NamedTuple):
    """The turn from `cursor` began with `played`, counted from 1. The rest is its `Choice`."""

    cursor: int
    number: int
    played: Move
    slip: Move
    cost: Cost
    avoided: bool


def search_traps(knowledge: Knowledge, game: Game, round_number: int) -> Search[tuple[Trap, ...]]:
    """In order, for a round up to the game's cursor. The game must not change meanwhile."""
    cursors = game.round_cursors(round_number)
    yield from search_joined(knowledge, game, cursors)
    traps = []
    for cursor in cursors:
        if cursor < game.cursor and (trap := (yield from search_trap(knowledge, game, cursor))):
            traps.append(trap)
    return tuple(traps)


def search_trap(knowledge: Knowledge, game: Game, cursor: int) -> Search[Trap | None]:
    """The trap that one turn met, if any. The turn may be one that waits for a redo."""
    played = game.turn_at(cursor)[0]
    choice = yield from search_choice(knowledge, game.position_at(cursor), played)
    return Trap(cursor, game.moves_before(cursor) + 1, played, *choice) if choice else None


def search_choice(knowledge: Knowledge, position: Position, played: Move) -> Search[Choice | None]:
    """None unless the position is a trap, and the move's cost is known.

    Where par may be unproven no solver is run, and only what is already settled counts.
    """
    yield
    if solver_for(position.variant).always_exact:
        yield from knowledge.search_reach(position)
    if knowledge.bounds(position)[0] == position.cards_home:
        return None
    costs = {}
    for move in _options(knowledge, position, played):
        costs[move] = yield from _search_weighed(knowledge, position, move)
    slips = [move for move, cost in costs.items() if cost.costly]
    if not slips or not any(cost.safe for cost in costs.values()):
        return None
    paid = yield from _search_weighed(knowledge, position, played)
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


def _search_weighed(knowledge: Knowledge, position: Position, move: Move) -> Search[Cost]:
    yield
    if solver_for(position.variant).always_exact:
        return (yield from search_cost(knowledge, position, move))
    return unsearched_cost(knowledge, position, move)
