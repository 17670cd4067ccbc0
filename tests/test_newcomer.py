"""The guided first game, levels, lessons, puzzles and layouts, as the page serves them."""

import re
from random import Random

import pytest

from tests.device import SITE, Device, at
from tests.lines import GARDEN, follow_hints, play_well, trap_of
from trefoil import Move, is_winnable
from trefoil.app.intents import NewDeal, OpenLesson, Play, Typed
from trefoil.coach.costs import search_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.lessons import LESSONS
from trefoil.coach.levels import search_level
from trefoil.engine.variants import TREFOIL, VARIANTS
from trefoil.solver import finish


def tap_what_glows(tab, random):
    while tab.hook("outcome") == "playing":
        assert tab.dialog is None
        tab.tap(random.choice(sorted(tab.marked("movable")) or ["stock"]))
        yield tab.notice


@pytest.mark.parametrize("seed", range(20))
def test_tapping_what_glows_wins_the_first_game_and_shows_each_idea_once(seed):
    tab = Device().open().do("offline-ready")
    notices = [tab.notice, *tap_what_glows(tab, Random(seed))]
    assert tab.dialog_title == "You won, unaided!"
    for idea in (
        "up from its ace",
        "next higher card",
        "a covered one",
        "up to par",
        "A king can",
        "Tap Redeal",
    ):
        assert sum(idea in notice for notice in notices) == 1, idea
    assert not any("offline" in notice for notice in notices)
    assert not tab.press("New deal").marked("movable")


def test_the_guide_points_at_a_move_and_glows_on_while_a_covered_card_is_asked_about():
    tab = Device().open()
    assert tab.arrows == ["2D>foundation-D"]
    glowing = tab.tap("2D").marked("movable")
    assert tab.arrows == ["3S>4S"]
    assert (tab.tap("3D").marked("asked"), tab.marked("movable")) == ({"3D"}, glowing)


def test_a_newcomer_who_comes_by_a_link_gets_two_tips_and_no_lit_cards():
    tab = Device().open("?deal=9")
    assert (tab.notice.startswith("Tap an uncovered card"), tab.view.cards) == (True, {})
    assert tab.tap("2C").notice.startswith("The bar fills up to par")
    assert tab.tap("3C").notice == ""


def test_a_new_player_starts_on_easy_and_is_offered_medium_at_every_third_win():
    tab, offers = Device().open(), []
    for _ in range(6):
        assert tab.hook("level") == finish(search_level(TREFOIL, tab.game.deal)) == "easy"
        offers.append([each for each in play_well(tab).buttons if each.intent == NewDeal("medium")])
        tab.press("New deal")
    assert [*map(len, offers)] == [0, 0, 1, 0, 0, 1]
    assert tab.do(offers[2][0].intent).view.texts["level"] == "Medium"


def test_the_next_deal_is_found_in_idle_time_and_a_paused_search_goes_on():
    tab = at(1)
    tab.app.agenda.run_slice()
    tab.tap("2C").do("undo", "restart").idle().slow_down()
    tab.do("new-deal").send(tab.buttons[-1].intent)
    assert tab.game.deal != 1


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_new_deals_are_winnable_unless_any_shuffle_is_chosen(game):
    tab = at(1, game=game).press("Menu", "Change game", "Level", "Winnable")
    assert all(is_winnable(tab.do("new-deal").game.deal, game) for _ in range(10))
    tab.press("Menu", "Change game", "Level", "Any shuffle")
    assert not all(is_winnable(tab.do("new-deal").game.deal, game) for _ in range(10))


def test_new_deal_never_gives_the_deal_that_is_on_the_table(monkeypatch):
    numbers = iter([9, 9, 24, 25])
    monkeypatch.setattr(Random, "randint", lambda *_: next(numbers))
    device = Device()
    device.storage["trefoil:settings"] = '{"version":2,"level":"any"}'
    assert device.open("?deal=9").do("new-deal").game.deal == 24


def test_a_level_link_opens_a_deal_of_it_and_a_reload_keeps_that_deal():
    device = Device()
    tab = device.open("?level=hard&game=la-belle-lucie")
    assert (
        finish(search_level(VARIANTS["la-belle-lucie"], tab.game.deal))
        == tab.hook("level")
        == "hard"
    )
    assert device.open(tab.view.query).game.deal == tab.game.deal
    assert tab.app.profile.settings.level == "easy"


def test_the_level_is_empty_where_there_is_none():
    assert [at(2).hook("level"), at(1, game=GARDEN).hook("level"), at(9).hook("level")] == [
        "",
        "",
        "medium",
    ]


def test_a_personal_best_is_announced():
    tab = follow_hints(at(9)).do(Typed("goto", "1"))
    assert "Your fewest moves yet!" in follow_hints(tab).dialog_text


def test_practice_touches_neither_the_game_in_progress_nor_the_statistics():
    device = Device()
    tab = device.open("?deal=9").tap("2C")
    before = tab.statistics()
    for number, lesson in enumerate(LESSONS, 1):
        start = tab.do(OpenLesson(number)).game.position
        if trap_of(lesson):
            assert re.match(r"Not yet\. .*[♣♦♥♠]", tab.do(Play(Move.parse(trap_of(lesson)))).notice)
            assert " pins " in tab.notice or lesson.variant != TREFOIL
            assert (tab.cues[-1], tab.game.position) == ("bounce", start)
        assert follow_hints(tab).notice.startswith("Well done!")
    assert follow_hints(tab.press("Try a puzzle")).notice.startswith("Solved")
    assert tab.press("My game").moves == device.open().moves == ["2C>F"]
    assert tab.statistics().startswith(before)
    progress = device.open().app.profile.progress()
    assert (len(progress.lessons), progress.puzzles_solved) == (len(LESSONS), 1)


def test_a_puzzle_is_shared_as_its_layout():
    tab = Device().open("?puzzle")
    link = tab.press("Menu", "Share", "Share this layout").requests[-1].address
    other = Device().open(link.removeprefix(SITE))
    assert (tab.hook("mode"), other.hook("mode")) == ("puzzle", "layout")
    assert other.game.position == tab.game.position


@pytest.mark.parametrize("game", ["trefoil", "three-shuffles-and-a-draw"])
def test_a_slip_is_served_again_until_it_is_mended(game):
    device = Device()
    tab = device.open(f"?game={game}&deal=2")
    start, known = tab.game.position, Knowledge()
    slip = next(
        move for move in start.fan_moves() if finish(search_cost(known, start, move)).costly
    )
    par = tab.view.texts["goal"].removesuffix(" this round")
    tab.play([slip])
    tab = device.open().press("Menu", "Mistakes", f"{VARIANTS[game].name} #2 Move 1 cost")
    assert (tab.game.position.fans, tab.view.texts["goal"]) == (start.fans, par)
    assert " cost " in tab.play([slip]).notice
    assert "not cleanly" in play_well(tab.press("Go back")).notice
    assert "not cleanly" in follow_hints(tab.do("next-mistake")).notice
    assert play_well(tab.do("next-mistake")).notice == "Solved cleanly!"
    assert not tab.app.profile.progress().mistakes


@pytest.mark.parametrize("text", ["kc, 10h, q♠\nJH KH\r\nQH KS\n", " KCTHQS-JHKH-QHKS "])
def test_a_typed_layout_is_played_kept_and_shared(text):
    device = Device()
    tab = device.open().do(Typed("layout", text)).tap("KC").tap("QS")
    assert (tab.hook("mode"), tab.moves[0]) == ("layout", "QS>F")
    assert tab.view.query == "?game=trefoil&layout=KCTHQS-JHKH-QHKS"
    assert device.open(tab.view.query).moves == tab.moves
    assert (
        device.open().press("Menu", "How to play", "Lessons", "Your own", "My last").moves
        == tab.moves
    )


def test_a_faulty_layout_is_named_in_its_form():
    tab = (
        Device()
        .open()
        .press("Menu", "How to play", "Lessons", "Your own")
        .do(Typed("layout", "KC\nJH 1H"))
    )
    assert tab.dialog == "layout"
    assert 'Line 2: "1H" is not a card.' in tab.dialog_text


@pytest.mark.parametrize(("gap", "moves"), [(600, []), (4000, ["QS>KS"])])
def test_a_lessons_answer_is_not_played_by_tapping_a_wrong_moves_destination(gap, moves):
    assert Device().open("?lesson=3").tap("JS", at=1000).tap("QS", at=1000 + gap).moves == moves
