"""Presses, drags and double taps, as the state machines read them."""

import pytest

from trefoil import Card
from trefoil.app.input.pointer import Pointer, Press, StrayPresses, aimed_at
from trefoil.app.intents import Drop, Lift, Tap

NINE = Card.parse("9C")
PILES = {"fan-1": (0, 0, 60, 120), "fan-2": (66, 0, 126, 120), "fan-3": (132, 0, 192, 120)}
START = (30, 80)
ON_TOP_CARD = Press(1, START, "fan-1", NINE, can_lift=True)
LIFT = Lift(NINE)


def card_at(x, y):
    return x - 30, y - 40, x + 30, y + 40


def release(pointer, spot, which=1, at=5):
    return pointer.release(which, spot, at, lambda *_: (card_at(*spot), PILES))


def pressed(press=ON_TOP_CARD):
    pointer = Pointer()
    pointer.press(press)
    return pointer


def gesture(*path, press=ON_TOP_CARD):
    pointer = pressed(press)
    intents = [*(pointer.move(1, spot) for spot in path), release(pointer, (START, *path)[-1])]
    assert pointer.is_idle
    assert not pointer.held
    return [each for each in intents if each]


def test_a_tap_may_drift():
    tap = Tap("fan-1", NINE, 5)
    assert gesture() == gesture((38, 88)) == [tap]
    assert gesture((44, 94)) == [LIFT, tap]


def test_a_press_that_left_its_place_or_was_held_is_no_tap():
    assert gesture((44, 94), START) == [LIFT, "clear"]
    slow = pressed()
    assert [slow.move(1, (44, 94)), release(slow, (44, 94), at=300)] == [LIFT, "clear"]
    assert release(pressed(), START, at=500) == Tap("fan-1", NINE, 500)
    assert release(pressed(), START, at=700) is None


def test_a_dragged_card_follows_the_pointer_and_is_lifted_once():
    pointer = pressed()
    assert not pointer.held
    assert [pointer.move(1, (x, 70)) for x in (45, 70, 96)] == [LIFT, None, None]
    assert pointer.held == (NINE, (66, -10))
    assert release(pointer, (96, 70)) == Drop(NINE, ("fan-2",))


def test_a_drag_that_returns_is_no_tap():
    assert gesture((160, 80), START) == [LIFT, "clear"]


def test_a_flick_with_no_moves_between_is_a_drop():
    assert release(pressed(), (160, 80)) == Drop(NINE, ("fan-3",))


def test_a_covered_card_is_asked_about_and_not_carried():
    covered = ON_TOP_CARD._replace(can_lift=False)
    assert gesture((96, 80), START, press=covered) == [LIFT]
    assert gesture((44, 94), press=covered) == [Tap("fan-1", NINE, 5)]


def test_a_tap_on_the_felt_clears_and_a_swipe_from_it_or_the_stock_does_nothing():
    assert gesture(press=Press(1, START)) == ["clear"]
    for pile in ("", "stock"):
        assert gesture((96, 80), START, press=Press(1, START, pile)) == []


@pytest.mark.parametrize(("reached", "answer"), [(START, None), ((96, 80), "clear")])
def test_a_press_that_stops_being_clean_never_plays(reached, answer):
    for spoil in (Pointer.cancel, lambda pointer: pointer.move(1, reached, clean=False)):
        pointer = pressed()
        pointer.move(1, reached)
        assert spoil(pointer) == answer
        assert not pointer.held
        assert [pointer.move(1, (160, 80)), release(pointer, reached)] == [None, None]


def test_another_pointer_neither_moves_nor_drops_the_card():
    pointer = pressed()
    assert [pointer.move(2, (96, 80)), release(pointer, (96, 80), which=2)] == [None, None]
    assert release(pointer, START) == Tap("fan-1", NINE, 5)


@pytest.mark.parametrize(
    ("spot", "card", "meant"),
    [
        ((110, 60), (130, 60), ("fan-2",)),  # the finger is near the middle, if the card is not
        ((124, 60), (100, 60), ("fan-2",)),
        ((131, 60), (131, 60), ("fan-3", "fan-2")),
        ((96, 150), (96, 150), ("fan-2",)),
        ((96, 300), (96, 300), ()),
    ],
)
def test_a_drop_means_two_piles_only_when_it_lies_between_them(spot, card, meant):
    assert aimed_at(spot, card_at(*card), PILES) == meant


def after_a_tap_on(layer, target):
    strays = StrayPresses()
    assert strays.accepts_press(layer, target, START, 0)
    strays.release(START, 50)
    assert strays.accepts_click(layer)
    return strays


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("menu", "Settings"), ("settings", "Sound")),
        (("leave", "Keep playing"), ("", "fan-3")),
        (("", "Menu"), ("menu", "")),  # the backdrop
        (("", "My game"), ("", "New deal")),
        (("win", "New deal"), ("", "New deal")),
    ],
)
def test_the_second_half_of_a_double_tap_does_nothing_to_what_has_appeared(first, second):
    strays = after_a_tap_on(*first)
    assert not strays.accepts_press(*second, (35, 85), 200)
    strays.release((35, 85), 250)
    assert not strays.accepts_click(second[0])
    assert strays.accepts_press(*second, START, 500), "a stray press does not prolong the wait"
    assert after_a_tap_on(*first).accepts_press(*second, (90, 80), 200), "nor is a tap elsewhere"


def test_one_button_can_be_pressed_as_fast_as_the_player_likes():
    assert after_a_tap_on("", "Undo").accepts_press("", "Undo", START, 60)


def test_a_drag_has_no_echo():
    strays = StrayPresses()
    strays.accepts_press("", "fan-1", START, 0)
    strays.release((160, 80), 50)
    assert strays.accepts_press("", "fan-2", START, 100)


def test_a_dialog_that_opens_under_a_press_is_not_clicked():
    assert not after_a_tap_on("", "fan-1").accepts_click("win")


def test_a_click_with_no_release_is_not_the_pointers():
    assert not StrayPresses().is_from_pointer(0)
    assert after_a_tap_on("", "Undo").is_from_pointer(50)
    assert not after_a_tap_on("", "Undo").is_from_pointer(2000)
