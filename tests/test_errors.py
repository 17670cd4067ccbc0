"""No error strands the player, and what cannot be saved or imported is said."""

import pytest

from tests.device import STEP_SECONDS, Device
from tests.keeping import veteran
from tests.lines import play_well
from trefoil.app import backups
from trefoil.app.attempt import Attempt
from trefoil.app.intents import Import, Show
from trefoil.app.modes.base import Mode
from trefoil.coach import knowledge
from trefoil.store.saves import Save
from trefoil.view import marks


class Forgiving(Device):
    """Collects the errors at which any other device fails its test."""

    def __init__(self):
        super().__init__()
        self.errors = []
        self.report = self.errors.append


def fail(*_):
    raise ZeroDivisionError


def fail_to_search(_):
    yield
    fail()


def test_an_unexpected_exception_fails_a_test(monkeypatch):
    tab = Device().open("?deal=9")
    monkeypatch.setattr(Mode, "undo", fail)
    with pytest.raises(pytest.fail.Exception, match="ZeroDivisionError"):
        tab.do("undo")


@pytest.mark.parametrize(
    "place", [(Mode, "play"), (Mode, "settle"), (Attempt, "store"), (marks, "target_piles")]
)
def test_an_error_is_said_and_the_player_can_export_and_go_on(place, monkeypatch):
    device, broken = Forgiving(), getattr(*place)
    tab = device.open("?deal=9").tap("2C")
    monkeypatch.setattr(*place, lambda *all: fail() if not device.errors else broken(*all))
    assert tab.tap("3C").dialog_title == "Something went wrong"
    assert "2C>F" in tab.press("Export a backup").requests[-1].text
    assert tab.press("Go on").moves[0] == "2C>F"
    assert (tab.dialog, tab.do("undo").tap("JS").moves[-1]) == (None, "JS>QS")
    assert [*map(type, device.errors)] == [ZeroDivisionError]


def breaks_on_deal_9(monkeypatch, part):
    replayed, targets = Save.replayed, marks.target_piles
    if part == "opening":
        monkeypatch.setattr(Save, "replayed", lambda s: fail() if s.deal == 9 else replayed(s))
    else:
        monkeypatch.setattr(
            marks, "target_piles", lambda s: fail() if s.table.game.deal == 9 else targets(s)
        )


@pytest.mark.parametrize("part", ["opening", "showing"])
def test_a_game_that_always_fails_does_not_lock_the_player_out(part, monkeypatch):
    device = Forgiving()
    device.open("?deal=9").tap("2C")
    breaks_on_deal_9(monkeypatch, part)
    tab = device.open()
    assert tab.dialog == tab.press("Go on").dialog == "error"
    assert "2C>F" in tab.press("Export a backup").requests[-1].text
    assert tab.press("Start another deal").tap("2D").moves == device.open().moves == ["2D>F"]
    monkeypatch.undo()
    assert device.open().press("Menu", "Resume Trefoil #9").moves == ["2C>F"]


@pytest.mark.parametrize("name", ["settings", "current", "game:", "results"])
@pytest.mark.parametrize("at_the_start", [False, True])
def test_a_read_that_throws_stops_at_the_error_dialog_with_nothing_written(name, at_the_start):
    device = Forgiving()
    device.storage = veteran(3).storage
    device.open("?deal=9").tap("2C").idle().do("hidden")
    tab, before = device.open(), dict(device.storage.records)
    device.storage.unreadable = lambda key: key.startswith(f"trefoil:{name}")
    tab = device.open() if at_the_start else tab
    assert tab.do("shown", Show("menu")).dialog == "error"
    assert device.storage.records == before
    device.storage.mend()
    assert tab.press("Go on").moves == ["2C>F"]


def test_a_search_that_always_fails_is_said_once_and_the_game_plays_without_it(monkeypatch):
    monkeypatch.setattr(knowledge, "search_par", fail_to_search)
    tab = Forgiving().open("?deal=9")
    assert tab.dialog == "error"
    assert tab.press("Go on").tap("2C").do("hint").notice == "The coach could not work this out."
    assert (tab.dialog, tab.moves) == (None, ["2C>F"])


def test_cannot_save_stays_for_as_long_as_it_is_true():
    device = Device()
    tab = device.open("?deal=9")
    device.storage.room = 0
    assert "cannot save" in tab.tap("2C").tap("3C").do("hint", "review").notice
    device.storage.room = 10**6
    assert "cannot save" not in tab.do("back").notice
    assert device.open().moves == ["2C>F", "3C>F"]


def test_the_win_panel_says_that_it_cannot_save_and_its_backup_rescues_the_game():
    device = Device()
    device.storage.room = 0
    tab = device.open("?deal=1").tap("2C")
    assert "Export a backup" in tab.offered
    assert "cannot save" in play_well(tab).dialog_text
    file = tab.press("Export a backup").requests[-1].text.encode()
    assert "won 1" in Device().open().do(Import(len(file), file)).statistics()


def test_where_a_week_away_may_erase_the_games_a_backup_is_offered_seldom():
    def is_offered(tab):
        return "Export a backup" in tab.do(Show(None)).offered

    device, a_week = Device(), 8 * 24 * 3600_000
    assert not is_offered(play_well(Device().open("?deal=1")))
    device.environment = device.environment._replace(erases_storage=True)
    tab = play_well(device.open("?deal=1"), 20)
    assert not is_offered(tab)
    assert is_offered(play_well(tab)) and "erase" in tab.notice
    tab = tab.reload()
    assert is_offered(tab), "until it has been seen and passed over"
    tab.do("new-deal")
    assert not is_offered(play_well(device.open("?deal=9")))
    device.now += a_week
    assert device.open().press("Export a backup").requests[-1].kind == "export"
    device.now += a_week
    assert not is_offered(device.open()), "the backup holds it all"


def test_an_installed_app_that_starts_empty_offers_to_bring_the_games_over():
    device = Device()
    device.environment = device.environment._replace(is_ios_app=True)
    assert device.open().press("Import a backup").requests[-1].kind == "pick-backup"
    device.open("?deal=1").tap("2C")
    assert "Import a backup" not in device.open().offered


def test_a_site_that_has_moved_says_so_and_offers_the_backup():
    tab = Device().open("?deal=1").tap("2C").do("site-moved")
    assert tab.dialog_title == "This game has moved"
    assert "2C>F" in tab.press("Export a backup").requests[-1].text


@pytest.fixture(scope="module")
def large_backup():
    return veteran(3_000).open().export()


def test_a_large_import_shows_its_progress_and_ends_though_its_dialog_is_closed(large_backup):
    device = Device()
    device.budget = device.budget._replace(slice=STEP_SECONDS * 1.5)
    tab, shares = device.open("?deal=9").send(Import(len(large_backup), large_backup)), []
    while len(shares) < 100:
        assert tab.view.wake_in <= 250
        shares.append(float(tab.in_dialog("progress")[0].attributes["value"]))
        tab.loop.search()
        tab.send("tick")
    assert shares == sorted(shares) and shares[0] < shares[-1]
    tab.send(Show(None))
    assert "3,000 results" in tab.tap("2C").dialog_text
    assert tab.moves == ["2C>F"]


def test_each_import_that_fails_says_so(monkeypatch):
    monkeypatch.setattr(backups, "import_backup", fail)
    tab = Forgiving().open()
    for _ in range(2):
        assert tab.do(Import(2, b"{}")).dialog == "error"
        assert tab.press("Go on").do(Show("menu")).press("Statistics").dialog_title == "Statistics"
    assert len(tab.device.errors) == 2
