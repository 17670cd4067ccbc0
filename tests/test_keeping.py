"""Nothing is lost: saves, other tabs, and storage that fails."""

import json

import pytest

from tests.keeping import LINES, LUCIE, TODAY, WELCOME, Device, position, veteran
from trefoil.engine.game import Game
from trefoil.store.progress import MOST_MISTAKES, MOST_VISITS, Mistake
from trefoil.store.saved_games import DAILY, MOST_KEPT
from trefoil.store.stats import RECENT_PER_GAME


@pytest.fixture
def replayed(monkeypatch):
    """The deals on which moves are played."""
    deals, play = set(), Game.play
    monkeypatch.setattr(Game, "play", lambda game, *m: deals.add(game.deal) or play(game, *m))
    return deals


def test_a_first_visit_stores_nothing_until_a_move():
    device = Device()
    tab = device.open()
    tab.attempt.note_level("easy")
    tab.note_par(20)
    assert (tab.game.deal, device.storage.records) == (WELCOME, {})
    assert tab.profile.settings.level == "easy"
    tab.play("redeal")
    assert device.open().moves == ["redeal"]
    assert device.open().profile.settings[:] == tab.profile.settings[:]


def test_a_killed_tab_keeps_its_game_and_redo_history():
    device = Device()
    tab = device.open(1).follow(2).undo()
    tab.attempt.note_lines(["a line"])
    tab.attempt.note_level("hard")
    tab.save()
    tab = device.open()
    assert (tab.game.deal, tab.moves, tab.game.last_cursor) == (1, ["2C>F"], 2)
    assert (tab.attempt.save.notes, tab.attempt.save.level) == (("a line",), "hard")


def test_a_new_move_after_undo_replaces_the_redo_history_and_later_pars():
    device = Device()
    tab = device.open(1).play("2C>F").note_par(52).play("redeal").note_par(9)
    tab.undo().attempt.seek(2)
    assert tab.attempt.save.pars == {1: 52, 2: 9}
    tab.undo(2).play("2H>F")
    tab = device.open()
    assert (tab.moves, tab.game.last_cursor, tab.attempt.save.pars) == (
        ["2H>F"],
        1,
        {1: 52},
    )


@pytest.mark.parametrize("given", [[], ["9C>TC"]])
def test_reloading_a_link_resumes_it(given):
    device = Device()
    device.open(1, given).play("2C>F")
    assert device.open(1, given).moves == [*given, "2C>F"]


def test_a_link_displaces_nothing_until_it_is_played():
    device = Device()
    device.open(1).follow(1)
    device.open(9)
    assert device.open().game.deal == 1
    device.open(9).follow(2)
    assert (device.open().game.deal, device.open().histories) == (9, [1, 2])


def test_each_game_keeps_its_own_game_in_progress():
    device = Device()
    device.open(1).follow(1)
    tab = device.open(2, game=LUCIE).play("AD>F")
    assert (tab.choose_game("trefoil").game.deal, tab.choose_game(LUCIE).game.deal) == (1, 2)


def test_a_clock_set_back_resumes_the_right_game():
    device = Device()
    device.open(1).follow(1)
    device.now -= 10**9
    device.open(9).follow(1)
    assert device.open().game.deal == 9
    assert [save.deal for save in device.open().profile.games.saves()] == [9, 1]


@pytest.mark.parametrize("jump", [8 * 3600_000, -8 * 3600_000])
def test_the_clock_counts_neither_a_sleep_nor_a_step_back(jump):
    device = Device()
    attempt = device.open(1).follow(1).attempt
    for step in (1000, 1000, jump, 1000):
        device.now += step
        assert attempt.milliseconds <= 3000
        attempt.run_clock(True)
    attempt.run_clock(False)
    attempt.store()
    assert device.open().attempt.milliseconds == 3000


def test_choosing_the_game_that_is_on_the_table_keeps_its_clock():
    tab = Device().open().daily().follow(4)
    tab.device.now += 500
    assert tab.daily().attempt.milliseconds == 3500


def test_kept_games_never_become_losses():
    tab = Device().open()
    for days_ago in range(40):
        tab.daily(days_ago, 100 + days_ago).play("redeal")
    tab.dealer.open(tab.attempt_at(position(1)))
    tab.follow().new_deal()
    assert (tab.score, tab.streak, len(tab.profile.under_way())) == ((1, 1, 1), (1, 1), 40)


def test_only_the_game_put_on_the_table_is_replayed(replayed):
    device = Device()
    for deal in range(1, 6):
        device.open(deal).play("redeal")
    replayed.clear()
    device.storage.reads.clear()
    tab = device.open()
    assert {key for key in device.storage.reads if ":game:" in key} == {
        "trefoil:game:" + tab.attempt.save.id
    }
    tab.dealer.visit(position(3))
    assert (len(tab.profile.games.saves()), replayed) == (5, {5, 3})
    device.storage.reads.clear()
    assert (len(tab.profile.unfinished()), device.storage.reads) == (5, [])


def test_a_move_touches_only_its_own_record():
    device = Device()
    tab = device.open(1).follow(1)
    device.storage.reads, device.storage.writes = [], []
    tab.follow(2)
    assert device.storage.reads == device.storage.writes == device.storage.named("game:")


def test_after_10_000_games_storage_is_modest_and_a_win_reads_little():
    device = veteran(10_000)
    assert device.storage.used < 1_100_000
    device.storage.reads.clear()
    tab = device.open(1).follow()
    assert tab.score == (10_001, 6_667, 3_334)
    assert sum(len(device.storage.records.get(key, "")) for key in {*device.storage.reads}) < 90_000
    copy = Device().open().take(tab.export())
    assert (copy.score, copy.streak, copy.report.results_added) == (tab.score, tab.streak, 10_001)


def test_only_so_many_finished_dailies_keep_their_moves(monkeypatch):
    monkeypatch.setitem(MOST_KEPT, DAILY, 2)
    tab = Device().open()
    for days_ago in (2, 1, 0):
        tab.daily(days_ago).follow()
    for deal in range(100, 100 + RECENT_PER_GAME):  # so that Statistics lists them no more
        tab.new_deal(deal).play("redeal")
    tab.new_deal()
    assert [tab.daily(ago).game.position.is_won for ago in (0, 1, 2)] == [True, True, False]
    assert tab.follow().score == (3 + RECENT_PER_GAME, 3, 3)


# Other tabs


def test_two_tabs_keep_both_results_and_both_settings():
    device = Device()
    first, second = device.open(1).follow(1), device.open(9).follow(1)
    first.profile.change_settings(theme="dark")
    second.profile.change_settings(sound=True)
    first.follow()
    second.follow()
    tab = device.open()
    assert tab.score == (2, 2, 2)
    assert (tab.profile.settings.theme, tab.profile.settings.sound) == ("dark", True)


def test_a_tab_left_behind_follows_and_does_not_overwrite():
    device = Device()
    behind = device.open(1).follow(1)
    device.open().follow(2)
    behind.save()
    assert device.open().moves == LINES[1][:2]
    assert (behind.dealer.catch_up(), behind.moves) == (True, LINES[1][:2])
    assert not behind.dealer.catch_up()


def test_two_tabs_that_go_different_ways_unawares_keep_both_and_count_once():
    device = Device()
    first, second = device.open(1).follow(1), device.open()
    first.follow(5)
    second.play("redeal")
    tab = device.open()
    assert (tab.histories, len(tab.profile.under_way())) == ([2, 5], 1)


def test_one_game_won_in_two_tabs_is_one_win():
    device = Device()
    first, second = device.open(1).follow(1), device.open()
    first.follow()
    assert second.follow().score == (1, 1, 1)


def test_a_game_left_in_one_tab_does_not_come_back_from_another():
    device = Device()
    first, second = device.open(1).follow(1), device.open()
    first.new_deal(77)
    assert second.dealer.catch_up()
    second.save()
    assert (device.open().game.deal, device.open().histories) == (77, [])
    assert second.follow().score == (1, 1, 1), "but it can still be won there"


# Storage that fails


def test_with_storage_blocked_the_game_lives_in_memory():
    device = Device()
    device.storage.block()
    tab = device.open(1).follow().new_deal(9).follow(3)
    assert (tab.score, tab.histories, tab.profile.storage.is_all_saved) == ((1, 1, 1), [3], False)
    assert device.storage.records == {}


def test_a_write_that_waited_is_made_on_what_another_tab_has_stored_since():
    device = Device()
    tabs = device.open(1), device.open(9)
    device.storage.fill()
    for tab, setting in zip(tabs, ("sound", "mark_next"), strict=True):
        tab.follow().profile.change_settings(**{setting: True})
    device.storage.mend()
    assert all(tab.save().profile.storage.is_all_saved for tab in tabs)
    tab = device.open()
    assert (tab.score, tab.profile.settings.sound, tab.profile.settings.mark_next) == (
        (2, 2, 2),
        True,
        True,
    )


def test_a_reset_makes_room_although_writes_are_waiting():
    device = veteran(100)
    device.storage.fill()
    tab = device.open(9).follow(3)
    tab.profile.results.reset()
    assert (tab.save().profile.storage.is_all_saved, device.open().histories) == (True, [3])


def test_what_did_not_fit_is_written_when_there_is_room():
    device = Device()
    device.storage.fill()
    tab = device.open(1).follow().new_deal(9).follow(3)
    tab.profile.change_settings(theme="dark")
    assert (tab.score, tab.profile.storage.is_all_saved) == ((1, 1, 1), False)
    device.storage.mend()
    assert tab.follow(4).profile.storage.is_all_saved
    tab = device.open()
    assert (tab.score, len(tab.moves), tab.profile.settings.theme) == ((1, 1, 1), 4, "dark")


@pytest.mark.parametrize("spare", range(0, 1200, 100))
def test_a_win_is_never_stored_without_its_result(spare):
    device = Device()
    tab = device.open(1).follow(-1)
    device.storage.fill(spare)
    tab.follow().new_deal()
    device.storage.mend()
    tab = device.open()
    assert (tab.follow() if tab.game.deal == 1 else tab).score == (1, 1, 1)


def test_a_result_that_an_earlier_release_left_in_a_save_is_counted():
    device = Device()
    tab = device.open(1).follow()
    won = tab.attempt.save._replace(uncounted=tab.profile.stats().recent[0])
    tab = Device({"trefoil:game:" + won.id: won.to_text()}).open()
    assert tab.score == tab.new_deal().score == tab.device.open().score == (1, 1, 1)


def test_more_unsaved_results_than_the_summary_holds_all_count():
    device = Device()
    tab = device.open(1).follow()
    device.storage.fill()
    for deal in range(100, 100 + RECENT_PER_GAME + 3):
        tab.new_deal(deal).play("redeal")
    device.storage.mend()
    tab.new_deal().save()
    assert device.open().score == (RECENT_PER_GAME + 4, 1, 1)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text[:-9], "record-damaged"),
        (lambda text: text.replace("2C>F", "KD>F"), "covered"),
        (lambda text: text.replace("2C>F", '2C\\">F'), "record-field"),
        (lambda text: text.replace('"trefoil"', '"clover"'), "record-field"),
        (lambda text: text.replace('"deal":1', '"deal":0'), "record-field"),
        (lambda text: text.replace('"id":"', '"id":"x'), "record-field"),
        (lambda text: text.replace('"version":3', '"version":4'), "record-newer"),
        (lambda text: "[" * 10_000 + "]" * 10_000, "record-too-deep"),
    ],
)
def test_an_unreadable_save_is_set_aside_whole(spoil, reason):
    device = Device()
    device.open(1).follow(1)
    (key,) = device.storage.named("game:")
    spoilt = device.storage[key] = spoil(device.storage[key])
    tab = device.open()
    (trouble,) = tab.profile.storage.damage
    assert trouble.reason == reason
    tab.new_deal(9).follow()
    assert not device.open().profile.storage.damage
    assert spoilt in device.storage.values()
    device.storage.writes.clear()
    device.open()
    assert device.storage.writes == []


def test_with_no_room_to_set_it_aside_a_record_is_left_where_it_is():
    newer = json.dumps({"version": 4, "padding": "x" * 5000})
    device = Device({"trefoil:results": newer})
    device.storage.fill(spare=4000)
    tab = device.open(1).follow()
    assert (tab.score, device.storage["trefoil:results"]) == ((1, 1, 1), newer)
    device.storage.mend()
    tab.save()
    assert (device.open().score, device.storage["trefoil:aside:1:results"]) == ((1, 1, 1), newer)


def test_damage_to_the_summary_spares_the_older_results():
    device = veteran(RECENT_PER_GAME + 20)
    device.storage["trefoil:results"] = "{"
    assert device.open(1).follow().score[0] == 21


def test_other_sites_keys_are_left_alone():
    device = Device({"stats": "theirs"})
    device.open(1).follow().profile.results.reset()
    assert [key for key in device.storage if not key.startswith("trefoil:")] == ["stats"]


# Progress


def test_progress_is_kept_within_its_limits_and_touches_nothing_else():
    device = Device()
    change = device.open().profile.change_progress
    for number in range(40):
        change(lambda p, n=number: p.with_mistake(Mistake("trefoil", f"layout {n}")))
        change(lambda p, n=number: p.with_visit(TODAY.replace(year=2000 + n)))
    change(lambda p: p.with_mistake_mended("trefoil", "layout 39").with_lesson(2))
    change(lambda p: p.with_offer("install"))
    progress = device.open().profile.progress()
    assert (len(progress.mistakes), progress.visits) == (MOST_MISTAKES - 1, MOST_VISITS)
    assert progress.mistakes[0] == Mistake("trefoil", "layout 38")
    assert (progress.lessons, progress.offers) == ({2}, {"install"})
    assert list(device.storage) == ["trefoil:progress"]
