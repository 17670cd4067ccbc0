"""Lessons, puzzles and layouts, and the hooks that say what is on the table."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from e2e.player import layout_of, link
from tests.lines import trap_of
from trefoil import solve
from trefoil.coach.lessons import LESSONS
from trefoil.engine.game import Game
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import TREFOIL, VARIANTS

OWN_CARDS = ("Menu", "How to play", "Lessons", "Your own cards")
SELECTED = "field => field.value.slice(field.selectionStart, field.selectionEnd)"


def test_a_lessons_wrong_move_comes_back_explained_and_a_reload_keeps_it_solved(phone):
    lesson = LESSONS[2]
    game, card = Game(parse_linked_layout(lesson.layout, TREFOIL)), trap_of(lesson)[:2]
    phone.with_motion(speed=4).visit("?lesson=3")
    assert [*map(phone.hook, ("mode", "level", "round"))] == ["lesson", "", "open"]
    box = phone.card(card).bounding_box()
    for dragging in (False, True):
        phone.move(game.copy(), trap_of(lesson), dragging=dragging)
        expect(phone.notice).to_contain_text("pins Q♠")
        phone.settle()
        assert phone.layout() == layout_of(game.position)
        assert phone.card(card).bounding_box() == box
    phone.play(game, solve(game.position).moves)
    phone.expect_hook("round", "par")
    solved = phone.layout()
    phone.reload().expect_hook("round", "par")
    assert (phone.hook("mode"), phone.layout()) == ("lesson", solved)
    phone.press("Next lesson")
    expect(phone.page).to_have_url(phone.site_url + "?lesson=4")


def test_a_typed_layout_and_a_puzzle_survive_a_reload_and_leave_the_game_alone(phone):
    phone.visit(link("trefoil", 1)).tap("2C")
    phone.press(*OWN_CARDS)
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

    phone.press("Menu", "Puzzles")
    phone.expect_hook("mode", "puzzle")
    (layout,) = parse_qs(urlsplit(phone.page.url).query)["puzzle"]
    game = Game(parse_linked_layout(layout, TREFOIL))
    phone.play(game, solve(game.position).moves[:1])
    assert phone.reload().layout() == layout_of(game.position)
    assert (phone.hook("mode"), phone.hook("round")) == ("puzzle", "open")
    phone.press("My game")
    phone.expect_hook("mode", "game")
    phone.expect_table(1, ["2C>F"])
    expect(phone.page).to_have_url(phone.site_url)


def test_the_form_keeps_its_text_and_its_game_and_selects_the_line_at_fault(phone):
    phone.visit(link("trefoil", 1)).press(*OWN_CARDS)
    field, games = phone.dialog.get_by_role("textbox"), phone.dialog.get_by_label("Game")
    expect(games).to_have_value("trefoil")
    typed = "kc 10h qs\njh kx\nqh ks"
    field.fill(typed)
    games.select_option("the-fan")
    expect(phone.dialog).to_contain_text("For an empty fan")
    phone.page.keyboard.press("Escape")
    expect(phone.dialog).to_have_count(0)
    phone.press(*OWN_CARDS)
    expect(field).to_have_value(typed)
    expect(games).to_have_value("the-fan")

    phone.press("Play")
    expect(phone.dialog.get_by_role("alert")).to_contain_text("Line 2")
    expect(field).to_have_value(typed)
    expect(field).to_be_focused()
    assert field.evaluate(SELECTED) == "jh kx"
    phone.page.keyboard.type("jh kh")
    phone.press("Play")
    phone.expect_hook("mode", "layout")
    assert phone.hook("game") == "the-fan"
    start = parse_linked_layout("KCTHQS-JHKH-QHKS", VARIANTS["the-fan"])
    assert phone.layout() == layout_of(start)

    phone.press(*OWN_CARDS)
    expect(field).to_have_value("")
    games.select_option("trefoil")
    phone.press("Edit it")
    expect(games).to_have_value("the-fan")
    assert "KC 10H  QS" in field.input_value()
    field.fill(field.input_value().replace("JH  KH", "KH  JH"))
    phone.press("Play")
    expect(phone.dialog).to_have_count(0)
    assert phone.layout() == layout_of(parse_linked_layout("KCTHQS-KHJH-QHKS", start.variant))
