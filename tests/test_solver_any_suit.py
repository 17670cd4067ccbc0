from functools import cache

import pytest

from tests.exhaustive import best_foundations, cards_home_after, check_line
from tests.positions import generated_position, position_of
from trefoil.engine.deals import opening
from trefoil.engine.variants import SUPER_FLOWER_GARDEN
from trefoil.solver import ceiling, finish, search_par
from trefoil.solver.any_suit import search
from trefoil.solver.any_suit.bounds import Bounds
from trefoil.solver.any_suit.every_move import search_every_move
from trefoil.solver.any_suit.proofs import search_counting_proof
from trefoil.solver.any_suit.tableau import Tableau
from trefoil.solver.bits import Start


@cache
def solved_positions():
    positions = [generated_position(SUPER_FLOWER_GARDEN, n, cards=8 + n % 14) for n in range(300)]
    endings = [(position, best_foundations(position, limit=250)) for position in positions]
    solved = [(position, sum(min(homes))) for position, homes in endings if homes]
    assert sum(par < ceiling(position) for position, par in solved) >= 10
    return solved


def bounded(position):
    start = Start.of(position)
    bounds = Bounds(start)
    finish(bounds.search_overall())
    return start, bounds


def test_small_tables_are_solved_and_proven():
    for position, par in solved_positions():
        solution = finish(search_par(position))
        assert (solution.par, solution.exact) == (par, True), position
        check_line(position, solution)


def test_no_bound_or_proof_denies_what_can_be_reached():
    for position, par in solved_positions():
        start, bounds = bounded(position)
        assert par <= bounds.overall <= ceiling(position), position
        assert not finish(search_counting_proof(start, bounds, par - 1)), position


def test_trying_every_move_finds_par():
    for position, par in solved_positions():
        if par < 52:
            start, bounds = bounded(position)
            best, complete = finish(search_every_move(start, bounds, Tableau.at(start)))
            assert (best.cards_home, complete) == (par, True), position


@pytest.mark.parametrize("number", [1, 2, 3, 4, 10, 12, 13, 14])
def test_bounds_hold_all_along_an_opening_line(number):
    """Full tables are beyond exhaustive search, but a legal line shows what can be reached."""
    position = opening(SUPER_FLOWER_GARDEN, number)
    solution = finish(search_par(position))
    check_line(position, solution)
    for played, move in enumerate(solution.moves):
        if played % 5 == 0:
            assert solution.par <= bounded(position)[1].overall <= ceiling(position)
        position = position.play(move)


@pytest.mark.parametrize(("number", "par"), [(93, 29), (318, 20), (391, 25)])
def test_a_few_ranks_prove_what_no_single_rank_can(number, par):
    start, bounds = bounded(opening(SUPER_FLOWER_GARDEN, number))
    assert bounds.overall > par
    assert finish(search_counting_proof(start, bounds, par))
    assert not finish(search_counting_proof(start, bounds, par - 1))


@pytest.mark.parametrize("number", [211, 831])
def test_a_plan_wins_where_the_choice_of_hosts_needs_foresight(number, monkeypatch):
    monkeypatch.setattr("trefoil.solver.any_suit.attempts.POSITIONS", 0)
    position = opening(SUPER_FLOWER_GARDEN, number)
    solution = finish(search_par(position))
    assert solution.par == cards_home_after(position, solution.moves) == 52


def test_a_card_is_taken_back_when_nothing_else_can_move():
    position = position_of(SUPER_FLOWER_GARDEN, "8C 9C / TC QC KC JC / JD QD KD")
    assert not position.fan_moves()
    solution = finish(search_par(position))
    assert position.is_home(solution.moves[0].card)
    assert solution.par == sum(min(best_foundations(position, limit=5000))) > position.cards_home


def test_a_table_that_defeats_every_manoeuvre_is_not_taken_for_jammed():
    fans = "6S KH / JC / 3S QD KD / 9C KC QS JD TS / JH TD 9S 8S 7S / QC KS QH JS TC 9D 8D"
    position = position_of(SUPER_FLOWER_GARDEN, f"{fans} / 7D 6D 5S 4S")
    solution = finish(search_par(position))
    assert solution.par > position.cards_home
    check_line(position, solution)


def test_a_search_that_runs_out_claims_no_proof(monkeypatch):
    position = opening(SUPER_FLOWER_GARDEN, 27)
    full = finish(search_par(position))
    monkeypatch.setattr(search, "ATTEMPTS", 2)
    monkeypatch.setattr("trefoil.solver.any_suit.attempts.POSITIONS", 30)
    monkeypatch.setattr("trefoil.solver.any_suit.planned_line.POSITIONS", 10)
    monkeypatch.setattr("trefoil.solver.any_suit.every_move.POSITIONS", 30)
    short = finish(search_par(position))
    assert short.par < full.par
    assert not short.exact
    check_line(position, short)
