"""The review of a round, its limits and its luck."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tests.claims import check_limits, check_limits_exhaustively, may_be_par, par_of, solution_of
from tests.coached import search_briefly, search_nothing, use_solver
from tests.positions import generated_position
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.limits import search_limits
from trefoil.coach.luck import search_luck
from trefoil.coach.rounds import search_round
from trefoil.engine.deals import deal_round
from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import REDEAL
from trefoil.engine.variants import LA_BELLE_LUCIE, THE_FAN, THREE_SHUFFLES, TREFOIL, VARIANTS
from trefoil.engine.variants import SUPER_FLOWER_GARDEN as GARDEN
from trefoil.solver import finish, search_par, solver_for

EXACT = [each for each in VARIANTS.values() if solver_for(each).always_exact]
each_game = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def played_carelessly(game, seed):
    random = Random(seed)
    for _ in range(50):
        if moves := game.position.fan_moves() * 2 or game.legal_moves():
            game.play(random.choice(moves + [REDEAL] * (REDEAL in game.legal_moves())))
    return game


@pytest.mark.parametrize("variant", EXACT, ids=lambda each: each.id)
def test_the_review_has_every_reach_and_every_slip(variant):
    found = 0
    for seed in range(1, 13):
        game = played_carelessly(Game(generated_position(variant, seed, 26), seed), seed)
        for number in range(1, game.position.round + 1):
            cursors = game.round_cursors(number)
            pars = [par_of(game.position_at(cursor)) for cursor in cursors]
            review = finish(search_round(Knowledge(), game, number))
            assert review.points == tuple(zip(cursors, pars, pars, strict=True))
            assert (review.par.least, review.dealt) == (pars[0], game.position_at(cursors[0]))
            assert review.home == game.position_at(cursors[-1]).cards_home
            pars += [review.home] * (number < game.position.round)
            assert review.slips == tuple(
                (at, at + 1, game.moves[at], (before - after, before - after, False), False)
                for at, (before, after) in enumerate(pairwise(pars), cursors[0])
                if before > after
            )
            found += len(review.slips)
    assert found > 3


def test_a_garden_review_blames_only_what_is_proven(monkeypatch):
    use_solver(monkeypatch, search_briefly)
    found = 0
    for seed in range(1, 9):
        start = generated_position(GARDEN, seed, 26)._replace(round=3)
        game = played_carelessly(Game(start), seed)
        review = finish(search_round(Knowledge(), game, 3))
        assert all(may_be_par(game.position_at(at), *bounds) for at, *bounds in review.points)
        for at, _, _, cost, _ in review.slips:
            assert cost.least == review.points[at].least - review.points[at + 1].most > 0
            assert solution_of(game.position_at(at + 1)).par <= review.points[at + 1].most
            found += 1
    assert found


def test_a_slip_is_numbered_in_moves_and_luck_sees_the_round_as_dealt():
    game = dealt(TREFOIL, 9)
    game.play(*finish(search_par(game.position)).moves[:2])
    redealt = game.after(game.position, REDEAL)
    game.play(REDEAL, redealt.fan_moves()[0])
    slip = finish(search_round(Knowledge(), game, 1)).slips[-1]
    assert slip[:3] == (1, 3, REDEAL)
    assert finish(search_round(Knowledge(), game, 2)).dealt == redealt


@cache
def wandering_garden(moves):
    game, random = dealt(GARDEN, 140), Random(1)
    for _ in range(moves):
        game.play(random.choice(game.position.legal_moves()))
    return game


def test_a_long_history_takes_few_searches(monkeypatch):
    searched = use_solver(monkeypatch, search_par)
    game = wandering_garden(5000)
    review = finish(search_round(Knowledge.of(game), game, 1))
    assert len(review.points) == 5001
    lost = review.par.least - par_of(game.position)
    assert sum(slip.cost.least for slip in review.slips) == lost > 0
    assert len(searched) < 30


def test_a_review_gives_up_on_proofs_that_fail_however_often_it_is_asked(monkeypatch):
    game = wandering_garden(200)
    ends = game.position_at(0), game.position
    searched = use_solver(
        monkeypatch, lambda at: (search_par if at in ends else search_nothing)(at)
    )
    knowledge = Knowledge()
    reviews = [finish(search_round(knowledge, game, 1)) for _ in range(3)]
    assert reviews[0] == reviews[2]
    assert sum(not knowledge.reach(at).exact for at in searched) == 2


@each_game
def test_each_limit_is_true_of_the_table(variant, monkeypatch):
    use_solver(monkeypatch, search_briefly)
    kinds = set()
    for seed in range(40 if variant == GARDEN else 120):
        position = generated_position(variant, seed, 24)._replace(round=variant.rounds)
        knowledge = Knowledge()
        limits = finish(search_limits(knowledge, position))
        if (reach := knowledge.reach(position)).exact:
            check_limits(position, reach.line, limits)
        kinds |= {limit.kind for limit in limits}
    assert {"no room", "no empty fan" if variant == THE_FAN else "king"} <= kinds
    assert "host covered" in kinds or variant in (THREE_SHUFFLES, GARDEN)


@pytest.mark.parametrize("variant", EXACT, ids=lambda each: each.id)
def test_no_line_undoes_a_limit(variant):
    for number in range(1, 31):
        height = 8 if variant.has_draw else 6
        position, knowledge = (
            deal_round(variant, number, variant.rounds, (height,) * 4),
            Knowledge(),
        )
        limits = finish(search_limits(knowledge, position))
        if limits:
            check_limits_exhaustively(position, knowledge.reach(position).line, limits)


def test_a_host_that_some_line_uncovers_is_not_said_to_stay_covered():
    game = dealt(LA_BELLE_LUCIE, 4)
    limits = finish(search_limits(Knowledge(), game.position))
    game.play("AD>F", "2D>F", "AS>F", "AC>F", "6H>7H", "7D>8D", "TC>JC")
    covered = {host for each in limits if each.kind == "host covered" for host in each.hosts}
    assert covered and covered.isdisjoint(game.position.fan_tops)


def test_a_limit_names_the_card_that_can_never_leave():
    position = parse_linked_layout("JCKCJH-THKHQH-QC", TREFOIL)
    limits = finish(search_limits(Knowledge(), position))
    assert [(str(each.card), str(each.holder), each.kind) for each in limits] == [
        ("JC", "KC", "king"),
        ("TH", "KH", "king"),
    ]


def test_an_unproven_par_has_no_limits(monkeypatch):
    use_solver(monkeypatch, search_nothing)
    assert finish(search_limits(Knowledge(), dealt(GARDEN, 106).position)) == ()


@pytest.mark.parametrize("variant", [TREFOIL, THE_FAN, THREE_SHUFFLES], ids=lambda each: each.id)
def test_luck_agrees_with_another_sample_of_the_same_cards(variant):
    shuffles = [deal_round(variant, n, variant.rounds, (3, 5, 4, 2)) for n in range(1, 101)]
    pars = sorted(map(par_of, shuffles))
    position = min(shuffles, key=lambda each: abs(par_of(each) - pars[25]))
    luck = finish(search_luck(position))
    assert 20 <= luck.shuffles <= 100
    assert luck.lower / luck.shuffles == pytest.approx(pars.index(pars[25]) / 100, abs=0.15)
    assert luck.higher / luck.shuffles == pytest.approx(pars[::-1].index(pars[25]) / 100, abs=0.15)


def test_luck_is_not_guessed_where_par_may_be_unproven():
    assert finish(search_luck(dealt(GARDEN, 1).position)) is None
