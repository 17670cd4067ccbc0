"""Where to go back to when par has gone, even if no one move is proven to blame."""

from trefoil.coach.knowledge import Knowledge
from trefoil.coach.rounds import search_joined
from trefoil.engine.game import Game
from trefoil.engine.history import History
from trefoil.solver import Search, ceiling

# A search that ends without a proof has spent its whole budget.
_FAILED_PROOFS = 3


def last_known_at_par(knowledge: Knowledge, game: History) -> int:
    """The round's last cursor before the game's from which a line to par is known. Pure.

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
