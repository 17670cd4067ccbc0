"""Whatever is on the table survives a reload, a link, a second tab and any order of backups."""

import json
from datetime import timedelta
from random import Random

import pytest

from tests.device import Device, Storage, name_of
from tests.lines import follow_hints, play_well
from tests.reference import DATA, game_moves
from trefoil.app.intents import (
    Calendar,
    ChooseDay,
    Draft,
    GoTo,
    Import,
    NewDeal,
    OpenLesson,
    Play,
    Seek,
    Show,
    Typed,
)
from trefoil.engine.moves import Move
from trefoil.engine.variants import TREFOIL, VARIANTS
from trefoil.store.saved_games import FOLDERS, MOST_KEPT, PAST, PRACTICE
from trefoil.store.stats import RECENT_PER_GAME

LAYOUT, OTHER_LAYOUT = "QH9SJS-KHTSQS-JHKS", "KH7STS-QH8SJS-KS-JH9SQS"


def backup_of(tab):
    return tab.do("export").requests[-1].text.encode()


def take(tab, backup):
    tab.told = tab.do(Import(len(backup), backup)).dialog_text
    return tab.do(Show(None))


def a_mistake(device):
    return device.open("?deal=2").tap("9H").do("next-mistake")


TABLES = {
    "game": lambda device: device.open("?deal=9"),
    "daily": lambda device: device.open("?daily"),
    "lesson": lambda device: device.open("?lesson=5"),
    "puzzle": lambda device: device.open("?puzzle"),
    "mistake": a_mistake,
    "linked layout": lambda device: device.open(f"?layout={LAYOUT}"),
    "typed layout": lambda device: device.open().do(Typed("layout", OTHER_LAYOUT)),
}
each_table = pytest.mark.parametrize("opened", TABLES.values(), ids=TABLES)


def table_of(tab):
    return tab.hook("mode"), tab.view.piles, tab.moves, tab.view.texts["title"]


@each_table
def test_a_table_survives_a_reload_a_link_and_a_second_tab(opened):
    tab = opened(Device())
    assert table_of(tab.reload()) == table_of(tab)
    play_well(tab, 2).do("undo")
    device, query = tab.device, tab.view.query
    assert table_of(tab.reload()) == table_of(tab)
    device.open("?deal=24").tap("2H")
    other = device.open(query)
    assert table_of(other) == table_of(tab)
    other.do("redo")
    assert table_of(tab.do("stored-elsewhere")) == table_of(other)
    assert len(tab.moves) == 2


@each_table
def test_a_finished_table_survives_a_reload(opened):
    tab = follow_hints(opened(Device())).do(Show(None))
    again = tab.reload()
    assert table_of(again) == table_of(tab)
    assert again.app.profile.progress().puzzles_solved == tab.app.profile.progress().puzzles_solved


@each_table
def test_a_table_travels_in_a_backup_and_the_longer_history_wins(opened):
    home = play_well(opened(Device()), 1)
    stale, query = backup_of(home), home.view.query
    away = take(Device().open(), stale).device.open(query)
    assert table_of(away) == table_of(home)
    take(home, backup_of(play_well(away, 1)))
    assert table_of(take(home, stale)) == table_of(away)


def histories(device):
    saves = device.open().app.profile.games.saves(*reversed(FOLDERS))
    return {(save.start, save.turns) for save in saves if save.turns}


@pytest.mark.parametrize("seed", range(12))
def test_no_move_is_lost_whatever_the_order(seed):  # noqa: C901 (a branch an action)
    """Two devices of two tabs each. A line may be replaced only by the player's own new move."""
    random, devices = Random(seed), [Device(), Device()]
    tabs = [device.open().set(level="any") for device in devices for _ in range(2)]
    links, backups, lines, replaced = [], [], set(), set()

    def line_of(tab):
        save = tab.app.mode.attempt.save
        return save.start, save.turns

    def is_among(line, others):
        start, turns = line
        return any(start == its and f"{more},".startswith(f"{turns},") for its, more in others)

    for _ in range(45):
        place = random.randrange(len(tabs))
        tab = tabs[place].do("shown", Show(None))
        before, action = line_of(tab), random.choice(["play"] * 5 + [*"tlrubin"])
        if action == "play" and (moves := tab.game.position.fan_moves()):
            tab.do(Play(random.choice(moves[:2])))
            replaced |= set() if is_among(before, [line_of(tab)]) else {before}
            lines |= {line_of(tab)} if tab.game.last_cursor else set()
        elif action == "t":
            tab = random.choice([*TABLES.values()][:4] + [*TABLES.values()][5:])(tab.device)
            links.append(tab.view.query)
        elif action == "l" and links:
            tab = tab.device.open(random.choice(links))
        elif action == "r":
            shown, save, tab = table_of(tab), tab.app.mode.attempt.save, tab.reload()
            # A game that was never the player's, or that they gave up elsewhere, may give way.
            assert table_of(tab) == shown or not save.opened_at or save.status == "left"
        elif action == "u":
            tab.do("undo")
        elif action == "b":
            backups.append(backup_of(tab))
        elif action == "i" and backups:
            take(tab, random.choice(backups))
            assert not before[1] or is_among(before, histories(tab.device))
        elif action == "n" and tab.do("new-deal").dialog:
            tab.press("New deal")
        tabs[place] = tab.do("hidden")

    for place in (0, 1, 0):
        take(devices[1 - place].open(), backup_of(devices[place].open()))
    for device in devices:
        kept = histories(device)
        assert [line for line in lines if not is_among(line, kept | replaced)] == []


# Between devices


@pytest.mark.parametrize("shared_first", [False, True])
def test_a_daily_played_further_and_left_on_one_device_goes_on_from_there(shared_first):
    a, b = play_well(Device().open("?daily"), 5), Device()
    if shared_first:
        take(b.open(), backup_of(a))
    b = b.open("?daily")
    moves = play_well(b, 25 - len(b.moves)).moves
    assert take(a, backup_of(b.press("New deal", "New deal"))).moves == moves
    assert len(take(b, backup_of(play_well(a, 1))).device.open("?daily").moves) == 26


@pytest.mark.parametrize("strays", [False, True])
def test_a_game_won_on_the_other_device_is_won_here_and_the_player_is_told(strays):
    line = game_moves("trefoil", 1)
    a, b = Device().open("?deal=1").play(line[:3]), Device()
    b = take(b.open(), backup_of(a))
    b.play(line[len(b.moves) :]).press("New deal")
    assert take(a.play(["redeal"] * strays), backup_of(b)).hook("outcome") == "won"
    assert "1 game in progress here was won on the other device" in a.told
    assert "Played 1, won 1" in a.statistics()
    assert "other device" not in take(a, backup_of(b)).told


@pytest.mark.parametrize("query", ["?daily", "?lesson=5", "?puzzle=KH7STS-QH8SJS-KS-JH9SQS"])
def test_a_daily_a_lesson_or_a_puzzle_begun_on_two_devices_is_one_game(query):
    a, b = (play_well(Device().open(query), count) for count in (1, 2))
    for tab, other in ((a, b), (b, a)):
        assert len(take(tab, backup_of(other)).moves) == 2
        assert len(histories(tab.device)) == 1


def test_the_calendar_goes_on_with_the_line_that_replaced_another():
    a = play_well(Device().open("?daily"), 5)
    b = take(Device().open(), backup_of(a)).do("undo", "undo").play(["redeal"])
    take(a.do(OpenLesson(1)), backup_of(b))
    assert a.do(Show(Calendar())).press("Go on with today").moves == b.moves


def test_a_won_game_is_over_and_offers_review_and_replay():
    tab = play_well(Device().open("?daily")).press("Close")
    won = tab.moves
    assert {"Review", "Replay"} <= set(tab.offered) and "Undo" not in map(name_of, tab.buttons)
    assert tab.do("undo", Seek(3), "redo", Play(Move.parse("KS>F")), "stock").moves == won
    assert "Play from here" not in tab.press("Review").offered
    assert tab.do("undo", "play-on", "back").moves == won
    assert calendar_button(tab) == "See today’s win"
    assert tab.press("Close", "Replay").moves == []


def test_a_puzzle_solved_on_two_devices_counts_once():
    a = Device().open("?puzzle")
    b = take(Device().open(), backup_of(a)).device.open(a.view.query)
    take(follow_hints(a), backup_of(follow_hints(b)))
    assert a.app.profile.progress().puzzles_solved == 1


def test_a_replay_after_a_win_is_not_taken_for_that_win():
    line = game_moves("trefoil", 1)
    tab = Device().open("?deal=1").play(line).do("restart").play(line[:2])
    assert (
        take(tab, backup_of(tab)).moves == take(Device().open(), backup_of(tab)).moves == line[:2]
    )


def test_every_game_that_statistics_lists_keeps_its_moves(monkeypatch):
    monkeypatch.setitem(MOST_KEPT, PAST, 3)
    tab = Device().open().set(level="any")
    for variant, games in ((VARIANTS["la-belle-lucie"], 2), (TREFOIL, RECENT_PER_GAME + 5)):
        for deal in range(1, games + 1):
            tab.do(GoTo(variant, deal, confirmed=True)).play(["redeal"])
        tab.do(NewDeal(confirmed=True))
    other = take(Device().open(), backup_of(tab))
    assert len(other.app.profile.games.saves(PAST)) == 2 + RECENT_PER_GAME
    other.statistics("la-belle-lucie")
    assert other.press("#1").hook("mode") == "review"


# Finding a table again


def test_going_to_a_deal_in_progress_resumes_it():
    tab = Device().open("?deal=9").tap("2C").tap("3C")
    tab.do(ChooseDay(tab.device.today)).play(["redeal"]).do(Typed("goto", "9"))
    assert (tab.dialog, tab.moves) == (None, ["2C>F", "3C>F"])
    assert sorted(save.deal for save in tab.app.profile.unfinished()) == [9, 2026122509]


@pytest.mark.parametrize("intent", [Typed("goto", "24"), Typed("goto", "9"), "new-deal"])
def test_another_deal_from_a_puzzle_asks_nothing_and_keeps_the_game(intent):
    tab = Device().open("?deal=9").tap("2C").do("puzzle", intent)
    assert (tab.dialog, tab.hook("mode")) == (None, "game")
    assert [(save.deal, save.cursor) for save in tab.app.profile.unfinished()] == [(9, 1)]


def test_two_tabs_on_a_deal_that_neither_has_begun_play_one_game():
    device = Device()
    first, second = device.open("?deal=9").tap("2C"), device.open("?deal=1")
    third = device.open("?deal=1").tap("2C")
    assert second.do("stored-elsewhere").tap("2H").moves == third.do("stored-elsewhere").moves
    assert len(first.do("stored-elsewhere").app.profile.unfinished()) == 2


def test_a_solved_lesson_begins_again_and_a_puzzle_left_part_way_resumes_from_the_menu():
    device = Device()
    follow_hints(device.open("?lesson=1"))
    assert device.open("?lesson=1").moves == []
    puzzle = play_well(device.open("?puzzle"), 1)
    assert table_of(device.open().do("puzzle")) == table_of(puzzle)
    assert device.open("?puzzle").view.query != puzzle.view.query


def test_a_reload_keeps_the_practice_in_play_although_a_solved_copy_has_come():
    solved = follow_hints(Device().open("?lesson=5"))
    tab = Device().open("?lesson=5")
    tab.play(tab.game.position.fan_moves()[-1:])
    take(tab, backup_of(solved))
    assert table_of(tab.do("restart").reload()) == table_of(tab)

    tab = follow_hints(a_mistake(Device()))
    file = backup_of(tab)
    assert len(take(play_well(tab.do("next-mistake"), 1), file).reload().moves) == 1


def test_an_import_behind_a_lesson_brings_the_players_game_up_to_date():
    away = Device().open("?deal=1").tap("2C")
    home = take(Device().open("?lesson=1"), backup_of(away))
    assert (home.hook("mode"), home.do("own-game").moves) == ("lesson", ["2C>F"])
    take(home.play(["redeal"]).do(OpenLesson(1)), backup_of(play_well(away)))
    assert home.do("own-game").hook("outcome") == "won"


def test_an_unplayed_link_displaces_nothing_after_a_lesson():
    device = Device().open("?deal=9").tap("2C").device
    device.open("?deal=24").do(OpenLesson(1), "own-game")
    assert device.open().game.deal == 9


def test_someone_elses_mistake_opens_as_a_layout():
    assert Device().open(a_mistake(Device()).view.query).hook("mode") == "layout"


def test_the_clock_is_saved_when_something_else_takes_the_table():
    tab = Device().open("?deal=9").tap("2C").wait(40).do(OpenLesson(1))
    assert tab.device.open().view.texts["clock"] == "0:40"


@pytest.mark.parametrize("meanwhile", [[], ["restart"], [ChooseDay(Device().today)]])
def test_practising_a_mistake_is_help_with_the_game_that_it_is_from(meanwhile):
    tab = Device().open("?deal=2").tap("2S").tap("9H").do(*meanwhile)
    assert not tab.app.profile.was_helped("trefoil", 2)
    assert tab.do("next-mistake", "hint").app.profile.was_helped("trefoil", 2)


def test_practising_a_mistake_is_help_with_a_deal_that_has_left_the_table():
    tab = Device().open("?deal=2").tap("9H").press("New deal", "New deal")
    assert tab.do("next-mistake").app.profile.was_helped("trefoil", 2)


# The calendar


def calendar_button(tab):
    return name_of(tab.do(Show(Calendar())).buttons[1]).partition(",")[0]


def test_the_calendars_button_says_what_it_opens():
    tab = Device().open()
    assert calendar_button(tab) == "Play today"
    assert calendar_button(tab.press("Play today").play(["redeal"])) == "Go on with today"
    follow_hints(tab.do("restart")).do("reset-stats")
    assert calendar_button(tab) == "See today’s win"
    assert calendar_button(tab.do("restart")) == "Play today"
    upgraded = Device(Storage(json.loads((DATA / "storage-v1.json").read_bytes()))).open()
    assert calendar_button(upgraded) == "Play today", "version 1 kept the win, but not its moves"


def test_a_day_that_was_begun_keeps_its_mark():
    tab = Device().open().set(level="any")
    tab.do(ChooseDay(tab.device.today - timedelta(1)))
    for _ in range(32):
        tab.play(["redeal"]).press("New deal", "New deal")
    assert "Thursday 24 December: played" in map(name_of, tab.do(Show(Calendar())).buttons)


# The player's own cards


def field_of(tab):
    return tab.in_dialog("textarea")[0].attributes


def test_a_link_does_not_replace_my_last_layout_and_two_tabs_keep_their_own():
    device = Device()
    typed = play_well(device.open().do(Typed("layout", OTHER_LAYOUT)), 1)
    linked = play_well(device.open(f"?layout={LAYOUT}"), 2)
    assert table_of(device.open().do("last-layout")) == table_of(typed)
    assert [table_of(tab.reload()) for tab in (typed, linked)] == [*map(table_of, (typed, linked))]


def test_the_form_keeps_its_text_and_game_and_marks_the_line_at_fault():
    tab = Device().open().do(Show("layout"), Draft("KS\nQS 1S", "the-fan"), Show(None))
    assert field_of(tab.do(Show("layout")))["value"] == "KS\nQS 1S"
    assert field_of(tab.do(Typed("layout", "KS\nQS 1S")))["data-line"] == "2"
    assert tab.do(Typed("layout", "QS KS\n:")).hook("game") == "the-fan"
    text = field_of(tab.do(Show("layout")).press("Edit it"))["value"]
    assert tab.do(Typed("layout", text)).view.query == "?game=the-fan&layout=QSKS-"


def test_a_layout_with_every_card_home_is_refused():
    tab = Device().open().do(Show("layout"), Typed("layout", "Foundations: C-K D-K H-K S-K"))
    assert "has no cards" in tab.dialog_text


@pytest.mark.parametrize(("layout", "moves"), [("KCTHQS-JHKH-QHKS", ["QS>F"]), ("", [])])
def test_the_layout_that_the_progress_record_held_still_opens(layout, moves):
    row = {"game": "trefoil", "layout": layout, "moves": " ".join(moves), "stamp": 3}
    device = Device(Storage({"trefoil:progress": json.dumps({"version": 2, "own_layout": row})}))
    for tab in (take(Device().open(), backup_of(device.open())), device.open()):
        offered = "My last layout" in map(name_of, tab.do(Show("layout")).buttons)
        assert (offered, tab.do("last-layout").moves) == (bool(layout), moves)


def test_my_last_layout_outlasts_any_number_of_other_tables(monkeypatch):
    monkeypatch.setitem(MOST_KEPT, PRACTICE, 2)
    tab = play_well(Device().open().do(Typed("layout", OTHER_LAYOUT)), 1)
    typed = table_of(tab)
    tab.do(*map(OpenLesson, range(1, 6)))
    assert len(tab.app.profile.games.saves(PRACTICE)) < 5
    assert table_of(tab.do("last-layout")) == typed
