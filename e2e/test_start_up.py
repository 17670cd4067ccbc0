"""Cards before Python, and a plain message when Python cannot come."""

import gzip
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from e2e.conftest import DESKTOP, PHONE
from e2e.player import layout_of, link
from scripts.pages_server import encoded
from tests.lines import played, to_a_loss
from trefoil import Game, TrefoilError
from trefoil.site import sources
from trefoil.site.bytecode import library_archive
from trefoil.ui.session import WELCOME_DEAL

LIBRARY = "**/python_stdlib*"
IN_EVERY_ENCODING = [
    "[1]".encode(f"utf-{name}") for name in ("8-sig", "16", "16-le", "16-be", "32", "32-le")
]
BOXES = """() => [...document.querySelectorAll(".card, .stock, #toolbar")].map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [element.dataset.card, x, y, width, height].join();
}).sort()"""


def run_after_start(server, code):
    page = server.files["index.html"].decode().replace("await start()", f"await start()\n{code}")
    server.files = server.files | {"index.html": page.encode()}


@contextmanager
def before_python(player, query=""):
    """Holds Python's library back until the block ends."""
    held = []
    player.page.route(LIBRARY, lambda route: held.append(route))
    with player.page.expect_request(LIBRARY):
        player.page.goto(player.site_url + query, wait_until="domcontentloaded")
    yield
    assert player.hook("state") == "loading"
    held[0].continue_()
    player.page.unroute(LIBRARY)
    player.wait_until_ready()


@pytest.mark.parametrize("size", [PHONE, (844, 390), DESKTOP])
def test_a_first_visit_shows_the_welcome_deal_and_nothing_jumps(new_player, size):
    player = new_player(size)
    with before_python(player):
        assert player.layout() == layout_of(Game(WELCOME_DEAL).position)
        expect(player.card("2S")).to_be_visible()
        progress = player.page.get_by_role("progressbar")
        player.page.wait_for_function("() => document.querySelector('progress').value > 0.5")
        assert progress.evaluate("bar => bar.position") < 1
        boxes = player.page.evaluate(BOXES)
    assert player.page.evaluate(BOXES) == boxes
    assert player.hook("deal") == str(WELCOME_DEAL)


def test_a_tap_during_start_up_lifts_the_card_and_is_played(phone):
    with before_python(phone):
        phone.tap("2S")
        assert phone.marked("picked") == {"2S"}
    assert phone.layout() == layout_of(played(WELCOME_DEAL, ["2S>F"]).position)
    assert not phone.marked("picked")


def test_a_return_visit_shows_the_saved_table_in_the_saved_theme(phone):
    phone.visit(link("trefoil", 2, to_a_loss())).switch("High contrast")
    phone.switch("Left-handed")
    boxes = phone.page.evaluate(BOXES)
    with before_python(phone):
        assert phone.hook("look") == "contrast"
        assert phone.page.evaluate(BOXES) == boxes
    assert phone.page.evaluate(BOXES) == boxes


@pytest.mark.parametrize("query", ["?deal=9", "?daily", "?game=la-belle-lucie"])
def test_a_link_to_another_deal_shows_no_cards_until_they_are_known(phone, query):
    with before_python(phone, query):
        expect(phone.page.locator(".card:visible")).to_have_count(0)
        expect(phone.page.get_by_role("progressbar")).to_be_visible()
    expect(phone.page.locator(".card:visible")).to_have_count(52)


@pytest.mark.parametrize("part", [".wasm", "app-", "python_stdlib", "core-", "pyodide.asm.mjs"])
def test_a_failed_download_says_so_and_can_be_retried(phone, server, faults, part):
    server.broken = {name for name in server.files if part in name}
    phone.page.goto(phone.site_url)
    expect(phone.page.get_by_role("alert")).to_contain_text("could not start")
    assert phone.hook("state") == "failed"
    server.broken = set()
    phone.page.get_by_role("link", name="Try again").tap()
    phone.expect_hook("state", "ready")
    faults.clear()


def test_without_webassembly_it_says_so(phone):
    phone.page.add_init_script("delete window.WebAssembly")
    phone.page.goto(phone.site_url)
    expect(phone.page.get_by_role("alert")).to_contain_text("needs WebAssembly")
    expect(phone.page.get_by_role("link", name="Try again")).to_be_visible()


def test_without_javascript_it_says_so(new_player):
    player = new_player(java_script_enabled=False)
    player.page.goto(player.site_url)
    expect(player.page.locator("noscript p")).to_be_visible()
    expect(player.card("2S")).to_be_visible()


def test_every_module_imports_and_a_traceback_names_file_and_line(phone, server):
    modules = [
        path[:-3].replace("/", ".").removesuffix(".__init__") for path in sources.browser_modules()
    ]
    probe = f"""
import importlib, js, json, traceback
for saved in {IN_EVERY_ENCODING}: json.loads(saved)
for name in {modules}: importlib.import_module(name)
try: importlib.import_module("trefoil").Game(0)
except ValueError: js.document.title = traceback.format_exc()
"""
    run_after_start(server, probe)
    phone.visit().page.wait_for_function("() => document.title.startsWith('Traceback')")
    assert 'File "trefoil/engine/deals.py", line ' in phone.page.title()


def test_the_build_names_an_import_that_is_left_out_of_the_page(monkeypatch):
    monkeypatch.setattr(sources, "browser_modules", lambda: {"trefoil/new.py": "import logging"})
    with pytest.raises(TrefoilError, match="logging is imported, but is in LEFT_OUT"):
        library_archive()


def test_an_error_in_a_background_task_reaches_the_console(phone, server, faults):
    run_after_start(
        server, "import asyncio\nasync def task(): 1 / 0\nasyncio.ensure_future(task())"
    )
    with phone.page.expect_console_message(lambda line: "ZeroDivisionError" in line.text):
        phone.visit()
    phone.tap("2S")
    assert phone.pile_of("2S") == "foundation-S"
    faults.clear()


def test_the_site_is_small(site):
    assert sum(len(encoded(name, content)[0]) for name, content in site.items()) <= 5_300_000
    assert len(gzip.compress(site["index.html"], 6)) < 50_000


def test_the_cards_show_with_no_file_but_the_page(phone, faults):
    phone.page.route("**/*.*", lambda route: route.abort())
    phone.page.goto(phone.site_url)
    assert phone.card("2S").bounding_box()["width"] > 44
    faults.clear()


def test_an_idle_table_runs_no_timer_and_no_animation(phone):
    phone.page.add_init_script("""
      window.wakes = 0;
      for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
        const original = window[name];
        window[name] = (action, ...rest) =>
          original((...args) => (wakes++, action(...args)), ...rest);
      }
    """)
    phone.visit().switch("Show the timer")
    phone.tap("2S")
    quiet_for_a_while = """async () => {
      const before = wakes;
      await new Promise((done) => (AbortSignal.timeout(1500).onabort = done));
      return wakes === before && !document.getAnimations().length;
    }"""
    assert any(phone.page.evaluate(quiet_for_a_while) for _ in range(10))
