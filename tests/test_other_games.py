"""The draw and The Fan, on the table."""

import re

import pytest

from tests.device import Device, at, text_of, walk
from tests.lines import follow_hints
from trefoil import Card
from trefoil.app.intents import Drop, Find, Lift, Show, Statistics, Tap
from trefoil.app.piles import pile_of
from trefoil.engine.variants import THE_FAN

DRAW = "?game=three-shuffles-and-a-draw&layout="


def test_a_jam_points_to_the_draw_which_can_be_cancelled_and_undone():
    tab = Device().open(DRAW + "QSJSKS")
    assert (tab.hook("outcome"), tab.view.stock["data-due"]) == ("playing", "true")
    assert "Tap Draw" in tab.notice
    assert tab.tap("stock").tap("stock").tap("JS").moves == []
    assert tab.tap("stock").tap("KS").press("Close").tap("JS").moves == ["JS>up"]
    assert tab.view.stock["data-state"] == "spent"
    assert tab.do("undo").view.stock["data-state"] == "draw"


def test_a_card_is_drawn_with_no_pointer():
    tab = Device().open(DRAW + "QSJSKS").do("stock").tap("fan-1")
    assert tab.press("Jack of spades drawn").moves == ["JS>up"]
    tab.do("undo", "stock", Find(Card.parse("QS")), Tap("fan-1"))
    assert tab.moves == ["QS>up"]


def test_a_wasted_draw_is_explained():
    tab = Device().open(DRAW + "QSJSKS").set(coach="warn").tap("stock").tap("QS")
    assert "The draw is best kept for J♠, not Q♠." in tab.dialog_text
    tab.press("Play it anyway")
    assert (tab.hook("outcome"), tab.hook("round")) == ("lost", "short")


def test_a_hinted_draw_is_played_by_a_tap_on_its_card():
    tab = Device().open(DRAW + "QSJSKS").do("hint", "hint")
    assert tab.tap(*tab.marked("picked")).moves == ["JS>up"]


@pytest.mark.parametrize(
    ("asks", "piles", "moves"),
    [
        ([], ("foundation-S",), ["JS>up", "JS>F"]),
        ([], ("fan-1",), []),
        (["stock"], ("fan-1",), []),
        ([], (), []),
        (["stock"], (), ["JS>up"]),
    ],
)
def test_a_covered_card_is_drawn_by_dragging_it(asks, piles, moves):
    jack = Card.parse("JS")
    tab = Device().open(DRAW + "QSJSKS").do(*asks, Lift(jack))
    assert tab.marked("target") == {"TS"}
    assert tab.do(Drop(jack, piles)).moves == moves


def test_a_draw_made_by_dragging_is_undone_and_redone_in_one():
    tab = Device().open(DRAW + "QHJSKSQS-KH").do(Drop(Card.parse("JS"), ("foundation-S",)))
    played = tab.moves
    assert (played[:2], tab.do("undo").moves) == (["JS>up", "JS>F"], [])
    assert tab.do("redo").moves == played


def drag(tab, card, onto):
    pile = pile_of(tab.game.position, Card.parse(onto))
    return tab.do(Drop(Card.parse(card), (pile,)))


@pytest.mark.parametrize(("card", "host"), [("8H", "9H"), ("3S", "4S")])
def test_a_drag_that_draws_is_played_whole_or_not_at_all(card, host):
    tab = at(1, ["redeal"] * 2, "three-shuffles-and-a-draw").set(coach="warn")
    assert drag(tab, card, host).press("Think again").moves[2:] == []
    assert drag(tab, card, host).press("Play it anyway").moves[2:] == [
        f"{card}>up",
        f"{card}>{host}",
    ]


def test_a_covered_card_that_is_dropped_where_it_cannot_go_gets_the_reason():
    tab = drag(at(1, ["redeal"] * 2, "three-shuffles-and-a-draw"), "3S", "9H")
    assert tab.moves[2:] == []
    assert "3♠" in tab.notice


def test_a_tapped_king_goes_to_an_empty_fan_and_a_dragged_one_where_it_is_put():
    tab = Device().open("?game=the-fan&layout=JHQHTHKS--QSKH-")
    assert tab.tap("KS").moves == ["KS>2"]
    assert tab.do("undo", Drop(Card.parse("KH"), ("fan-4",))).moves == ["KH>4"]


def test_no_king_leaves_a_game_that_is_won():
    tab, king = follow_hints(at(3, game="the-fan")).press("Close"), Card.parse("KS")
    assert not any(pile.is_target for pile in tab.do(Lift(king)).view.piles.values())
    assert tab.do(Drop(king, ("fan-1",))).tap("KS").hook("outcome") == "won"
    assert tab.do(Show("moves")).dialog_title == "No card can move"


@pytest.mark.parametrize("deal", [1, 2])
def test_the_fan_never_speaks_of_rounds_or_redeals(deal):
    tab = at(deal, game="the-fan")
    assert tab.view.stock["hidden"] == ""
    dialogs = [
        *map(Show, ("par", "rules", "settings", "moves", "levels", "menu", "share")),
        Show(Statistics(THE_FAN)),
    ]
    seen = []
    for step in ("stock", "hint", follow_hints, "result", "review", Show("summary")):
        step(tab) if callable(step) else tab.do(step)
        for dialog in (None, *dialogs):
            view = tab.do(dialog).view if dialog else tab.view
            nodes = [*view.chart, *(view.panel.content if view.panel else ())]
            labels = [each.attributes.get("aria-label", "") for each in walk(nodes)]
            seen += [*view.texts.values(), *map(text_of, nodes), *labels]
    seen = [text.replace("There is no redeal.", "") for text in seen]
    assert not [text for text in seen + tab.speech if re.search(r"(?i)\bround|redeal", text)]
