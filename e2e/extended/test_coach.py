from playwright.sync_api import expect

from e2e.player import DESKTOP, PHONE, layout_of, link
from tests.lines import costly_move
from trefoil import Game, is_winnable

# For each arrow, the cards at its two ends.
ARROWS = """() => [...document.querySelectorAll("#arrows .arrow")].map((arrow) =>
  [".shaft", ".head"].map((part) => {
    const path = arrow.querySelector(part);
    const { x, y } = path.getPointAtLength(0).matrixTransform(path.getScreenCTM());
    const card = (aside) => document.elementFromPoint(x + aside, y)?.dataset.card;
    return card(0) ?? card(-2); // a covered card's arrow starts at its edge
  }).join(">"))"""
LINES = """() => {
  const text = document.getElementById("notice-text");
  return Math.round(text.offsetHeight / parseFloat(getComputedStyle(text).lineHeight));
}"""


def expect_arrows(player, *arrows):
    player.page.wait_for_function(
        f"(wanted) => ({ARROWS})().join() === wanted", arg=",".join(arrows)
    )
    assert player.page.evaluate(LINES) <= 2


def test_hints_come_in_steps(phone):
    phone.visit(link("trefoil", 9, ["2C>F", "3C>F"])).with_motion(speed=10).press("Hint")
    expect(phone.page.locator(".card[data-mark]")).to_have_count(1)
    expect_arrows(phone)
    phone.press("Hint")
    expect_arrows(phone, "TC>JC")
    phone.press("Hint", "Hint")
    for size in (DESKTOP, (844, 390), PHONE):
        expect_arrows(phone.resize(size), "TC>JC", "9C>TC", "4C>3C")
    expect(phone.page.locator("#arrows text")).to_have_text(["1", "2", "3"])
    phone.expect_table(9, ["2C>F", "3C>F"])


def test_the_review_leads_to_the_better_line_and_back(phone):
    move, cost = costly_move(2)
    phone.visit(link("trefoil", 2)).move(Game(2), move)
    expect(phone.page.locator("#goal")).to_contain_text("of 28")
    before = phone.layout()
    phone.press("Menu", "Review")
    expect(phone.notice).to_contain_text(f"Move 1 cost {cost} cards.")
    expect(phone.page.get_by_role("status")).to_contain_text("9 of hearts pins the 10 of hearts")
    expect_arrows(phone, "9H>TH", "TH>JH")
    assert phone.hook("mode") == "review"
    phone.expect_table(2)
    phone.press("Menu", "Find a better move")
    expect_arrows(phone, "9H>TH")
    phone.tap(move.card)
    expect(phone.notice).to_contain_text("Try again")
    phone.press("Show me", "Play it")
    assert phone.layout() not in (layout_of(Game(2).position), before)

    slider = phone.page.get_by_role("slider")
    box = slider.bounding_box()
    slider.tap(position={"x": box["width"] - 3, "y": box["height"] / 2})
    expect(slider).to_have_value("1")
    assert phone.layout() == before
    phone.press("Previous")
    expect(slider).to_have_value("0")
    phone.press("Done")
    assert (phone.hook("mode"), phone.layout()) == ("game", before)

    phone.press("New deal", "New deal")
    expect(phone.page.locator("html")).not_to_have_attribute("data-deal", "2")
    assert is_winnable(int(phone.hook("deal")))
    assert phone.hook("level") == "easy"


def test_the_review_by_keyboard(desktop):
    moves = ["2S>F", costly_move(2)[0], "3S>F"]
    keyboard = desktop.visit(link("trefoil", 2, moves)).page.keyboard
    for name in ("Menu", "Review"):
        desktop.button(name).press("Enter")
    expect(desktop.notice).to_contain_text("Move 2 cost")
    slider = desktop.page.get_by_role("slider")
    slider.focus()
    for key, count in (("ArrowRight", 2), ("End", 3), ("u", 2), ("Home", 0), ("Control+y", 1)):
        keyboard.press(key)
        expect(slider).to_have_value(str(count))
        expect(slider).to_be_focused()
        desktop.expect_table(2, moves[:count])
    keyboard.press("Escape")
    desktop.expect_hook("mode", "game")
    desktop.expect_table(2, moves)
    expect(desktop.page.locator(".pile:focus")).to_have_count(1)


def test_the_daily_deal_follows_the_local_date(phone):
    phone.devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Pacific/Auckland"})
    phone.page.add_init_script("""window.Date = class extends Date {
      constructor(...parts) { super(...(parts.length ? parts : ["2026-12-30T12:00Z"])); } }""")
    assert phone.visit("?daily").hook("deal") == "2026123111"
