"""Export and import, the stored formats of past releases, and readers given anything at all."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.device import Device, Storage
from tests.reference import DATA, game_moves
from trefoil.store.backup import LARGEST_FILE, export_backup

BACKUP = (DATA / "backup-v1.json").read_bytes()
STORAGE = json.loads((DATA / "storage-v1.json").read_bytes())
DIALOGS = ("menu", "stats", "daily", "review", "share", "moves")


def imported(tab, content):
    tab.app.import_backup(len(content), content)
    return tab.paint()


def exported(tab):
    return export_backup(tab.app.profile).encode()


def records(device):
    return {key: text for key, text in device.storage.items() if key != "trefoil:table"}


@pytest.mark.parametrize(
    "opened",
    [lambda: Device(Storage(STORAGE)).open(), lambda: imported(Device().open(), BACKUP)],
    ids=["storage", "backup"],
)
def test_version_1_opens_whole(opened):
    tab = opened()
    assert (tab.game.deal, tab.moves, tab.view.texts["clock"]) == (9, ["2C>F", "3C>F"], "1:05")
    assert tab.command("redo").moves[-1] == "redeal"
    assert (tab.view.settings.theme, tab.view.settings.four_colours) == ("dark", True)
    assert tab.statistics().startswith("Played 4, won 2 Current streak 0, best streak 2.")
    assert tab.figures["Rounds at par"][1] == "1 of 2"
    assert "streak: 1 day" in tab.command("open", "daily").dialog_text
    assert tab.command("choose", "la-belle-lucie").moves == ["AD>F"]
    assert tab.app.profile.vault.aside() == [("settings", "{damaged")]


def test_importing_twice_counts_nothing_twice():
    tab = Device().open("?deal=1").play(game_moves("trefoil", 1))
    assert "Played 5, won 3" in imported(tab, BACKUP).statistics()
    assert "Played 5, won 3" in imported(tab, BACKUP).statistics()
    assert "Played 5, won 3" in imported(tab, exported(tab)).statistics()


def test_a_finished_game_is_not_brought_back_by_an_old_backup():
    tab = imported(Device().open(), BACKUP).command("new-deal").press("New deal")
    for _ in range(25):  # until it has left the recent deals
        tab.play(["redeal"]).command("new-deal").press("New deal")
    assert "Played 29," in imported(tab, BACKUP).statistics()


def test_a_game_carried_to_another_device_and_back_counts_once():
    home = Device().open("?deal=1").tap("2C")
    away = imported(Device().open(), exported(home)).play(game_moves("trefoil", 1)[1:])
    assert "Played 1, won 1" in imported(home, exported(away)).statistics()
    assert home.game.position.is_won


def test_an_import_does_not_change_which_game_a_reload_opens():
    device = Device()
    device.now = 1000
    imported(device.open("?deal=1").tap("2C"), BACKUP)
    assert device.open().game.deal == 1


def test_a_backup_restores_statistics_that_were_reset():
    tab = Device().open("?deal=1").play(game_moves("trefoil", 1))
    backup = exported(tab)
    assert "Played 1, won 1" in imported(tab.command("reset-stats"), backup).statistics()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_saved_again_by_an_editor_still_reads(encoding):
    text = json.dumps(json.loads(BACKUP), indent=2).replace("\n", "\r\n")
    assert "Played 4" in imported(Device().open(), text.encode(encoding)).statistics()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a Trefoil backup"),
        (b'{"version": 1}', "not a Trefoil backup"),
        (BACKUP[:500], "cut short"),
        (BACKUP + b" " * LARGEST_FILE, "too large"),
        (BACKUP.replace(b'"version":1', b'"version":2'), "newer version"),
        (BACKUP.replace(b"AD>F", b"KD>F"), "king of diamonds"),
        (b'["trefoil-backup",' + b"[" * 100_000, "damaged"),
    ],
    ids=range(8),
)
def test_a_faulty_file_is_refused_with_its_cause_and_changes_nothing(content, cause):
    device = Device()
    tab = device.open("?deal=1").tap("2C")
    before = records(device)
    assert cause in imported(tab, content).dialog_text
    assert records(device) == before


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=4,
)


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@st.composite
def damaged(draw, text):
    """The JSON with one value, anywhere in it, replaced or removed."""
    document = json.loads(text)
    parent, key = draw(st.sampled_from(list(places(document))))
    parent[key] = draw(ANY_JSON | st.sampled_from([-1, 0, 2**53, 10**400, "9999-12-31", "\ud800"]))
    if draw(st.integers(0, 5)) == 0:
        del parent[key]
    return json.dumps(document)


def look_at_everything(tab):
    for dialog in DIALOGS:
        assert tab.command("open", dialog).dialog == dialog


@settings(max_examples=100)
@given(damaged(BACKUP))
def test_a_damaged_backup_is_imported_or_refused(text):
    device = Device()
    tab = device.open().set(winnable_deals=False)
    before = records(device)
    if "not imported" in imported(tab, text.encode()).view.dialog.title:
        assert records(device) == before
    look_at_everything(tab)
    assert not any("set aside" in line for line in tab.command("close").speech)


@settings(max_examples=100)
@given(st.data())
def test_damaged_storage_is_read_or_set_aside(data):
    key = data.draw(st.sampled_from([key for key in STORAGE if ":aside:" not in key]))
    text = data.draw(damaged(STORAGE[key]) | st.text(max_size=20))
    device = Device(Storage(STORAGE | {key: text}))
    look_at_everything(device.open())

    assert key == "trefoil:table" or text in device.storage.values()
