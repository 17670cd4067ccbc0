"""The table of first moves says what the app would have done."""

import json
from random import Random

import pytest

from tests.device import Device
from tests.lines import GARDEN
from trefoil import Card, Game
from trefoil.app import piles
from trefoil.app.intents import EarlyTap, Show
from trefoil.coach.guide import STEPS, WELCOME_DEAL
from trefoil.site.page import early_moves


@pytest.fixture(scope="module")
def rows():
    return early_moves(Game(WELCOME_DEAL).position)


def test_any_eight_taps_stay_within_the_welcome_table(rows):
    reached = {0}
    for _ in range(8):
        reached = {after for row in reached for after, *_ in rows[row].values()}
        assert reached
        assert None not in reached


def tap_as_listed(tab, name, steps):
    before = len(tab.moves)
    position = tab.do(EarlyTap(Card.parse(name), has_moved=True)).game.position
    assert len(tab.moves) - before == len(steps)
    for card, pile in dict(step.split()[:2] for step in steps).items():
        assert piles.pile_of(position, Card.parse(card)) == pile


@pytest.mark.parametrize("seed", range(25))
def test_the_welcome_table_and_the_app_agree(rows, seed):
    random, row, tab = Random(seed), 0, Device().open()
    for step in (*STEPS, "", "", ""):
        assert set(rows[row]) == tab.marked("movable")
        assert tab.notice == (step and tab.device.words(f"guide.{step}"))
        name = random.choice(sorted(rows[row]))
        row, *steps = rows[row][name]
        tap_as_listed(tab, name, steps)


@pytest.mark.parametrize("game", ["trefoil", "the-fan", GARDEN])
@pytest.mark.parametrize("aid", ["sound", "guard", "autoplay"])
def test_a_saved_table_has_the_answers_to_three_taps(game, aid):
    device, random = Device(), Random(3)
    chosen = {"coach": "warn"} if aid == "guard" else {aid: True}
    device.open(f"?game={game}&deal=9").set(level="any", **chosen).do("hidden")
    tab = device.open().idle()
    rows, row = json.loads(device.storage["trefoil:table"])["rows"], 0
    for _ in range(3):
        assert set(rows[row]) == {str(move.card) for move in tab.game.position.fan_moves()}
        answered = sorted(name for name, answer in rows[row].items() if answer)
        if aid != "guard" and game != GARDEN:
            assert len(answered) == len(rows[row])
        if not answered:
            assert game == GARDEN, "whose cards have choices, and whose costs may be unknown"
            break
        name = random.choice(answered)
        row, *steps = rows[row][name]
        tap_as_listed(tab, name, steps)


def test_the_answers_are_worked_out_in_idle_time():
    device = Device()
    tab = device.open("?deal=2").set(coach="warn").tap("2S")
    assert json.loads(device.storage["trefoil:table"])["rows"] is None
    first, *_ = json.loads(tab.idle().device.storage["trefoil:table"])["rows"]
    assert (first["9H"], first["3S"][1:]) == ([], ["3S foundation-S repeats"]), (
        "the guard would ask"
    )


def test_the_guard_drops_no_tap_that_waited():
    tab = Device().open("?deal=2").set(coach="warn").slow_down()
    tab.loop.send_early(map(Card.parse, ["2S", "9H", "3S"]))
    assert (tab.paint().dialog, tab.moves) == ("guard", ["2S>F"])
    assert tab.press("Play it anyway").moves == ["2S>F", "9H>TH", "3S>F"]


def test_turning_a_tap_down_forgets_those_that_were_to_follow_it():
    tab = Device().open("?deal=2").set(coach="warn")
    tab.loop.send_early(map(Card.parse, ["2S", "9H", "TH"]))
    assert tab.idle().paint().dialog == "guard"
    assert tab.do(Show(None)).idle().moves == ["2S>F"]


def test_no_tap_that_waited_is_played_on_the_next_table():
    tab = Device().open("?deal=2").set(coach="warn").tap("2S").slow_down()
    tab.loop.send_early(map(Card.parse, ["9H", "2S"]))
    assert tab.app.response.waiting
    tab.loop.send("undo")
    assert tab.idle().moves == []


def test_a_tap_that_waited_can_choose_where_the_one_before_goes():
    tab = Device().open(f"?game={GARDEN}&deal=9")
    position = tab.game.position
    move = next(
        move
        for move in position.fan_moves()
        if len(position.moves_of(move.card)) > 1 and not position.is_next_home(move.card)
    )
    tab.loop.send_early([move.card, move.host])
    assert tab.idle().moves == [str(move)]
