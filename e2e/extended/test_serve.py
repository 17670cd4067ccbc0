"""Under `trefoil serve`, the service worker never hides an edit."""

import sys

from playwright.sync_api import expect

from e2e.commands import copy_checkout, player_at, serving


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{text}\n")


def test_a_reload_shows_an_edit(tmp_path, browser, faults):
    checkout = copy_checkout(tmp_path / "checkout")
    with (
        serving(sys.executable, "-m", "trefoil", "serve", cwd=checkout) as address,
        player_at(browser, address, faults) as player,
    ):
        player.wait_until_offline_ready()
        append(checkout / "static/css/layout.css", "body { word-spacing: 7px; }")
        append(checkout / "trefoil/dom/__init__.py", "import js; js.document.body.id = 'edited'")
        assert player.page.reload().from_service_worker
        expect(player.page.locator("body")).to_have_css("word-spacing", "7px")
        expect(player.page.locator("body")).to_have_id("edited")
