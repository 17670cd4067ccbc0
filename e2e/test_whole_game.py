"""One game from its deal to its win, by touch."""

from e2e.player import link
from tests.reference import game_moves
from trefoil import Game


def test_trefoil_is_won_by_taps_that_drift(phone):
    phone.visit(link("trefoil", 9)).play(Game(9), game_moves("trefoil", 9), drift=(6, -6))
    phone.expect_win()
