"""Back, Forward and reload, with a dialog or the review open."""

from playwright.sync_api import expect

from e2e.player import link

COUNT_CALLS = """window.calls = [];
for (const name of ["pushState", "replaceState", "back", "go"]) {
  const original = history[name].bind(history);
  history[name] = (...args) => (calls.push(name), original(...args));
}"""


def arrive(player):
    """From another page, whose address this gives."""
    elsewhere = player.site_url + "licences.txt"
    player.page.goto(elsewhere)
    player.visit(link("trefoil", 1)).tap("2C")
    return elsewhere


def expect_back_to_leave(player, elsewhere):
    player.page.evaluate("setTimeout(() => history.back())")
    player.page.wait_for_url(elsewhere)


def test_back_closes_one_thing_at_a_time_and_then_leaves(phone):
    elsewhere = arrive(phone)
    phone.press("Menu", "How to play")
    expect(phone.dialog).to_contain_text("Keyboard")
    phone.page.go_back()
    expect(phone.dialog).to_have_count(0)
    phone.page.go_forward()
    phone.press("Menu", "Review", "Previous", "Summary")
    phone.page.go_back()
    expect(phone.dialog).to_have_count(0)
    assert phone.hook("mode") == "review"
    phone.page.wait_for_function("() => history.state === 'layer'")
    phone.page.go_back()
    phone.expect_hook("mode", "game")
    phone.expect_table(1, ["2C>F"])
    phone.press("Undo")
    phone.expect_table(1)
    expect_back_to_leave(phone, elsewhere)


def test_after_a_reload_with_a_dialog_open_one_back_leaves(phone):
    elsewhere = arrive(phone)
    phone.press("Menu", "Review", "Summary")
    phone.reload().expect_table(1, ["2C>F"])
    assert (phone.hook("mode"), phone.dialog.count()) == ("game", 0)
    expect_back_to_leave(phone, elsewhere)


def test_closing_a_dialog_starts_no_navigation_that_could_cancel_the_next(phone):
    """Safari also throws at the hundredth call in a few seconds."""
    phone.page.add_init_script(COUNT_CALLS)
    elsewhere = arrive(phone)
    phone.page.keyboard.press("Tab")
    for key in ("m", "Escape", "u", "?", "Escape", "y") * 3:
        phone.page.keyboard.press(key)
    phone.expect_table(1, ["2C>F"])
    assert phone.page.evaluate("calls") == ["replaceState", "pushState"]
    expect_back_to_leave(phone, elsewhere)


def test_a_link_that_differs_only_after_the_hash_sign_is_followed(phone):
    phone.visit().page.goto(phone.site_url + "#deal=9")
    phone.expect_hook("deal", 9)
