"""The table of someone who only wants to play."""

import json
import re

import pytest

from tests.device import Device, at, name_of
from tests.lines import GARDEN, follow_hints, play_well
from trefoil.app.input.pointer import StrayPresses
from trefoil.app.intents import Show, Tell
from trefoil.engine.variants import VARIANTS
from trefoil.text.words import phrase

COACHING = re.compile(r"\bpar\b|trap|easy|medium|hard|expert|cost|clean|unaided|accuracy", re.I)


def all_that_is_said(tab):
    dialog = f"{tab.dialog_title} {tab.dialog_text} {tab.figures}" if tab.dialog else ""
    return " ".join([tab.notice, *tab.view.texts.values(), dialog, *map(name_of, tab.buttons)])


def without_coach(query):
    device = Device()
    device.open().press("Just play")
    return device.open(query)


@pytest.mark.parametrize("query", ["", "?deal=9", "?game=the-fan&deal=1"])
def test_a_first_visit_offers_to_just_play(query):
    tab = Device().open(query).press("Just play").reload()
    assert (tab.notice, tab.view.cards, tab.app.profile.settings.coach) == ("", {}, "off")
    assert tab.press("Hint").notice


@pytest.mark.parametrize("game", [each for each in VARIANTS if each != GARDEN])
def test_with_no_coach_the_game_goes_on_until_no_card_can_move(game):
    tab = without_coach(f"?game={game}&deal=2")
    while (position := tab.game.position).fan_moves() or position.redeals_left or position.draws():
        assert tab.hook("outcome") == "playing" and not COACHING.search(all_that_is_said(tab))
        if moves := position.fan_moves() or position.draws():
            tab.play(moves[-1:])
        else:
            assert tab.notice == "No card can move. Tap Redeal."
            tab.tap("stock")
    assert (tab.notice, tab.offered) == ("No card can move. Game over.", ["Replay", "New deal"])
    assert "Move " in tab.press("Menu", "Review").notice


def test_with_no_coach_a_win_has_no_verdict():
    tab = play_well(without_coach("?deal=1"))
    for dialog in ("win", None):
        assert not COACHING.search(all_that_is_said(tab.do(Show(dialog))))
    assert tab.do("share-result").requests[-1].text == "Trefoil #1: won unaided in 0:00 ☘"
    assert not COACHING.search(all_that_is_said(tab.press("Menu", "Statistics")))


@pytest.mark.parametrize(
    ("show_par", "guard", "coach"),
    [(True, False, "on"), (False, False, "off"), (True, True, "warn"), (False, True, "warn")],
)
def test_show_par_and_guard_carry_over(show_par, guard, coach):
    device = Device()
    old = {"version": 2, "show_par": show_par, "guard": guard}
    device.storage["trefoil:settings"] = json.dumps(old)
    assert device.open().set(sound=True).reload().app.profile.settings.coach == coach


@pytest.mark.parametrize("game", ["trefoil", "the-fan"])
def test_any_shuffle_does_not_show_whether_it_can_be_won(game):
    device = Device()
    device.open().set(level="any", tips_seen=("guide",))
    tabs = [device.open(f"?game={game}&deal={deal}").idle() for deal in range(1, 7)]
    assert {(tab.notice, tab.view.texts["level"], tab.hook("level")) for tab in tabs} == {("",) * 3}
    if game == "the-fan":
        assert {tab.view.texts["goal"] for tab in tabs} == {"0 of 52 home"}
    assert play_well(device.open("?deal=1")).view.texts["level"] == "Hard"


def test_a_player_who_has_won_sees_no_prose_until_a_round_ends():
    tab = follow_hints(Device().open("?deal=1")).device.open("?deal=9")
    while tab.hook("round") == "open":
        assert tab.notice == ""
        play_well(tab, 1)


def test_a_fresh_deals_menu_is_short_and_begins_with_the_rules_until_a_win():
    tab = at(1).press("Menu")
    assert len(tab.buttons) == 9 and name_of(tab.buttons[1]) == "How to play"
    assert name_of(play_well(tab).press("Close", "Menu").buttons[1]).startswith("Daily deal")


def test_automatic_play_starts_with_the_deal_which_does_not_count_as_played():
    device = Device()
    device.open().set(autoplay=True)
    tab = device.open("?deal=1")
    assert tab.moves == tab.reload().moves == ["2C>F", "2H>F"]
    assert len(tab.do("undo").press("Menu").buttons) == 9 and tab.moves == ["2C>F", "2H>F"]
    assert tab.statistics().startswith("Played 0")
    assert tab.do(Show(None)).tap("9C").do("restart").moves == ["2C>F", "2H>F"]


def test_automatic_play_erases_nothing_that_can_be_redone():
    tab = at(1).tap("9C").set(autoplay=True)
    assert tab.do("restart", "redo").moves == ["9C>TC"]


@pytest.mark.parametrize(("later", "is_lost"), [(700, True), (3000, False)])
def test_a_tap_where_a_card_landed_is_passed_over_only_for_a_moment(later, is_lost):
    tab = at(3, game=GARDEN).tap("AH", 0).tap("AH", later)
    assert bool(tab.marked("target")) != is_lost


def test_collect_leaves_a_card_that_was_taken_back():
    tab = Device().open("?layout=QHJS-KHQS-JHKS").play(["JS>F"])
    assert "Collect" in tab.offered
    assert "Collect" not in tab.play(["JS>QS"]).offered


@pytest.mark.parametrize("plays", [True, False])
def test_a_slow_second_tap_on_collect_does_not_press_what_took_its_place(plays):
    strays = StrayPresses()
    strays.accepts_press("", "Collect", (0, 0), 0, plays)
    strays.release((0, 0), 50)
    assert strays.accepts_press("", "Redeal", (0, 0), 600) != plays


def test_copied_goes_away_by_itself():
    copied = phrase("copied.link")
    tab = at(1).do(Tell(copied))
    assert "Copied" in tab.notice and "Copied" not in tab.do(Tell(copied, is_over=True)).notice


def test_a_review_from_statistics_names_its_deal():
    tab = play_well(at(1)).press("New deal", "Menu", "Statistics", "#1")
    assert tab.view.texts["number"].startswith("#1 ")


def test_a_tap_on_a_glowing_redeal_waits_for_python():
    tab = at(24).tap("2H")
    tab.loop.send_early([None])
    assert tab.moves[-1] == "redeal"
