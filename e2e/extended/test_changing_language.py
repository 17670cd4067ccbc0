"""Choosing another language in Settings, in the middle of a game."""

from playwright.sync_api import expect

from e2e.player import link
from e2e.pseudo import marked
from e2e.sites import built


def test_the_language_changes_at_once_and_is_remembered(phone, server):
    server.files = built(extra_catalogues=(marked("xa"),))
    page = phone.visit(link("la-belle-lucie", 1)).page
    phone.tap("6D")
    phone.press("Menu", "Settings")
    html, choice = page.locator("html"), phone.dialog.get_by_label("Language")

    page.route("**/*xa*", lambda route: route.fulfill(body="Sign in to this Wi-Fi"), times=1)
    choice.select_option("xa")
    expect(phone.notice).to_contain_text("could not be downloaded")
    expect(html).to_have_attribute("lang", "en")

    choice.select_option("en")
    choice.focus()
    choice.select_option("xa")
    expect(html).to_have_attribute("lang", "xa")
    expect(page.locator("#toolbar")).to_contain_text("xa: Undo")
    expect(choice).to_be_focused()
    phone.press("Close")
    expect_the_game_in_xa(phone)
    expect_the_game_in_xa(phone.reload())


def expect_the_game_in_xa(player):
    page = player.page
    assert page.title().startswith("xa: ")
    expect(page.get_by_role("group", name="xa: Table")).to_be_visible()
    expect(page.locator("#title")).to_have_text("La Belle Lucie")
    expect(page.locator("#moves")).to_have_text("1 move")
    assert player.pile("fan-1").get_attribute("aria-label").startswith("Fan 1: ")
    player.expect_table(1, ["6D>7D"], "la-belle-lucie")
