"""Cards before Python."""

from contextlib import contextmanager
from random import Random

from playwright.sync_api import expect

from e2e.conftest import DESKTOP, PHONE
from e2e.player import holding, layout_of, link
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
    with holding(player.page, LIBRARY):
        with player.page.expect_request(LIBRARY):
            player.page.goto(player.site_url + query, wait_until="domcontentloaded")
        yield
        assert player.hook("state") == "loading"
    player.wait_until_ready()


def test_a_first_visit_shows_the_welcome_deal_and_nothing_jumps(desktop):
    def boxes():
        return [desktop.resize(size).page.evaluate(BOXES) for size in (PHONE, (844, 390), DESKTOP)]

    with before_python(desktop):
        desktop.expect_table(WELCOME_DEAL)
        expect(desktop.card("2D")).to_be_visible()
        progress = desktop.page.get_by_role("progressbar")
        desktop.page.wait_for_function("() => document.querySelector('progress').value > 0.5")
        assert progress.evaluate("bar => bar.position") < 1
        early = boxes()

        # Only a clean tap plays.
        two, ace = desktop.place_of("2D"), desktop.place_of("AD")
        desktop.drag(two, ace)
        desktop.drag(two, ace, two)
        desktop.mouse("Pressed", two, "right")
        desktop.mouse("Released", two, "right")
        desktop.mouse("Pressed", two)
        desktop.mouse("Pressed", two, "right", buttons=3)
        desktop.mouse("Released", two, "right", buttons=1)
        desktop.mouse("Released", two)
        desktop.tap("AD")
        desktop.tap("KS")
        desktop.tap_stock()
        desktop.mouse("Moved", (1, 1), "none")
    desktop.expect_table(WELCOME_DEAL)
    assert boxes() == early
    assert (desktop.hook("deal"), desktop.hook("level")) == (str(WELCOME_DEAL), "easy")


def test_the_first_eight_taps_really_move_and_python_goes_on_from_there(phone):
    game, random = Game(WELCOME_DEAL), Random(8)

    def any_tap():
        return game.position.moves_of(random.choice(game.position.fan_moves()).card)[0]

    def looks():
        texts = phone.page.locator("#moves, #goal, #number, #level, #notice-text").all_inner_texts()
        return phone.page.evaluate(BOXES), phone.marked("movable"), texts

    with before_python(phone.with_motion(speed=4)):
        phone.double_tap_at(*phone.place_of("3S"))
        game.play("3S>4S")
        for _ in range(7):
            phone.settle()
            phone.play(game, [any_tap()])
        expect(phone.page.locator("#moves")).to_have_text("8 moves")
        phone.settle()
        early = looks()
    assert looks() == early
    assert phone.layout() == layout_of(game.position)
    phone.play(game, [any_tap()])
    phone.press("Undo", "Undo")
    phone.expect_table(WELCOME_DEAL, game.moves[:7])


def test_a_return_visit_shows_the_saved_table_and_plays_its_taps_later(phone):
    phone.visit(link("trefoil", 1, ["2C>F"])).switch("High contrast", "Left-handed")
    phone.tap("2H")
    boxes = phone.page.evaluate(BOXES)
    with before_python(phone):
        assert phone.hook("look") == "contrast"
        assert phone.page.evaluate(BOXES) == boxes
    assert phone.page.evaluate(BOXES) == boxes

    with before_python(phone):
        for card in ("9C", "9C", "TC", "6D"):  # again does not cancel, and its host is harmless
            phone.tap(card)
        assert phone.marked("picked") >= {"9C", "6D"}
    phone.expect_table(1, ["2C>F", "2H>F", "9C>TC", "6D>7D"])
    assert not phone.marked("picked")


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
