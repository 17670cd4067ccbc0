"""Lessons, puzzles and layouts, and the hooks that say what is on the table."""

from playwright.sync_api import expect

from e2e.player import layout_of, link
from trefoil import solve
from trefoil.coach.lessons import LESSONS
from trefoil.engine.game import Game
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import TREFOIL


def test_a_lessons_wrong_move_goes_there_and_back_and_is_explained(phone):
    lesson = LESSONS[2]
    game, card = Game(parse_linked_layout(lesson.layout, TREFOIL)), lesson.trap[:2]
    phone.with_motion(speed=4).visit("?lesson=3")
    assert [*map(phone.hook, ("mode", "level", "round"))] == ["lesson", "", "open"]
    box = phone.card(card).bounding_box()
    for dragging in (False, True):
        phone.move(game.copy(), lesson.trap, dragging=dragging)
        expect(phone.notice).to_contain_text("would pin")
        phone.settle()
        assert phone.layout() == layout_of(game.position)
        assert phone.card(card).bounding_box() == box
    phone.play(game, solve(game.position).moves)
    phone.expect_hook("round", "par")
    phone.press("Next lesson")
    expect(phone.page).to_have_url(phone.site_url + "?lesson=4")


def test_a_typed_layout_and_a_puzzle_leave_the_game_alone(phone):
    phone.visit(link("trefoil", 1)).tap("2C")
    phone.press("Menu", "Lessons and puzzles", "Your own cards")
    field = phone.dialog.get_by_role("textbox")
    expect(field).to_be_focused()
    phone.page.keyboard.type("kc 10h qs\njh kh\nqh kx")  # none of these is taken for a shortcut
    phone.press("Play")
    expect(phone.dialog.get_by_role("alert")).to_contain_text("Line 3")
    field.fill(field.input_value().replace("kx", "ks"))
    phone.press("Play")
    phone.expect_hook("mode", "layout")
    assert "layout=KCTHQS-JHKH-QHKS" in phone.page.url
    game = Game(parse_linked_layout("KCTHQS-JHKH-QHKS", TREFOIL))
    assert phone.reload().layout() == layout_of(game.position)
    phone.play(game, solve(game.position).moves)
    phone.expect_hook("round", "par")

    phone.press("Menu", "Lessons and puzzles", "Puzzles")
    phone.expect_hook("mode", "puzzle")
    phone.press("My game")
    phone.expect_hook("mode", "game")
    phone.expect_table(1, ["2C>F"])
    expect(phone.page).to_have_url(phone.site_url)
