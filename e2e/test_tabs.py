"""Two tabs, a tab that is killed, and a reload."""

from playwright.sync_api import expect

from e2e.player import link
from tests.lines import played, up_to_the_finish


def kill(player):
    """End the tab with no unload event."""
    player.devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
    player.page.close()


def test_two_tabs_keep_each_others_games_and_a_killed_one_loses_nothing(phone, new_player):
    (nine, last_of_nine), (one, last_of_one) = up_to_the_finish(9), up_to_the_finish(1)
    phone.visit(link("trefoil", 1, one))
    other = new_player(beside=phone).visit(link("trefoil", 9, nine))
    phone.page.bring_to_front()
    phone.move(played(1, one), last_of_one)
    phone.expect_win()
    other.page.bring_to_front()
    other.page.wait_for_function("() => localStorage['trefoil:results']")  # which takes a moment
    other.with_motion(speed=0.001).move(played(9, nine), last_of_nine)
    kill(other)  # in the middle of the automatic finish
    phone.press("Close")
    phone.expect_statistics("Played 2, won 2")

    phone.restart().tap("2C")
    other = new_player(beside=phone).visit()
    phone.put_down(phone.place_of("9C"))
    phone.slide_to(phone.place_of("TC"))
    expect(phone.card("9C")).to_have_attribute("data-moving", "drag")
    other.tap("2H")
    expect(phone.card("2H")).to_have_attribute("data-in", "foundation-H")
    expect(phone.page.locator("[data-moving]")).to_have_count(0)
    phone.fingers("touchEnd")
    phone.expect_table(1, ["2C>F", "2H>F"])

    other.press("Undo")
    kill(other)
    expect(phone.card("2H")).not_to_have_attribute("data-in", "foundation-H")
    phone.visit(link("trefoil", 2)).press("Resume")  # a friend's link keeps the game in progress
    phone.press("Redo")
    phone.expect_table(1, ["2C>F", "2H>F"])
    phone.reload().expect_table(1, ["2C>F", "2H>F"])
    phone.expect_statistics("Played 3, won 2")
