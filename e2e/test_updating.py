"""An update while a tab of the last release is open. tests/test_last_release.py has more play."""

import re

from playwright.sync_api import expect

from e2e.player import link
from tests.last_release import built_site
from tests.lines import played, up_to_the_finish

# A headless browser never hides a tab.
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
SETTINGS = "JSON.parse(localStorage['trefoil:settings'])"


def turn(away_from, to):
    away_from.page.evaluate(SET_HIDDEN, True)
    to.page.bring_to_front()
    to.page.evaluate(SET_HIDDEN, False)
    expect(to.notice).not_to_contain_text("set aside")


def test_a_live_tab_of_the_last_release_loses_nothing(new_player, server, site):
    (*opening, first, second, third), last = up_to_the_finish(1)
    game, server.files = played(1, opening), built_site()
    old = new_player(offline=True, reduced_motion="reduce").visit(link("trefoil", 1, opening))
    old.wait_until_offline_ready()
    old.switch("High contrast")
    old.play(game, [first], dragging=True)

    server.files = site
    new = new_player(beside=old).visit()
    assert new.hook("version") == old.hook("version")
    turn(old, to=new)  # which looks for an update
    new.press("Menu")
    with new.page.expect_navigation():
        new.button(re.compile("^Update")).tap()
    new.wait_until_ready().wait_until_offline_ready()
    assert new.hook("version") != old.hook("version")
    assert new.hook("look") == "contrast"
    new.expect_table(1, game.moves)

    for player, other, move, setting in ((new, old, second, "Left"), (old, new, third, "Four")):
        player.play(game, [move], dragging=True)
        player.switch(setting)
        turn(player, to=other)
        # Storage reaches another tab in its own time.
        expect(other.page.locator("#moves")).to_have_text(f"{len(game.moves)} moves")
        other.expect_table(1, game.moves)
    new.move(game, last, dragging=True)
    new.expect_win()
    old.expect_hook("outcome", "won")

    new.press("Close", "Menu", "Statistics")
    expect(new.dialog).to_contain_text("Played 1, won 1")
    wanted = {"theme": "contrast", "left_handed": True, "four_colours": True}
    assert wanted.items() <= new.page.evaluate(SETTINGS).items()
    assert not [key for key in new.page.evaluate("Object.keys(localStorage)") if "aside" in key]
