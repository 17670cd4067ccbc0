"""What each solver declares about its game, and that only a game in use loads its solver."""

import subprocess
import sys

import pytest

from tests.positions import generated_last_round
from trefoil import TrefoilError, solve
from trefoil.engine.variants import SUPER_FLOWER_GARDEN, THE_FAN, VARIANTS
from trefoil.solver import solver_for

EXACT = [variant for variant in VARIANTS.values() if solver_for(variant).always_exact]


@pytest.mark.parametrize(
    "variant",
    [
        THE_FAN._replace(has_draw=True),
        THE_FAN._replace(building="any suit"),
        THE_FAN._replace(rounds=3),
        SUPER_FLOWER_GARDEN._replace(has_draw=True),
    ],
)
def test_rules_that_no_solver_covers_are_an_error(variant):
    with pytest.raises(TrefoilError, match="No solver covers"):
        solver_for(variant)


@pytest.mark.parametrize("variant", EXACT, ids=lambda variant: variant.id)
def test_a_safe_move_home_keeps_par(variant):
    checked = 0
    for seed in range(60):
        position = generated_last_round(variant, seed, cards=25)
        for move in position.fan_moves():
            if not move.onto and solver_for(variant).is_safe_home(position, move.card.rank):
                assert solve(position.play(move)).par == solve(position).par
                checked += 1
    assert checked > 30


@pytest.mark.parametrize("variant", EXACT, ids=lambda variant: variant.id)
def test_moves_run_out_even_for_a_player_who_puts_off_going_home(variant):
    assert solver_for(variant).moves_run_out
    for seed in range(20):
        position = generated_last_round(variant, seed, cards=30)
        for _ in range(2 * 52):
            if moves := position.fan_moves():
                position = position.play(moves[-1])
        assert not position.fan_moves()


def test_the_gardens_large_solver_is_imported_only_for_its_game():
    script = "import sys, trefoil; trefoil.solve(trefoil.Game(1).position); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "trefoil.solver.same_suit.search" in modules
    assert not [name for name in modules if "any_suit" in name]
