"""The move that lost the game. This looks at later shuffles, so it must not steer a hint.

A position is on course if every best ending of its round, followed by par in the later ones, wins.
"""

from trefoil.coach.knowledge import Knowledge
from trefoil.coach.rounds import Slip, search_round
from trefoil.engine.cards import DECK
from trefoil.engine.game import Game
from trefoil.engine.rules import Position
from trefoil.solver import Search, solver_for
from trefoil.solver.winnable import search_par_wins


def search_on_course(knowledge: Knowledge, position: Position, deal: int) -> Search[bool | None]:
    """Whether a position is on course. Only Super Flower Garden gives None, for unknown."""
    least, most = knowledge.bounds(position)
    if least < len(DECK) and (position.redeals_left or most == len(DECK)):
        if solver_for(position.variant).always_exact:
            known = knowledge.winning_redeals
            return (yield from search_par_wins(position, deal, known, always=True))
        least, most, _ = yield from knowledge.search_reach(position)
    if least == len(DECK):
        return True
    return None if position.redeals_left or most == len(DECK) else False


def search_losing_move(knowledge: Knowledge, game: Game) -> Search[Slip | None]:
    """The turn that is proven to have lost a game which is lost at its cursor, if there is one.

    The position before it was on course, and the best play of each round wins from none after it.
    """
    is_exact = solver_for(game.variant).always_exact
    slip = yield from (_search_last_on_course if is_exact else _search_lost_win)(knowledge, game)
    if not slip or (yield from _search_later_chance(knowledge, game, slip)):
        return None
    return slip._replace(lost_the_game=True)


def _search_later_chance(knowledge: Knowledge, game: Game, slip: Slip) -> Search[bool]:
    """Whether the best play might have won after a slip.

    Only a slip or a redeal adds a best ending. In the last round, to win is to be on course.
    """
    for number in game.round_numbers:
        cursors = game.round_cursors(number)
        if cursors[-1] > slip.cursor and game.position_at(cursors[0]).redeals_left:
            review = yield from search_round(knowledge, game, number)
            for cursor in (cursors[0], *(each.cursor + 1 for each in review.slips)):
                here, known = game.position_at(cursor), knowledge.winning_redeals
                can_win = search_par_wins(here, game.deal, known, always=False)
                if cursor > slip.cursor and (yield from can_win):
                    return True
    return False


def _search_last_on_course(knowledge: Knowledge, game: Game) -> Search[Slip | None]:
    """The last slip that was made while par was still sure to win."""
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
    """The turn from a known win to a proof that it is gone.

    It must be in the last round, since any other may lead to a redeal that wins.
    """
    if (yield from knowledge.search_reach(game.round_start)).most < len(DECK):
        return None
    review = yield from search_round(knowledge, game, game.position.round)
    winning = {point.cursor for point in review.points if point.least == len(DECK)}
    return next((slip for slip in review.slips if slip.cursor in winning), None)
