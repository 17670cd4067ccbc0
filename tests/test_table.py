"""Taps, drops, the stock and automatic play."""

import pytest
from trefoil.ui import keys

from tests.device import Device, at
from tests.lines import GARDEN, longest_fan, to_a_jam, to_a_loss, up_to_the_finish
from trefoil import Card, Game, Move, is_winnable, solve
from trefoil.coach.welcome import WELCOME_DEAL


def test_the_welcome_deal_is_winnable_and_starts_easily():
    tab = Device().open()
    assert tab.game.deal == WELCOME_DEAL
    assert is_winnable(WELCOME_DEAL)
    assert tab.game.legal_moves()[0].onto is None
    assert solve(tab.game.position).par < 52


def test_a_tap_sends_a_card_home_or_else_builds():
    assert at(1).tap("2C").tap("9C").moves == ["2C>F", "9C>TC"]


def test_home_comes_before_building():
    tab = at(9, ["2C>F"]).tap("2C")
    assert tab.moves[-1] == "2C>3C", "a foundation's card comes back"
    assert tab.tap("2C").moves[-1] == "2C>F"


def test_a_card_that_cannot_move_says_why():
    tab = at(1)
    tab.app.tap("fan-1")
    view = tab.app.view()
    assert view.notice.text == "The 8 of hearts needs the 7 home, or the 9 on top of a fan."
    assert (view.cue.event, view.cue.cards) == ("refuse", (Card.parse("8H"),))
    assert tab.moves == []


def test_a_buried_card_lights_up_its_neighbours_until_tapped_again():
    tab = at(1).tap("JD")
    assert (tab.marked("asked"), tab.marked("kin")) == ({"JD"}, {"TD", "QD"})
    assert tab.tap("JD").view.marks == {}


def test_a_crowded_fan_spreads_until_the_next_action():
    deal, moves = longest_fan()
    tab = at(deal, moves, GARDEN).tap("9D")
    assert [len(pile.cards) for pile in tab.view.piles.values() if pile.spread] == [15]
    assert not any(pile.spread for pile in tab.command("undo").view.piles.values())


def test_where_several_fans_take_a_card_a_second_tap_picks():
    position = Game(1, GARDEN).position
    card = next(card for card in position.fan_tops if len(position.moves_of(card)) > 1)
    choices = position.moves_of(card)
    tab = at(1, game=GARDEN).tap(str(card))
    assert (tab.moves, tab.marked("target")) == ([], {str(move.onto) for move in choices})
    assert tab.tap(str(position.fan_of(choices[1].onto)[0])).game.moves == [choices[1]]


@pytest.mark.parametrize(("gap", "moves"), [(299, ["8C>9C"]), (301, ["8C>9C", "4D>5D"])])
def test_a_second_tap_within_300_ms_never_builds(gap, moves):
    before = ["2C>F", "9C>TC", "6D>7D", "3C>F"]
    tab = at(1, before).tap("8C", at=1000).tap("4D", at=1000 + gap)
    assert tab.moves == before + moves


def test_a_quick_second_tap_may_send_a_card_home():
    tab = at(1, ["2C>F"]).tap("6D", at=1000).tap("3C", at=1100)
    assert tab.moves == ["2C>F", "6D>7D", "3C>F"]


def test_a_double_tap_on_the_stock_spends_one_redeal():
    tab = at(24, ["2H>F"]).tap("stock", at=1000).tap("stock", at=1200)
    assert (tab.game.position.round, tab.dialog) == (2, None)


def test_the_stock_asks_while_cards_could_go_home():
    tab = at(9).tap("stock")
    assert tab.dialog_text == "8 more cards could still go home this round."
    assert tab.press("Keep playing").moves == []
    assert tab.tap("stock").press("Redeal").moves == ["redeal"]


@pytest.mark.parametrize("show_par", [True, False])
def test_at_par_the_stock_asks_only_if_par_is_hidden(show_par):
    tab = at(2, solve(Game(2).position).moves).set(show_par=show_par)
    assert tab.game.position.fan_moves()
    assert tab.view.texts["goal"] == ("28 of par 28" if show_par else "28 home")
    assert (tab.tap("stock").dialog == "redeal") != show_par


def test_a_jam_calls_for_the_stock():
    tab = at(27).set(show_par=False).play(to_a_jam())
    assert tab.view.stock["data-calling"] == "true"
    assert tab.command("undo").view.stock["data-calling"] == "false"


def test_making_par_is_noticed():
    tab = at(24).tap("2H")
    assert tab.notice.startswith("You made par!")
    assert tab.view.stock["data-calling"] == "true"


def test_a_loss_offers_ways_on():
    tab = at(2, to_a_loss())
    assert tab.view.page["outcome"] == "lost"
    assert {"undo", "restart", "new-deal"} <= {a.command for a in tab.view.notice.actions}
    assert tab.press("Take back").view.page["outcome"] == "playing"


def test_a_drop_takes_the_first_pile_that_allows_it():
    tab, nine = at(1), Card.parse("9C")
    tab.app.drop(nine, ["fan-1"])
    assert "builds only on the 10 of clubs" in tab.paint().notice
    tab.app.drop(nine, ["fan-1", "fan-12"])
    tab.app.drop(Card.parse("2C"), ["foundation-S"])
    assert tab.moves == ["9C>TC", "2C>F"]


def test_a_sure_win_finishes_by_itself_and_is_undone_in_one():
    moves, last = up_to_the_finish(1)
    tab = at(1, moves).play([last])
    assert (tab.view.page["outcome"], tab.dialog) == ("won", "win")
    assert tab.command("undo").moves == moves


def test_automatic_play_is_undone_with_its_move():
    tab = at(1).set(autoplay=True).tap("9C")
    assert tab.moves == ["9C>TC", "2C>F", "2H>F"]
    assert tab.command("undo").moves == []


def test_a_card_taken_back_stays_down():
    tab = at(9, ["2C>F"]).set(autoplay=True).tap("2C").tap("JS")
    assert tab.moves[1:3] == ["2C>3C", "JS>QS"]
    assert not tab.game.position.is_home(Card.parse("2C"))


def test_automatic_play_in_the_garden_keeps_cards_that_may_be_built_on():
    for deal in range(1, 4):
        tab = at(deal, game=GARDEN).set(autoplay=True, winnable_deals=False)
        for move in solve(tab.game.position).moves:
            if move in tab.game.legal_moves():
                before = tab.game.position
                tab.app.command("move", str(move))
                position = before.play(move)
                for automatic in tab.game.turns[-1][1:]:
                    assert position.is_formality or automatic.card.rank <= min(position.home) + 2
                    position = position.play(automatic)


def test_the_clock_runs_from_the_first_move_and_only_while_visible():
    device = Device()
    tab = device.open("?deal=1")
    tab.wait(9_000)
    tab.tap("2C")
    tab.wait(61_000)
    tab.app.set_visible(False)
    tab.paint()
    tab.wait(600_000)
    tab.app.set_visible(True)
    assert tab.paint().view.texts["clock"] == "1:01"
    assert device.open().view.texts["clock"] == "1:01"


def test_each_tip_is_shown_once():
    device = Device()
    tab = device.open("?deal=9")
    assert tab.notice.startswith("Tap a top card")
    assert tab.tap("2C").notice.startswith("Par is")
    assert tab.tap("3C").notice == ""
    assert "that is normal" in device.open("?deal=27").play(to_a_jam()).notice
    device.open().tap("stock").command("undo")
    assert device.open().notice == "No card can move. Tap the clover to redeal."


def test_a_move_and_a_jam_are_announced_once():
    *before, last = to_a_jam()
    tab = at(27, before).set(tips_seen=("tap", "par", "jam"))
    tab.speech.clear()
    (said,) = tab.play([last]).paint().speech
    assert said.lower().startswith(Move.parse(last).card.name)
    assert said.endswith(". No card can move. Tap the clover to redeal.")


def test_typed_cards_and_letter_commands():
    letters = keys.Letters()
    typed = [letters.read(key, 0) for key in "7s10hh"]
    assert typed == [None, Card(7, "S"), None, None, Card(10, "H"), ("hint", "")]
    letters.read("7", 0)
    assert letters.read("h", 5000) == ("hint", "")
