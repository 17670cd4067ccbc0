"""A browser's Back skips entries that were added with no gesture, so the page adds none."""

import json

from playwright.sync_api import expect

from e2e.player import link, with_python
from tests.device import Device
from tests.lines import played, up_to_the_finish

# Playwright's own calls count as gestures, and its Back skips nothing. So this keeps the count as
# Chrome does, and notes how things stood at each new entry.
WATCH_GESTURES = """window.entries = [];
const activation = { isActive: false, hasBeenActive: false };
Object.defineProperty(navigator, "userActivation", { value: activation });
for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, () => (activation.isActive = activation.hasBeenActive = true), true);
}
addEventListener("popstate", () => (activation.isActive = false));
const pushState = history.pushState.bind(history);
history.pushState = (...args) => {
  const when = document.querySelector("dialog[open]") ? "under a dialog" : "ahead of one";
  entries.push(activation.isActive ? when : "with no gesture");
  pushState(...args);
};"""
# As an error's dialog does.
A_DIALOG_AT_THE_START = """from trefoil.app.app import App, Response
App._open_link = lambda *_: Response(dialog="rules")"""


def test_back_closes_a_dialog_at_the_start_a_win_and_both_layers_of_a_review(phone, server, site):
    page, device, (moves, last) = phone.page, Device(), up_to_the_finish(1)
    device.open(link("trefoil", 1)).play(moves)
    server.files, stored = with_python(site, A_DIALOG_AT_THE_START), json.dumps(device.storage)
    page.add_init_script(f"Object.assign(localStorage, {stored}); {WATCH_GESTURES}")
    phone.visit()
    expect(phone.dialog).to_have_attribute("data-name", "rules")
    assert page.evaluate("entries") == []
    page.keyboard.press("Tab")
    page.go_back()
    expect(phone.dialog).to_have_count(0)

    phone.move(played(1, moves), last)
    phone.expect_win()
    assert page.evaluate("entries") == ["under a dialog", "ahead of one"]
    phone.press("Review", "Summary")
    page.go_back()
    expect(phone.dialog).to_have_count(0)
    page.wait_for_function("() => history.state === 'layer'")
    page.go_back()
    phone.expect_hook("mode", "game")
    assert page.evaluate("entries") == ["under a dialog", "ahead of one"]
