"""What the page says and asks about saves, statistics and backups."""

import json
from datetime import date, timedelta

import pytest

from tests.device import Device, Storage, at
from tests.lines import follow_hints, to_a_loss, up_to_the_finish
from tests.reference import DATA, game_moves
from trefoil import Game
from trefoil.app.intents import (
    Calendar,
    ChooseDay,
    ChooseGame,
    GoTo,
    Import,
    Show,
    Typed,
)
from trefoil.engine.variants import VARIANTS
from trefoil.store.storage import PREFIX


def win(tab, deal=1):
    return tab.play(game_moves("trefoil", deal))


def test_each_game_keeps_its_own_game_in_progress():
    device = Device()
    tab = device.open("?deal=1").tap("2C").do(ChooseGame(VARIANTS["la-belle-lucie"]))
    deal = tab.game.deal
    moves = tab.do("hint", "play-hint").moves
    tab = device.open().do(ChooseGame(VARIANTS["trefoil"]))
    assert tab.moves == ["2C>F"]
    assert (tab.do(ChooseGame(VARIANTS["la-belle-lucie"])).game.deal, tab.moves) == (deal, moves)
    assert "won 0" in tab.statistics()


def test_a_friends_link_does_not_lose_the_game_in_progress():
    device = Device()
    device.open("?deal=1").tap("2C")
    assert device.open("?deal=9").press("Resume").moves == ["2C>F"]
    device.open("?deal=9")
    assert device.open().game.deal == 1, "an unplayed link displaces nothing"
    tab = device.open("?deal=9").tap("2C").do(Show("menu")).press("Resume Trefoil #1")
    assert (tab.game.deal, tab.moves) == (1, ["2C>F"])


def test_a_bad_link_leaves_storage_untouched():
    device = Device()
    device.open("?deal=1").tap("2C")
    before = {key: text for key, text in device.storage.items() if key != PREFIX + "table"}
    tab = device.open("?deal=1&moves=KD>F")
    assert "Move 1: K♦ is covered" in tab.notice
    assert tab.moves == ["2C>F"]
    assert before.items() <= device.storage.items()


def test_a_deal_counts_from_its_first_move_and_leaving_it_is_a_loss():
    tab = win(Device().open("?deal=1")).do("new-deal").do("new-deal")
    assert tab.statistics().startswith("Played 1, won 1 (100%) Current streak 1, best streak 1.")
    tab.play(["redeal"])
    assert tab.statistics().startswith("Played 2, won 1 (50%) Current streak 1")
    assert tab.do("new-deal").press("Keep playing").moves == ["redeal"]
    tab.do("new-deal").press("New deal")
    assert tab.statistics().startswith("Played 2, won 1 (50%) Current streak 0, best streak 1.")


def test_statistics_keep_kinds_of_win_apart():
    device = Device()
    tab = device.open("?deal=9")
    for move in game_moves("trefoil", 9):
        device.now += 1000
        tab.play([move])
    win(tab.do(GoTo(VARIANTS["trefoil"], 1, True)).do("hint"))
    tab.statistics()
    assert tab.figures["Deals"] == ["Medium", "Hard"], "by level, with no empty column"
    assert tab.figures["Without help"] == ["1", "0"]
    assert tab.figures["With help"] == ["0", "1"]
    assert (tab.figures["In round 1"], tab.figures["In round 3"]) == (["0", "1"], ["1", "0"])
    assert tab.figures["Rounds at par"] == ["100%", "100%"]
    assert tab.figures["Best time"][0] == f"1:{len(up_to_the_finish(9)[0]) - 60:02}"
    assert tab.press("#9", "Menu", "Restart").game.position == Game(9).position


def test_resetting_asks_first():
    tab = win(Device().open("?deal=1")).do(Show("reset")).press("Keep")
    assert "Played 1" in tab.statistics()
    assert "Played 0" in tab.press("Reset").press("Reset").dialog_text


def test_with_full_storage_the_game_plays_on_and_says_so_once():
    device = Device()
    device.storage.room = 0
    tab = win(device.open("?deal=1").tap("2C").do("undo"))
    assert "Played 1, won 1" in tab.statistics()
    assert sum("cannot save" in line for line in tab.speech) == 1


def test_a_shared_daily_is_the_daily():
    assert Device().open("?deal=2026122509").view.texts["number"] == "25 Dec"
    assert Device().open("?deal=2026122508").view.texts["number"] == "#2026122508"


def test_a_daily_that_is_typed_in_is_the_daily():
    tab = Device().open().do(Typed("goto", "2026122509"))
    assert tab.view.texts["number"] == "25 Dec"
    assert tab.app.dealer.own.attempt.save.winnable


def test_a_failure_to_save_is_not_hidden_behind_a_dialog():
    device = Device()
    tab = device.open().do(Show("settings"))
    device.storage.room = 0
    assert "cannot save" in tab.set(theme="dark").do(Show(None)).notice


def test_a_save_that_is_set_aside_is_reported_once():
    device = Device()
    device.open("?deal=1").tap("2C")
    (key,) = (key for key in device.storage if key.startswith(PREFIX + "game:"))
    device.storage[key] = device.storage[key].replace("2C>F", "KD>F")
    assert "is covered" in device.open().notice
    assert "set aside" not in device.open().notice


def test_version_1_shows_whole():
    tab = Device(Storage(json.loads((DATA / "storage-v1.json").read_bytes()))).open()
    assert (tab.game.deal, tab.moves, tab.view.texts["clock"]) == (9, ["2C>F", "3C>F"], "1:05")
    assert tab.statistics().startswith("Played 4, won 2 (50%) Current streak 0, best streak 2.")
    assert tab.figures["Rounds at par"][-1] == "50%"
    assert "Current streak 1," in tab.do(Show(Calendar())).dialog_text


def imported(tab, content):
    return tab.do(Import(len(content), content))


def test_an_import_says_what_it_added_had_and_skipped():
    tab, backup = Device().open(), (DATA / "backup-v1.json").read_bytes()
    assert "not imported" in imported(tab, backup[:500]).dialog_title
    assert "cut short" in tab.dialog_text
    imported(tab, backup.replace(b"AD>F", b"KD>F"))
    assert (tab.dialog_title, tab.game.deal) == ("Backup imported", 9)
    assert tab.dialog_text.startswith("1 game added.")
    assert "1 game skipped. The king of diamonds" in tab.dialog_text
    assert imported(tab, backup).dialog_text.startswith("1 game added. You already had 1 game.")


def test_a_second_import_waits_for_the_first():
    tab, backup = Device().open(), (DATA / "backup-v1.json").read_bytes()
    tab.send(Import(len(backup), backup), Import(1, b"{"))
    assert tab.idle().dialog_title == "Backup imported"


def test_a_backup_carries_the_longer_history_to_the_table():
    moves = game_moves("trefoil", 9)
    home = Device().open("?deal=9").play(moves[:5])
    away = imported(Device().open(), home.do("export").requests[-1].text.encode())
    home.play(moves[5:30])
    stale = away.do("hidden", "export").requests[-1].text.encode()
    assert imported(home, stale).moves == moves[:30]
    assert imported(away, home.do("export").requests[-1].text.encode()).moves == moves[:30]


@pytest.mark.parametrize("again", [["Menu", "Statistics", "#1", "Menu", "Restart"], []])
def test_help_is_not_forgotten_by_coming_back_to_the_deal(again):
    tab = Device().open("?deal=1").tap("2C").do("hint").press("New deal", "New deal")
    tab.press(*again) if again else tab.do(Typed("goto", "1"))
    assert win(tab).dialog_title == "You won!"


def test_restart_is_the_same_game_and_a_loss_shows_at_once():
    tab = win(Device().open("?deal=1")).do(Typed("goto", "2")).tap("2S").press("Menu", "Restart")
    assert (tab.dialog, tab.moves) == (None, [])
    assert tab.statistics().startswith("Played 2, won 1 (50%) Current streak 1")
    assert tab.play(to_a_loss()).statistics().startswith("Played 2, won 1 (50%) Current streak 0")


def test_someone_elses_win_is_not_the_visitors_to_share():
    tab = at(1, game_moves("trefoil", 1))
    assert (tab.notice, tab.dialog) == ("This link shows a game that was won.", None)
    with pytest.raises(AssertionError, match="no Share my result"):
        tab.press("Menu", "Share", "Share my result")
    assert tab.press("Close", "Try this deal").moves == []


def test_a_won_daily_stays_viewable_and_the_calendar_shows_it():
    tab = follow_hints(Device().open("?daily"))
    assert tab.game.deal == 2026122509
    tab.do(ChooseDay(date(2026, 12, 24))).press("Menu", "Daily deal", "Friday 25 December: won")
    assert (
        tab.press("Result", "Share").requests[-1].text.startswith("Trefoil daily, 25 Dec: won with")
    )
    assert "Played 1, won 1" in tab.statistics()


def test_the_daily_streak_counts_days_caught_up_on_and_the_calendar_follows_midnight():
    device = Device()
    tab = follow_hints(device.open("?daily")).do(Show(Calendar()))
    device.today = date(2026, 12, 27)
    assert tab.view.wake_in
    assert "streak 0, best streak 1" in tab.wait(1).dialog_text
    follow_hints(tab.press("Saturday 26 December"))
    assert "streak 2, best streak 2" in tab.do(Show(Calendar())).dialog_text
    tab.press("Previous month", "Monday 30 November")
    assert tab.view.texts["number"] == "30 Nov"


def test_a_daily_from_a_time_zone_ahead_counts_as_that_day():
    device = Device()
    device.today -= timedelta(1)
    assert device.open("?deal=2026122509").view.texts["number"] == "25 Dec"
    device = Device()
    device.today -= timedelta(2)
    assert device.open("?deal=2026122509").view.texts["number"] == "#2026122509"


def test_todays_deal_is_offered_until_it_is_played():
    device = Device()
    win(device.open("?deal=1"))
    assert device.open().press("Today’s deal").play(["redeal"]).game.deal == 2026122509
    assert "Today’s deal" not in win(device.open("?deal=9"), 9).offered


def test_news_of_an_update_outlasts_a_dialog_and_has_its_button_beside_a_link():
    device = Device()
    device.open("?deal=1").tap("2C")
    device.open().set(tips_seen=("guide",))
    tab = device.open("?deal=9").do("update-ready")
    assert tab.offered == ["Resume", "Update", "Collect"]
    assert tab.press("Menu", "Close").offered == ["Update", "Collect"]
    assert tab.tap("2C").press("Menu", "Update").requests[-1].kind == "update"


def test_installing_is_offered_once_after_a_few_visits():
    device, offers = Device(), []
    for _ in range(5):
        device.today += timedelta(1)
        offers.append("Install" in device.open().do("can-install").offered)
    assert offers == [False, False, True, False, False]


def test_another_tabs_move_is_followed():
    device = Device()
    behind = device.open("?deal=1").tap("2C").do("hint")
    device.open().tap("2H")
    assert behind.do("stored-elsewhere").moves == ["2C>F", "2H>F"]
    assert not behind.marked("picked")
