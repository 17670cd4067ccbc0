"""Taps, drops, the stock and automatic play."""

import pytest

from tests.device import Device, at
from tests.lines import GARDEN, longest_fan, played, to_a_jam, to_a_loss, up_to_the_finish
from trefoil import Card, Game, Move, Position, solve
from trefoil.app import piles
from trefoil.app.intents import Drop, Hover, Lift, Play, Tap
from trefoil.engine.moves import UP
from trefoil.view.render import render


def test_a_tap_sends_a_card_home_or_else_builds():
    assert at(1).tap("2C").tap("9C").moves == ["2C>F", "9C>TC"]


def test_one_tap_never_takes_a_card_back():
    tab = at(9, ["2C>F"]).tap("2C")
    assert (tab.moves, tab.marked("picked"), tab.marked("target")) == (["2C>F"], {"2C"}, {"3C"})
    assert tab.tap("3C").moves[-1] == "2C>3C"
    assert tab.tap("2C").moves[-1] == "2C>F", "home comes before building"


def test_tapping_a_card_and_then_its_foundation_is_harmless():
    tab = at(9).tap("2C", at=1000).tap("foundation-C", at=1500).tap("3C", at=2000)
    assert tab.moves == ["2C>F", "3C>F"]


def test_tapping_a_card_and_then_its_fan_is_harmless():
    """Here the card has uncovered another that would take it straight back."""
    tab = Device().open(f"?game={GARDEN}&layout=JSKHQS-JHKS-QH-KC")
    tab.do(Drop(Card.parse("QH"), ("fan-4",))).tap("QS", at=1000).tap("fan-2", at=1500)
    assert tab.moves == ["QH>KC", "QS>KS"]


@pytest.mark.parametrize(("given", "target"), [([], "AC"), (["2C>F", "3C>F"], None)])
def test_tapping_a_hints_lit_target_plays_the_move(given, target):
    tab = at(9, given).do("hint", "hint")
    (card,), (lit,) = tab.marked("picked"), tab.marked("target")
    assert lit == (target or lit)
    assert tab.tap(lit).moves == [*given, f"{card}>{'F' if target else lit}"]


def test_a_hinted_ace_lights_its_empty_foundation():
    tab = at(2, game="la-belle-lucie").do("hint")
    (pile,) = (name for name, pile in tab.view.piles.items() if pile.is_target)
    assert tab.tap(pile).moves == [f"A{pile[-1]}>F"]


def test_a_tap_that_drifts_into_a_lift_still_picks_the_lit_fan():
    tab = at(9, ["2C>F"]).tap("2C").do(Lift(Card.parse("3C"))).tap("3C")
    assert tab.moves[-1] == "2C>3C"


def test_a_card_that_cannot_move_says_why():
    tab = at(1).tap("fan-1")
    assert tab.notice == "8♥ needs 7♥ home, or 9♥ uncovered."
    assert (tab.cues[-1], tab.moves) == ("refuse", [])


def test_hovering_lights_the_neighbours_and_leaves_the_notice():
    tab = at(1)
    notice = tab.notice
    assert tab.do(Hover(Card.parse("JD"))).marked("kin") == {"TD", "QD"}
    assert (tab.do(Hover(None)).view.cards, tab.notice) == ({}, notice)


def test_a_setting_marks_the_card_that_each_foundation_needs():
    cards = at(9, ["2C>F"]).set(mark_next=True).view.cards
    assert {str(card) for card in cards if "data-next" in cards[card]} == {"3C", "2D", "2H", "2S"}


def test_a_buried_card_lights_up_its_neighbours_until_tapped_again():
    tab = at(1).tap("JD")
    assert (tab.marked("asked"), tab.marked("kin")) == ({"JD"}, {"TD", "QD"})
    assert tab.tap("JD").view.cards == {}


def test_a_crowded_fan_spreads_until_the_next_action():
    deal, moves = longest_fan()
    tab = at(deal, moves, GARDEN).tap("9D")
    assert [len(pile.cards) for pile in tab.view.piles.values() if pile.spread] == [15]
    assert not any(pile.spread for pile in tab.do("undo").view.piles.values())


def test_a_spread_fan_stays_as_it_is_under_a_drag():
    tab = at(*longest_fan(), GARDEN).tap("9D")
    before = tab.view.piles
    (top,) = (pile.cards[-1] for pile in before.values() if pile.spread)
    after = tab.do(Lift(top)).view.piles
    assert all(
        (e.cards, e.spread) == (after[id].cards, after[id].spread) for id, e in before.items()
    )


def test_collect_sends_home_in_one_turn_all_that_can_safely_go():
    tab = at(9).set(tips_seen=("guide",)).press("Collect")
    assert (tab.moves, tab.offered) == (["2C>F", "3C>F"], [])
    assert tab.do("undo").moves == []
    assert tab.tap("KD").offered == ["Collect"], "an answer about a card leaves it there"
    garden = Device().open(f"?game={GARDEN}&layout=9STSQSJS-KSKH-QHKC")
    assert "Collect" not in garden.tap("KC").offered, "the jack of spades needs that queen"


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
    tab = at(2, solve(Game(2).position).moves).set(coach="on" if show_par else "off")
    assert tab.game.position.fan_moves()
    assert tab.view.texts["goal"] == ("28 of 28 home this round" if show_par else "28 of 52 home")
    assert (tab.tap("stock").dialog == "redeal") != show_par


def test_a_jam_calls_for_the_stock():
    tab = at(27).set(coach="off").play(to_a_jam())
    assert tab.view.stock["data-due"] == "true"
    assert tab.do("undo").view.stock["data-due"] == "false"


def test_a_loss_offers_ways_on_and_taps_do_not_replace_it():
    tab = at(2, to_a_loss())
    result = tab.notice
    assert tab.hook("outcome") == "lost"
    assert tab.offered == ["Replay", "Review", "New deal"]
    assert tab.tap("fan-1").tap("stock").do("hint").notice == result


def play_by_hand(tab, move):
    """By taps, or by a drag where a tap would send the card elsewhere."""
    position, move = tab.game.position, Move.parse(str(move))
    destination = piles.destination(position, move)
    if not move.card:
        return tab.tap("stock").press("Redeal") if tab.hook("round") != "par" else tab.tap("stock")
    if move.onto == UP:
        return tab.tap("stock").tap(str(move.card))
    first = position.moves_of(move.card)[0]
    if first != move and not (first.host or position.is_home(move.card)):
        return tab.do(Drop(move.card, (destination,)))
    tab.tap(str(move.card))
    return tab.tap(destination) if tab.game.position == position else tab


@pytest.mark.parametrize(
    ("name", "deal"),
    [("trefoil", 24), ("la-belle-lucie", 17), (GARDEN, 1), ("three-shuffles-and-a-draw", 3)],
)
def test_a_whole_game_is_won_by_hand(name, deal):
    tab, game = at(deal, game=name), Game(deal, name)
    while not game.position.is_sure_win:
        for move in solve(game.position).moves or ["redeal"]:
            if not game.position.is_sure_win:
                assert tab.game.position == game.position
                play_by_hand(tab, move)
                game.play(move)
    assert tab.dialog == "win"


def test_a_redeal_always_gives_the_same_fans():
    tab = play_by_hand(at(1), "redeal")
    fans = tab.view.piles
    assert tab.do("undo", "redo").view.piles == fans == at(1, ["redeal"]).view.piles
    assert play_by_hand(tab.do("undo").tap("9C"), "redeal").view.piles == fans


@pytest.mark.parametrize("name", ["trefoil", "la-belle-lucie", GARDEN])
def test_redeal_and_undo_with_a_last_fan_of_each_size(name):
    def shown():
        return {pile: each.cards for pile, each in tab.view.piles.items()}

    tab, game, last_fans = at(1, game=name), Game(1, name), set()
    for move in solve(game.position).moves:
        last_fans.add((52 - game.position.cards_home) % 3)
        play_by_hand(tab, "redeal")
        assert shown() == piles.contents(played(1, [*game.moves, "redeal"], name).position)
        tab.do("undo")
        assert shown() == piles.contents(game.position)
        if len(last_fans) == 3:
            break
        play_by_hand(tab, move)
        game.play(move)
    assert last_fans == {0, 1, 2}


def test_a_drop_takes_the_first_pile_that_allows_it():
    tab, nine = at(1), Card.parse("9C")
    assert "builds only on 10♣" in tab.do(Drop(nine, ("fan-1",))).notice
    tab.do(Drop(nine, ("fan-1", "fan-12")), Drop(Card.parse("2C"), ("foundation-S",)))
    assert tab.moves == ["9C>TC", "2C>F"]


def test_a_drop_that_may_be_a_return_is_cancelled():
    assert at(1).do(Drop(Card.parse("9C"), ("fan-12", "fan-14"))).moves == []


def test_a_drop_on_the_stock_and_a_drag_of_a_covered_card_say_why_not():
    tab = at(1)
    assert tab.do(Drop(Card.parse("9C"), ("stock",))).notice == "The stock takes no cards."
    assert "J♦ is covered" in tab.do(Lift(Card.parse("JD"))).notice


@pytest.mark.parametrize("interruption", [Tap("fan-1", None, 1000), "hint", "stock"])
def test_a_tap_during_the_finish_skips_to_the_panel_which_can_be_opened_again(interruption):
    moves, last = up_to_the_finish(1)
    tab = at(1, moves)
    tab.send(Play(Move.parse(last)))
    assert tab.dialog is None
    tab.send(interruption)
    assert tab.dialog == "win"
    assert tab.press("Close").tap("fan-1").tap("foundation-C").notice.startswith("You won!")
    assert tab.press("Result").dialog == "win"


def test_a_sure_win_finishes_by_itself_in_one_turn():
    moves, last = up_to_the_finish(1)
    tab = at(1, moves).play([last])
    assert (tab.hook("outcome"), tab.dialog) == ("won", "win")
    assert tab.game.cursor == len(moves) + 1


def test_automatic_play_is_undone_with_its_move():
    tab = at(1).tap("6D").set(autoplay=True).tap("9C")
    assert tab.moves[1:] == ["9C>TC", "2C>F", "2H>F", "3C>F"]
    assert tab.do("undo").moves == ["6D>7D"]


def test_a_card_taken_back_stays_down():
    tab = at(9, ["2C>F"]).set(autoplay=True).tap("2C").tap("3C").tap("JS")
    assert tab.moves[1:3] == ["2C>3C", "JS>QS"]
    assert not tab.game.position.is_home(Card.parse("2C"))


def test_automatic_play_in_the_garden_keeps_a_card_that_may_be_built_on():
    """The queen of hearts could go home, but the jack of spades needs it to free the 9."""
    tab = Device().open(f"?game={GARDEN}&layout=9STSQSJS-KSKH-QHKC").set(autoplay=True)
    assert tab.tap("KC").moves == ["KC>F"]
    assert tab.tap("JS").moves[1] == "JS>QH"


def test_a_quick_second_tap_in_the_garden_keeps_such_a_card_too():
    tab = Device().open(f"?game={GARDEN}&layout=9STSQSJS-KSKH-QHKC")
    assert tab.tap("KC", at=1000).tap("QH", at=1100).moves == ["KC>F"]


def test_the_clock_runs_from_the_first_move_and_only_at_the_players_own_table():
    device = Device()
    tab = device.open("?deal=1").wait(9).tap("2C").wait(61).do("hidden").wait(60).do("shown")
    assert tab.do("review").wait(60).do("back").view.texts["clock"] == "1:01"
    device.now += 8 * 3_600_000  # a sleep that nothing announces
    assert tab.wait(0).view.texts["clock"] == device.open().view.texts["clock"] == "1:01"


def test_a_move_and_a_jam_are_announced_once():
    *before, last = to_a_jam()
    tab = at(27, before).set(coach="off")
    tab.speech.clear()
    (said,) = tab.play([last]).paint().speech
    assert said.lower().startswith(Move.parse(last).card.name)
    assert said.endswith(". No card can move. Tap Redeal.")


def test_a_snapshot_is_not_changed_by_later_play():
    tab = at(2).tap("9H").do("hint")
    snapshot = tab.app.snapshot()
    view = render(snapshot, tab.device.words)
    tab.do("play-hint", "undo", "undo").tap("2S").set(theme="dark").do("review")
    assert render(snapshot, tab.device.words) == view


def test_a_tap_applies_its_move_once(monkeypatch):
    tab, played, play = at(1), [], Position.play
    monkeypatch.setattr(Position, "play", lambda *both: played.append(both[1]) or play(*both))
    tab.app.apply(Tap("fan-2"))
    assert played == [Move.parse("2C>F")]
