"""The guides, as a reader with no JavaScript or no network meets them."""

from playwright.sync_api import expect

from e2e.extended.test_access import Audit
from e2e.test_offline import go_offline


def test_a_reader_with_no_script_gets_from_the_cards_to_the_rules(new_player):
    reader = new_player((320, 568), java_script_enabled=False)
    page = reader.page
    page.goto(reader.site_url)
    expect(reader.card("2D")).to_be_visible()
    page.click("noscript a")
    expect(page.get_by_role("heading", level=1)).to_have_text("Trefoil: rules and strategy")
    for path in ("de/three-shuffles-and-a-draw/", "ru/super-flower-garden/", "pl/"):
        page.goto(reader.site_url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_axe_finds_nothing_and_play_opens_that_game(phone):
    check = Audit(phone)
    for path, scheme in (("en/", "light"), ("de/trefoil/", "dark"), ("fr/the-fan/", "light")):
        phone.page.emulate_media(color_scheme=scheme)
        phone.page.goto(phone.site_url + path)
        check(path)
    assert not check.found
    phone.page.locator(".play").first.click()
    phone.wait_until_ready().expect_hook("game", "the-fan")
    expect(phone.page.locator("html")).to_have_attribute("lang", "fr")


def test_offline_a_guides_address_leads_back_to_the_game(new_player, server):
    player = new_player(offline=True).visit()
    player.wait_until_offline_ready()
    player.page.goto(player.site_url + "de/trefoil/")
    expect(player.page.locator("h1")).to_have_text("Trefoil: Regeln und Strategie")
    go_offline(player, server)
    player.page.goto(player.site_url + "de/the-fan/")
    player.page.get_by_role("link").click()
    player.wait_until_ready()
    expect(player.page.locator("html")).to_have_attribute("lang", "de")
