"""The loop's steps, and the searches that it runs."""

import json

import pytest

from tests.device import Device, Storage, at
from tests.lines import to_a_loss
from trefoil import Card, Game, Move, solve
from trefoil.app.advisor import Advisor
from trefoil.app.agenda import AHEAD, AWAITED, SHOWN, Agenda, Task
from trefoil.app.app import App
from trefoil.app.intents import Find, Hover, Lift, OpenLesson, Play, Show, Tap
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.moves import REDEAL


def first_paint(device):
    return json.loads(device.storage["trefoil:table"])


@pytest.fixture
def writes(monkeypatch):
    keys, store = [], Storage.__setitem__
    monkeypatch.setattr(Storage, "__setitem__", lambda *all: keys.append(all[1]) or store(*all))
    return keys


def test_a_tap_is_saved_and_on_its_way_before_the_rest_is_drawn():
    device = Device()
    tab = device.open("?deal=1").set(tips_seen=("guide",))
    tab.loop.send(Tap("fan-2"))
    assert [*map(str, tab.steps[-1].leaving)] == ["2C"]
    assert tab.view.texts["moves"] == "0 moves"
    assert device.open().moves == ["2C>F"]
    tab.loop.send("undo")  # before that frame has come
    assert tab.cues[-2:] == ["home", "undo"]


def test_the_first_frame_of_a_rounds_last_move_has_its_hooks():
    *moves, last = solve(Game(2).position).moves
    assert at(2, moves).play([last]).steps[-1].page["data-round"] == "par"


@pytest.mark.parametrize("intent", [Tap("fan-2"), Play(REDEAL, True), "hint", Show("menu")])
def test_an_intent_settles_once(intent, monkeypatch):
    tab, settled, settle = at(1), [], App.settle
    monkeypatch.setattr(App, "settle", lambda app: settled.append(app) or settle(app))
    tab.send(intent)
    assert len(settled) == 1


def test_only_what_has_changed_is_saved(writes):
    tab = (
        at(1).set(tips_seen=("guide",)).tap("2C").idle().do("clear")
    )  # which saves the move's trap
    writes.clear()
    tab.wait(3).tap("fan-1").do(Hover(None), Show("menu"), Show(None), "redo", "shown", "clear")
    assert writes == []
    tab.tap("2H")
    assert [key.split(":")[1] for key in writes] == ["game", "table"]


def test_the_first_paint_is_only_ever_the_game_that_a_plain_visit_resumes():
    device = Device()
    tab = device.open("?deal=1").tap("2C")
    saved = first_paint(device)
    assert saved["piles"]["foundation-C"] == "AC 2C"
    tab.do("review", "undo", OpenLesson(1)).tap("TS")
    device.open("?deal=9")
    assert first_paint(device) == saved


def test_intents_of_two_kinds_are_never_equal():
    card = Card.parse("2C")
    assert Lift(card) == Lift(card) and Lift(card) != Find(card)
    assert len({Lift(card), Lift(card), Find(card), Hover(card)}) == 3


def test_settling_stores_nothing_and_recording_does():
    tab = Device().open("?deal=2").play(to_a_loss()[:3])
    tab.app.apply(Play(REDEAL, True))
    tab.app.apply(Play(REDEAL, True))
    before, save = dict(tab.device.storage), tab.app.snapshot().own.save
    tab.app.settle()
    assert (tab.device.storage, tab.app.snapshot().own.save) == (before, save)
    tab.app.record()
    assert tab.app.snapshot().own.save != save


def test_the_most_urgent_search_runs_first():
    def search(priority):
        yield
        order.append(priority)

    order, wanted = [], Agenda(Device().budget)
    for priority in (SHOWN, AHEAD, AWAITED):
        wanted.schedule(Task(search(priority)), priority)
    assert [wanted.run_slice() for _ in range(3)] == [True, True, False]
    assert order == [AWAITED, SHOWN, AHEAD]


def test_a_search_that_is_no_longer_wanted_is_not_waited_for():
    tab = at(1).set(coach="warn").slow_down()
    assert tab.send(Play(Move.parse("9C>TC"))).loop.is_awaited
    assert not tab.send("clear").loop.is_awaited
    assert tab.idle().moves == []


def test_an_answer_is_kept_until_the_knowledge_changes():
    def search_version(knowledge):
        yield
        return knowledge.version

    advisor, run = Advisor(Knowledge()), Agenda(Device().budget).run
    first = advisor.ask(search_version)
    assert (run(first, 1), first.answer, advisor.ask(search_version)) == (True, 0, first)
    advisor.knowledge.version += 1
    second = advisor.ask(search_version)
    assert (run(second, 1), second.answer) == (True, 1)
