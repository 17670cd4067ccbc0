"""Playing without a pointer, or without sight."""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

from e2e.player import DESKTOP, PHONE, link
from tests.lines import costly_move, near_the_finish, played, to_a_loss, up_to_the_finish
from tests.reference import game_moves
from trefoil import Move

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
  await Promise.all(document.getAnimations().map((each) => each.finished.catch(() => {})));
  while (document.querySelector("button:active")) await new Promise(requestAnimationFrame);
  // Every rule runs, but naming each element that passes would take as long again.
  const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
}"""
MENU = [
    *("List the moves", "Share", "Change game", "Change game, Level", "Daily deal"),
    *("Change game, Go to deal", "How to play", "Settings", "How to play, Lessons"),
]


class Audit:
    def __init__(self, player):
        self.player, self.found = player, {}

    def __call__(self, screen, *buttons):
        self.player.press(*buttons)
        page = self.player.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        if violations := page.evaluate(RUN_AXE):
            self.found[screen] = violations


def test_axe_finds_nothing_on_any_screen(phone):
    check = Audit(phone.visit())
    check("guide")
    check("menu", "Menu")
    phone.press("Close")
    for dialog in MENU:
        check(dialog, "Menu", *dialog.split(", "))
        phone.press("Close" if dialog != MENU[-1] else "Your own cards")
    check("layout with a fault", "Play")
    check("lesson", "Close", "Menu", "How to play", "Lessons", "3. Pinning")
    phone.press("Menu", "Puzzles")
    phone.expect_hook("mode", "puzzle")
    check("puzzle")

    phone.visit(link("trefoil", 2)).switch("On, and warns")
    phone.tap(costly_move(2)[0].card)
    expect(phone.dialog).to_be_visible()
    check("guard")
    phone.press("Play it anyway")
    phone.switch("On$")
    phone.tap_stock()
    check("redeal")
    check("leave", "Close", "New deal")
    phone.press("Close")
    phone.press_on(phone.page.locator("#goal"))
    check("par")
    check("summary", "Close", "Menu", "Review", "Summary")

    phone.visit(link("three-shuffles-and-a-draw", 23, ["redeal", "redeal"])).tap_stock()
    check("drawing")
    phone.pile("fan-1").press("Enter")
    check("draws")
    assert not check.found


def test_axe_finds_nothing_in_any_theme(phone):
    looks = [
        (PHONE, "light", {}),
        (DESKTOP, "dark", {"color_scheme": "dark"}),
        ((720, 450), "contrast", {"contrast": "more"}),  # a desktop at 200% zoom
        (PHONE, "light", {"forced_colors": "active"}),
    ]
    usual = {"color_scheme": "light", "contrast": "no-preference", "forced_colors": "none"}
    audit = Audit(phone)

    def check(screen, *buttons):
        phone.press(*buttons)
        for size, look, wishes in looks:
            phone.resize(size).page.emulate_media(**usual | wishes)
            phone.expect_hook("look", look)
            audit(f"{screen} with {wishes}")

    phone.visit(link("trefoil", 2, to_a_loss()))
    check("loss")
    check("review", "Review")
    moves, last = up_to_the_finish(1)
    phone.visit(link("trefoil", 1, moves))
    check("hint", "Hint")
    phone.move(played(1, moves), last, dragging=True)
    phone.expect_win()
    check("win")
    check("statistics", "Close", "Menu", "Statistics")
    audit("reset", "Reset statistics")
    assert not audit.found


def test_a_game_is_won_by_roles_and_names_alone(phone):
    page = phone.visit(link("trefoil", 24)).page
    expect(page.get_by_role("button", name=re.compile("^Fan 1:"))).to_have_accessible_name(
        "Fan 1: jack of hearts, 3 of clubs, 4 of clubs"
    )
    announcer = page.get_by_role("status")

    def activate(move):
        """As a screen reader does: a click, with no pointer."""
        name = rf"^Fan \d+: {move.card.name}" if move.card else "^Stock: "
        if not move.card:
            phone.expect_hook("round", "par")
        page.get_by_role("button", name=re.compile(name)).dispatch_event("click")
        said = move.card.name if move.card else "Redealt"
        expect(announcer).to_contain_text(said, ignore_case=True)

    for move in game_moves("trefoil", 24)[:5]:
        activate(Move.parse(move))
    moves, rest = near_the_finish(24)
    phone.visit(link("trefoil", 24, moves))
    for move in rest:
        activate(Move.parse(move))
    expect(page.get_by_role("dialog", name=re.compile("You won"))).to_be_visible()


def test_a_second_enter_does_not_press_what_has_taken_a_buttons_place(desktop):
    desktop.visit(link("trefoil", 35, ["QH>KH", "6S>7S", "3S>4S"])).button("Collect").focus()
    now = time.time()
    for kind, later in (("keyDown", 0), ("keyUp", 0.05), ("keyDown", 0.15), ("keyUp", 0.2)):
        enter = {"type": kind, "key": "Enter", "text": "\r", "timestamp": now + later}
        desktop.devtools.send("Input.dispatchKeyEvent", enter)
    desktop.expect_hook("round", "short")
    expect(desktop.page.locator("#moves")).to_have_text("6 moves")


def test_the_next_puzzle_gives_the_focus_to_its_table(desktop):
    desktop.visit("?puzzle=KSQS-KHQH").press("Collect")
    desktop.button("Next puzzle").press("Enter")
    expect(desktop.page.locator("#number")).to_contain_text("rated")
    assert desktop.focused_pile()


def test_reduced_motion_animates_nothing(phone):
    player = phone.visit(link("trefoil", 1))
    player.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    player.tap("2C")
    player.tap("QS")
    player.redeal()
    assert player.page.evaluate("document.getAnimations().length") == 0
