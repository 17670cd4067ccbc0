"""Taps before Python has started."""

from random import Random

from playwright.sync_api import expect

from e2e.loading import LIBRARY, before_a_failure, before_python
from e2e.player import DESKTOP, PHONE, holding, layout_of, link
from trefoil import Game
from trefoil.coach.guide import WELCOME_DEAL

BOXES = """() => [...document.querySelectorAll(".card, .stock, #toolbar")].map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [element.dataset.card, x, y, width, height].join();
}).sort()"""


COLOUR = "(element) => getComputedStyle(element).color"


HAS_ANSWERS = "(card) => JSON.parse(localStorage['trefoil:table']).rows?.[0][card]"


STORE_TAPS = """(taps) => {
  localStorage[`trefoil-early-taps:${location.pathname}`] = JSON.stringify(taps);
}"""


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
        quiet = desktop.page.locator("#loading").evaluate(COLOUR)
        desktop.drag(two, ace)
        assert desktop.page.locator("#loading").evaluate(COLOUR) != quiet, "it says why not"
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
        last = any_tap()
        spot = phone.place_of(last.card)
        phone.put_down(spot)
    assert looks() == early
    assert phone.layout() == layout_of(game.position)
    phone.let_go(spot)  # a tap that began before Python is played, once
    game.play(last)
    assert phone.layout() == layout_of(game.position)
    phone.press("Undo", "Undo")
    phone.expect_table(WELCOME_DEAL, game.moves[:7])


def test_a_return_visit_plays_three_taps_at_once_and_loses_none(phone, faults):
    page = phone.page

    def looks():
        return page.evaluate(BOXES), page.locator("#moves, #goal").all_inner_texts()

    phone.visit(link("trefoil", 2)).switch("High contrast", "Left-handed", "On, and warns")
    phone.tap("2S")
    moves = ["2S>F", "3S>F", "TC>JC", "7D>8D", "2H>F", "3H>F", "9H>TH"]
    page.wait_for_function(HAS_ANSWERS, arg="3S")
    left = looks()
    page.evaluate(STORE_TAPS, {"state": "of another table", "taps": ["TH"], "moved": 1})
    with before_python(phone):
        assert phone.hook("look") == "contrast"
        assert looks() == left
        for card in ("3S", "TC", "JC", "7D"):  # a tap on where a card went is only a habit
            phone.tap(card)
        phone.expect_table(2, moves[:4])
        expect(page.locator("#moves")).to_have_text("4 moves")
        expect(page.locator("#goal")).to_have_text("6 of 28 home this round")
        quiet = page.locator("#loading").evaluate(COLOUR)
        phone.tap("2H")
        phone.tap("2H")  # again does not cancel
        assert phone.marked("picked") == {"2H"}
        phone.expect_table(2, moves[:4])
        expect(page.locator("#loading label")).to_be_visible()
        assert page.locator("#loading").evaluate(COLOUR) != quiet
    phone.expect_table(2, moves[:5])
    assert not phone.marked("picked")

    page.wait_for_function(HAS_ANSWERS, arg="3H")
    with before_a_failure(phone):
        phone.tap("3H")
        phone.tap("9H")  # it is costly
    with holding(page, LIBRARY):
        with page.expect_request(LIBRARY):
            page.tap("#retry")
        expect(phone.card("9H")).to_have_attribute("data-mark", "picked")
        phone.expect_table(2, moves[:6])
    phone.wait_until_ready().expect_hook("dialog", "guard")
    phone.expect_table(2, moves[:6])
    phone.press("Play it anyway")
    phone.expect_table(2, moves)
    assert not page.evaluate("Object.keys(localStorage).filter((key) => key.includes('early'))")
    faults.forgive(page)
