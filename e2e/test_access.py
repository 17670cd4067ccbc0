"""Playing without a pointer, or without sight."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.conftest import DESKTOP, PHONE
from e2e.player import link
from tests.lines import costly_move, played, to_a_loss, up_to_the_finish
from tests.reference import game_moves
from trefoil import Move

AXE = Path(__file__).parent.parent / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
  await Promise.all(document.getAnimations().map((each) => each.finished.catch(() => {})));
  const { violations } = await axe.run({ rules: { "target-size": { enabled: true } } });
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
}"""
MENU = ["Daily deal", "Go to deal", "Settings", "How to play", "List the moves", "Share", "Review"]


@pytest.mark.parametrize(
    ("size", "look", "wishes"),
    [
        (PHONE, "light", {}),
        (DESKTOP, "dark", {"color_scheme": "dark"}),
        ((720, 450), "contrast", {"contrast": "more"}),  # a desktop at 200% zoom
        (PHONE, "light", {"forced_colors": "active"}),
    ],
    ids=["light", "dark", "contrast", "forced colours"],
)
def test_axe_finds_nothing(new_player, size, look, wishes):
    player, found = new_player(size, reduced_motion="reduce", **wishes), {}

    def check(screen, *buttons):
        player.press(*buttons)
        if not player.page.evaluate("'axe' in window"):
            player.page.evaluate(AXE.read_text(encoding="utf-8"))
        found[screen] = player.page.evaluate(RUN_AXE)

    move, _ = costly_move(2)
    assert player.visit(link("trefoil", 2)).hook("look") == look
    check("table")
    player.switch("Guard")
    player.tap(move.card)
    check("guard")
    check("hint", "Play it anyway", "Hint")
    player.tap_stock()
    check("redeal")
    check("leave", "Close", "New deal")
    check("menu", "Close", "Menu")
    for dialog in MENU:
        check(dialog, "Close", "Menu", dialog)
    player.visit(link("trefoil", 2, to_a_loss()))
    check("loss")
    moves, last = up_to_the_finish(1)
    player.visit(link("trefoil", 1, moves)).move(played(1, moves), last)
    player.expect_win()
    check("win")
    check("statistics", "Close", "Menu", "Statistics")
    check("reset", "Reset statistics")
    assert not {screen: violations for screen, violations in found.items() if violations}


def focused_pile(player):
    return player.page.evaluate("document.querySelector(':focus-visible')?.dataset.pile")


def test_a_game_is_won_by_keyboard_alone(desktop):
    keyboard = desktop.visit(link("trefoil", 9)).page.keyboard
    for turn, move in enumerate(map(Move.parse, game_moves("trefoil", 9))):
        if move.card:
            keyboard.type(str(move.card).lower().replace("t", "10"))
            keyboard.press("Enter" if turn % 2 else "Space")
        else:
            keyboard.press("r")
        if desktop.hook("outcome") == "won":
            break
        assert focused_pile(desktop), f"focus was lost after {move}"
    desktop.expect_win()
    expect(desktop.button("New deal")).to_be_focused()


@pytest.mark.parametrize(
    ("size", "below", "above"), [(PHONE, "fan-8", "foundation-D"), ((844, 390), "fan-10", "fan-2")]
)
def test_arrows_follow_the_screen(new_player, size, below, above):
    player = new_player(size).visit(link("trefoil", 1))
    visited = []
    for key in ("Tab", "ArrowRight", "ArrowDown", "ArrowUp", "ArrowUp"):
        player.page.keyboard.press(key)
        visited.append(focused_pile(player))
    assert visited == ["fan-1", "fan-2", below, "fan-2", above]


def test_undo_keys_and_focus_after_dialogs_and_a_redeal(desktop):
    keyboard = desktop.visit(link("trefoil", 9)).page.keyboard
    keyboard.type("2c\n")
    for key, pile in [
        ("Control+z", "fan"),
        ("Control+Shift+Z", "foundation"),
        ("u", "fan"),
        ("Control+y", "foundation"),
    ]:
        keyboard.press(key)
        assert desktop.pile_of("2C").startswith(pile)
    before = focused_pile(desktop)
    keyboard.press("?")
    expect(desktop.dialog).to_contain_text("Keyboard")
    keyboard.press("Escape")
    expect(desktop.dialog).to_have_count(0)
    assert focused_pile(desktop) == before

    desktop.visit(link("trefoil", 9, game_moves("trefoil", 9)[:15]))
    desktop.page.locator("[data-pile=fan-16]").focus()
    keyboard.press("r")
    expect(desktop.page.locator("[data-pile=fan-16]")).to_be_hidden()
    assert focused_pile(desktop) == "stock"


def test_a_game_is_won_by_roles_and_names_alone(phone):
    page = phone.visit(link("trefoil", 24)).page
    expect(page.get_by_role("button", name=re.compile("^Fan 1:"))).to_have_accessible_name(
        "Fan 1: jack of hearts, 3 of clubs, 4 of clubs"
    )
    announcer = page.get_by_role("status")
    for move in map(Move.parse, game_moves("trefoil", 24)):
        name = rf"^Fan \d+: {move.card.name}" if move.card else "^Stock: "
        # As a screen reader activates a control: a click, with no pointer.
        page.get_by_role("button", name=re.compile(name)).dispatch_event("click")
        if "more card" in announcer.text_content():
            break
        expect(announcer).to_contain_text(
            move.card.name if move.card else "Redealt", ignore_case=True
        )
    expect(page.get_by_role("dialog", name=re.compile("You won"))).to_be_visible()


def test_one_key_lists_the_legal_moves(desktop):
    desktop.visit(link("trefoil", 1)).page.keyboard.press("m")
    legal = len(played(1, []).position.legal_moves())
    expect(desktop.dialog).to_have_accessible_name(f"{legal} legal moves")
    desktop.page.keyboard.press("Enter")
    assert desktop.pile_of("2C") == "foundation-C"


def test_reduced_motion_animates_nothing(new_player):
    player = new_player(reduced_motion="reduce").visit(link("trefoil", 1))
    player.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    player.tap("2C")
    player.tap("QS")
    player.redeal()
    assert player.page.evaluate("document.getAnimations().length") == 0
