"""Saves, backups and sharing, where the real browser matters."""

import json
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from e2e.player import layout_of, link
from tests.lines import played, up_to_the_finish
from tests.reference import DATA
from trefoil.site.assemble import Options, assemble

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def expect_statistics(player, text):
    player.press("Menu", "Statistics")
    expect(player.dialog).to_contain_text(text)
    player.press("Close")


def open_a_move_from_the_finish(player, deal):
    moves, last = up_to_the_finish(deal)
    player.visit(link("trefoil", deal, moves))
    return lambda: player.move(played(deal, moves), last)


def kill(player):
    """End the tab with no unload event."""
    player.devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
    player.page.close()


def test_a_killed_tab_loses_nothing(phone, new_player):
    open_a_move_from_the_finish(phone, 9)()
    kill(phone)  # in the middle of the automatic finish

    player = new_player(beside=phone).visit(link("trefoil", 1))
    player.tap("2C")
    player.tap("2H")
    player.press("Undo")
    kill(player)

    player = new_player(beside=phone).visit()
    player.press("Redo")
    assert player.layout() == layout_of(played(1, ["2C>F", "2H>F"]).position)
    expect_statistics(player, "Played 2, won 1")


def test_two_tabs_keep_each_others_results(phone, new_player):
    other = new_player(beside=phone)
    finishes = [open_a_move_from_the_finish(phone, 1), open_a_move_from_the_finish(other, 9)]
    for player, finish in zip((phone, other), finishes, strict=True):
        player.page.bring_to_front()
        finish()
        expect(player.dialog).to_be_visible()
        player.press("Close")
    expect_statistics(phone, "Played 2, won 2")


def test_a_second_tab_follows_the_same_game(phone, new_player):
    phone.visit(link("trefoil", 1)).tap("2C")
    new_player(beside=phone).visit().tap("2H")
    expect(phone.card("2H")).to_have_attribute("data-in", "foundation-H")


def test_a_friends_link_keeps_the_game_in_progress(phone):
    phone.visit(link("trefoil", 1)).tap("2C")
    phone.visit(link("trefoil", 9)).press("Resume")
    assert phone.layout() == layout_of(played(1, ["2C>F"]).position)


def test_blocked_storage_is_said_once(phone):
    phone.page.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("blocked", "SecurityError"); } })""")
    expect(phone.visit().notice).to_contain_text("cannot save")
    phone.tap("2D")
    assert phone.pile_of("2D") == "foundation-D"
    expect(phone.notice).not_to_contain_text("cannot save")


def test_full_storage_is_said_and_play_goes_on(phone):
    expect(phone.visit().page.locator("#goal")).to_contain_text("par")  # the last idle save
    phone.page.evaluate("""() => {
      for (let size = 1 << 22, key = 0; size; )
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }""")
    phone.tap("2D")
    expect(phone.notice).to_contain_text("cannot save")
    assert phone.pile_of("2D") == "foundation-D"


def test_damaged_records_are_set_aside_whole(phone):
    phone.visit().tap("2D")
    keys = phone.page.evaluate("Object.keys(localStorage)")
    phone.page.goto(phone.site_url + "licences.txt")
    phone.page.evaluate("keys => keys.forEach(key => localStorage[key] = '{' + key)", keys)
    expect(phone.visit().notice).to_contain_text("set aside")
    phone.tap("2D")
    kept = phone.page.evaluate("Object.values(localStorage)")
    assert all("{" + key in kept for key in keys if key != "trefoil:table")


def choose_backup(player, path):
    player.press("Menu", "Settings")
    with player.page.expect_file_chooser() as chooser:
        player.press("Import a backup")
    chooser.value.set_files(path)


def test_a_backup_moves_to_another_device(phone, new_player, tmp_path):
    choose_backup(phone.visit(), DATA / "backup-v1.json")
    phone.press("OK", "Menu", "Settings")
    with phone.page.expect_download() as download:
        phone.press("Export a backup")
    backup = tmp_path / download.value.suggested_filename
    download.value.save_as(backup)
    assert len(json.loads(backup.read_bytes())["games"]) == 2

    other = new_player().visit()
    for _ in range(2):
        choose_backup(other, backup)
        other.press("OK")
    assert (other.hook("deal"), other.hook("look")) == ("9", "dark")
    expect_statistics(other, "Played 4, won 2")

    backup.write_bytes(backup.read_bytes()[:300])
    choose_backup(other, backup)
    expect(other.dialog).to_contain_text("cut short")


def test_persistent_storage_is_asked_for_at_the_first_move(phone):
    phone.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    assert not phone.visit().page.evaluate("window.asked")
    phone.tap("2D")
    phone.page.wait_for_function("() => window.asked")


def test_a_position_is_shared_by_clipboard_or_share_sheet(new_player):
    player = new_player(permissions=CLIPBOARD).visit(link("trefoil", 1))
    player.tap("2C")
    player.press("Menu", "Share", "Share this position")
    expect(player.notice).to_contain_text("Copied")
    shared = player.page.evaluate("navigator.clipboard.readText()")
    assert new_player().visit(shared.removeprefix(player.site_url)).layout() == player.layout()

    player.page.evaluate("() => { navigator.share = async (data) => (window.shared = data.url) }")
    player.press("Menu", "Share", "Share this deal")
    player.page.wait_for_function("() => window.shared")
    assert player.page.evaluate("shared") == player.site_url + link("trefoil", 1)


def test_with_no_issue_page_a_report_is_copied(new_player):
    player = new_player(permissions=CLIPBOARD).visit(link("trefoil", 1))
    player.press("Menu", "Report a problem or idea")
    expect(player.notice).to_contain_text("report is copied")
    assert player.hook("version") in player.page.evaluate("navigator.clipboard.readText()")


def test_a_report_opens_the_issue_page(phone, server):
    server.files = assemble(Options(issues_url=server.url + "licences.txt"))
    phone.visit(link("trefoil", 1)).tap("2C")
    with phone.page.context.expect_page() as opened:
        phone.press("Menu", "Report a problem or idea")
    opened.value.wait_for_url("**/licences.txt?*")
    (body,) = parse_qs(urlsplit(opened.value.url).query)["body"]
    assert link("trefoil", 1, ["2C>F"]) in body
    assert phone.hook("version") in body
