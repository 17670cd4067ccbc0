"""Hints, the guard, the review, and winnable and daily deals."""

from datetime import date
from random import Random

import pytest
from trefoil.ui import play

from tests.device import Device, at
from tests.lines import GARDEN, costly_move, garden_win, played, to_a_loss
from tests.reference import game_moves
from trefoil import Game, is_winnable, solve
from trefoil.engine.moves import REDEAL


def follow_hints(tab):
    seen = set()
    while tab.command("hint").view.page["outcome"] == "playing":
        position = tab.game.position
        assert position not in seen
        seen.add(position)
        if tab.command("hint").game.position == position:
            break
    return tab


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_following_hints_ends_and_wins_every_winnable_deal(game):
    for deal in range(1, 26):
        tab = follow_hints(at(deal, game=game))
        assert tab.game.position.is_won or "over" in tab.notice
        assert tab.game.position.is_won or not is_winnable(deal, game)


def test_following_hints_wins_a_winnable_garden():
    tab = at(garden_win()[0], game=GARDEN).set(winnable_deals=False)
    assert follow_hints(tab).game.position.is_won


def test_hints_end_after_careless_play_in_the_garden():
    game, random = Game(4, GARDEN), Random(1)
    for _ in range(15):
        game.play(random.choice(game.position.legal_moves()))
    tab = follow_hints(at(4, game.moves, GARDEN).set(winnable_deals=False))
    assert tab.game.position.is_won or tab.game.position.round == 3


def test_a_hint_gives_a_reason_and_a_second_press_plays_it():
    tab = at(18, ["2S>F"]).command("hint")
    assert tab.notice == "3 of spades home: frees the 2 of hearts."
    assert (tab.marked("picked"), tab.marked("target")) == ({"3S"}, {"2S"})
    assert tab.command("hint").moves == ["2S>F", "3S>F"]


def test_when_nothing_can_go_home_the_hint_is_the_stock():
    tab = at(2, solve(Game(2).position).moves).command("hint")
    assert tab.view.stock["data-calling"] == "true"
    assert "redeal" in tab.notice
    assert "game is over" in at(2, game_moves("trefoil", 2)).command("hint").notice


def test_an_answer_that_arrives_after_the_player_moved_on_is_dropped(monkeypatch):
    monkeypatch.setattr(play, "_PATIENCE_SECONDS", 0)
    tab = at(1, game=GARDEN)
    tab.app.command("move", "redeal")
    tab.app.command("hint")
    assert tab.app.view().notice.text == "Looking ahead…"
    move = tab.game.position.fan_moves()[0]
    assert tab.play([move]).view.marks == {}
    assert tab.command("hint").game.moves == [REDEAL, move], "it shows, and does not play"


def test_a_hint_offers_to_go_back_to_where_par_slipped():
    move, _ = costly_move(2)
    tab = at(2, [move])
    tab.play(tab.game.position.fan_moves()[:1]).command("hint")
    assert tab.notice.startswith("Par slipped at move 1.")
    assert tab.press("Go back").moves == []
    assert tab.view.enabled["redo"]


def test_a_hint_recalls_an_earlier_slip_that_voided_the_promise():
    tab = Device().open().play(["redeal"]).command("hint")
    assert tab.notice.startswith("Par slipped at move 1.")


def test_the_guard_warns_before_a_costly_move_only():
    move, cost = costly_move(2)
    assert at(2).tap(str(move.card)).game.moves == [move], "it is off by default"
    tab = at(2).set(guard=True).tap(str(move.card))
    assert (tab.dialog, tab.moves) == ("guard", [])
    assert f"costs {cost} cards" in tab.dialog_text
    assert tab.press("Play it anyway").game.moves == [move]
    assert tab.command("undo").tap("2S").moves == ["2S>F"]


def test_the_last_round_says_when_the_win_has_gone():
    moves = game_moves("trefoil", 9)
    game = played(9, moves[: len(moves) - moves[::-1].index("redeal")])
    assert "gone" not in at(9, game.moves).notice
    game.play(next(m for m in game.legal_moves() if solve(game.position.play(m)).par < 52))
    assert "win has gone" in at(9, game.moves).notice


def test_the_review_blames_the_cards_when_par_was_made():
    tab = at(2, to_a_loss()).press("Review")
    assert tab.dialog_text == "You made par every round. The cards were against you."
    assert tab.figures["Round 1"] == ["28", "28", "at par"]


@pytest.mark.parametrize("deal", range(1, 16))
def test_the_review_finds_the_first_move_that_cost_cards(deal):
    game, random = Game(deal), Random(deal)
    while game.outcome == "playing":
        game.play(random.choice(game.position.fan_moves() or [REDEAL]))
    reach = [solve(position).par for position in game.positions]
    slips = [
        (number, reach[number - 1] - reach[number])
        for number, move in enumerate(game.moves, 1)
        if move != REDEAL and reach[number] < reach[number - 1]
    ]
    verdict = at(deal, game.moves).command("open", "review").dialog_text
    if slips:
        assert f"ove {slips[0][0]} cost you {slips[0][1]} card" in verdict
        assert "buried the" in verdict
    else:
        assert "made par every round" in verdict


def test_the_review_names_an_early_redeal():
    tab = at(9, ["2C>F", "redeal"]).command("open", "review")
    assert "move 2, the redeal, came 7 cards too early" in tab.dialog_text


def test_watching_the_better_line_leaves_the_game_as_it_was():
    move, _ = costly_move(2)
    tab = at(2, [move]).command("open", "review").press("Watch")
    goals = []
    while tab.app.state.demonstration:
        goals.append(tab.view.texts["goal"])
        tab.app.step_demonstration()
        tab.paint()
    assert goals[-1] == "28 of par 28"
    assert tab.command("redo").game.moves == [move]


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_new_deals_are_winnable_unless_any_shuffle_is_chosen(game):
    tab = at(1, game=game)
    assert all(is_winnable(tab.command("new-deal").game.deal, game) for _ in range(15))
    tab.set(winnable_deals=False)
    assert not all(is_winnable(tab.command("new-deal").game.deal, game) for _ in range(15))


def test_the_next_deal_is_found_before_it_is_asked_for():
    tab = at(1)
    tab.app.command("new-deal")
    assert tab.game.deal != 1


def win_by_hints(tab):
    assert follow_hints(tab).game.position.is_won
    return tab


def test_the_daily_streak_counts_days_caught_up_on():
    device = Device()
    tab = win_by_hints(device.open("?daily"))
    assert tab.game.deal == 2026122509
    device.today = date(2026, 12, 27)
    assert "streak: 0 days" in tab.command("open", "daily").dialog_text
    win_by_hints(tab.press("26 Dec"))
    assert "streak: 2 days" in tab.command("open", "daily").dialog_text
