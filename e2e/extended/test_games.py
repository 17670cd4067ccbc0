"""The games with moves of their own: a king to an empty fan, and the draw."""

import re

from playwright.sync_api import expect

from e2e.player import centre, link
from tests.lines import played
from trefoil import Game, Move, solve
from trefoil.engine.moves import UP

FAN, DRAW = "the-fan", "three-shuffles-and-a-draw"


def up_to_the_last_round(deal):
    game = Game(deal, DRAW)
    while game.position.redeals_left:
        for move in (*solve(game.position).moves, "redeal"):
            game.play(move)
    return game


def test_the_fan_is_won_by_touch_and_a_king_lands_where_it_is_put(phone):
    game, kings_placed = Game(3, FAN), 0
    phone.visit(link(FAN, 3))
    expect(phone.stock).to_be_hidden()
    for move in solve(game.position).moves:
        choices = game.position.moves_of(move.card)
        if isinstance(move.onto, int) and len(choices) > 1 and all(each.onto for each in choices):
            for choice, dragging in ((choices[0], False), (choices[-1], True)):
                phone.move(game, choice, dragging=dragging)
                assert phone.pile_of(move.card) == f"fan-{choice.onto}"
                phone.press("Undo")
                game.undo()
            kings_placed += 1
        phone.play(game, [move])
        if game.position.is_sure_win:
            break
    assert kings_placed
    phone.expect_win()


def test_a_game_that_needs_its_draw_is_won_by_touch(phone):
    game = up_to_the_last_round(3)
    line = solve(game.position).moves
    assert solve(played(3, game.moves, "la-belle-lucie").position).par < 52
    phone.visit(link(DRAW, 3, game.moves)).play(game, line)
    phone.expect_win()


def test_dragging_out_a_covered_card_draws_it(phone):
    game = up_to_the_last_round(23)
    card, *_, top = game.position.fans[0]
    start = phone.visit(link(DRAW, 23, game.moves)).point_on(card)
    way = start, (start[0] + 40, start[1] + 40), phone.point_on(top)
    phone.drag(*way)
    phone.expect_table(23, game.moves, DRAW)  # it was only put back
    phone.tap_stock()
    phone.drag(*way)
    phone.expect_table(23, game.moves, DRAW)  # and on its own fan, even after a tap on Draw
    phone.drag(start, phone.stock_centre())
    phone.expect_table(23, [*game.moves, Move(card, UP)], DRAW)


def test_a_long_dialog_opens_with_its_focus_in_sight(phone):
    phone.visit(link()).press("Menu", "How to play")
    expect(phone.page.locator(":focus")).to_be_in_viewport()


def test_the_draw_by_keyboard_and_by_screen_reader_cancelled_and_undone(desktop):
    game = up_to_the_last_round(23)
    moves, fan = game.moves, game.position.fans[0]
    drawn = [*moves, Move(fan[0], UP)]
    keyboard = desktop.visit(link(DRAW, 23, moves)).page.keyboard

    def expect_stock(state, line):
        expect(desktop.stock).to_have_attribute("data-state", state)
        desktop.expect_table(23, line, DRAW)

    for cancel in ("r", "Escape"):
        keyboard.press("r")
        expect_stock("drawing", moves)
        keyboard.press(cancel)
        expect_stock("draw", moves)
    keyboard.type(f"r{str(fan[0]).lower()}\n")
    expect_stock("spent", drawn)
    keyboard.press("Control+z")
    expect_stock("draw", moves)

    # Some screen readers send only a click. Chromium sends a whole press of the element.
    def press_whole(control):
        where = {"pointerId": 1, "pointerType": "mouse", "isPrimary": True}
        where["clientX"], where["clientY"] = centre(control)
        element = control.element_handle()
        for kind in ("pointerdown", "pointerup", "click"):
            element.dispatch_event(kind, where | {"detail": 1})

    for activate in (lambda control: control.dispatch_event("click"), press_whole):
        activate(desktop.button("Stock: draw a covered card"))
        activate(desktop.button(re.compile("^Fan 1:")))
        expect(desktop.dialog).to_have_accessible_name("Draw which card?")
        desktop.button(re.compile(fan[0].name, re.IGNORECASE)).dispatch_event("click")
        expect_stock("spent", drawn)
        expect(desktop.page.get_by_role("status")).to_contain_text("drawn out")
        desktop.button("Undo").dispatch_event("click")
        expect_stock("draw", moves)
