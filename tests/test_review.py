"""The review, on the table."""

from random import Random

import pytest

from tests.device import Device, at, walk
from tests.lines import follow_hints, to_a_loss
from tests.test_advice import PINS
from trefoil import Game, solve
from trefoil.app.intents import Seek
from trefoil.engine.moves import REDEAL


def reviewing():
    return at(2, ["2S>F", "9H>TH", "3S>F"]).press("Menu", "Review")


def test_it_opens_on_the_first_costly_move_and_says_why():
    tab = reviewing()
    assert (tab.hook("mode"), tab.moves) == ("review", ["2S>F"])
    assert tab.notice == f"Move 2 cost you 14 cards. {PINS}"
    assert tab.speech[-1] == f"{tab.notice} 9 of hearts onto the 10 of hearts."
    assert (tab.marked("wrong"), tab.marked("asked")) == ({"9H"}, {"TH"})


def test_it_blames_the_cards_when_par_was_made_and_says_how_lucky_each_round_was():
    tab = at(2, to_a_loss()).press("Review")
    assert tab.notice == "You made par every round: the cards were against you."
    assert tab.press("Summary").figures["Round 1"] == ["28", "28", "at par"]
    assert tab.dialog_text.count("other shuffles of these cards") == 3


@pytest.mark.parametrize("deal", range(1, 13))
def test_every_costly_move_is_on_the_chart_and_in_its_text(deal):
    game, random = Game(deal), Random(deal)
    while game.outcome == "playing":
        early = random.random() < 0.04 and game.position.redeals_left
        game.play(REDEAL if early else random.choice(game.position.fan_moves() or [REDEAL]))
    positions, slips = game.positions, []
    for cursor, move in enumerate(game.moves):
        left = positions[cursor].cards_home if move == REDEAL else solve(positions[cursor + 1]).par
        if cost := solve(positions[cursor]).par - left:
            slips.append(
                f"Move {cursor + 1}{', the redeal,' * (move == REDEAL)} cost you {cost} card"
            )
    tab = at(deal, game.moves).do("review")
    drawing, *paths = walk(tab.view.chart[:1])
    assert drawing.attributes["aria-label"].count("cost you") == len(slips)
    assert paths[-1].attributes.get("d", "").count("M") == len(slips)
    for slip in slips:
        assert tab.notice.startswith(slip)
        tab.do("next-slip")


def test_stepping_back_and_forth():
    tab = reviewing()
    assert tab.press("Next").notice == "Move 2: 9 of hearts onto the 10 of hearts."
    assert tab.press("Previous", "Previous").notice.startswith("The cards as dealt. Of 100 other")
    assert tab.do(Seek(3)).moves == ["2S>F", "9H>TH", "3S>F"]
    assert "tried at a costly move" in tab.tap("2H").notice


def test_each_try_is_graded():
    tab = reviewing().press("Find a better move")
    assert not tab.view.cards, "the answer is no longer lit"
    assert tab.tap("9H").notice == f"Not that one: it costs 14 cards. {PINS}"
    assert tab.moves == ["2S>F"]
    assert tab.tap("3S").notice.startswith("Good: that costs nothing.")
    assert tab.tap("TH").notice.startswith("Yes!")


def test_the_better_line_is_stepped_through_with_captions():
    tab = reviewing().press("Show me")
    assert tab.notice.startswith("Put the 10 of hearts on the jack of hearts.")
    first = tab.notice
    assert tab.press("Next", "Previous").notice == first
    while "Play it" in tab.offered:
        tab.press("Next")
    assert tab.notice == "The better line ends here, with 28 cards home."


def test_leaving_returns_to_the_game_as_it_was():
    device = Device()
    tab = device.open("?deal=2").tap("2S").tap("9H").tap("3S").tap("2H").do("undo")
    tab.do("review").press("Show me", "Next", "Next", "Done")
    for each in (tab, device.open()):
        assert (each.hook("mode"), each.moves) == ("game", ["2S>F", "9H>TH", "3S>F"])
    assert tab.press("Redo").moves[-1] == "2H>F"
    assert tab.do("review").notice.startswith("Move 2 cost")


def test_playing_on_from_a_slip_is_a_separate_choice_and_is_help():
    tab = reviewing().press("Show me", "Next", "Play from here")
    assert (tab.hook("mode"), tab.moves) == ("game", ["2S>F"])
    tab = Device().open("?deal=9").tap("2C").play(["redeal"]).do("review")
    assert tab.notice.startswith("Move 2, the redeal, cost you 7 cards.")
    assert tab.press("Done").app.dealer.own.attempt.save.helped


def test_reviewing_a_win_does_not_win_it_again():
    tab = follow_hints(at(1)).press("Review", "Previous", "Next")
    assert (tab.dialog, tab.hook("wreath")) == (None, None)
    assert "Played 1, won 1" in tab.press("Done").statistics()


def test_another_tabs_move_leaves_the_review_of_a_layout_alone():
    device = Device()
    own = device.open("?deal=1").tap("2C")
    tab = device.open("?layout=KCTHQS-JHKH-QHKS").do("review")
    own.tap("2H")
    assert tab.do("stored-elsewhere").hook("mode") == "review"
