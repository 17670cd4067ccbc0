"""Where to go back to when par has gone, even if no one move is proven to blame."""

from trefoil.coach.blame import search_losing_move
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.rounds import Slip, search_joined, search_round, turn_with_cost
from trefoil.engine.game import Game
from trefoil.solver import Search, ceiling

# A search that ends without a proof has spent its whole budget.
_FAILED_PROOFS = 3


def search_way_back(knowledge: Knowledge, game: Game, is_lost: bool) -> Search[Slip | None]:
    """The turn that Go back takes back: the one that lost the game, or else that left par.

    A deal that no one turn is proven to have lost gives its last slip. The game must not change.
    """
    if is_lost and (losing := (yield from search_losing_move(knowledge, game))):
        return losing
    for number in reversed(game.round_numbers) if is_lost and game.deal else ():
        if slips := (yield from search_round(knowledge, game, number)).slips:
            return slips[-1]
    par = yield from knowledge.search_reach(game.round_start)
    if (yield from knowledge.search_reach(game.position)).least < par.least:
        yield from search_round(knowledge, game, game.position.round)  # which proves its cost
        return turn_with_cost(knowledge, game, (yield from search_last_at_par(knowledge, game)))
    return None


def last_known_at_par(knowledge: Knowledge, game: Game) -> int:
    """The round's last cursor before the game's from which a line to par is known.

    Failing that it is the round's start, even if the game stands there.
    """
    cursors = game.round_cursors(game.position.round)
    if par := knowledge.reach(game.position_at(cursors[0])):
        for cursor in reversed(cursors[:-1]):
            if knowledge.bounds(game.position_at(cursor))[0] >= par.least:
                return cursor
    return cursors[0]


def search_last_at_par(knowledge: Knowledge, game: Game) -> Search[int]:
    """`last_known_at_par`, after a few searches to make it later. The game must not change.

    Where par is always exact, no later cursor before the game's has par in reach.
    """
    cursors = game.round_cursors(game.position.round)
    yield from search_joined(knowledge, game, cursors)
    start = game.position_at(cursors[0])
    yield from knowledge.search_reach(start)
    given_up, failed = game.cursor, 0
    while given_up - (known := last_known_at_par(knowledge, game)) > 1 and failed < _FAILED_PROOFS:
        yield
        middle = (known + given_up) // 2
        position, par = game.position_at(middle), knowledge.bounds(start)[0]
        if min(knowledge.bounds(position)[1], ceiling(position)) >= par:
            reach = yield from knowledge.search_reach(position)
            if reach.least >= par:
                continue
            failed += not reach.exact
        given_up = middle
    return known
