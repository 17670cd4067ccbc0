"""Python starts, with the shortcuts or without, or the page says plainly why it cannot."""

import pytest
from playwright.sync_api import Error, expect

from e2e.loading import before_python
from e2e.player import link
from e2e.sites import built
from tests.reference import game_moves
from trefoil import Game
from trefoil.site import sources

IN_EVERY_ENCODING = [
    "[1]".encode(f"utf-{name}") for name in ("8-sig", "16", "16-le", "16-be", "32", "32-le")
]


def expect_failure(page, cause):
    expect(page.locator("html")).to_have_attribute("data-state", "failed")
    message = page.get_by_role("alert").locator("[data-text]")
    expect(message).to_have_attribute("data-text", f"page.failed.{cause}")
    expect(message).to_be_visible()
    expect(page.locator("#retry")).to_be_visible()


def named(site, part):
    (name,) = (name for name in site if part in name)
    return name


def without(site, part):
    return {name: site[name] for name in site if name != named(site, part)}


def halved(site, part):
    """As after an upload that broke off: the host takes it for the whole file."""
    name = named(site, part)
    return site | {name: site[name][: len(site[name]) // 2]}


def test_a_missing_or_damaged_file_is_a_failed_download(phone, server, site, faults):
    sites = [without(site, part) for part in ("/toml-", "/error-", ".toml", "app-")]
    sites.append({name: site[name] for name in site if not name.startswith("text/")})
    sites += [
        halved(site, part) for part in ("core-", "asm.mjs", "/toml-", ".toml", "python_stdlib")
    ]
    for server.files in sites:
        phone.devtools.send("Network.clearBrowserCache")
        phone.page.goto(phone.site_url)
        expect_failure(phone.page, "download")
    faults.forgive(phone.page)


def test_trying_again_gets_past_a_cut_connection_and_a_damaged_copy(phone, server, site, faults):
    server.broken = {named(site, ".wasm")}
    phone.page.goto(phone.site_url + link())
    expect_failure(phone.page, "download")

    server.broken, server.files = set(), halved(site, ".wasm")
    with phone.page.expect_navigation():
        phone.page.tap("#retry")
    expect_failure(phone.page, "download")

    server.files = site
    phone.page.tap("#retry")
    phone.expect_hook("state", "ready")
    faults.forgive(phone.page)


@pytest.mark.parametrize(
    ("lack", "cause"),
    [
        ("delete window.WebAssembly", "no-webassembly"),
        ("delete window.DecompressionStream", "old-browser"),
        (
            "WebAssembly.compileStreaming = () => Promise.reject(new WebAssembly.CompileError())",
            "webassembly",
        ),
    ],
)
def test_what_a_browser_lacks_is_named(phone, lack, cause):
    phone.page.add_init_script(lack)
    phone.page.goto(phone.site_url)
    expect_failure(phone.page, cause)


def test_an_extensions_rejected_promise_does_not_fail_the_start(phone, faults):
    with before_python(phone):
        phone.page.evaluate("() => { Promise.reject(new Error('of an extension')) }")
    assert faults.forgive(phone.page) == ["of an extension"]


def test_a_site_that_has_moved_says_so_and_leads_to_its_new_address(new_player, server):
    player = new_player(offline=True).visit(link())
    player.wait_until_offline_ready()
    server.moved_to = "/elsewhere/"
    player.devtools.send("Network.clearBrowserCache")
    expect(player.reload().dialog).to_have_accessible_name("This game has moved")
    with player.page.expect_download():
        player.press("Export a backup")
    with player.page.expect_request("**/elsewhere/?moved"):
        player.dialog.get_by_role("link").tap()
    player.wait_until_ready()


def test_without_javascript_it_says_so(new_player):
    player = new_player(java_script_enabled=False)
    player.page.goto(player.site_url)
    expect(player.page.locator("noscript p")).to_be_visible()
    expect(player.card("2S")).to_be_visible()


def test_every_module_imports_an_error_shows_its_traceback_and_play_goes_on(
    phone, server, site, faults
):
    modules = [
        path[:-3].replace("/", ".").removesuffix(".__init__") for path in sources.browser_modules()
    ]
    probe = f"""
import asyncio, importlib, json, random, traceback
for saved in {IN_EVERY_ENCODING}: json.loads(saved)
for name in {modules}: importlib.import_module(name)
random.Random("text as a seed")
try: 1 / 0
except ZeroDivisionError: traceback.print_exc()
async def task(): json.loads("1", parse_int=lambda _: importlib.import_module("trefoil").Game(0))
asyncio.ensure_future(task())
from trefoil.app.app import App
apply = App.apply
App.apply = lambda app, intent: [].pop() if intent == "hint" else apply(app, intent)
"""
    before, end, after = site["index.html"].rpartition(b"</script>")
    server.files = site | {"index.html": before + probe.encode() + end + after}
    with phone.page.expect_console_message(lambda line: "NotationError: " in line.text):
        phone.visit(link())
    traceback = "\n".join(faults.errors)
    assert 'File "trefoil/engine/deals.py", line ' in traceback
    assert 'File "json/decoder.py", line ' in traceback
    assert "ZeroDivisionError: " in traceback, "one that is caught and printed is an error too"
    game, (first, second, *_) = Game(9), game_moves("trefoil", 9)
    phone.play(game, [first])

    with phone.page.expect_console_message(lambda line: "IndexError: " in line.text) as logged:
        phone.press("Hint")
    assert logged.value.type == "error"
    assert 'File "trefoil/app/loop.py", line ' in "\n".join(faults.errors)
    expect(phone.dialog).to_have_accessible_name("Something went wrong")
    phone.press("Go on")
    expect(phone.dialog).to_have_count(0)
    phone.expect_table(9, [first])
    phone.play(game, [second])
    faults.forgive(phone.page)


def test_a_plain_build_plays_on_the_untouched_runtime(phone, server):
    server.files = built(plain=True)
    phone.visit(link()).play(Game(9), game_moves("trefoil", 9)[:3])
    for function in ("fetch", "WebAssembly.instantiateStreaming"):
        assert "[native code]" in phone.page.evaluate(f"String({function})")


def test_with_no_service_worker_it_plays_but_not_offline(phone, server):
    phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
    phone.visit(link()).play(Game(9), game_moves("trefoil", 9)[:1])
    assert phone.hook("offline") is None
    server.stop()
    phone.devtools.send("Network.clearBrowserCache")
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        phone.visit("?deal=1")
