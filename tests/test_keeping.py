"""Nothing is lost: saves, statistics, other tabs and failing storage."""

import json

import pytest

from tests.device import Device, Storage, at
from tests.lines import GARDEN, to_a_loss, up_to_the_finish
from tests.reference import game_moves
from trefoil import solve
from trefoil.store.vault import PREFIX
from trefoil.ui.session import MOST_KEPT_WAITING


def win(tab, deal=1):
    return tab.play(game_moves("trefoil", deal))


def game_key(device):
    (key,) = (key for key in device.storage if key.startswith(PREFIX + "game:"))
    return key


def test_a_killed_tab_keeps_its_game_and_redo_history():
    device = Device()
    device.open("?deal=1").tap("2C").tap("2H").command("undo").set(theme="dark")
    tab = device.open()
    assert (tab.game.deal, tab.moves, tab.view.settings.theme) == (1, ["2C>F"], "dark")
    assert tab.command("redo").moves == ["2C>F", "2H>F"]


@pytest.mark.parametrize("query", ["?deal=1", "?deal=1&moves=9C>TC"])
def test_reloading_a_link_resumes_it(query):
    device = Device()
    moves = device.open(query).tap("2C").moves
    assert device.open(query).moves == moves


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


def test_only_so_many_games_wait():
    device = Device()
    for deal in range(1, MOST_KEPT_WAITING + 6):
        tab = device.open(f"?deal={deal}").play(["redeal"])
    tab.command("open", "menu").press("Resume")
    assert len(tab.app.profile.attempts()) == MOST_KEPT_WAITING + 1
    assert f"Played {MOST_KEPT_WAITING + 5}," in tab.statistics()


def test_a_deal_counts_from_its_first_move_and_leaving_it_is_a_loss():
    tab = win(Device().open("?deal=1")).command("new-deal").command("new-deal")
    assert tab.statistics().startswith("Played 1, won 1 Current streak 1, best streak 1.")
    tab.play(["redeal"])
    assert tab.statistics().startswith("Played 2, won 1 Current streak 1")
    assert tab.command("new-deal").press("Keep playing").moves == ["redeal"]
    tab.command("new-deal").press("New deal")
    assert tab.statistics().startswith("Played 2, won 1 Current streak 0, best streak 1.")


def test_wins_never_exceed_games_played():
    device = Device()
    tab = win(device.open("?deal=1")).command("undo").command("redo")
    device.open().command("undo").play([up_to_the_finish(1)[1]])
    assert "Played 1, won 1" in tab.statistics()
    assert "Played 2, won 2" in win(tab.command("restart")).statistics()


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


def test_two_tabs_keep_both_results():
    device = Device()
    first, second = device.open("?deal=1"), device.open("?deal=9")
    first.tap("2C")
    second.tap("2C")
    first.play(game_moves("trefoil", 1)[1:])
    second.play(game_moves("trefoil", 9)[1:])
    assert "Played 2, won 2" in device.open().statistics()


def test_a_tab_left_behind_does_not_overwrite_the_same_game():
    device = Device()
    behind = device.open("?deal=1").tap("2C")
    device.open().tap("2H")
    behind.app.set_visible(False)
    assert behind.moves == device.open().moves == ["2C>F", "2H>F"]


def test_one_game_won_in_two_tabs_is_one_win():
    device = Device()
    tabs = [device.open("?deal=1").tap("2C"), device.open()]
    for tab in tabs:
        tab.play(game_moves("trefoil", 1)[1:])
    assert "Played 1, won 1" in tabs[0].statistics()


def test_with_full_storage_the_game_plays_on_and_says_so_once():
    device = Device()
    device.storage.room = 0
    tab = win(device.open("?deal=1").tap("2C").command("undo"))
    assert "Played 1, won 1" in tab.statistics()
    assert sum("cannot save" in line for line in tab.speech) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-9], "damaged"),
        (lambda text: text.replace("2C>F", "KD>F"), "is covered"),
        (lambda text: json.dumps(json.loads(text) | {"version": 2}), "newer version"),
    ],
)
def test_an_unreadable_save_is_set_aside_whole(spoil, cause):
    device = Device()
    device.open("?deal=1").tap("2C")
    spoilt = device.storage[game_key(device)] = spoil(device.storage[game_key(device)])
    tab = device.open()
    assert cause in tab.notice
    win(tab.command("go-to", "trefoil 1 any"))
    assert spoilt in device.storage.values()
    assert "set aside" not in device.open().notice


def test_with_no_room_to_set_it_aside_a_record_is_left_where_it_is():
    newer = json.dumps({"version": 2, "padding": "x" * 5000})
    device = Device(Storage({PREFIX + "stats": newer}))
    device.storage.room = 9000
    assert "Played 1, won 1" in win(device.open("?deal=1")).statistics()
    assert device.storage[PREFIX + "stats"] == newer


def test_other_sites_keys_are_left_alone():
    device = Device(Storage({"stats": "theirs"}))
    win(device.open("?deal=1")).command("open", "reset").press("Reset")
    assert [key for key in device.storage if not key.startswith(PREFIX)] == ["stats"]


def test_storage_stays_small_after_10_000_games():
    device = Device()
    tab = win(device.open("?deal=1"))
    stats, attempt = tab.app.profile.stats(), tab.app.state.session.attempt
    for number in range(9_999):
        attempt.id = f"{number:012x}"
        stats.record(attempt, device.now + number)
    tab.app.profile.save_stats(stats)
    assert "Played 10,000, won 10,000" in device.open().statistics()
    assert device.storage.used < 6_000


def test_a_game_left_in_one_tab_does_not_come_back_from_another():
    device = Device()
    first, second = device.open("?deal=1").tap("2C"), device.open()
    deal = first.command("new-deal").press("New deal").game.deal
    second.app.set_visible(False)
    assert device.open().game.deal == deal
    assert "Played 1," in first.statistics()


def test_a_loss_is_recorded_as_it_ended_even_after_going_back():
    tab = Device().open("?deal=2")
    for move in to_a_loss():
        tab.play([move])
    tab.command("try-again", "0").command("leave", "new-deal").statistics()
    assert tab.figures["Rounds at par"][1] == "3 of 3"
    assert [result.home for result in tab.app.profile.stats().recent] == [29]


def test_a_lost_garden_is_counted_when_another_deal_takes_its_place():
    device = Device()
    tab = device.open(f"?game={GARDEN}&deal=1").set(winnable_deals=False).play(["redeal"] * 2)
    assert tab.play(solve(tab.game.position).moves).view.page["outcome"] == "lost"
    tab = device.open(f"?game={GARDEN}&deal=2").command("restart")
    assert [result.deal for result in tab.app.profile.stats().recent] == [1]


def test_choosing_the_daily_that_is_on_the_table_keeps_its_clock():
    device = Device()
    tab = device.open("?daily").play(["redeal"])
    device.now += 300_000
    assert tab.command("daily", "2026-12-25").view.texts["clock"] == "5:00"


def test_a_shared_daily_is_the_daily():
    assert Device().open("?deal=2026122509").view.texts["number"] == "25 Dec"
    assert Device().open("?deal=2026122508").view.texts["number"] == "#2026122508"


def test_a_daily_that_is_typed_in_is_the_daily():
    tab = Device().open().command("go-to-typed", "2026122509")
    assert tab.view.texts["number"] == "25 Dec"
    assert tab.app.state.session.attempt.winnable


@pytest.mark.parametrize(("number", "helped"), [("9", True), ("10", False)])
def test_a_hint_is_not_forgotten_by_going_to_the_same_deal(number, helped):
    tab = at(9).command("hint").command("go-to-typed", number)
    assert tab.app.state.session.attempt.helped == helped


def test_a_friends_win_is_not_counted():
    tab = at(1, game_moves("trefoil", 1)).command("undo").command("redo")
    assert "Played 0, won 0" in tab.statistics()


def test_a_failure_to_save_is_not_hidden_behind_a_dialog():
    device = Device()
    tab = device.open().command("open", "settings")
    device.storage.room = 0
    assert "cannot save" in tab.set(theme="dark").command("close").notice
