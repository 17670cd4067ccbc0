"""Whole games, and the faults that players meet in other solitaires."""

from random import Random

import pytest
from playwright.sync_api import expect

from e2e.player import centre, layout_of, link
from tests.lines import GARDEN, garden_win, played, to_a_loss, up_to_the_finish
from tests.reference import game_moves
from trefoil import Game, solve


def test_trefoil_is_won_by_taps_that_drift(phone):
    phone.visit(link("trefoil", 9)).play(Game(9), game_moves("trefoil", 9), drift=(6, -6))
    phone.expect_win()


@pytest.mark.shared_page
def test_la_belle_lucie_is_won_by_touch(phone):
    name = "la-belle-lucie"
    phone.visit(link(name, 17)).play(Game(17, name), game_moves(name, 17))
    phone.expect_win()


@pytest.mark.shared_page
def test_super_flower_garden_is_won_by_touch(phone):
    deal, moves = garden_win()
    phone.visit(link(GARDEN, deal)).play(Game(deal, GARDEN), moves)
    phone.expect_win()


@pytest.mark.shared_page
def test_trefoil_is_won_by_mouse_drags(desktop):
    desktop.visit(link("trefoil", 24)).play(Game(24), game_moves("trefoil", 24), dragging=True)
    desktop.expect_win()


@pytest.mark.shared_page
def test_a_loss_comes_when_nothing_more_can_go_home_and_leaves_the_table_visible(phone):
    line = to_a_loss()
    *moves, last = line[: line.index("9S>F") + 1]  # the last card that can go home
    phone.visit(link("trefoil", 2, moves))
    assert phone.hook("outcome") == "playing"
    game = played(2, moves)
    phone.move(game, last)
    phone.expect_hook("outcome", "lost")
    assert all(phone.point_on(card) for fan in game.position.fans for card in fan)
    phone.press("Undo")
    phone.expect_hook("outcome", "playing")
    phone.press("Redo", "Replay")
    assert phone.layout() == layout_of(Game(2).position)


@pytest.mark.shared_page
def test_a_redeal_always_gives_the_same_fans(phone):
    phone.visit(link("trefoil", 1)).redeal()
    fans = phone.layout()
    phone.press("Undo", "Redo")
    assert phone.layout() == fans == layout_of(played(1, ["redeal"]).position)
    phone.press("Undo")
    phone.tap("9C")
    phone.redeal()
    assert phone.layout() == fans


@pytest.mark.parametrize("name", ["trefoil", "la-belle-lucie", GARDEN])
@pytest.mark.shared_page
def test_redeal_and_undo_with_a_last_fan_of_each_size(phone, name):
    game, last_fans = Game(1, name), set()
    phone.visit(link(name, 1))
    for move in solve(game.position).moves:
        size = (52 - game.position.cards_home) % 3
        if size not in last_fans:
            last_fans.add(size)
            phone.redeal()
            phone.expect_table(1, [*game.moves, "redeal"], name)
            phone.press("Undo")
            assert phone.layout() == layout_of(game.position)
        if len(last_fans) == 3:
            break
        phone.move(game, move)
    assert last_fans == {0, 1, 2}


@pytest.mark.shared_page
def test_the_page_matches_the_engine_after_200_mixed_actions(phone):
    phone.visit(link("la-belle-lucie", 1))
    game, random = Game(1, "la-belle-lucie"), Random(7)
    undo, redo = centre(phone.button("Undo")), centre(phone.button("Redo"))
    for _ in range(200):
        choice, moves = random.random(), game.legal_moves()
        if choice < 0.15 and game.redo():
            phone.press_at(redo)
        elif (choice < 0.45 or not moves) and game.undo():
            phone.press_at(undo)
        else:
            phone.move(game, random.choice(moves))
        assert phone.layout() == layout_of(game.position), game.moves


@pytest.mark.shared_page
def test_input_in_mid_animation_is_neither_lost_nor_doubled(phone):
    phone.visit(link("trefoil", 1)).with_motion(speed=0.001).tap("2C")
    phone.tap("2H")
    phone.press("Undo")
    phone.tap("9C")
    expect(phone.page.locator("[data-moving=glide]")).to_have_count(3)
    assert phone.layout() == layout_of(played(1, ["2C>F", "9C>TC"]).position)

    phone.tap_stock()
    phone.button("Redeal").press("Enter")  # the dialog, too, is still on its way
    expect(phone.page.locator("[data-moving=glide]")).to_have_count(48)
    phone.tap_at(180, 10)  # a tap anywhere skips a redeal's motion
    expect(phone.page.locator("[data-moving]")).to_have_count(0)


@pytest.mark.shared_page
def test_the_stock_counts_down_and_a_double_tap_spends_one_redeal(phone):
    phone.visit(link("trefoil", 24, ["2H>F"]))
    words = phone.stock.locator(".slot")
    assert words.get_attribute("data-name") == "Redeal"
    assert words.get_attribute("data-left") == "2 left"
    phone.double_tap_at(*phone.stock_centre())
    assert phone.stock.get_attribute("data-redeals") == "1"
    assert words.get_attribute("data-left") == "1 left"
    assert phone.page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]
    assert not phone.dialog.count()

    phone.double_tap_at(*phone.stock_centre())
    expect(phone.dialog).to_contain_text("last redeal")
    phone.press("Redeal")
    assert phone.stock.get_attribute("data-redeals") == "0"
    assert words.get_attribute("data-left") == "spent"


@pytest.mark.shared_page
def test_rotating_during_the_finish_gives_one_win(phone):
    moves, last = up_to_the_finish(1)
    phone.visit(link("trefoil", 1, moves)).with_motion().move(played(1, moves), last)
    for width, height in [(640, 360), (360, 640)] * 3:
        phone.page.set_viewport_size({"width": width, "height": height})
    phone.expect_win()
    phone.press("Close")
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.settle()
    assert not phone.dialog.count()
    phone.press("Menu", "Statistics")
    expect(phone.dialog).to_contain_text("Played 1, won 1")


@pytest.mark.shared_page
def test_automatic_play_is_undone_with_its_move(phone):
    phone.visit(link("trefoil", 1)).switch("Automatic play")
    phone.tap("9C")
    assert phone.layout() == layout_of(played(1, ["9C>TC", "2C>F", "2H>F"]).position)
    phone.press("Undo")
    assert phone.layout() == layout_of(Game(1).position)


def test_a_bad_link_is_shown_as_text_and_choosing_a_deal_leaves_it_behind(phone):
    expect(phone.visit("?game=<img src=x>").notice).to_contain_text('called "<img')
    assert not phone.page.locator("img[src=x]").count()
    phone.press("Menu", "Change game", "La Belle Lucie")
    phone.expect_hook("game", "la-belle-lucie")
    phone.press("Menu", "Go to deal")
    field = phone.dialog.get_by_label("Deal number")
    field.fill("0")
    field.press("Enter")
    expect(phone.dialog).to_contain_text("Deals run from 1")
    field.fill(" #1,234 ")
    field.press("Enter")
    phone.expect_hook("deal", 1234)
    phone.press("Menu", "Go to deal")
    expect(field).to_have_value("")
    expect(phone.page).to_have_url(phone.site_url)
    assert phone.reload().layout() == layout_of(Game(1234, "la-belle-lucie").position)


def test_sound_and_vibration_are_off_until_asked_for(phone):
    phone.page.add_init_script("""
      window.noises = [];
      navigator.vibrate = () => noises.push("buzz");
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        noises.push("note");
        start.call(this, when);
      };
    """)
    phone.visit(link("trefoil", 1)).tap("2C")
    assert phone.page.evaluate("noises") == []
    phone.switch("Sound", "Vibration")
    phone.tap("2H")
    assert set(phone.page.evaluate("noises")) == {"buzz", "note"}
