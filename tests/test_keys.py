"""What keys mean, on any layout."""

import pytest

from trefoil import Card
from trefoil.app.input.keys import Key, Keys, neighbour
from trefoil.app.intents import Find, Show, Tap


def read(*keys, letter_keys=True):
    reader = Keys()
    intents = (reader.read(key, letter_keys=letter_keys) for key in keys)
    return [each for each in intents if each]


def find(name):
    return [Find(Card.parse(name))]


@pytest.mark.parametrize(
    ("key", "meaning"),
    [
        pytest.param(Key("я", "KeyZ", control=True), "undo", id="Russian Ctrl+Z"),
        pytest.param(Key("Я", "KeyZ", control=True, shift=True), "redo", id="Russian redo"),
        pytest.param(Key("\u0440", "KeyH"), "hint", id="Russian H"),
        pytest.param(Key("?", "Digit7", shift=True), Show("rules"), id="Russian ?"),
        pytest.param(Key("η", "KeyH"), "hint", id="Greek H"),
        pytest.param(Key("z", "KeyW", control=True), "undo", id="French Ctrl+Z"),
        pytest.param(Key("w", "KeyZ", control=True), None, id="French Ctrl+W"),
        pytest.param(Key("m", "Semicolon"), Show("moves"), id="French M"),
        pytest.param(Key(",", "KeyM"), None, id="French comma"),
        pytest.param(Key("à", "KeyZ"), None, id="Bépo à"),
        pytest.param(Key("\u0131", "KeyR"), None, id="Turkish F dotless i"),
        pytest.param(Key("z", "KeyY", control=True), "undo", id="German Ctrl+Z"),
        pytest.param(Key("y", "KeyZ", control=True), "redo", id="German Ctrl+Y"),
        pytest.param(Key("H", "KeyH"), "hint", id="Caps Lock"),
        pytest.param(Key("r", "KeyR", control=True), None, id="the browser's reload"),
        pytest.param(Key("Dead", "KeyU"), None, id="a dead key"),
    ],
)
def test_a_shortcut_follows_a_latin_letter_or_else_its_place(key, meaning):
    assert Keys().read(key, letter_keys=True) == meaning


@pytest.mark.parametrize(
    ("text", "card"), [("7s", "7S"), ("10h", "TH"), ("1d", "AD"), ("Qh", "QH")]
)
def test_a_rank_and_a_suit_find_a_card(text, card):
    assert read(*map(Key, text)) == find(card)


def test_a_card_can_be_typed_on_other_layouts():
    assert read(Key("è", "Digit7"), Key("Shift", "ShiftLeft"), Key("S", "KeyS")) == find("7S")
    assert read(Key("й", "KeyQ"), Key("ы", "KeyS")) == find("QS")
    assert read(Key(";", "KeyQ"), Key("δ", "KeyD")) == find("QD")


def test_h_is_a_hint_again_after_a_card_or_a_pause():
    assert read(*map(Key, "7hh")) == [*find("7H"), "hint"]
    assert read(*map(Key, ["7", "Escape", "h"])) == ["back", "hint"]


def test_only_undo_and_redo_repeat_when_held():
    held = (Key(key, repeat=True, pile="fan-1") for key in ("h", "r", "n", "Enter", "u", "y"))
    assert read(*held) == ["undo", "redo"]


def test_enter_and_space_tap_a_pile_and_leave_buttons_to_the_browser():
    assert read(Key("Enter", pile="fan-2"), Key(" ", pile="stock")) == [Tap("fan-2"), Tap("stock")]
    assert read(Key("Enter"), Key(" ")) == []


def test_with_letter_keys_off_the_others_still_work():
    keys = (*map(Key, "h7s?"), Key("z", control=True), Key("Escape"), Key("F1"))
    assert read(*keys, letter_keys=False) == ["undo", "back", Show("rules")]


def test_an_arrow_prefers_the_pile_in_line_and_stops_at_the_edge():
    places = {"a": (0, 0), "b": (140, 0), "c": (40, 100), "d": (140, 100)}
    assert neighbour(places, "a", "ArrowRight") == "b"
    assert neighbour(places, "a", "ArrowDown") == "c"
    assert neighbour(places, "d", "ArrowUp") == "b"
    assert neighbour(places, "a", "ArrowLeft") == "a"
