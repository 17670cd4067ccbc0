"""What a returning player meets on a phone: the menu, a new day, the rating and the statistics."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from e2e.player import link
from tests.device import Device
from tests.lines import play_well, to_a_loss, up_to_the_finish
from trefoil import solve
from trefoil.coach.levels import LEVELS
from trefoil.coach.ratings import search_rating
from trefoil.engine.game import Game
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import TREFOIL
from trefoil.solver import finish

A_DAY_LATER = """window.Date = class extends Date {
  constructor(...given) { super(...(given.length ? given : [Date.now()])); }
  static now() { return super.now() + 864e5; }
};"""
SCROLLS = "(element) => element.scrollHeight > element.clientHeight"
LINES = """(cells) => cells.map((cell) => {
  const range = document.createRange();
  range.selectNodeContents(cell);
  return range.getClientRects().length;
})"""


def test_a_rated_puzzle_raises_the_rating_and_the_next_day_offers_its_deal(phone):
    phone.visit(link("trefoil", 2, to_a_loss())).visit("?puzzle=1200").expect_hook("mode", "puzzle")
    (layout,) = parse_qs(urlsplit(phone.page.url).query)["puzzle"]
    game = Game(parse_linked_layout(layout, TREFOIL))
    rating = finish(search_rating(game.position))
    assert abs(rating - 1200) <= 100
    expect(phone.page.locator("#number")).to_have_text(f"rated {rating}")
    assert phone.hook("rating") == "800"
    phone.play(game, solve(game.position).moves)
    expect(phone.notice).to_contain_text("Solved cleanly! Your rating rises")
    raised = phone.hook("rating")
    assert int(raised) > 850

    phone.page.add_init_script(A_DAY_LATER)
    expect(phone.visit().notice).to_contain_text("A new day")
    assert phone.hook("rating") == raised
    phone.press("Today’s deal")
    expect(phone.page.locator("#title")).to_have_text("Daily deal")


def test_the_menu_fits_with_games_in_progress_and_no_figure_wraps(phone):
    for deal, card in ((9, "2C"), (24, "2H"), (2, "2S")):
        phone.visit(link("trefoil", deal)).tap(card)
    moves, last = up_to_the_finish(1)
    phone.visit(link("trefoil", 1, moves)).tap(last[:2])
    phone.expect_win()
    phone.press("Close", "Menu")
    expect(phone.button("All 3 games in progress")).to_be_visible()
    assert not phone.dialog.evaluate(SCROLLS)
    phone.press("Statistics")
    assert set(phone.dialog.locator("td").evaluate_all(LINES)) == {1}


def test_figures_for_every_level_fit_in_russian(new_player):
    tab = Device().open()
    for level in LEVELS:
        play_well(tab.device.open(f"?level={level}"))
    tab.device.open("?deal=2").play(to_a_loss())
    player = new_player(locale="ru", stored=tab.device.storage)
    player.visit().press("Меню", "Статистика")
    expect(player.dialog.locator("th[scope=col]:not(:first-child)")).to_have_count(5)
    spill = "(tables) => tables.map((each) => each.scrollWidth - each.clientWidth)"
    assert player.dialog.locator(".figures").evaluate_all(spill) == [0, 0]


def test_a_phone_shows_nothing_about_keys_until_one_is_pressed(phone):
    phone.visit(link()).press("Menu", "Settings")
    expect(phone.dialog.get_by_label("warns before")).to_be_visible()
    expect(phone.dialog.get_by_label("Letter keys")).to_be_hidden()
    phone.page.keyboard.press("Escape")
    phone.page.keyboard.press("?")
    expect(phone.dialog.get_by_role("heading", name="Keyboard")).to_be_visible()


def test_the_week_starts_on_sunday_in_the_united_states(new_player):
    player = new_player(locale="en-US").visit()
    player.press("Menu", "Daily deal")
    expect(player.dialog.locator(".calendar > :first-child")).to_have_text("Sun")
