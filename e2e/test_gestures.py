"""Hands that slip, change their minds, tap twice or are interrupted."""

import re

from playwright.sync_api import expect

from e2e.player import DOUBLE_TAP_SECONDS, PHONE, centre, layout_of, link
from tests.lines import played, up_to_the_finish

BEFORE_TWO_BUILDS = ["2C>F", "9C>TC", "6D>7D", "3C>F"]  # of 8C, and of 4D beneath it
BARE_FELT = (20, 500)
EVERYWHERE = "position: fixed; inset: 0; width: 100%; height: 100%; transform: none; z-index: 999"


def test_by_touch(phone):
    phone.visit(link("trefoil", 1, up_to_the_finish(1)[0]))
    for part in (
        a_tap_during_the_finish_skips_to_the_result_which_stays,
        an_unfinished_drag_puts_the_card_back,
        a_drop_goes_where_it_was_aimed_or_says_why_not,
        the_second_half_of_a_double_tap_leaves_alone_what_has_appeared,
        input_in_mid_animation_is_neither_lost_nor_doubled,
    ):
        part(phone)
        phone.without_motion().restart()
    phone.go_to(24)
    the_stock_counts_down_and_a_double_tap_spends_one_redeal(phone)


def test_by_mouse(desktop):
    desktop.visit(link("trefoil", 1, BEFORE_TWO_BUILDS))
    a_double_click_does_not_build_the_card_beneath(desktop)
    only_a_clean_press_of_the_main_button_plays(desktop.without_motion().restart())


def pick_up_the_nine(player):
    """On deal 1, it is then held over the ten, which would take it."""
    player.put_down(player.place_of("9C"))
    player.slide_to(player.place_of("TC"))
    expect(player.card("9C")).to_have_attribute("data-moving", "drag")
    return player.place_of("TC")


def expect_put_back(player, box, why):
    player.settle()
    player.expect_table(1)
    assert player.card("9C").bounding_box() == box, why
    assert not player.marked("target"), why


def an_unfinished_drag_puts_the_card_back(phone):
    phone.with_motion(speed=10)
    start, box = phone.place_of("9C"), phone.card("9C").bounding_box()
    endings = {
        "bare felt": lambda _: phone.slide_to(BARE_FELT),
        "a change of mind": lambda _: phone.slide_to(start),
        "a second finger": lambda held: phone.fingers("touchStart", held, (30, 200)),
        "a key": lambda _: phone.page.keyboard.press("r"),
        "another window": lambda _: phone.page.evaluate("dispatchEvent(new Event('blur'))"),
    }
    for why, interrupt in endings.items():
        interrupt(pick_up_the_nine(phone))
        phone.fingers("touchEnd")
        expect_put_back(phone, box, why)
    pick_up_the_nine(phone)
    phone.fingers("touchCancel")
    expect_put_back(phone, box, "cancelled")

    phone.fingers("touchStart", start)
    phone.fingers("touchStart", start, phone.place_of("2C"))
    phone.fingers("touchEnd")
    expect_put_back(phone, box, "two fingers at once")

    pick_up_the_nine(phone)
    phone.resize((360, 600))
    expect(phone.page.locator("[data-moving]")).to_have_count(0)
    phone.fingers("touchEnd")
    phone.expect_table(1)
    phone.drag_move("9C>TC")
    phone.expect_table(1, ["9C>TC"])
    phone.resize(PHONE)


def only_a_clean_press_of_the_main_button_plays(desktop):
    nine = desktop.place_of("9C")
    box = desktop.card("9C").bounding_box()
    for button, more in (("right", {}), ("middle", {}), ("left", {"modifiers": 2})):  # 2 is Ctrl
        desktop.mouse("Pressed", nine, button, **more)
        desktop.mouse("Released", nine, button, **more)
        expect_put_back(desktop, box, button)

    for first, second, left_down in (("left", "right", 2), ("right", "left", 1)):
        held = pick_up_the_nine(desktop)
        desktop.mouse("Pressed", held, "right", buttons=3)
        desktop.mouse("Released", held, first, buttons=left_down)
        desktop.mouse("Released", held, second, buttons=0)
        expect_put_back(desktop, box, f"a chord, {first} let go first")

    held = pick_up_the_nine(desktop)
    desktop.mouse("Moved", (held[0] + 5, held[1]), "none")
    expect(desktop.page.locator("[data-moving]")).to_have_count(0)
    desktop.mouse("Released", held)
    expect_put_back(desktop, box, "let go outside the window")

    desktop.mouse("Moved", desktop.point_on("JD"), "none")
    assert desktop.marked("kin") == {"TD", "QD"}
    desktop.mouse("Moved", centre(desktop.button("Hint")), "none")
    assert not desktop.marked("kin")
    desktop.press("Menu", "Settings")
    expect(desktop.dialog.get_by_label("Sound")).to_be_visible()


def a_drop_goes_where_it_was_aimed_or_says_why_not(phone):
    (x, y), (neighbour, _) = phone.place_of("JH"), phone.place_of("7D")
    phone.drag(phone.place_of("6D"), (x + (neighbour - x) / 4, y))
    expect(phone.notice).to_contain_text("builds only on 7♦")
    phone.drag(phone.place_of("6D"), phone.stock_centre())
    expect(phone.notice).to_contain_text("The stock takes no cards")
    phone.drag(phone.point_on("3C"), phone.place_of("7D"))
    expect(phone.notice).to_contain_text("is covered")
    phone.expect_table(1)

    # A card and then its destination is one move, and one tap takes nothing back.
    for card in ("2C", "6D"):
        phone.tap(card)
        phone.tap(card)
    phone.tap("2C")
    phone.expect_table(1, ["2C>F", "6D>7D"])
    assert phone.marked("target") == {"3C"}
    phone.tap("3C")
    phone.expect_table(1, ["2C>F", "6D>7D", "2C>3C"])

    phone.press("Hint", "Hint")
    (card,), (target,) = phone.marked("picked"), phone.marked("target")
    phone.tap(target)
    assert phone.pile_of(card) == phone.pile_of(target)

    phone.tap_at(*phone.point_on("JD"))
    assert phone.marked("kin") == {"TD", "QD"}
    phone.tap("QS")
    expect(phone.notice).to_contain_text(re.compile("needs J♠.? home, or K♠"))


def a_double_click_does_not_build_the_card_beneath(desktop):
    x, y = desktop.with_motion().point_on("8C")
    desktop.double_tap_at(x - 20, y)
    desktop.expect_table(1, [*BEFORE_TWO_BUILDS, "8C>9C"])
    desktop.settle()
    desktop.tap_at(x - 20, y)
    assert desktop.pile_of("4D") == desktop.pile_of("5D"), "a later click there does build it"


def click(player, spot, after=None):
    """By mouse, since a slow machine could turn a finger's tap into a long press."""
    player.mouse("Pressed", spot, after=after)
    player.mouse("Released", spot)


def click_and_echo(player, first, second):
    """A double tap, after whose first half the element `second` is made to lie under it."""
    first.scroll_into_view_if_needed()
    spot = centre(first)
    click(player, spot)
    second.evaluate("(element, style) => (element.style = style)", EVERYWHERE)
    assert second.evaluate("(it, [x, y]) => it.contains(document.elementFromPoint(x, y))", spot)
    if second.get_attribute("type") == "range":
        player.tap_at(*spot, after=DOUBLE_TAP_SECONDS)
    click(player, spot, DOUBLE_TAP_SECONDS)
    second.evaluate("element => element.removeAttribute('style')")


def the_second_half_of_a_double_tap_leaves_alone_what_has_appeared(phone):
    phone.tap("2C")
    for _ in range(2):
        click(phone, centre(phone.page.locator("#toolbar button").first), DOUBLE_TAP_SECONDS)
    expect(phone.dialog).to_have_accessible_name("Menu")

    sound = phone.dialog.get_by_label("Sound")
    click_and_echo(phone, phone.button("Settings"), phone.dialog.locator("label", has_text="Sound"))
    expect(sound).not_to_be_checked()
    click_and_echo(phone, phone.button("Close"), phone.card("2H"))

    phone.press("Menu")
    click_and_echo(
        phone, phone.button("List the moves"), phone.dialog.get_by_text("9 of clubs onto")
    )
    for after in (None, DOUBLE_TAP_SECONDS):  # on the backdrop
        click(phone, (2, 2), after)
    expect(phone.dialog).to_have_count(0)

    phone.press("New deal")
    click_and_echo(phone, phone.button("Keep playing"), phone.card("9C"))
    phone.press("Menu")
    phone.press("Change game")
    click_and_echo(phone, phone.button("Go to deal"), phone.dialog.get_by_role("button").last)
    expect(phone.dialog.get_by_label("Deal number")).to_be_focused()
    expect(phone.page.locator("#field-fault")).to_be_empty()
    phone.expect_table(1, ["2C>F"])

    phone.press("Close", "Menu")
    click_and_echo(phone, phone.button("Review"), phone.page.get_by_role("slider"))
    expect(phone.page.get_by_role("slider")).to_have_value("1")
    done = centre(phone.button("Done"))  # New deal takes its place
    for after in (None, DOUBLE_TAP_SECONDS):
        click(phone, done, after)
    phone.expect_hook("mode", "game")
    expect(phone.dialog).to_have_count(0)


def a_tap_during_the_finish_skips_to_the_result_which_stays(phone):
    moves, last = up_to_the_finish(1)
    phone.with_motion(speed=0.001).move(played(1, moves), last)
    fan = centre(phone.pile("fan-5"))
    expect(phone.dialog).to_have_count(0)
    phone.double_tap_at(*fan)
    phone.with_motion().expect_win()
    phone.press("Close")
    phone.tap_at(*fan)
    phone.tap("KS")
    expect(phone.notice).to_contain_text("You won")
    phone.press("Result")
    phone.expect_win()
    phone.press("Close")


def the_stock_counts_down_and_a_double_tap_spends_one_redeal(phone):
    phone.tap("2H")
    phone.expect_hook("round", "par")
    words = phone.stock.locator(".slot")
    assert words.get_attribute("data-name") == "Redeal"
    assert words.get_attribute("data-left") == "2 left"
    phone.double_tap_at(*phone.stock_centre())
    assert phone.stock.get_attribute("data-redeals") == "1"
    assert words.get_attribute("data-left") == "1 left"
    assert phone.page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]
    assert not phone.dialog.count()

    phone.double_tap_at(*phone.stock_centre())
    expect(phone.dialog).to_contain_text("last redeal")
    phone.press("Redeal")
    assert phone.stock.get_attribute("data-redeals") == "0"
    assert words.get_attribute("data-left") == "spent"


def input_in_mid_animation_is_neither_lost_nor_doubled(phone):
    phone.with_motion(speed=0.001).tap("2C")
    phone.tap("2H")
    phone.press("Undo")
    phone.tap("9C")
    expect(phone.page.locator("[data-moving=glide]")).to_have_count(3)
    assert phone.layout() == layout_of(played(1, ["2C>F", "9C>TC"]).position)

    phone.tap_stock()
    phone.button("Redeal").press("Enter")  # the dialog, too, is still on its way
    expect(phone.page.locator("[data-moving=glide]")).to_have_count(48)
    phone.tap_at(180, 10)  # a tap anywhere skips a redeal's motion
    expect(phone.page.locator("[data-moving]")).to_have_count(0)
