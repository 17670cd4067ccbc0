"""Offline play, and releases that arrive whole or not at all."""

import gzip
import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from e2e.player import layout_of, link
from e2e.pseudo import marked
from e2e.sites import built
from tests.reference import game_moves
from trefoil import Game
from trefoil.site import shortcuts

CHECK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") await new Promise((done) => (worker.onstatechange = done));
  return worker?.state;
}"""
CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
  async (name) => [name, (await (await caches.open(name)).keys()).length])))"""
UNTIL_WHOLE = """() => new Promise((done, fail) => {
  navigator.serviceWorker.addEventListener("message", ({ data }) => data.offline && done());
  %s;
  setTimeout(fail, 20000);
})"""
OUR_CACHE = "trefoil:/someone/trefoil/"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture(scope="module")
def site():
    return built(extra_catalogues=(marked("xa"), marked("xb"), marked("xc")))


@pytest.fixture(scope="module")
def next_release():
    """As after an edit to the game's Python and to each translation."""
    app_archive = shortcuts.app_archive
    edited = tuple(marked(code) | {"edition": 2} for code in ("xa", "xb", "xc"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            shortcuts,
            "app_archive",
            lambda modules: gzip.compress(gzip.decompress(app_archive(modules)), mtime=1),
        )
        return built(extra_catalogues=edited)


def test_offline_play_and_an_update(new_player, server, site, next_release):
    player = new_player(offline=True, locale="xa").visit(link())
    player.wait_until_offline_ready()
    one_visit_installs_it_for_offline_play(player, server, site)
    what_another_site_removes_comes_back_and_only_then_is_it_ready(player, server)
    a_release_arrives_small_and_whole(player, server, next_release)
    licences = player.page.goto(player.site_url + "licences.txt")
    assert "Mozilla Public License" in licences.text()


def go_offline(player, server):
    """The HTTP cache alone would start the game, so it is emptied too."""
    server.stop()
    player.devtools.send("Network.clearBrowserCache")


def languages_sent(server):
    return {each.name[5:7] for each in server.sent if each.name.startswith("text/")}


def one_visit_installs_it_for_offline_play(player, server, site):
    sent = Counter(each.name for each in server.sent if each.size)
    del sent["index.html"]  # the link has an address of its own
    assert [name for name, times in sent.items() if times > 1] == []
    assert {each.status for each in server.sent} <= {200, 304}
    names = [each.name for each in server.sent]
    before_ready = names[: names.index("sw.js")]
    assert [name[:8] for name in before_ready if name.startswith("text/")] == ["text/xa-"]

    manifest = player.devtools.send("Page.getAppManifest")
    assert not manifest["errors"]
    icons = json.loads(manifest["data"])["icons"]
    assert all(icon["src"] in site for icon in icons)
    assert any(icon.get("purpose") == "maskable" for icon in icons)
    problems = player.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}

    go_offline(player, server)
    page = player.visit(f"index.html{link()}&lang=xb").page
    assert page.get_attribute("html", "lang") == "xb"
    assert json.loads(page.evaluate("trefoil.useLanguage('pl')"))["language"] == "pl"
    assert "Mozilla Public" in page.evaluate("fetch('licences.txt').then((got) => got.text())")
    player.wait_until_offline_ready()


def what_another_site_removes_comes_back_and_only_then_is_it_ready(player, server):
    page, html = player.page, player.page.locator("html")
    whole = page.evaluate(CACHED)
    for loss in (
        "caches.open(name).then(async (cache) => cache.delete((await cache.keys())[0]))",
        "caches.delete(name)",
    ):
        go_offline(player, server)
        page.evaluate(f"(name) => {loss}", OUR_CACHE)
        page.evaluate(COME_BACK)
        expect(html).not_to_have_attribute("data-offline", "ready")
        server.start()
        page.evaluate(COME_BACK)
        player.wait_until_offline_ready()
        assert page.evaluate(CACHED) == whole

    page.evaluate("navigator.serviceWorker.getRegistration().then((found) => found.unregister())")
    page.evaluate(UNTIL_WHOLE % COME_BACK)
    assert page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)")

    page.evaluate("(name) => caches.delete(name)", OUR_CACHE)
    player.reload().wait_until_offline_ready()
    assert page.evaluate(CACHED) == whole


def a_release_arrives_small_and_whole(player, server, next_release):
    page, version = player.page, player.hook("version")
    game, (first, second, *_) = Game(9), game_moves("trefoil", 9)
    player.play(game, [first])
    files = page.evaluate(CACHED)[OUR_CACHE]
    page.evaluate("caches.open('another site').then((cache) => cache.put('x', new Response('')))")

    server.files, server.sent = next_release, []
    server.broken = {name for name in next_release if name.startswith("app-")}
    assert page.evaluate(CHECK_FOR_UPDATE) == "redundant"
    server.broken = set()
    assert page.evaluate(CHECK_FOR_UPDATE) == "installed"
    assert languages_sent(server) == {"xa", "xb", "xc"}, "only those that changed"
    assert not [each for each in server.sent if each.name.startswith("runtime-")]

    go_offline(player, server)
    player.visit(f"index.html{link()}&lang=xb")
    assert player.hook("version") == version, "until the player agrees, it is all old"
    assert page.get_attribute("html", "lang") == "xb"
    with page.expect_navigation():
        page.get_by_role("button", name=re.compile("Update")).tap()
    player.wait_until_ready().wait_until_offline_ready()
    assert player.hook("version") != version
    assert player.layout() == layout_of(game.position)
    player.play(game, [second])
    assert json.loads(page.evaluate("trefoil.catalogue"))["edition"] == 2
    assert page.evaluate(CACHED) == {"another site": 1, OUR_CACHE: files}
