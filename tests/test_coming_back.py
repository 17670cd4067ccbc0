"""Traps avoided, clean wins, past games, the menu, and a visit on a new day."""

import re
from datetime import datetime, timedelta

import pytest

from tests.device import Device, name_of, text_of, walk
from tests.lines import follow_hints, play_well, to_a_loss
from tests.test_tables import backup_of, take
from trefoil import solve
from trefoil.app.intents import Play, Show
from trefoil.engine.moves import Move


def traps_in(text):
    return tuple(map(int, re.search(r"Traps avoided: (\d+) of (\d+)", text).groups()))


def traps_by_the_solver(game):
    """For each trap along a game, whether it was avoided."""
    found = []
    for cursor in range(game.cursor):
        here, played = game.position_at(cursor), game.turn_at(cursor)[0]
        keeps = {move: solve(here.play(move)).par == solve(here).par for move in here.fan_moves()}
        if len(set(keeps.values())) == 2:
            found.append(keeps.get(played, solve(here).par == here.cards_home))
    return sum(found), len(found)


def test_an_ending_gives_the_traps_that_the_solver_finds():
    won, lost = play_well(Device().open("?deal=9")), Device().open("?deal=2").play(to_a_loss())
    assert traps_in(won.dialog_text) == traps_by_the_solver(won.game)
    assert traps_in(lost.notice) == traps_by_the_solver(lost.game)
    assert "A clean win" in won.dialog_text
    assert traps_in(won.reload().notice) == traps_by_the_solver(won.game)


def test_a_trap_that_was_fallen_into_counts_though_undone_and_only_once():
    tab = Device().open("?deal=9").play(["2C>F", "3C>F"])
    for _ in range(2):
        tab.send(Play(Move.parse("9C>TC")), "undo")  # sooner than any search
    tab = tab.reload()
    avoided, met = traps_in(play_well(tab).dialog_text)
    assert (avoided + 1, met) == traps_by_the_solver(tab.game)
    assert "clean" not in tab.dialog_text


def test_traps_are_counted_across_reloads_and_devices():
    whole = traps_in(play_well(Device().open("?deal=9")).dialog_text)
    first = play_well(play_well(Device().open("?deal=9"), 5).reload(), 10)
    second = play_well(take(Device().open(), backup_of(first)))
    assert traps_in(second.dialog_text) == whole
    assert traps_in(take(first, backup_of(second)).notice) == whole


def test_moves_that_a_link_gave_are_not_the_players():
    whole = play_well(Device().open("?deal=9"))
    tab = play_well(Device().open("?deal=9&moves=" + ",".join(whole.moves[:20])))
    assert traps_in(tab.dialog_text)[1] < traps_in(whole.dialog_text)[1]


@pytest.mark.parametrize("spoilers", [["hint"], ["undo"], ["restart"]])
def test_a_hint_or_a_step_back_is_not_clean(spoilers):
    tab = play_well(Device().open("?deal=9"), 1).do(*spoilers).reload()
    assert "clean" not in play_well(tab).dialog_text


def test_a_block_that_comes_while_a_dialog_is_open_moves_no_other_out_of_its_element():
    tab = Device().open().do(Show("menu"))
    before = tab.view.panel.content[1].children
    after = tab.do("update-ready").view.panel.content[1].children
    assert (before[0] != after[0], before[1:]) == (True, after[1:])


def test_a_tab_that_follows_stores_no_save_that_could_cross_the_next_move():
    def traps_stored_by(tab):
        tab.do("stored-elsewhere").idle().do("stored-elsewhere")
        return len(tab.app.profile.games.saves()[0].traps.split())

    playing = Device().open("?deal=9").play(["2C>F"]).idle().do(Show(None))
    watching = playing.device.open()
    playing.play(["3C>F"]).do(Show("settings"))
    stored = playing.app.profile.games.saves()
    assert (traps_stored_by(watching), watching.app.profile.games.saves()) == (1, stored)
    assert traps_stored_by(watching.do("clear")) == 2, "once the player acts there"
    assert playing.do("stored-elsewhere").dialog == "settings"

    watching.do("hidden")
    playing.do("stored-elsewhere", Show(None)).idle().play(["TC>JC"])
    assert (traps_stored_by(watching), watching.moves) == (2, playing.moves)
    assert traps_stored_by(watching.do("shown")) == 3


def test_a_daily_that_is_won_again_is_not_clean():
    tab = play_well(Device().open("?daily"))
    assert "clean" not in play_well(tab.press("Close").do("restart")).dialog_text
    first = tab.press("Close", "Menu", "Daily deal", "See today")
    assert "a clean win" in first.do("share-result").requests[-1].text


def test_a_past_games_review_is_help_while_par_is_hidden():
    tab = Device().open("?deal=9").set(coach="off").tap("2C").press("New deal", "New deal")
    assert not tab.app.profile.was_helped("trefoil", 9)
    assert tab.press("Menu", "Statistics", "#9").app.profile.was_helped("trefoil", 9)


def test_a_past_games_review_ends_when_another_tab_takes_the_game_up():
    tab = Device().open("?deal=2").tap("9H").press("New deal", "New deal")
    tab.press("Menu", "Statistics", "#2")
    tab.device.open().press("Menu", "Statistics", "#2", "Play from here")
    assert tab.do("stored-elsewhere").hook("mode") == "game"


def test_a_past_game_opens_its_review_and_leaves_the_players_own_alone():
    tab = Device().open("?deal=2").play(to_a_loss()).press("New deal")
    own = play_well(tab, 1).game
    tab.press("Menu", "Statistics", "#2")
    assert (tab.hook("mode"), tab.hook("deal"), tab.hook("outcome")) == ("review", "2", "lost")
    assert tab.press("Done").dialog == "statistics"
    assert (tab.game, tab.reload().moves) == (own, tab.moves)


def test_play_from_a_past_games_review_takes_it_up_again_and_keeps_the_other():
    tab = Device().open("?deal=2").tap("9H").press("New deal", "New deal")
    other = play_well(tab, 1).game.deal
    tab.press("Menu", "Statistics", "#2", "Play from here")
    assert (tab.hook("mode"), tab.hook("deal"), tab.moves) == ("game", "2", [])
    assert tab.press("Menu", f"Resume Trefoil #{other}").game.cursor == 1


def test_statistics_leads_with_the_totals_and_leaves_out_what_was_never_done():
    tab = play_well(Device().open("?daily")).press("Close", "Menu", "Statistics")
    assert tab.dialog_text.startswith("Played 1, won 1 (100%) Current streak 1")
    assert [*map(text_of, tab.in_dialog("h3"))] == ["Accuracy 100%", "Review a recent deal"]
    assert "Daily deal, 25 Dec won" in map(name_of, tab.buttons)
    assert str(tab.game.deal) not in text_of(tab.view.panel.content[1])


def on_day(device, day):
    device.today += timedelta(day)
    device.now = int(datetime(*device.today.timetuple()[:3], 12).timestamp() * 1000)
    return device


def leading(tab):
    names = map(name_of, tab.do(Show("menu")).buttons)
    return [name for name in names if name.startswith(("Daily deal", "Puzzles", "Mistakes"))]


def test_a_week_of_visits():
    device = on_day(Device(), 0)
    tab = device.open()
    assert leading(tab) == ["Daily deal not played yet", "Puzzles"]
    assert leading(play_well(tab.press("Daily deal", "Play today"), 1))[0].endswith("in play")
    assert leading(play_well(tab.press("Close")))[0] == "Daily deal won"
    for streak in (2, 3):
        tab = on_day(device, 1).open()
        assert tab.notice == f"Win today’s deal to make it {streak} days in a row."
        assert leading(play_well(tab.press("Today’s deal")))[0].endswith(f"{streak} days in a row")
    tab = on_day(device, 2).open()
    assert tab.notice == "A new day, and a new deal is waiting."
    play_well(tab.press("Today’s deal")).press("Close", "Menu", "Daily deal")
    assert "Current streak 1, best streak 3." in tab.dialog_text


def test_a_new_day_offers_its_deal_on_a_dead_game_but_not_on_one_in_progress():
    device = on_day(Device(), 0)
    tab = device.open("?deal=2").play(["2S>F", "redeal"])
    assert "Today’s deal" not in on_day(device, 1).open().offered
    assert tab.play(["redeal"]).hook("outcome") == "playing"
    assert "Today’s deal" not in device.open().offered
    assert "Today’s deal" in on_day(device, 1).open("?deal=2").offered
    assert "Today’s deal" in device.open().offered


def test_a_shared_daily_gives_rounds_traps_and_cleanness_and_names_no_card():
    tab = play_well(Device().open("?daily"))
    first, *rounds, traps = tab.press("Share").requests[-1].text.split("\n")
    assert first == "Trefoil daily, 25 Dec: a clean win in 0:00 ☘"
    assert rounds == [f"🟩 Round {number}: at par" for number in tab.game.round_numbers]
    assert traps_in(traps) == traps_by_the_solver(tab.game)
    lost = follow_hints(Device().open("?deal=2").tap("9H").play(["redeal"]))
    assert "🟥 Round 1: 24 short" in lost.do("share-result").requests[-1].text


@pytest.mark.parametrize(("first_weekday", "name", "blanks"), [(0, "Mon", 1), (6, "Sun", 2)])
def test_the_calendar_starts_its_week_as_the_locale_does(first_weekday, name, blanks, monkeypatch):
    device = Device()
    monkeypatch.setattr(device.words, "first_weekday", lambda: first_weekday)
    tab = device.open().press("Menu", "Daily deal")
    grid = next(e for e in walk(tab.view.panel.content) if e.attributes.get("class") == "calendar")
    cells = [*map(text_of, grid.children)]
    assert (cells[0], cells.index("1")) == (name, 7 + blanks)
