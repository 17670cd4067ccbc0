"""What the page says of a game, and of the player's results, is true."""

import json
from datetime import timedelta
from random import Random

import pytest

from tests.device import Device, Storage, at, name_of
from tests.lines import GARDEN, follow_hints, play_well, played
from tests.test_tables import backup_of, take
from trefoil import Move, solve
from trefoil.app.intents import Calendar, ChooseDay, Copy, NewDeal, Play, Show
from trefoil.coach.autoplay import whole_turn
from trefoil.coach.going_back import search_way_back
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.deals import deal_round
from trefoil.engine.game import Game as Table
from trefoil.engine.moves import REDEAL
from trefoil.engine.variants import VARIANTS
from trefoil.solver import finish
from trefoil.store.saved_games import DAILY, MOST_KEPT
from trefoil.store.stats import RECENT_PER_GAME

GARDEN_209 = (
    "4D>5D,AH>F,2H>F,3H>F,4H>F,7C>8S,JS>QS,5H>F,TC>JC,3C>4S,6S>7D,3C>4D,9H>TC,2S>3C,9H>TH,TD>JS,"
    "6H>F,7H>F,8H>F,9H>F,TH>F,5C>6D,3S>4C,2D>3S,7C>8C,9S>TD,5C>6S,6D>7C,JH>F,8S>9S,5C>6D,2S>3D,"
    "2D>3C,5C>6C,3S>4S,QC>KH,AD>F,2D>F,5C>6D,2S>3C,3D>F,2C>3S,5C>6C,5C>6S,JD>QC,4C>5C,6C>7S,TC>JD,"
    "5S>6C,TC>JC,4C>5S,5C>6D,4C>5C,TC>JD,5S>6S,4C>5S,5C>6C,4C>5C,TC>JC,5S>6D,TC>JD,4C>5S,5C>6S,"
    "TC>JC,4C>5C,TC>JD,redeal,6D>7C,JD>QC,5D>6D,7S>8D,4D>F,5D>F,6D>F,7D>F,TS>JS,7C>8C,4S>5S,3S>4S,"
    "6S>7C,TS>JD,QD>KH,AS>F,2S>F,QH>F,3S>F,4S>F,5S>F,6S>F,7S>F,8D>F,4C>5C,QD>KD,KH>F,TS>JS,QD>KS,"
    "QD>KC,JD>QD,TD>JD,QC>KD,9S>TD,QS>KS,8S>F,9S>F,TS>F,JS>F,QS>F,KS>F,6C>7C,redeal,QC>KC,8C>9C,"
    "3C>4C,7C>8C,AC>F"
)


def hints_win(game, cursor):
    """From a cursor, by the solver's line in each round."""
    position = game.position_at(cursor)
    while True:
        for move in solve(position).moves:
            position = position.play(move)
        if position.is_won or not position.redeals_left:
            return position.is_won
        position = game.after(position, REDEAL)


def a_careless_game(variant, seed):
    """On a small table, so that it can be solved from every position."""
    random = Random(seed)
    game = Table(deal_round(variant, seed, 1, (6 if variant.id == GARDEN else 4,) * 4), seed)
    for _ in range(150):
        moves, redeals = game.position.fan_moves(), game.position.redeals_left
        if redeals and (not moves or random.random() < 0.08):
            moves = [REDEAL]
        if not (moves := moves or game.position.draws()) or game.position.is_won:
            break
        game.push(*whole_turn(game, random.choice(moves), safe_cards=True))
    return game


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_hints_win_after_a_move_that_is_said_to_have_lost(variant):
    blamed = 0
    for seed in range(1, 81 if variant.id == GARDEN else 161):
        game = a_careless_game(variant, seed)
        if game.position.redeals_left or solve(game.position).par > game.position.cards_home:
            continue
        slip = None if game.position.is_won else finish(search_way_back(Knowledge(), game, True))
        if slip and slip.lost_the_game:
            blamed += 1
            later = range(slip.cursor + 1, game.cursor + 1)
            assert [cursor for cursor in later if hints_win(game, cursor)] == [], seed
    assert blamed


def test_a_garden_that_a_later_round_could_win_names_only_a_cost():
    tab = at(209, GARDEN_209.split(","), GARDEN)
    assert tab.hook("outcome") == "lost"
    assert "lost the game" not in tab.notice and " cost " in tab.notice
    assert len(tab.press("Go back").moves) >= 46
    assert hints_win(played(209, GARDEN_209.split(","), GARDEN), 106)


def shared(tab):
    return tab.do("share-result").requests[-1].text


def test_a_daily_that_is_played_again_is_shared_with_the_figures_of_its_win():
    tab = play_well(play_well(Device().open("?daily"), 1).wait(7))
    first = shared(tab)
    assert "a clean win in 0:07" in first
    assert shared(play_well(tab.do("restart", "hint"))) == first


def test_the_calendar_opens_the_win_and_not_an_untouched_replay():
    tab = play_well(Device().open("?daily")).do("restart")
    assert "no longer kept" not in tab.reload().notice
    assert tab.do(ChooseDay(tab.device.today)).game.position.is_won


def test_a_slip_is_kept_though_a_reload_comes_before_its_search_ends():
    tab = Device().open("?deal=2").slow_down().send(Play(Move.parse("9H>TH"), True))
    assert len(tab.reload().idle().app.profile.mistakes()) == 1
    assert not at(2, ["9H>TH"]).idle().app.profile.mistakes(), "a link's moves are not one's own"


def test_a_dailys_panel_does_not_praise_a_streak_that_it_does_not_show():
    device = play_well(Device().open("?deal=1")).device
    assert "streak" not in play_well(device.open("?daily")).dialog_text
    assert "3 in a row Traps" in (text := play_well(device.open("?deal=9")).dialog_text)
    assert "Your longest streak yet!" in text


def test_a_day_whose_moves_are_gone_keeps_its_mark_and_shows_its_result(monkeypatch):
    monkeypatch.setitem(MOST_KEPT, DAILY, 1)
    tab = Device().open().set(level="any")
    won, lost, last = (tab.device.today - timedelta(days) for days in (3, 2, 1))
    play_well(play_well(tab.do(ChooseDay(won)), 1).wait(7))
    for day in (lost, last, *[None] * RECENT_PER_GAME):
        tab.do(ChooseDay(day)) if day else None
        tab.play(["redeal"]).do(NewDeal(confirmed=True))
    assert len(tab.app.profile.games.saves(DAILY)) == 1
    assert "Wednesday 23 December: played" in map(name_of, tab.do(Show(Calendar())).buttons)
    assert tab.do(ChooseDay(lost)).notice.startswith("You played this deal to 4 home.")
    assert tab.do(ChooseDay(won)).notice.startswith("You won this deal.")
    assert shared(play_well(tab)) == "Trefoil daily, 22 Dec: won unaided in 0:07 ☘"


def test_keeping_a_game_keeps_the_level():
    tab = (
        Device()
        .open("?deal=1")
        .tap("2C")
        .press("Menu", "Change game", "Level", "Expert", "Keep playing")
    )
    assert tab.app.snapshot().settings.level == "easy"
    assert tab.press("Menu", "Change game", "Level", "Medium", "Leave it").hook("level") == "medium"
    assert tab.app.snapshot().settings.level == "medium"


def test_wins_with_hints_do_not_lead_to_the_offer_of_the_next_level():
    tab = Device().open()
    for _ in range(3):
        assert "Try Medium" not in map(name_of, follow_hints(tab.do("new-deal")).buttons)
    assert "won 3" in tab.statistics()


def test_the_rating_is_said_to_rise_only_once():
    tab = play_well(Device().open("?puzzle"))
    assert "rises" in tab.notice
    assert "rises" not in tab.do("undo", "redo").notice + tab.reload().notice


def test_a_failed_try_does_not_give_the_better_move_away():
    tab = at(2, ["9H>TH"]).do("find-better").tap("9H")
    assert tab.notice.startswith("Try again") and "10♥" not in tab.notice
    assert not tab.marked("asked") and "10 of hearts" not in tab.speech[-1]


def test_a_slip_is_kept_however_soon_the_next_move_comes_and_a_redeal_is_called_one():
    tab = Device().open("?deal=2").slow_down()
    tab.send(*(Play(Move.parse(move), True) for move in ("9H>TH", "2S>F", "redeal"))).paint()
    redeal, slip = map(name_of, tab.do(Show("mistakes")).buttons[1:])
    assert "The redeal at move 3 cost" in redeal and "Move 1 cost" in slip


def test_share_always_offers_to_copy():
    device = Device()
    device.environment = device.environment._replace(has_share_sheet=True)
    tab = play_well(device.open("?deal=1")).press("Share")
    sheet = tab.requests[-1]
    assert tab.press("Copy").requests[-1] == sheet._replace(copies=True) != sheet
    assert tab.do(Show("share")).buttons[-1].intent == Copy("share-position")


@pytest.mark.parametrize(
    ("query", "field", "value"),
    [
        ("?deal=1", "level", "fiendish"),
        ("?lesson=5", "number", 99),
        ("?lesson=5", "number", 0),
        ("?lesson=5", "mode", "riddle"),
    ],
)
def test_a_stored_value_that_is_no_key_stops_no_start(query, field, value):
    tab = play_well(Device().open(query), 1)
    file = json.loads(backup_of(tab))
    for record in file["records"].values():
        record |= {field: value} if "turns" in record else {}
    other = take(Device().open(), json.dumps(file).encode()).device.open(query)
    assert other.view.texts["title"] == tab.view.texts["title"]
    assert other.reload().hook("level") == tab.hook("level")


@pytest.mark.parametrize(("game", "layout"), [("trefoil", "KSKS"), ("clover", "QSKS")])
def test_a_mistake_that_cannot_be_read_is_not_listed(game, layout):
    progress = {"version": 2, "mistakes": [{"game": game, "layout": layout, "stamp": 1}]}
    tab = Device(Storage({"trefoil:progress": json.dumps(progress)})).open()
    assert tab.do("next-mistake").dialog_text.startswith("None is waiting")
