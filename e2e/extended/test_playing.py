"""Endings, and the faults that players meet in other solitaires."""

from random import Random

import pytest
from playwright.sync_api import expect

from e2e.player import centre, layout_of, link
from tests.lines import (
    GARDEN,
    garden_win,
    longest_fan,
    near_the_finish,
    played,
    to_a_loss,
    up_to_the_finish,
)
from trefoil import Game


@pytest.mark.parametrize("name", ["la-belle-lucie", GARDEN])
def test_the_other_games_are_won_by_touch(phone, name):
    deal = garden_win()[0] if name == GARDEN else 17
    moves, rest = near_the_finish(deal, name, left=12)
    phone.visit(link(name, deal, moves)).play(played(deal, moves, name), rest)
    phone.expect_win()


def test_a_game_is_won_by_mouse_drags(desktop):
    moves, rest = near_the_finish(24)
    desktop.visit(link("trefoil", 24, moves)).play(played(24, moves), rest, dragging=True)
    desktop.expect_win()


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


def test_a_bad_link_is_shown_as_text_and_choosing_a_deal_leaves_it_behind(phone):
    expect(phone.visit("?game=<img src=x>").notice).to_contain_text('called "<img')
    assert not phone.page.locator("img[src=x]").count()
    phone.press("Menu", "Change game", "La Belle Lucie")
    phone.expect_hook("game", "la-belle-lucie")
    phone.press("Menu", "Change game", "Go to deal")
    field = phone.dialog.get_by_label("Deal number")
    field.fill("0")
    field.press("Enter")
    expect(phone.dialog).to_contain_text("Deals run from 1")
    field.fill(" #1,234 ")
    field.press("Enter")
    phone.expect_hook("deal", 1234)
    phone.press("Menu", "Change game", "Go to deal")
    expect(field).to_have_value("")
    expect(phone.page).to_have_url(phone.site_url)
    assert phone.reload().layout() == layout_of(Game(1234, "la-belle-lucie").position)


def test_sound_is_off_until_asked_for(phone):
    phone.page.add_init_script("""
      window.noises = [];
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        noises.push("note");
        start.call(this, when);
      };
    """)
    phone.visit(link("trefoil", 1)).tap("2C")
    assert phone.page.evaluate("noises") == []
    phone.switch("Sound")
    phone.tap("2H")
    assert set(phone.page.evaluate("noises")) == {"note"}


def test_a_drop_anywhere_on_a_long_fan_counts(phone):
    deal, moves = longest_fan()
    game = played(deal, moves[:-1], GARDEN)
    card, onto = moves[-1].split(">")
    phone.visit(link(GARDEN, deal, game.moves))
    fan = max(game.position.fans, key=len)
    for spot in (fan[0], fan[7], fan[-1]):
        phone.drag(phone.point_on(card), phone.point_on(spot))
        assert phone.pile_of(card) == phone.pile_of(onto)
        phone.press("Undo")


def test_a_chosen_felt_colours_the_table_and_the_browsers_bar(phone):
    def colours():
        table = phone.page.locator("#table").evaluate("e => getComputedStyle(e).backgroundColor")
        return {table, phone.page.get_attribute("[name=theme-color]", "content")}

    phone.visit(link())
    green = colours()
    phone.switch("Blue")
    phone.expect_hook("felt", "blue")
    assert not colours() & green
