"""Playing by keyboard, and where the focus goes."""

from playwright.sync_api import expect

from e2e.player import PHONE, link
from tests.lines import near_the_finish, played
from tests.reference import game_moves
from trefoil import Move


def test_by_keyboard(desktop):
    desktop.visit(link("trefoil", 9, near_the_finish(9)[0]))
    a_game_is_won_by_keyboard_alone(desktop)
    undo_keys_and_focus_after_dialogs_and_a_redeal(desktop)
    the_list_of_moves_a_held_key_and_a_russian_layout(desktop.go_to(1))
    a_typed_rank_is_forgotten_at_an_arrow_key(desktop)
    arrows_follow_the_screen(desktop)


def type_moves(player, moves):
    for turn, move in enumerate(map(Move.parse, moves)):
        assert not turn or player.focused_pile(), f"focus was lost before {move}"
        player.page.keyboard.type(str(move.card).lower().replace("t", "10"))
        player.page.keyboard.press("Enter" if turn % 2 else "Space")


def arrows_follow_the_screen(player):
    for size, below, above in [(PHONE, "fan-8", "foundation-D"), ((844, 390), "fan-10", "fan-2")]:
        player.resize(size).pile("fan-1").focus()
        player.page.locator("#goal").focus()
        visited = []
        for key in ("Tab", "ArrowRight", "ArrowDown", "ArrowUp", "ArrowUp"):
            player.page.keyboard.press(key)
            visited.append(player.focused_pile())
        assert visited == ["fan-1", "fan-2", below, "fan-2", above]


def the_list_of_moves_a_held_key_and_a_russian_layout(desktop):
    desktop.page.keyboard.press("m")
    legal = len(played(1, []).position.legal_moves())
    expect(desktop.dialog).to_have_accessible_name(f"{legal} legal moves")
    desktop.page.keyboard.press("Enter")
    assert desktop.pile_of("2C") == "foundation-C"

    # Enter, held down, does not go on to press what it has brought up.
    desktop.button("Menu").focus()
    for _ in range(3):
        desktop.page.keyboard.down("Enter")
    desktop.page.keyboard.up("Enter")
    expect(desktop.dialog).to_have_accessible_name("Menu")
    assert desktop.hook("mode") == "game"

    desktop.page.keyboard.press("Escape")
    russian_undo = {"type": "keyDown", "key": "я", "code": "KeyZ", "modifiers": 2}
    desktop.devtools.send("Input.dispatchKeyEvent", russian_undo)
    desktop.expect_table(1)


def a_typed_rank_is_forgotten_at_an_arrow_key(desktop):
    for key in ("9", "ArrowRight", "h"):
        desktop.page.keyboard.press(key)
    expect(desktop.button("Play it")).to_be_visible()


def undo_keys_and_focus_after_dialogs_and_a_redeal(desktop):
    keyboard = desktop.page.keyboard
    keyboard.type("2c\n")
    for key, pile in [
        ("Control+z", "fan"),
        ("Control+Shift+Z", "foundation"),
        ("u", "fan"),
        ("Control+y", "foundation"),
    ]:
        keyboard.press(key)
        assert desktop.pile_of("2C").startswith(pile)
    before = desktop.focused_pile()
    keyboard.press("?")
    expect(desktop.dialog).to_contain_text("Keyboard")
    keyboard.press("Escape")
    expect(desktop.dialog).to_have_count(0)
    assert desktop.focused_pile() == before

    type_moves(desktop, game_moves("trefoil", 9)[1:15])
    desktop.expect_hook("round", "par")
    desktop.page.locator("[data-pile=fan-16]").focus()
    keyboard.press("r")
    expect(desktop.page.locator("[data-pile=fan-16]")).to_be_hidden()
    assert desktop.focused_pile() == "stock"


def a_game_is_won_by_keyboard_alone(desktop):
    keyboard = desktop.page.keyboard
    type_moves(desktop, near_the_finish(9)[1])
    desktop.expect_win()
    expect(desktop.button("New deal")).to_be_focused()
    keyboard.press("Escape")
    expect(desktop.page.locator("#notice-text")).to_be_focused()  # no pile can be seen
    assert not desktop.page.locator(".pile[tabindex='0']").count()
    desktop.button("Replay").press("Enter")
    desktop.expect_hook("outcome", "playing")
    assert desktop.focused_pile()
