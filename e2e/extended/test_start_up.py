"""What shows before Python has started, and what runs while the player does nothing."""

from playwright.sync_api import expect

from e2e.loading import LIBRARY, before_python
from e2e.player import link
from tests.lines import played, up_to_the_finish

# The idle time is the page's only timer of over a minute.
WAKE_LOCK = """
  window.locks = [];
  const request = async () => {
    const lock = { released: false, release: async () => void (lock.released = true) };
    locks.push(lock);
    return lock;
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
  const original = setTimeout;
  window.setTimeout = (action, delay, ...rest) => {
    if (delay > 60000) window.endIdleTime = action;
    return original(action, delay, ...rest);
  };
"""


def test_a_link_to_another_deal_shows_no_cards_until_they_are_known(phone):
    phone.page.route(LIBRARY, lambda _: None)
    for query in ("?daily", "?game=la-belle-lucie", "?lesson=1", "?puzzle", "?level=hard"):
        phone.page.goto(phone.site_url + query, wait_until="domcontentloaded")
        expect(phone.page.locator(".card:visible")).to_have_count(0)
    with before_python(phone, "?deal=9"):
        expect(phone.page.locator(".card:visible")).to_have_count(0)
        expect(phone.page.get_by_role("progressbar")).to_be_visible()
    expect(phone.page.locator(".card:visible")).to_have_count(52)


def test_the_cards_show_with_no_file_but_the_page(phone, faults):
    phone.page.route("**/*.*", lambda route: route.abort())
    phone.page.goto(phone.site_url)
    assert phone.card("2D").bounding_box()["width"] > 44
    faults.forgive(phone.page)


def test_an_idle_table_runs_no_timer_and_no_animation(phone):
    phone.page.add_init_script("""
      window.wakes = 0;
      for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
        const original = window[name];
        window[name] = (action, ...rest) =>
          original((...args) => (wakes++, action(...args)), ...rest);
      }
    """)
    phone.with_motion().visit().switch("Show the timer")
    phone.tap("2D")
    quiet_for_a_while = """async () => {
      const before = wakes;
      await new Promise((done) => (AbortSignal.timeout(1500).onabort = done));
      return wakes === before && !document.getAnimations().length;
    }"""
    assert any(phone.page.evaluate(quiet_for_a_while) for _ in range(10))


def test_the_screen_stays_awake_until_the_player_is_idle_or_has_won(phone):
    def expect_locks(count):
        held = "(count) => locks.filter((lock) => !lock.released).length === count"
        phone.page.wait_for_function(held, arg=count)

    phone.page.add_init_script(WAKE_LOCK)
    moves, last = up_to_the_finish(1)
    game = played(1, moves[:-1])
    phone.visit(link("trefoil", 1, moves[:-1]))
    expect_locks(1)
    phone.page.evaluate("() => { endIdleTime() }")
    expect_locks(0)
    phone.move(game, moves[-1])
    expect_locks(1)
    phone.move(game, last)
    phone.expect_win()
    expect_locks(0)
    assert phone.page.evaluate("locks.length") == 2
