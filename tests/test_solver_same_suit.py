import pytest

from bench.solver import exhaustive_par
from tests.exhaustive import best_foundations, check_line, home_first
from tests.positions import generated_position, position_of
from tests.reference import rows
from trefoil.engine.deals import opening
from trefoil.engine.variants import LA_BELLE_LUCIE, TREFOIL, VARIANTS
from trefoil.solver import Solution, ceiling, finish, search_par
from trefoil.solver.same_suit.search import search_par_sets


def agrees_with(position, expected):
    solution = finish(search_par(position))
    assert solution.exact
    assert {solution.par} == set(map(sum, expected))
    assert sorted(finish(search_par_sets(position))) == sorted(expected)
    assert ceiling(position) >= solution.par
    check_line(position, solution)


def test_reference_pars():
    for row in rows("par.tsv"):
        position = opening(VARIANTS[row["game"]], int(row["number"]))
        assert finish(search_par(position)).par == int(row["par"]) <= ceiling(position), row


@pytest.mark.parametrize("variant", [TREFOIL, LA_BELLE_LUCIE], ids=lambda variant: variant.id)
def test_opening_lines_have_no_pointless_moves(variant):
    for number in range(1, 31):
        position = opening(variant, number)
        check_line(position, finish(search_par(position)))


def test_generated_positions_agree_with_exhaustive_search():
    compared = 0
    for seed in range(100):
        position = generated_position(TREFOIL, seed, cards=8 + seed % 30)
        if expected := best_foundations(position, limit=300):
            agrees_with(position, expected)
            compared += 1
    assert compared > 40


# Ties are rare. These are among the few small enough to exhaust.
@pytest.mark.parametrize("seed", [664, 7352, 8741, 15089])
def test_every_par_set_of_a_generated_tie_is_found(seed):
    position = generated_position(TREFOIL, seed, cards=30)
    expected = best_foundations(position, limit=500)
    assert len(expected) > 1
    agrees_with(position, expected)


@pytest.mark.parametrize("number", [3012, 4237, 4305, 5195, 9302])
def test_every_par_set_of_a_tied_opening_is_found(number):
    position = opening(TREFOIL, number)
    expected = best_foundations(position, limit=600, moves_of=home_first)
    assert len(expected) > 1
    agrees_with(position, expected)


def test_the_benchmark_baseline_finds_the_same_par():
    for row in rows("par.tsv")[:8]:
        position = opening(VARIANTS[row["game"]], int(row["number"]))
        assert exhaustive_par(position) == int(row["par"])


def test_a_build_waits_for_its_host_to_move_first():
    position = position_of(TREFOIL, "9C JC / 8C QC / TC KD / KC / QD KH / QH KS / QS")
    solution = finish(search_par(position))
    assert [str(move) for move in solution.moves if move.onto] == ["QC>KC", "JC>QC"]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_line_when_nothing_can_go_home(variant):
    jammed = position_of(variant, "JC QC KC / JD KD / QS KS QD")
    assert jammed.fan_moves()
    assert finish(search_par(jammed)) == Solution(jammed.cards_home, True, ())
    won = position_of(variant, "")
    assert finish(search_par(won)) == Solution(52, True, ())
