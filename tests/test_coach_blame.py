"""The move that lost the game, and where to go back to."""

from random import Random

import pytest

from tests.claims import is_on_course, par_of
from tests.coached import search_nothing, use_solver
from trefoil.coach.autoplay import whole_turn
from trefoil.coach.blame import search_losing_move, search_on_course
from trefoil.coach.going_back import last_known_at_par, search_last_at_par
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.rounds import search_round
from trefoil.engine.deals import deal_round
from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import REDEAL
from trefoil.engine.variants import SUPER_FLOWER_GARDEN as GARDEN
from trefoil.engine.variants import THE_FAN, THREE_SHUFFLES, TREFOIL
from trefoil.solver import finish

TREFOIL_37 = (
    "2H>F,5C>6C,7C>8C,6D>7D,5D>6D,redeal,2D>F,TS>JS,7H>8H,6D>7D,3C>4C,TD>JD,6H>7H,5H>6H,3D>F,4D>F,"
    "7S>8S,redeal,5D>F,2S>F,3H>F,4H>F,TC>JC,5C>6C,4C>5C,6S>7S,3C>4C,9C>TC,7H>8H,QH>KH"
)
GARDEN_106 = "AH>F,AC>F,9H>TD,5C>6D,QC>KS,5H>6H,4C>5C"


def played(game, moves):
    for move in moves.split(","):
        game.play(move)
    return game


def played_out(game, seed):
    """At random, with an early redeal now and then, and automatic play in every other game."""
    random = Random(seed)
    while not game.position.is_won:
        moves = game.position.fan_moves()
        if game.position.redeals_left and (not moves or random.random() < 0.1):
            moves = [REDEAL]
        if not (moves := moves or game.position.draws()):
            break
        game.push(*whole_turn(game, random.choice(moves), safe_cards=seed % 2 == 1))
    return game


def check_losing_move(game, found):
    on_course = [at for at, each in enumerate(game.positions) if is_on_course(each, game.deal)]
    assert (found and found.cursor) == max(on_course, default=None)
    if found:
        assert game.moves[found.number - 1] == found.move == game.turn_at(found.cursor)[0]


@pytest.mark.parametrize(
    ("variant", "height"),
    [(TREFOIL, 6), (THREE_SHUFFLES, 7), (THE_FAN, 8)],
    ids=["trefoil", "draw", "fan"],
)
def test_the_losing_move_follows_the_last_position_on_course(variant, height):
    blamed = 0
    for seed in range(1, 41):
        start = deal_round(variant, seed, min(variant.rounds, 1 + seed % 3), (height,) * 4)
        game, knowledge = played_out(Game(start, seed), seed), Knowledge()
        if not game.position.is_won:
            found = finish(search_losing_move(knowledge, game))
            check_losing_move(game, found)
            blamed += bool(found)
            for each in game.positions:
                assert finish(search_on_course(knowledge, each, seed)) is is_on_course(each, seed)
    assert blamed > 2


def test_a_slip_after_the_win_has_gone_is_not_blamed():
    game = played(dealt(TREFOIL, 37), TREFOIL_37)
    found = finish(search_losing_move(Knowledge(), game))
    assert (found.cursor, found.number, str(found.move)) == (1, 2, "5C>6C")


def test_a_garden_move_is_blamed_only_with_a_proof(monkeypatch):
    game = played(Game(parse_linked_layout("THJSJC-QDQHKC-JDKSJH-QCTSQS-KHKD", GARDEN)), "JH>QS")
    knowledge = Knowledge()
    found = finish(search_losing_move(knowledge, game))
    assert found.number == 1 and found.lost_the_game
    assert [finish(search_on_course(knowledge, at, 0)) for at in game.positions] == [True, False]
    use_solver(monkeypatch, search_nothing)
    game = played(dealt(GARDEN, 106), GARDEN_106)
    assert finish(search_on_course(knowledge, game.position, game.deal)) is None
    assert finish(search_losing_move(knowledge, game)) is None


def test_going_back_stops_before_the_first_slip_where_par_is_exact():
    for seed in range(1, 21):
        game = played_out(Game(deal_round(TREFOIL, seed, 3, (2,) * 4)), seed)
        pars = [par_of(each) for each in game.positions[:-1]]
        expected = pars.count(pars[0]) - 1 if pars else 0
        assert last_known_at_par(Knowledge(), game) == 0
        assert finish(search_last_at_par(Knowledge(), game)) == expected


def test_going_back_needs_no_proven_slip():
    game = played(dealt(GARDEN, 106), GARDEN_106)
    knowledge = Knowledge.of(game)
    review = finish(search_round(knowledge, game, 1))
    assert review.par.least - review.points[-1].least == 14 and not review.slips
    assert finish(search_last_at_par(knowledge, game)) == 4 == last_known_at_par(knowledge, game)
