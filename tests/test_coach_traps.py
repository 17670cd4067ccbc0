"""Traps met, and traps avoided."""

from random import Random

import pytest

from tests.claims import endings, may_be_par, solution_of
from tests.coached import search_briefly, use_solver
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.rounds import search_round
from trefoil.coach.traps import search_choice, search_traps
from trefoil.engine.deals import deal_round
from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import SUPER_FLOWER_GARDEN as GARDEN
from trefoil.engine.variants import THE_FAN, THREE_SHUFFLES, TREFOIL
from trefoil.solver import finish


def random_round(variant, seed, height):
    game, random = Game(deal_round(variant, seed, 1, (height,) * 4), seed), Random(seed)
    while game.cursor < 15 and (moves := game.position.fan_moves()):
        game.play(random.choice(moves))
    return game


def reach_of(position):
    return max(map(sum, endings(position)))


@pytest.mark.parametrize("variant", [TREFOIL, THE_FAN], ids=lambda each: each.id)
def test_every_trap_is_found(variant):
    outcomes = set()
    for seed in range(1, 21):
        game, expected = random_round(variant, seed, 8), []
        for cursor, (here, played) in enumerate(zip(game.positions, game.moves, strict=False)):
            costs = {move: reach_of(here) - reach_of(here.play(move)) for move in here.fan_moves()}
            if min(costs.values()) == 0 < max(costs.values()):
                expected.append((cursor, played, max(costs.values()), not costs[played]))
        traps = finish(search_traps(Knowledge(), game, 1))
        assert [(t.cursor, t.played, t.cost.least, t.avoided) for t in traps] == expected
        for trap in traps:
            here = game.position_at(trap.cursor)
            assert reach_of(here) - reach_of(here.play(trap.slip)) == trap.cost.least
            outcomes.add(trap.avoided)
    assert outcomes == {True, False}


def test_a_wasted_draw_is_a_trap_though_the_review_leaves_out_an_undone_one():
    game = Game(parse_linked_layout("QHQSKC-KHQCKS", THREE_SHUFFLES))
    game.play("QH>up")
    game.undo()
    assert finish(search_traps(Knowledge(), game, 3)) == ()
    trap = finish(search_choice(Knowledge(), game.position, *game.turn_at(0)))
    assert (str(trap.slip), trap.avoided) == ("QH>up", False)


def test_a_redeal_does_not_avoid_a_trap():
    game = dealt(TREFOIL, 37)
    game.play("2H>F")
    game.play("redeal")
    trap = finish(search_traps(Knowledge(), game, 1))[-1]
    assert (trap.number, str(trap.played), trap.avoided) == (2, "redeal", False)


def test_garden_traps_are_proven_and_take_no_search(monkeypatch):
    searched, found = use_solver(monkeypatch, search_briefly), 0
    for seed in range(1, 21):
        game, knowledge = random_round(GARDEN, seed, 8), Knowledge()
        finish(search_round(knowledge, game, 1))
        searched.clear()
        for trap in finish(search_traps(knowledge, game, 1)):
            here = game.position_at(trap.cursor)
            least = knowledge.bounds(here)[0]
            assert solution_of(here.play(trap.slip)).par <= least - trap.cost.least
            assert may_be_par(here.play(trap.played), least, 52) == trap.avoided
            found += 1
        assert not searched
    assert found
