"""What the page says and asks about saves, statistics and backups."""

import json

from tests.device import Device, Storage
from tests.lines import up_to_the_finish
from tests.reference import DATA, game_moves
from trefoil.store.vault import PREFIX


def win(tab, deal=1):
    return tab.play(game_moves("trefoil", deal))


def test_each_game_keeps_its_own_game_in_progress():
    device = Device()
    tab = device.open("?deal=1").tap("2C").command("choose", "la-belle-lucie")
    deal = tab.game.deal
    moves = tab.command("hint").command("hint").moves
    tab = device.open().command("choose", "trefoil")
    assert tab.moves == ["2C>F"]
    assert (tab.command("choose", "la-belle-lucie").game.deal, tab.moves) == (deal, moves)
    assert "won 0" in tab.statistics()


def test_a_friends_link_does_not_lose_the_game_in_progress():
    device = Device()
    device.open("?deal=1").tap("2C")
    assert device.open("?deal=9").press("Resume").moves == ["2C>F"]
    device.open("?deal=9")
    assert device.open().game.deal == 1, "an unplayed link displaces nothing"
    tab = device.open("?deal=9").tap("2C").command("open", "menu").press("Resume Trefoil #1")
    assert (tab.game.deal, tab.moves) == (1, ["2C>F"])


def test_a_bad_link_leaves_storage_untouched():
    device = Device()
    device.open("?deal=1").tap("2C")
    before = {key: text for key, text in device.storage.items() if key != PREFIX + "table"}
    tab = device.open("?deal=1&moves=KD>F")
    assert "Move 1: The king of diamonds is covered" in tab.notice
    assert tab.moves == ["2C>F"]
    assert before.items() <= device.storage.items()


def test_a_deal_counts_from_its_first_move_and_leaving_it_is_a_loss():
    tab = win(Device().open("?deal=1")).command("new-deal").command("new-deal")
    assert tab.statistics().startswith("Played 1, won 1 Current streak 1, best streak 1.")
    tab.play(["redeal"])
    assert tab.statistics().startswith("Played 2, won 1 Current streak 1")
    assert tab.command("new-deal").press("Keep playing").moves == ["redeal"]
    tab.command("new-deal").press("New deal")
    assert tab.statistics().startswith("Played 2, won 1 Current streak 0, best streak 1.")


def test_statistics_keep_kinds_of_win_apart():
    device = Device()
    tab = device.open("?deal=9")
    for move in game_moves("trefoil", 9):
        device.now += 1000
        tab.play([move])
    win(tab.command("go-to", "trefoil 1 winnable").command("hint"))
    tab.statistics()
    assert tab.figures["Without help"] == ["0", "1"]
    assert tab.figures["With help"] == ["1", "0"]
    assert (tab.figures["In round 1"], tab.figures["In round 3"]) == (["1", "0"], ["0", "1"])
    assert tab.figures["Rounds at par"] == ["1 of 1", "3 of 3"]
    assert tab.figures["Best time"][1] == f"1:{len(up_to_the_finish(9)[0]) - 60:02}"
    assert tab.press("Replay #9").game.deal == 9


def test_resetting_asks_first():
    tab = win(Device().open("?deal=1")).command("open", "reset").press("Keep")
    assert "Played 1" in tab.statistics()
    assert "Played 0" in tab.press("Reset").press("Reset").dialog_text


def test_with_full_storage_the_game_plays_on_and_says_so_once():
    device = Device()
    device.storage.room = 0
    tab = win(device.open("?deal=1").tap("2C").command("undo"))
    assert "Played 1, won 1" in tab.statistics()
    assert sum("cannot save" in line for line in tab.speech) == 1


def test_a_shared_daily_is_the_daily():
    assert Device().open("?deal=2026122509").view.texts["number"] == "25 Dec"
    assert Device().open("?deal=2026122508").view.texts["number"] == "#2026122508"


def test_a_daily_that_is_typed_in_is_the_daily():
    tab = Device().open().command("go-to-typed", "2026122509")
    assert tab.view.texts["number"] == "25 Dec"
    assert tab.app.state.session.attempt.winnable


def test_a_failure_to_save_is_not_hidden_behind_a_dialog():
    device = Device()
    tab = device.open().command("open", "settings")
    device.storage.room = 0
    assert "cannot save" in tab.set(theme="dark").command("close").notice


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
    assert tab.statistics().startswith("Played 4, won 2 Current streak 0, best streak 2.")
    assert tab.figures["Rounds at par"][1] == "1 of 2"
    assert "streak: 1 day" in tab.command("open", "daily").dialog_text


def test_an_import_says_whether_it_worked():
    tab = Device().open()
    backup = (DATA / "backup-v1.json").read_bytes()
    tab.app.import_backup(500, backup[:500])
    assert "not imported" in tab.paint().view.dialog.title
    tab.app.import_backup(len(backup), backup)
    assert (tab.paint().view.dialog.title, tab.game.deal) == ("Backup imported", 9)
