"""Saves, backups and sharing, where the real browser matters."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from e2e.player import link
from e2e.sites import built
from tests.reference import DATA
from trefoil.coach.guide import WELCOME_DEAL

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_blocked_storage_is_said_for_as_long_as_it_is_true(phone):
    phone.page.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("blocked", "SecurityError"); } })""")
    expect(phone.visit().notice).to_contain_text("cannot save")
    phone.tap("2D")
    phone.expect_table(WELCOME_DEAL, ["2D>F"])
    expect(phone.page.locator("#moves")).to_have_text("1 move")
    expect(phone.notice).to_contain_text("cannot save")


def test_full_storage_is_said_and_play_goes_on(phone):
    expect(phone.visit().page.locator("#goal")).to_contain_text("of 15")  # the last idle save
    phone.page.evaluate("""() => {
      for (let size = 1 << 22, key = 0; size; )
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }""")
    phone.tap("2D")
    expect(phone.notice).to_contain_text("cannot save")
    assert phone.pile_of("2D") == "foundation-D"
    phone.page.evaluate("localStorage.removeItem(0)")
    phone.press("Undo")
    expect(phone.notice).not_to_contain_text("cannot save")


def test_damaged_records_are_set_aside_whole(phone):
    phone.visit().tap("2D")
    keys = phone.page.evaluate("Object.keys(localStorage)")
    phone.page.goto(phone.site_url + "licences.txt")
    phone.page.evaluate("keys => keys.forEach(key => localStorage[key] = '{' + key)", keys)
    expect(phone.visit().notice).to_contain_text("set aside")
    phone.tap("2D")
    kept = phone.page.evaluate("Object.values(localStorage)")
    assert all("{" + key in kept for key in keys if key != "trefoil:table")


def games_in(backup):
    return sum(name.startswith("game:") for name in json.loads(backup)["records"])


def choose_backup(player, path):
    player.press("Menu", "Settings")
    with player.page.expect_file_chooser() as chooser:
        player.press("Import a backup")
    chooser.value.set_files(path)
    expect(player.dialog).to_have_accessible_name(re.compile("imported$"))  # after its progress


def test_a_backup_moves_to_another_device(phone, desktop, tmp_path):
    choose_backup(phone.visit(), DATA / "backup-v1.json")
    phone.press("OK", "Menu", "Settings")
    with phone.page.expect_download() as download:
        phone.press("Export a backup")
    backup = tmp_path / download.value.suggested_filename
    download.value.save_as(backup)
    assert games_in(backup.read_bytes()) == 2

    other = desktop.visit()
    for _ in range(2):
        choose_backup(other, backup)
        other.press("OK")
    assert (other.hook("deal"), other.hook("look")) == ("9", "dark")
    other.expect_statistics("Played 4, won 2")

    backup.write_bytes(backup.read_bytes()[:300])
    choose_backup(other, backup)
    expect(other.dialog).to_contain_text("cut short")


@pytest.mark.parametrize("agent", ["Chrome/140.0", "Gecko/20100101 Firefox/140.0"])
def test_storage_is_made_persistent_at_the_first_move(phone, agent):
    phone.devtools.send("Emulation.setUserAgentOverride", {"userAgent": f"Mozilla/5.0 {agent}"})
    phone.page.add_init_script("window.asked = 0; navigator.storage.persist = async () => asked++")
    assert not phone.visit().page.evaluate("asked")
    phone.tap("2D")
    phone.expect_statistics("Played 1")
    assert phone.page.evaluate("asked") == 1


def test_an_ios_app_exports_through_the_share_sheet(phone):
    phone.page.add_init_script("""
      navigator.standalone = true;
      navigator.canShare = ({ files }) => files[0] instanceof File;
      navigator.share = async ({ files: [file] }) => {
        if (window.refusal) throw new DOMException("", refusal);
        window.shared = [window.event?.type, file.name, await file.text()];
      };
    """)
    downloads = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.visit().tap("2D")
    phone.press("Menu", "Settings", "Export a backup")
    during, name, text = phone.page.wait_for_function("() => window.shared").json_value()
    assert (during, name[-5:], games_in(text)) == ("click", ".json", 1)

    phone.page.evaluate("window.refusal = 'AbortError'")  # the player closes the sheet
    phone.press("Export a backup")
    phone.page.evaluate("window.refusal = 'NotAllowedError'")
    with phone.page.expect_download():
        phone.press("Export a backup")
    assert len(downloads) == 1


def test_installing_is_offered_on_the_third_days_visit(phone):
    phone.page.add_init_script("""
      const day = Number(sessionStorage.day = Number(sessionStorage.day ?? 0) + 1);
      window.Date = class extends Date {
        constructor(...parts) { super(...(parts.length ? parts : [2027, 0, day])); }
      };
      addEventListener("DOMContentLoaded", () => dispatchEvent(Object.assign(
        new Event("beforeinstallprompt"), { prompt: () => (window.during = event.type) })));
    """)
    for _ in range(2):
        expect(phone.visit().button("Install")).to_have_count(0)
    phone.visit().press("Install")
    assert phone.page.evaluate("during") == "click"
    expect(phone.button("Install")).to_have_count(0)


def test_a_position_is_shared_by_clipboard_or_share_sheet_and_a_report_is_copied(phone):
    phone.page.context.grant_permissions(CLIPBOARD, origin=phone.site_url)
    player = phone.visit(link("trefoil", 1))
    player.tap("2C")
    player.press("Menu", "Share", "Share this position")
    expect(player.notice).to_contain_text("Copied")
    shared = player.page.evaluate("navigator.clipboard.readText()")
    assert shared == player.site_url + link("trefoil", 1, ["2C>F"])

    player.page.evaluate("() => { navigator.share = async (data) => (window.shared = data.url) }")
    player.press("Menu", "Share", "Share this deal")
    player.page.wait_for_function("() => window.shared")
    assert player.page.evaluate("shared") == player.site_url + link("trefoil", 1)

    player.press("Menu", "Settings", "Report a problem or idea")
    expect(player.notice).to_contain_text("report is copied")
    assert player.hook("version") in player.page.evaluate("navigator.clipboard.readText()")


def test_a_report_opens_the_issue_page(phone, server):
    server.files = built(issues_url=server.url + "licences.txt")
    phone.visit(link("trefoil", 1)).tap("2C")
    with phone.page.context.expect_page() as opened:
        phone.press("Menu", "Settings", "Report a problem or idea")
    opened.value.wait_for_url("**/licences.txt?*")
    (body,) = parse_qs(urlsplit(opened.value.url).query)["body"]
    assert link("trefoil", 1, ["2C>F"]) in body
    assert phone.hook("version") in body
