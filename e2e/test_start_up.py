"""Cards before Python."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from e2e.conftest import DESKTOP, PHONE
from e2e.player import layout_of, link
from tests.lines import played, to_a_loss
from trefoil import Game
from trefoil.coach.welcome import WELCOME_DEAL

LIBRARY = "**/python_stdlib*"
BOXES = """() => [...document.querySelectorAll(".card, .stock, #toolbar")].map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [element.dataset.card, x, y, width, height].join();
}).sort()"""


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
        expect(player.card("2D")).to_be_visible()
        progress = player.page.get_by_role("progressbar")
        player.page.wait_for_function("() => document.querySelector('progress').value > 0.5")
        assert progress.evaluate("bar => bar.position") < 1
        boxes = player.page.evaluate(BOXES)
    assert player.page.evaluate(BOXES) == boxes
    assert player.hook("deal") == str(WELCOME_DEAL)


def test_a_tap_during_start_up_is_played(phone):
    with before_python(phone):
        phone.tap("2D")
        assert phone.pile_of("2D") == "foundation-D"
    assert phone.layout() == layout_of(played(WELCOME_DEAL, ["2D>F"]).position)
    assert not phone.marked("picked")


def test_a_return_visit_shows_the_saved_table_in_the_saved_theme(phone):
    phone.visit(link("trefoil", 2, to_a_loss())).switch("High contrast", "Left-handed")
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


def test_the_cards_show_with_no_file_but_the_page(phone, faults):
    phone.page.route("**/*.*", lambda route: route.abort())
    phone.page.goto(phone.site_url)
    assert phone.card("2D").bounding_box()["width"] > 44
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
    phone.tap("2D")
    quiet_for_a_while = """async () => {
      const before = wakes;
      await new Promise((done) => (AbortSignal.timeout(1500).onabort = done));
      return wakes === before && !document.getAnimations().length;
    }"""
    assert any(phone.page.evaluate(quiet_for_a_while) for _ in range(10))
