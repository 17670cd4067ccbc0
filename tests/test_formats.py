"""What earlier releases stored, and readers given anything at all."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.keeping import LINES, LUCIE, TODAY, Device, position
from tests.reference import DATA
from trefoil.app.attempt import Attempt
from trefoil.store import fields
from trefoil.store.accuracy import Accuracy
from trefoil.store.fields import RecordError
from trefoil.store.merging import Incoming
from trefoil.store.progress import Mistake
from trefoil.store.saved_games import DAILY, GAME, PAST, PRACTICE
from trefoil.store.saves import Save


def stored(name):
    return json.loads((DATA / f"storage-{name}.json").read_bytes())


def backup(name):
    return (DATA / f"backup-{name}.json").read_bytes()


def opened(kind, name):
    return Device(stored(name)).open() if kind == "storage" else Device().open().take(backup(name))


def edited(records, name, edit):
    record = json.loads(records["trefoil:" + name])
    edit(record)
    return records | {"trefoil:" + name: json.dumps(record)}


V1, V2 = stored("v1"), stored("v2")
V1_GAME = "game:c9e9612e7696"
BOTH = pytest.mark.parametrize("kind", ["storage", "backup"])


@BOTH
def test_version_1_opens_whole(kind):
    tab = opened(kind, "v1")
    chosen, stats = tab.profile.settings, tab.profile.stats()
    assert (tab.game.deal, tab.moves, tab.attempt.milliseconds) == (9, ["2C>F", "3C>F"], 65_002)
    assert (tab.game.last_cursor, tab.attempt.save.pars) == (3, {1: 12, 2: 10})
    assert (chosen.theme, chosen.four_colours, chosen.level) == ("dark", True, "winnable")
    assert set(chosen.tips_seen) == {"tap", "par", "guide"}
    assert (tab.score, tab.streak, stats.days.keys()) == ((3, 2, 1), (0, 2), {TODAY})
    assert stats.total("trefoil", "any") == (2, 1, (1, 0, 0), 2, 1, 126_062, 67)
    assert [result.deal for result in stats.recent] == [2, 1, 2026122509]
    assert [(s.deal, s.round, s.home) for s in tab.profile.under_way()] == [(9, 1, 6), (2, 1, 1)]
    assert [*map(str, tab.choose_game(LUCIE).game.moves)] == ["AD>F"]
    assert list(tab.profile.storage.aside().values()) == [("settings", "{damaged")]
    assert tab.daily().follow().score == (3, 2, 1), "that day was counted already"


def assert_has_version_2(tab):
    chosen, stats, progress = tab.profile.settings, tab.profile.stats(), tab.profile.progress()
    assert (chosen.theme, chosen.level, chosen.language) == ("dark", "hard", "fr")
    assert (stats.total("trefoil", "easy").won, stats.daily_streak(TODAY)) == (1, 2)
    assert (progress.lessons, progress.puzzles_solved, len(progress.mistakes)) == ({1}, 1, 1)
    assert tab.profile.was_helped("trefoil", 1)
    attempt = tab.attempt_at(position(2))
    assert (attempt.game.cursor, attempt.game.last_cursor, attempt.save.notes) == (
        5,
        6,
        ("a note",),
    )
    assert tab.choose_game("the-fan").game.cursor == 1
    assert tab.daily(1, 9).is_own_win
    assert list(tab.profile.storage.aside().values()) == [("settings", "{damaged")]


@BOTH
def test_version_2_opens_whole(kind):
    tab = opened(kind, "v2")
    assert (tab.moves, tab.attempt.milliseconds) == (LINES[2][:5], 5000)
    assert (tab.score, tab.streak, tab.histories) == ((35, 4, 2), (2, 2), [1, 1, 3, 6])
    assert_has_version_2(tab)


@BOTH
def test_every_kind_of_table_opens_whole(kind):
    tab = opened(kind, "v2-tables")
    profile, progress = tab.profile, tab.profile.progress()

    def tables(folder):
        attempts = (Attempt.load(profile, save) for save in profile.games.saves(folder))
        return [(e.save.deal or e.save.mode, e.save.status, e.game.cursor) for e in attempts]

    assert (tab.moves, tab.game.last_cursor, tab.attempt.milliseconds // 1000) == (["2C>F"], 2, 7)
    assert tables(GAME) == [(9, "open", 1), (2, "open", 1)]
    assert tables(PAST) == [(24, "left", 1), (1, "closed", 64)]
    assert tables(DAILY) == [(2026122509, "left", 5), (2026122406, "closed", 56)]
    assert tables(PRACTICE) == [
        ("layout", "open", 1),
        ("layout", "open", 2),
        ("mistake", "open", 1),
        ("puzzle", "open", 1),
        ("puzzle", "closed", 22),
        ("lesson", "open", 1),
        ("lesson", "closed", 3),
    ]
    assert [save.layout for save in profile.games.saves(PRACTICE) if save.typed] == [
        "KH7STS-QH8SJS-KS-JH9SQS"
    ]
    assert (progress.lessons, progress.puzzles_solved, len(progress.mistakes)) == ({1}, 1, 1)
    assert (tab.score, profile.settings.theme) == ((4, 2, 1), "dark")
    assert profile.was_helped("trefoil", 2)
    assert (profile.storage.damage, profile.storage.aside()) == ([], {})


@BOTH
def test_ratings_and_traps_open_whole(kind):
    profile = opened(kind, "v2-ratings").profile
    (game,), (daily,) = profile.games.saves(GAME), profile.games.saves(DAILY)
    assert profile.rating.history() == [800, 841, 800]
    assert [(each.in_deal, each.rating) for each in profile.mistakes()] == [(9, 0), (0, 809)]
    assert (Accuracy.of(game.traps), game.undone, game.moved_at) == (
        (2, 3),
        True,
        1_798_286_400_004,
    )
    assert (Accuracy.of(daily.traps), daily.is_clean) == ((22, 22), True)
    assert (profile.storage.damage, profile.storage.aside()) == ([], {})


@BOTH
def test_version_3_opens_whole(kind):
    tab = opened(kind, "v3")
    profile, progress = tab.profile, tab.profile.progress()
    assert (tab.game.deal, tab.moves) == (9, ["2C>F", "3C>F", "redeal", "2D>F"])
    assert (profile.settings.coach, profile.settings.felt) == ("warn", "wine")
    assert (len(profile.rating.history()), progress.puzzles_solved) == (2, 1)
    assert [mistake.redeal for mistake in progress.mistakes] == [True]
    assert profile.stats().days.keys() == {TODAY}
    assert (profile.storage.damage, profile.storage.aside()) == ([], {})


def test_coming_back_from_a_rollback_takes_back_what_was_set_aside():
    """The fixture is storage-v2.json after release e741517 had run on it.

    There the player turned the sound on, won deal 1 and made a move in deal 24.
    """
    device = Device(stored("v2-rolled-back"))
    for tab in (device.open(), device.open()):
        assert (tab.game.deal, tab.moves, tab.profile.settings.sound) == (24, ["2H>F"], True)
        assert (tab.score, tab.streak, tab.histories) == ((36, 5, 3), (3, 3), [1, 1, 1, 3, 6])
        assert tab.profile.storage.damage == []
    assert_has_version_2(tab)


def test_statistics_that_version_1_set_aside_join_those_that_it_began_afresh():
    def add_a_game(stats):
        stats["tallies"].append(stats["tallies"][0] | {"game": "clover"})

    def begin_afresh(stats):
        stats |= {"device": "b", "tallies": [stats["tallies"][0] | {"device": "b"}], "recent": []}

    aside = {"trefoil:aside:1:stats": edited(V1, "stats", add_a_game)["trefoil:stats"]}
    device = Device(edited(V1, "stats", begin_afresh) | aside)
    stats = device.open().profile.stats()
    assert (stats.total("trefoil").played, stats.total("clover").played) == (4, 1)
    assert (device.open().score[0], device.storage.named("aside:1:stats")) == (5, [])


@pytest.mark.parametrize("kept", ["stats", V1_GAME])
def test_a_player_of_version_1_who_changed_no_setting_keeps_winnable_deals(kept):
    device = Device({"trefoil:" + kept: V1["trefoil:" + kept]})
    device.open().new_deal()
    chosen = device.open().profile.settings
    assert (chosen.level, chosen.tips_seen) == ("winnable", ("guide",))


def test_a_player_of_version_1_keeps_any_shuffle():
    device = Device(edited(V1, "settings", lambda record: record.update(winnable_deals=False)))
    device.open().profile.change_settings(sound=True)
    assert device.open().profile.settings.level == "any"


def test_a_streak_longer_than_version_1_remembered_goes_on():
    def all_won(stats):
        stats["recent"].pop(0)
        stats["streaks"]["trefoil"] |= {"current": 25, "best": 25}

    tab = Device(edited(V1, "stats", all_won)).open()
    assert tab.daily(5).follow().streak == (26, 26)
    assert tab.new_deal().play("redeal").new_deal(501).streak == (0, 26)


def test_what_version_1_had_not_yet_counted_or_remembered():
    def lose(game):
        game |= {"deal": 2, "turns": LINES[2], "cursor": len(LINES[2]), "pars": {"3": 29}}
        game |= {"lost": True, "helped": True}

    tab = Device(edited(V1, V1_GAME, lose)).open()
    assert tab.score == tab.new_deal().score == (4, 2, 1)
    assert tab.profile.stats().recent[0][7:10] == (29, 1, 1)
    assert tab.new_deal(2).attempt.save.helped


def test_a_game_that_version_1_gave_up_and_version_2_won_counts_once():
    def give_up(file):
        file["games"], stats = [], file["stats"]
        stats["recent"].insert(0, stats["recent"][0] | {"id": V1_GAME[5:], "deal": 9})
        stats["tallies"][1]["played"] += 1
        return json.dumps(file).encode()

    tab = opened("backup", "v1").follow()
    assert tab.score == tab.take(give_up(json.loads(backup("v1")))).score == (4, 3, 2)


def test_a_backup_of_version_1_brings_back_a_lost_game_but_not_one_finished_long_ago():
    def play_on(stats):
        last = stats["recent"][0]
        stats["recent"] = [last | {"id": f"a{n}", "ended": 2 * last["ended"]} for n in range(20)]

    gone = {key: text for key, text in V1.items() if ":game:" not in key}
    assert Device(gone).open().take(backup("v1")).histories == [1, 3]
    assert Device(edited(gone, "stats", play_on)).open().take(backup("v1")).histories == [1]


@BOTH
def test_an_unknown_field_column_or_record_is_ignored(kind):
    records = {key[8:]: json.loads(text) for key, text in V2.items() if ":aside:" not in key}
    records = {name: record | {"novel": 1} for name, record in records.items()}
    records["results"]["recent"][-1].append("novel")
    records["badges"] = {"version": 2, "novel": 1}
    if kind == "storage":
        tab = Device(V2 | {"trefoil:" + k: json.dumps(each) for k, each in records.items()}).open()
    else:
        file = json.loads(backup("v2")) | {"records": records, "novel": 1}
        tab = Device().open().take(json.dumps(file).encode())
        assert "novel" not in str(dict(tab.device.storage))
    assert (tab.score, tab.histories, tab.profile.storage.damage) == ((35, 4, 2), [1, 1, 3, 6], [])
    assert_has_version_2(tab)


def test_what_was_set_aside_is_merged_at_the_first_start_that_can_read_it(monkeypatch):
    device = Device()
    device.open(9).follow(5).profile.change_settings(theme="dark")
    with monkeypatch.context() as patch:
        patch.setattr(fields, "FORMAT_VERSION", 1)
        for _ in range(2):
            tab = device.open()
            assert (tab.histories, tab.profile.settings.theme) == ([], "system")
    tab = device.open()
    assert (tab.histories, tab.profile.settings.theme) == ([5], "dark")
    assert device.storage.named("aside:") == ["trefoil:aside:1:current"]


@pytest.mark.parametrize("spare", [0, 200, 600, 5_000])
def test_the_layout_in_the_progress_record_is_not_lost_for_lack_of_room(spare):
    device = Device(V2)
    device.storage.fill(spare)
    device.open()
    device.storage.mend()
    assert [save.layout for save in device.open().profile.games.saves(PRACTICE)] == ["KS-QS"]


def test_a_reset_holds_although_the_migration_had_no_room():
    device = Device(V1)
    device.storage.fill()
    device.open().profile.results.reset()
    device.storage.mend()
    assert device.open().score == (0, 0, 0)


def test_neither_what_a_backup_has_set_aside_nor_what_it_lacks_changes_a_setting():
    file = json.loads(backup("v2"))
    file["aside"].append({"name": "settings", "text": '{"version":2,"theme":"light"}'})
    tab = Device().open().take(json.dumps(file).encode())
    assert (tab.profile.settings.theme, tab.profile.settings.language) == ("dark", "fr")
    assert tab.take(backup("v1")).profile.settings.language == "fr"


def test_a_win_that_an_earlier_release_let_be_undone_opens_as_won():
    save = Device().open(1).follow().attempt.save._replace(cursor=3, home=7)
    assert Device({"trefoil:game:" + save.id: save.to_text()}).open().is_own_win


def test_a_migration_is_made_once_and_only_when_there_is_room():
    device = Device(V1)
    device.storage.fill()
    assert (device.open().score, device.storage["trefoil:stats"]) == (
        (3, 2, 1),
        V1["trefoil:stats"],
    )
    device.storage.mend()
    device.open()
    device.storage.writes.clear()
    assert device.open().score == (3, 2, 1)
    assert device.storage.named("stats") == device.storage.writes == []


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=4,
)
AWKWARD = [-1, 0, 2**53, 10**400, "9999-12-31", "day-0001-01-01", "day-x", "\ud800", "", [], {}]


def places(value):
    """Of a long list, a few rows stand for all."""
    rows = [0, 1, len(value) - 1] if isinstance(value, list) and len(value) > 20 else None
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else rows or range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def damaged(draw, text):
    """The JSON with one value, anywhere in it, replaced or removed."""
    document = json.loads(text)
    everywhere = list(places(document))
    parent, key = everywhere[draw(st.integers(0, len(everywhere) - 1))]
    parent[key] = draw(ANY_JSON | st.sampled_from(AWKWARD))
    if draw(st.integers(0, 5)) == 0:
        del parent[key]
    return json.dumps(document)


def use_everything(tab):
    for save in tab.profile.under_way():
        tab.dealer.resume(save.id)
    tab.daily(1, 9).new_deal(3).hint().play("redeal").new_deal()
    tab.profile.change_progress(
        lambda p: p.with_puzzle_solved("A").with_mistake(Mistake("trefoil", "KS"))
    )
    tab.profile.change_settings(sound=True)
    tab.profile.stats().daily_streak(TODAY)
    file = tab.export()
    assert Device().open().take(file).score == tab.take(file).score


@settings(max_examples=50)
@given(damaged(backup("v1")) | damaged(backup("v2")))
def test_a_damaged_backup_is_imported_or_refused(text):
    device = Device()
    tab = device.open()
    try:
        tab.take(text.encode())
    except RecordError:
        assert dict(device.storage) == {}
    else:
        use_everything(tab)


def is_migrated(key, text):
    """Whether a start merges the record into others, which it does only to one that it can read."""
    with suppress(RecordError):
        Incoming().read(key[8:], fields.decode(text))
        return key[8:] in ("stats", "results", "progress")
    return False


@settings(max_examples=50)
@given(st.data())
def test_damaged_storage_is_read_or_set_aside(data):
    key = data.draw(st.sampled_from([key for key in V2 if ":aside:" not in key]))
    text = data.draw(damaged(V2[key]) | st.text(max_size=20))
    device = Device(V2 | {key: text})
    tab = device.open()
    tab.profile.stats()
    tab.profile.games.saves()
    assert text in device.storage.values() or is_migrated(key, text)
    use_everything(tab)


def test_a_field_that_is_added_to_a_save_needs_only_its_default():
    stored = json.loads((DATA / "storage-v3.json").read_bytes())
    record = json.loads(next(text for key, text in stored.items() if "game:" in key))
    del record[Save._fields[-1]]
    assert Save.from_json(fields.Fields(record))[-1] == Save._field_defaults[Save._fields[-1]]
