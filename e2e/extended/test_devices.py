"""What differs from one device to the next. To save time, one page has every oddity."""

import re

from playwright.sync_api import expect

from e2e.player import link
from e2e.test_motion import a_tapped_card_has_its_hooks_at_once_and_has_moved_in_the_first_frame

ODD_LANGUAGES = """Object.defineProperty(navigator, "languages", {
  value: ["", "*", "C", "en-", "en-x", "EN_gb.UTF-8", "enm-US", "en-US@posix", "en;q=0.5"] });"""
IN_A_MACS_DOCK = """navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async () => console.error("The share sheet opened.");"""
NOTE_AUDIO_STATES = """window.audioStates = [];
window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    this.onstatechange = () => audioStates.push(this.state);
  }
};"""


def test_odd_language_tags_a_macs_dock_and_an_idle_speaker(desktop):
    page = desktop.page
    page.add_init_script(ODD_LANGUAGES + IN_A_MACS_DOCK + NOTE_AUDIO_STATES)
    desktop.visit(link("trefoil", 1)).switch("Sound")
    desktop.tap("2C")
    page.wait_for_function("() => audioStates.includes('running')")

    desktop.press("Menu", "Settings")
    with page.expect_download():
        desktop.press("Export a backup")
    desktop.press("Close", "Menu", "Daily deal")
    day_before_month = re.compile(r"day,? 1 [A-Z]")
    expect(desktop.dialog.get_by_label(day_before_month)).to_be_visible()
    expect(desktop.dialog.locator(".calendar > :first-child")).to_have_text("Mon")

    page.wait_for_function("() => audioStates.at(-1) === 'suspended'")
    desktop.press("Close", "Undo")
    page.wait_for_function("() => audioStates.join().includes('running,suspended,running')")


def test_dates_keep_their_region_and_survive_a_change_of_time_zone(phone):
    phone.page.add_init_script(
        'Object.defineProperty(navigator, "languages", { value: ["nl-NL", "en-US"] })'
    )
    phone.devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Pacific/Pago_Pago"})
    phone.visit()
    for zone in ("Pacific/Kiritimati", "Europe/Amsterdam"):
        phone.press("Menu", "Daily deal", "Previous month")
        expect(phone.dialog.locator(".calendar > :first-child")).to_have_text("Mon")
        first = phone.dialog.locator(".calendar button").first
        expect(first).to_have_accessible_name(re.compile(r"day,? 1 [A-Z]"))
        phone.press("Close")
        phone.devtools.send("Emulation.setTimezoneOverride", {"timezoneId": zone})


def test_a_clicked_card_has_moved_in_the_first_frame(desktop):
    desktop.with_motion().visit()
    a_tapped_card_has_its_hooks_at_once_and_has_moved_in_the_first_frame(desktop)
