"""Offline play, and releases that arrive whole or not at all."""

import json
from collections import Counter

import pytest
from playwright.sync_api import Error, expect

from e2e.player import link
from tests.lines import GARDEN
from trefoil.site import sources
from trefoil.site.assemble import Options, assemble

OLD_WORDS, NEW_WORDS = "A king can only go home", "Kings only go home"
CHECK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") await new Promise((done) => (worker.onstatechange = done));
  return worker?.state;
}"""


@pytest.fixture(scope="module")
def next_release():
    """The site after an edit to our own Python."""
    modules = sources.browser_modules()
    modules["trefoil/ui/words.py"] = modules["trefoil/ui/words.py"].replace(OLD_WORDS, NEW_WORDS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "browser_modules", lambda: modules)
        return assemble(Options())


@pytest.fixture
def player(new_player):
    player = new_player(offline=True).visit()
    player.wait_until_offline_ready()
    return player


def go_offline(player, server):
    """The HTTP cache alone would start the game, so it is emptied too."""
    server.stop()
    player.devtools.send("Network.clearBrowserCache")


def test_with_no_service_worker_it_plays_but_not_offline(phone, server):
    phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
    phone.visit().tap("2S")
    assert phone.pile_of("2S") == "foundation-S"
    go_offline(phone, server)
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        phone.visit("?deal=1")


def test_after_one_visit_everything_works_offline(player, server):
    expect(player.notice).to_contain_text("Ready for offline play")
    go_offline(player, server)
    for query in (link(GARDEN, 1), "?daily", "index.html?game=la-belle-lucie&deal=2"):
        player.visit(query)
    player.tap("AD")
    assert player.reload().pile_of("AD") == "foundation-D"
    for dialog in ("Statistics", "Settings", "How to play", "Daily deal", "Review"):
        player.press("Menu", dialog)
        expect(player.dialog.get_by_role("heading", level=2)).to_have_text(dialog)
        player.press("Close")
    assert "Mozilla Public License" in player.page.goto(player.site_url + "licences.txt").text()


def test_nothing_is_sent_twice(player, server):
    sent = Counter(each.name for each in server.sent if each.size)
    assert any(name.endswith(".wasm") for name in sent)
    assert [name for name, times in sent.items() if times > 1] == []
    assert {each.status for each in server.sent} <= {200, 304}


def test_it_can_be_installed(player, site):
    manifest = player.devtools.send("Page.getAppManifest")
    assert not manifest["errors"]
    icons = json.loads(manifest["data"])["icons"]
    assert all(icon["src"] in site for icon in icons)
    assert any(icon.get("purpose") == "maskable" for icon in icons)
    problems = player.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}


def test_a_release_in_mid_game_is_small_offered_and_whole(player, server, next_release):
    page = player.page
    page.evaluate("caches.open('another site').then((cache) => cache.put('x', new Response('')))")
    player.tap("2S")
    page.evaluate("window.sameTab = true")
    server.files, server.sent = next_release, []
    page.evaluate(CHECK_FOR_UPDATE)
    expect(player.notice).to_contain_text("A new version is ready")
    assert 0 < sum(each.size for each in server.sent) < 200_000
    assert page.evaluate("window.sameTab")

    go_offline(player, server)
    version = player.hook("version")
    assert player.reload().hook("version") == version, "until the player agrees, it is all old"
    player.tap("3S")
    with page.expect_navigation():
        player.press("Menu", "Update to the new version")
    expect(page.locator("html")).not_to_have_attribute("data-version", version)
    assert player.wait_until_ready().pile_of("3S") == "foundation-S"

    kept = page.evaluate("""async () => Object.fromEntries(await Promise.all(
      (await caches.keys()).map(async (name) =>
        [name, (await (await caches.open(name)).keys()).length])))""")
    for_offline = set(next_release) - {"sw.js", "preview.png"}
    assert kept == {"another site": 1, "trefoil:/someone/trefoil/": len(for_offline)}
    player.tap("KC")
    expect(player.notice).to_contain_text(NEW_WORDS)


def test_a_broken_download_leaves_the_old_release_working(player, server, next_release):
    server.files = next_release
    server.broken = {name for name in next_release if name.startswith("app-")}
    assert player.page.evaluate(CHECK_FOR_UPDATE) == "redundant"
    go_offline(player, server)
    player.reload().tap("KC")
    expect(player.notice).to_contain_text(OLD_WORDS)

    server.broken = set()
    server.start()
    player.page.evaluate(CHECK_FOR_UPDATE)
    expect(player.notice).to_contain_text("A new version is ready")
