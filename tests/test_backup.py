"""Export and import between devices."""

import json

import pytest

from tests.keeping import LINES, TODAY, Device, veteran
from trefoil.engine.game import Game
from trefoil.store import backup
from trefoil.store.fields import MOST_DEPTH, RecordError, decode
from trefoil.store.progress import Mistake
from trefoil.store.results import Tally
from trefoil.store.saved_games import MOST_KEPT, PAST


def sample():
    return Device().open(1).follow().new_deal(9).follow(5).export()


def skipped(tab):
    return [each.reason for each in tab.report.skipped]


def test_the_longer_history_wins_whenever_a_tab_was_last_open():
    a, b = Device().open(9).follow(5), Device()
    b.open().take(a.export())
    a.follow(30)
    b.now += 10**9
    a.take(b.open().export())
    assert (len(a.moves), a.histories, a.report[:3]) == (30, [30], (0, 1, []))
    b = b.open().take(a.export())
    assert (len(b.moves), b.histories, b.report[:3]) == (30, [30], (1, 0, []))


def test_an_undo_travels_too():
    a = Device().open(9).follow(5)
    b = Device().open().take(a.export()).undo(2)
    assert (len(a.take(b.export()).moves), a.game.last_cursor) == (3, 5)


def test_the_copy_whose_edits_include_the_others_wins_however_short():
    a = Device().open(9).play("2C>F", "3C>F", "3H>4H", "3D>4D", "JS>QS")
    stale = a.export()
    b = Device().open().take(stale).undo(3).play("TC>JC")
    for file in (b.export(), stale):
        assert (a.take(file).moves, a.histories) == (["2C>F", "3C>F", "TC>JC"], [3])
    assert (b.take(stale).histories, a.score) == ([3], (0, 0, 0))


@pytest.mark.parametrize("undone", [1, 2])
def test_a_deal_begun_apart_on_two_devices_is_two_games(undone):
    a, b = (Device().open(1).play("redeal", "redeal").lose().undo(undone) for _ in range(2))
    file = b.export()
    for _ in range(2):
        assert (a.take(file).histories, a.score) == ([2, 2], (2, 0, 0))


def test_a_replay_of_a_won_daily_travels_beside_the_win():
    a = Device().open().daily().follow().restart().follow(3)
    b = Device().open().take(a.export())
    assert (b.histories, len(a.take(b.export()).moves), a.score) == ([3], 3, (1, 1, 1))


def test_histories_that_diverge_are_both_kept_and_count_once():
    a = Device().open(9).follow(5)
    b = Device().open().take(a.export()).play("redeal")
    a.follow(30)
    for _ in range(2):
        assert a.take(b.export()).histories == b.take(a.export()).histories == [6, 30]
    assert (len(a.moves), len(b.moves), len(a.profile.under_way())) == (30, 30, 1), (
        "the last played"
    )
    b.dealer.resume(b.profile.unfinished(but=b.attempt.save.id)[0].id)
    a.follow()
    b.new_deal()
    assert a.take(b.export()).score == b.take(a.export()).score == (1, 1, 1)
    assert a.histories == b.histories == []


def test_a_game_given_up_on_one_device_goes_on_where_it_was_played_further():
    a = Device().open(1).follow(5)
    b = Device().open().take(a.export()).follow(6)
    assert b.take(a.new_deal().export()).histories == [6]
    assert a.take(b.export()).histories == [6]
    assert b.follow().score == a.take(b.export()).score == (1, 1, 1)


@pytest.mark.parametrize("damage", [lambda text: text[:-9], lambda text: text.replace("3C", "KD")])
def test_a_backup_brings_back_a_damaged_save(damage):
    device = Device()
    file = device.open(9).follow(5).export()
    (key,) = device.storage.named("game:")
    device.storage[key] = damage(device.storage[key])
    tab = device.open().take(file)
    assert (tab.moves, tab.report.games_added) == (LINES[9][:5], 1)


@pytest.mark.parametrize("spare", [0, 700, 3_000, 9_000])
def test_an_import_that_ran_out_of_room_says_so_and_can_be_repeated(spare):
    file, device = veteran(100).open(9).follow(5).export(), Device()
    device.storage.fill(spare)
    tab = device.open().take(file)
    assert (tab.report.is_saved, tab.score[0], len(tab.moves)) == (False, 100, 5)
    device.storage.mend()
    tab = device.open().take(file)
    assert (tab.report.is_saved, device.open().score[0], len(tab.moves)) == (True, 100, 5)


def test_an_import_sums_the_results_once(monkeypatch):
    file, summed, of = veteran(500).open().export(), [], Tally.of
    monkeypatch.setattr(Tally, "of", lambda result: summed.append(result) or of(result))
    assert Device().open().take(file).score[0] == 500
    assert len(summed) < 700


def test_a_loss_that_was_exported_while_on_the_table_counts_once():
    a = Device().open(2).follow()
    b = Device().open().take(a.export()).new_deal()
    b.take(a.new_deal().export())
    assert b.score == a.take(b.export()).score == (1, 0, 0)


def test_a_game_finished_on_two_devices_counts_once_with_its_help():
    a = Device().open(1).follow(1)
    b = Device().open().take(a.export()).hint().follow()
    a.follow()
    assert a.take(b.export()).score == b.take(a.export()).score == (1, 1, 0)


def test_a_daily_played_apart_on_two_devices_counts_once_and_travels():
    a, b = Device().open().daily().follow().new_deal(), Device().open().daily().follow(2).new_deal()
    assert b.take(a.export()).score == a.take(b.export()).score == (1, 1, 1)
    assert b.daily().is_own_win and a.daily().is_own_win


def test_help_travels():
    file = Device().open(1).hint().new_deal().export()
    assert Device().open(1).follow(3).take(file).follow().score == (1, 1, 0)


def test_importing_twice_counts_nothing_twice_and_says_what_it_did():
    tab, file = Device().open(1).follow(), sample()
    assert tab.take(file).report[:5] == (1, 0, [], 1, 0)
    assert tab.take(file).report == (0, 1, [], 0, 0, [], True)
    assert tab.take(tab.export()).score == (2, 2, 2)


def test_an_old_backup_does_not_bring_back_a_finished_game(monkeypatch):
    monkeypatch.setitem(MOST_KEPT, PAST, 10)
    tab = Device().open(9).follow(5)
    file = tab.export()
    for deal in range(100, 140):
        tab.new_deal(deal).play("redeal")
    tab.take(file)
    assert (tab.score[0], tab.histories, skipped(tab)) == (40, [1], ["game-finished"])


def without_finished_saves(tab):
    """As after a hundred more games, or in a release that kept none."""
    for key in tab.device.storage.named(PAST):
        del tab.device.storage[key]
    return tab.device.open()


@pytest.mark.parametrize("end", [5, None])
def test_an_old_backup_does_not_end_a_later_game_of_the_same_deal(end):
    tab = Device().open(1).follow(end)
    file = tab.export()
    tab = without_finished_saves(tab.follow().new_deal(1).follow(2))
    assert tab.take(file).histories == [2]
    assert tab.follow().score == (2, 2, 2)


def test_a_later_game_of_a_deal_travels_to_the_device_that_won_it():
    home = Device().open(1).follow()
    away = Device().open().take(home.export()).new_deal(9).new_deal(1).follow(2)
    assert home.take(without_finished_saves(away).export()).histories == [2]


def test_a_game_carried_away_and_finished_is_no_longer_in_progress():
    home = Device().open(1).follow(1)
    away = Device().open().take(home.export()).follow()
    assert Device(home.device.storage.records).open().take(away.export()).is_own_win
    home.take(away.new_deal().export())
    assert (home.histories, home.attempt.save.is_unfinished, home.new_deal().score) == (
        [],
        False,
        (1, 1, 1),
    )


def test_an_import_does_not_change_which_game_a_reload_opens():
    device = Device()
    device.now = 1000
    device.open(2).follow(1).take(sample())
    assert device.open().game.deal == 2


def test_a_backup_restores_statistics_that_were_reset():
    tab = Device().open(1).follow()
    file = tab.export()
    tab.profile.results.reset()
    assert tab.new_deal(9).follow().take(file).score == (2, 2, 2)


def test_another_devices_loss_does_not_take_away_a_best_streak():
    a, b = Device().open(1).follow(), Device()
    b.now = a.device.now
    a.new_deal(9).follow().take(b.open(3).play("redeal").new_deal().export())
    assert a.streak == Device().open().take(a.export()).streak == (1, 2)


def test_settings_and_progress_are_merged():
    a, b = Device().open(), Device().open()
    a.profile.change_settings(level="hard", tips_seen=("a",))
    b.profile.change_settings(sound=True, tips_seen=("b",))
    a.profile.change_progress(
        lambda p: p.with_puzzle_solved("A").with_mistake(Mistake("trefoil", "x"))
    )
    a.profile.change_progress(lambda p: p.with_lesson(1))
    b.profile.change_progress(lambda p: p.with_puzzle_solved("B").with_lesson(2).with_visit(TODAY))
    file = a.export()
    b.take(file).profile.change_progress(lambda p: p.with_mistake_mended("trefoil", "x"))
    b.take(file).profile.change_progress(lambda p: p.with_puzzle_solved("C"))
    for tab in (b, a.take(b.export())):
        settings, progress = tab.profile.settings, tab.profile.progress()
        assert (settings.level, settings.sound, {*settings.tips_seen}) == ("hard", True, {*"ab"})
        assert (progress.puzzles_solved, progress.lessons, progress.visits) == (3, {1, 2}, 1)
        assert progress.mistakes == []


def test_only_the_settings_that_were_changed_on_this_device_outlast_an_import():
    home, away = Device().open(), Device().open()
    away.profile.change_settings(sound=False)
    for theme in ("dark", "light"):
        home.profile.change_settings(theme=theme, sound=True)
        chosen = away.take(home.export()).profile.settings
        assert (chosen.theme, chosen.sound) == (theme, False)


def test_a_damaged_record_does_not_spoil_a_backup():
    device = veteran(100)
    key = device.storage.named("results:")[0]
    spoilt = device.storage[key] = device.storage[key].replace('"medium"', "null")
    other = Device()
    assert other.open().take(device.open().export()).score[0] > 90
    assert spoilt in other.storage.values()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_backup_saved_again_by_an_editor_still_reads(encoding):
    text = json.dumps(json.loads(sample()), indent=2).replace("\n", "\r\n")
    assert Device().open().take(text.encode(encoding)).score == (1, 1, 1)


def with_games(count):
    file = json.loads(Device().open(9).follow(40).export())
    (game,) = (record for name, record in file["records"].items() if name.startswith("game:"))
    for number in range(count - 1):
        file["records"][f"game:{number}"] = game | {"id": str(number), "origin": str(number)}
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "backup-empty"),
        (lambda: b"\x89PNG\r\n", "backup-not-ours"),
        (lambda: b'{"version": 1, "name": "trefoil-backup"}', "backup-not-ours"),
        (lambda: sample()[:-300], "record-damaged"),
        (lambda: sample() + b" " * backup.LARGEST_FILE, "backup-too-large"),
        (lambda: sample().replace(b'"version":3', b'"version":4', 1), "record-newer"),
        (lambda: sample().replace(b'"recent":[', b'"recent":[7,'), "record-field"),
        (lambda: b'["trefoil-backup",' + b"[" * 10_000, "record-too-deep"),
        (lambda: b'{"a":' * 10_000 + b'"trefoil-backup"' + b"}" * 10_000, "record-too-deep"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause_and_changes_nothing(make, reason):
    device = Device()
    tab = device.open(1).follow(1)
    before = dict(device.storage)
    with pytest.raises(RecordError) as refusal:
        tab.take(make())
    assert refusal.value.fault.reason == reason
    assert dict(device.storage) == before


def test_depth_is_measured_outside_strings():
    def nested(depth):
        return '{"a":' * depth + json.dumps('\\"[{' * 99 + "\\") + "}" * depth

    assert "a" in decode(nested(MOST_DEPTH)).values
    with pytest.raises(RecordError, match="record-too-deep"):
        decode(nested(MOST_DEPTH + 1))


def test_a_faulty_game_is_skipped_and_never_replaces_a_good_one():
    tab = Device().open(9).follow(2)
    file = Device().open().take(tab.export()).follow(3).export()
    assert skipped(tab.take(file.replace(b"JS>QS", b"KD>F"))) == ["covered"]
    assert skipped(tab.take(file.replace(b'"cursor":3', b'"cursor":4'))) == ["record-field"]
    assert tab.device.open().moves == LINES[9][:2]


def test_many_games_are_imported_without_replaying_them_all(monkeypatch):
    file, turns, play = with_games(2_100), [], Game.play
    monkeypatch.setattr(Game, "play", lambda game, *moves: turns.append(play(game, *moves)))
    tab = Device().open().take(file)
    assert (tab.report.games_added, skipped(tab)) == (2_100, [])
    assert len(turns) < 4_000
