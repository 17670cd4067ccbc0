"""A tab of the last release stays open through an update, and both tabs go on being used."""

import pytest

from tests.device import Device
from tests.last_release import old_tab, unpack
from tests.reference import game_moves
from trefoil.app.intents import Typed

NINE, LUCIE = game_moves("trefoil", 9), game_moves("la-belle-lucie", 17)
LAYOUTS = ("KCTHQS-JHKH-QHKS", "KCJHQS-THKH-QHKS")


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("release"))


class Tabs:
    """The old tab is in mid-game with changed settings, and the new one has just been updated."""

    def __init__(self, device, old):
        self.device, self.old = device, old
        self.settings = {"theme": "dark", "four_colours": True}
        old.open("?deal=9").set(**self.settings).play(NINE[:3]).do("hidden")
        self.new = self.shown = device.open()

    def to(self, tab):
        """The browser tells the hidden tab of each change, and then the player turns to it."""
        if tab is not self.shown:
            self.shown.do("hidden")
            tab.do("stored-elsewhere", "shown")
            self.shown.do("stored-elsewhere")
            self.shown = tab
        assert "set aside" not in tab.notice
        return tab

    def set(self, tab, **settings):
        self.settings |= settings
        self.to(tab).set(**settings)

    def type(self, tab, form, text):
        return tab.type(form, text) if tab is self.old else tab.do(Typed(form, text))

    def later(self, query=""):
        """A visit after both have closed, at which every setting must be as it was last set."""
        self.shown.do("hidden")
        tab = self.device.open(query)
        assert "set aside" not in tab.notice
        assert not [key for key in self.device.storage if "aside" in key]
        profile = tab.app.profile
        assert {name: getattr(profile.settings, name) for name in self.settings} == self.settings
        return tab


@pytest.fixture
def tabs(release):
    device = Device()
    with old_tab(device, release) as old:
        yield Tabs(device, old)


@pytest.fixture(params=["old first", "new first"])
def pair(request, tabs):
    return (tabs.old, tabs.new) if request.param == "old first" else (tabs.new, tabs.old)


def test_they_take_turns_at_one_game_and_its_settings_and_it_is_won_once(tabs, pair):
    first, second = pair
    changes = [{"left_handed": True}, {"theme": "contrast"}, {"sound": True}, {"level": "hard"}]
    for count, (tab, change) in enumerate(zip(pair * 2, changes, strict=True), 3):
        assert tabs.to(tab).moves == NINE[:count]
        tab.play([NINE[count]])
        tabs.set(tab, **change)
    tabs.to(first).play(NINE[7:])
    assert tabs.to(second).hook("outcome") == "won"

    tabs.to(first).press("New deal").play(["redeal"])
    later = tabs.later()
    assert (later.hook("deal"), later.moves) == (first.hook("deal"), ["redeal"])
    assert later.statistics().startswith("Played 2, won 1")


def test_each_finishes_a_game_of_its_own_and_takes_a_new_deal(tabs, pair):
    first, second = pair
    tabs.to(first).press("Menu", "Change game", "La Belle Lucie", "Menu", "Go to deal")
    tabs.type(first, "goto", "17").play(LUCIE[:2])
    assert tabs.to(second).moves == NINE[:3]
    second.play(NINE[3:]).press("New deal").play(["redeal"])
    assert tabs.to(first).moves == LUCIE[:2]
    first.play(LUCIE[2:]).press("New deal").play(["redeal", "redeal"])

    for tab, moves in ((second, ["redeal"]), (first, ["redeal", "redeal"])):
        later = tabs.later(f"?game={tab.hook('game')}&deal={tab.hook('deal')}")
        assert later.moves == moves
        assert later.statistics(tab.hook("game")).startswith("Played 2, won 1")


def test_lessons_and_layouts_in_both_leave_the_game_and_each_other_alone(tabs, pair):
    for number, tab in enumerate(pair, 1):
        tabs.to(tab).press("Menu", "Lessons", f"{number}. ")
        while tab.hook("round") == "open":
            tab.do("hint", "hint" if tab is tabs.old else "play-hint")
        tabs.set(tab, **{("guard", "mark_next")[number - 1]: True})
    for tab, layout in zip(pair, LAYOUTS, strict=True):
        tabs.to(tab).press("Menu", "Lessons", "Your own cards")
        assert tabs.type(tab, "layout", layout).play(["QS>KS"]).hook("mode") == "layout"
    for count, tab in enumerate(pair, 3):
        assert tabs.to(tab).press("My game").moves == NINE[:count]
        tab.play([NINE[count]])

    later = tabs.later()
    assert later.moves == NINE[:5]
    assert len(later.app.profile.progress().lessons) == 2
    assert [tabs.later(f"?layout={layout}").moves for layout in LAYOUTS] == [["QS>KS"]] * 2
