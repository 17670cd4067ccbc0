"""The table of first moves says what the app would have done."""

from random import Random

import pytest

from tests.device import Device
from trefoil import Card, Game
from trefoil.app import piles
from trefoil.app.intents import EarlyTap
from trefoil.coach.welcome import WELCOME_DEAL
from trefoil.site.early_moves import early_moves


@pytest.fixture(scope="module")
def rows():
    return early_moves(Game(WELCOME_DEAL).position)


def test_any_eight_taps_stay_within_the_table(rows):
    reached = {0}
    for _ in range(8):
        reached = {after for row in reached for _, after in rows[row][1].values()}
        assert reached
        assert 0 not in reached


@pytest.mark.parametrize("seed", range(25))
def test_the_table_and_the_app_agree(rows, seed):
    random, row, tapped = Random(seed), 0, []
    tab = Device().open()
    for _ in range(9):
        step, taps = rows[row]
        assert set(taps) == tab.marked("movable")
        assert tab.notice == tab.device.words(f"guide.{step}")
        if len(tapped) < 8:
            name = random.choice(sorted(taps))
            pile, row = taps[name]
            assert piles.pile_of(tab.tap(name).game.position, Card.parse(name)) == pile
            tapped.append(Card.parse(name))

    late = Device().open().do(*(EarlyTap(card) for card in tapped))
    assert (late.view.piles, late.view.cards) == (tab.view.piles, tab.view.cards)
    assert late.notice == tab.notice
