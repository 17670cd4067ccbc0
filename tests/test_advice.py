"""What the page says of par: hints, the guard, and the end of a round."""

from random import Random

import pytest

from tests.device import Device, at
from tests.lines import GARDEN, costly_move, follow_hints, garden_win, played
from trefoil import Game, Solution, is_winnable, solve
from trefoil.app.intents import Find, Play, Show, Tap
from trefoil.coach import knowledge
from trefoil.coach.costs import search_cost
from trefoil.coach.knowledge import Reach
from trefoil.coach.standing import Standing
from trefoil.engine.cards import Card
from trefoil.engine.moves import REDEAL
from trefoil.solver import finish
from trefoil.view.scenes.ending import cannot_win, round_end
from trefoil.view.status import METER_STEPS

PINS = "9♥ pins 10♥, which must first go to J♥."


def short_round():
    """Deal 2 after its costly first move, played until nothing more can go home."""
    game = played(2, ["9H>TH"])
    return at(2, ["9H>TH", *solve(game.position).moves])


@pytest.fixture
def unproven(monkeypatch):
    """A solver that finds only the cards that can go home at once, and proves nothing."""

    def search_par(position):
        moves = []
        while home := [move for move in position.fan_moves() if not move.onto]:
            yield
            moves.append(home[0])
            position = position.play(home[0])
        return Solution(position.cards_home, False, tuple(moves))

    monkeypatch.setattr(knowledge, "search_par", search_par)


@pytest.mark.parametrize(
    "game", ["trefoil", "la-belle-lucie", "three-shuffles-and-a-draw", "the-fan"]
)
def test_following_hints_ends_the_game_and_wins_every_winnable_deal(game):
    for deal in range(1, 11):
        tab = follow_hints(at(deal, game=game))
        assert tab.hook("round") == "par"
        if not tab.game.position.is_won:
            assert "the cards were against you." in tab.notice
            assert not is_winnable(deal, game)


def test_following_hints_wins_a_winnable_garden():
    assert follow_hints(at(garden_win()[0], game=GARDEN)).game.position.is_won


def test_hints_end_after_careless_play_in_the_garden():
    game, random = Game(4, GARDEN), Random(1)
    for _ in range(15):
        game.play(random.choice(game.position.legal_moves()))
    tab = follow_hints(at(4, game.moves, GARDEN))
    assert tab.game.position.is_won or tab.game.position.round == 3


def test_a_gardens_line_survives_a_reload(monkeypatch):
    device = Device()
    device.open(f"?game={GARDEN}&deal=106").do("hint", "play-hint")
    monkeypatch.setattr(knowledge, "search_par", None)  # no search may be needed again
    assert follow_hints(device.open()).game.position.is_won


def test_a_hint_comes_in_three_steps_and_only_play_it_moves_a_card():
    tab = at(9, ["2C>F", "3C>F"]).do("hint")
    assert ([*map(str, tab.view.cards)], tab.arrows, tab.notice) == (["4C"], [], "Dig for 4♣.")
    assert (tab.do("hint").arrows, tab.notice) == (["TC>JC"], "Put 10♣ on J♣.")
    assert tab.speech[-1] == "Put the 10 of clubs on the jack of clubs."
    for _ in range(2):
        assert tab.do("hint").arrows == ["1 TC>JC", "2 9C>TC", "3 4C>foundation-C"]
        assert tab.notice == "4♣ home in 3 moves."
        assert tab.speech[-1].endswith("Send the 4 of clubs home.")
    assert tab.press("Play it").moves == ["2C>F", "3C>F", "TC>JC"]


def test_a_hint_that_is_only_a_move_home_shows_at_once():
    assert at(9).do("hint").arrows == ["2C>foundation-C"]


def test_in_a_short_round_the_hint_leads_with_going_back():
    moves = [
        "2C>F",
        "3C>F",
        "3H>4H",
        "JS>QS",
        "3D>4D",
        "QH>KH",
        "TC>JC",
        "8C>9C",
        "TD>JD",
        "2S>F",
        "3S>F",
        "7D>8D",
    ]
    tab = at(9, moves).do("hint", "hint", "hint", "hint")
    assert (tab.moves, tab.offered, tab.view.stock["data-due"]) == (moves, ["Go back"], "false")
    assert tab.notice.startswith("Par is out of reach.")
    assert solve(tab.press("Go back").game.position).par == 12


def test_when_nothing_can_go_home_the_hint_is_the_stock():
    tab = at(2, solve(Game(2).position).moves).do("hint")
    assert tab.view.stock["data-due"] == "true"
    assert tab.notice == "No more cards can go home. Tap Redeal."
    assert tab.do("hint").game.position.round == 1
    assert tab.press("Play it").game.position.round == 2


def test_an_answer_that_arrives_after_the_player_moved_on_is_dropped():
    tab = at(1, game=GARDEN).slow_down()
    for intent in (Play(REDEAL, confirmed=True), "hint", "hint"):
        tab.send(intent)
    assert tab.notice == "Looking ahead…"
    move = tab.game.position.fan_moves()[0]
    assert tab.play([move]).view.cards == {}
    assert tab.do("hint").game.moves == [REDEAL, move], "it shows, and does not play"


def test_after_a_slip_a_hint_keeps_its_button_and_offers_to_go_back():
    tab = at(2, ["9H>TH", "2S>F"]).do("hint")
    assert tab.notice.startswith("Par is out of reach. Send")
    assert tab.offered == ["Go back", "Play it", "Collect"]
    assert tab.press("Go back").moves == []
    assert tab.notice == f"Back at move 1. {PINS}"
    assert tab.press("Redo").moves == ["9H>TH"]


def test_the_move_that_a_reason_names_has_an_arrow_however_late_it_comes():
    tab = at(38).set(coach="warn").tap("9H")
    assert "10♥" in tab.dialog_text
    assert tab.arrows == ["× 9H>TH", "1 2D>foundation-D", "2 JD>QD", "3 TD>JD", "9 TH>JH"]


def test_the_guard_explains_a_costly_move_and_prefers_not_playing_it():
    assert at(2).tap("9H").moves == ["9H>TH"], "it is off by default"
    tab = at(2).set(coach="warn").tap("9H")
    assert (tab.dialog_text, tab.moves) == (
        f"This costs {costly_move(2)[1]} cards. {PINS}",
        [],
    )
    assert [tab.marked(mark) for mark in ("wrong", "asked", "goal")] == [
        {"9H"},
        {"TH"},
        {"2D"},
    ]
    assert tab.arrows == ["× 9H>TH", "TH>JH"]
    (main,) = (each for each in tab.buttons if each.attributes.get("class") == "primary")
    assert main.intent == Show(None)
    assert tab.press("Play it anyway").moves == ["9H>TH"]
    assert tab.do("undo").tap("2S").moves == ["2S>F"]


def test_the_guard_questions_a_costly_redo_and_keeps_what_follows_it():
    tab = at(2, ["9H>TH", "2S>F"]).do("undo", "undo").set(coach="warn").do("redo")
    assert (tab.dialog, tab.moves) == ("guard", [])
    assert tab.press("Play it anyway").do("redo").moves == ["9H>TH", "2S>F"]


def test_the_guard_questions_a_costly_redeal():
    tab = at(9).set(coach="warn").tap("stock")
    assert tab.dialog_text == "This costs 8 cards. 2♣ can still go home."
    assert tab.press("Redeal").do("undo", "redo").dialog == "guard"
    assert at(24, ["2H>F"]).set(coach="warn").tap("stock").game.position.round == 2


def test_the_guard_waits_visibly_and_then_plays_the_move():
    tab = at(1).set(coach="warn").slow_down()
    tab.send(Tap("fan-14", None, 1000))
    assert (tab.notice, tab.moves) == ("Checking that move…", [])
    assert tab.paint().moves == ["9C>TC"]


@pytest.mark.usefixtures("unproven")
def test_the_guard_never_passes_an_unknown_move_in_silence():
    tab, said = at(140, game=GARDEN).set(coach="warn"), 0
    for move in tab.game.position.fan_moves():
        cost = finish(search_cost(tab.app.mode.advisor.knowledge, tab.game.position, move))
        tab.do(Play(move))
        if not cost.safe:
            said += 1
            assert tab.dialog == "guard" or "may exist" in tab.notice
        tab.do("undo")
    assert said


@pytest.mark.usefixtures("unproven")
def test_an_unproven_dead_end_is_announced_without_a_claim():
    device = Device()
    tab = device.open(f"?game={GARDEN}&deal=1").set(tips_seen=("guide",))
    for way_out in ("Redeal", "Redeal", "End the game"):
        tab.play(tab.app.mode.standing.reach.line)
        assert tab.notice == "No way to bring more cards home was found, though one may exist."
        assert (tab.hook("round"), tab.hook("outcome")) == ("open", "playing")
        tab.press(way_out)
    assert "against you" not in tab.notice
    assert tab.hook("outcome") == device.open().hook("outcome") == "lost"


def test_making_par_is_celebrated():
    tab = at(24).tap("2H")
    assert (tab.notice.startswith("You made par!"), tab.cues[-1]) == (True, "par")
    assert (tab.hook("round"), tab.view.stock["data-due"]) == ("par", "true")


def test_a_short_round_says_by_how_much_and_keeps_its_buttons():
    tab = short_round()
    assert (tab.hook("round"), tab.offered) == (
        "short",
        ["Go back", "Find a better move", "Redeal"],
    )
    assert "14 cards short of par" in tab.notice
    offered, covered = tab.offered, next(fan[0] for fan in tab.game.position.fans if fan[1:])
    assert tab.tap(str(covered)).offered == offered and "covered" in tab.notice
    assert short_round().tap("stock").moves[-1] == "redeal", "nothing more could go home"
    assert tab.press("Go back").moves == []


def test_with_par_hidden_nothing_gives_a_short_round_away():
    def seen(tab):
        tab.set(coach="off").set(tips_seen=("guide",))
        assert tab.game.position.fan_moves()
        table = (tab.notice, set(tab.offered) - {"Collect"}, tab.view.stock)
        return table, tab.tap("stock").view.panel, tab.view.goal["disabled"]

    at_par, still_open = at(2, solve(Game(2).position).moves), at(2, ["2S>F"])
    assert seen(short_round()) == seen(at_par) == seen(still_open)


def test_a_last_round_at_par_is_over_and_counted_though_cards_can_move():
    tab = follow_hints(at(2))
    assert tab.game.position.fan_moves()
    assert tab.view.texts["goal"] == "29 of 29 home this round"
    assert tab.notice.startswith("Game over. You made par every round: the cards were against you.")
    assert [result.home for result in tab.app.profile.stats().recent] == [29]


def test_the_last_round_says_when_the_win_has_gone():
    tab = at(2, game="the-fan")
    start = tab.game.position
    assert "gone" not in tab.notice
    tab.play([next(move for move in start.fan_moves() if solve(start.play(move)).par < 52)])
    assert tab.notice == "The win has gone."
    assert tab.press("Go back").moves == []


@pytest.mark.parametrize(
    ("par", "notice"),
    [
        ((52, 52), "The win has gone."),
        ((42, 52), "No win is possible from here."),
        ((42, 42), "cannot be won"),
    ],
)
def test_a_win_has_gone_only_if_one_was_found(par, notice):
    tab = at(9, ["redeal", "redeal"])
    tab.app.mode.standing = Standing(Reach(*par, ()), Reach(30, 31, ()))
    assert notice in cannot_win(tab.app.snapshot(), tab.device.words).text


def test_pars_meter_fills_as_cards_go_home_unless_par_is_hidden():
    tab = at(9)
    filled = [int(tab.play([move]).hook("filled")) for move in solve(tab.game.position).moves]
    assert filled == sorted(filled) and filled[0] < filled[-2] < filled[-1] == METER_STEPS
    assert tab.set(coach="off").hook("filled") is None


def test_a_tap_on_the_par_says_what_each_suit_waits_for():
    text = at(2).do(Show("par")).dialog_text
    assert "Par is 28, and 4 cards are home." in text
    assert "Hearts wait for the 6 of hearts. It lies under the king of hearts" in text
    assert "Diamonds" not in text, "they all go home"


def test_an_unproven_par_is_not_said_to_be_made():
    tab = at(24).tap("2H")
    tab.app.mode.standing = Standing(Reach(5, 52, ()), Reach(5, 5, ()), "par")
    assert "best line found" in round_end(tab.app.snapshot(), tab.device.words).text


def test_a_tap_on_the_destination_of_a_move_being_checked_changes_nothing():
    tab = at(2).set(coach="warn").slow_down()
    for tap in (Tap("fan-5", None, 1000), Tap("fan-15", None, 1600)):  # 9H, then 10H
        tab.send(tap)
    assert (tab.paint().dialog, tab.moves) == ("guard", [])


def test_a_review_behind_hidden_par_is_help():
    tab = Device().open("?deal=2").set(coach="off").tap("2S")
    assert not tab.app.dealer.own.attempt.save.helped
    assert tab.do("review").app.dealer.own.attempt.save.helped


def test_a_slip_is_offered_for_practice_only_with_the_coach_on():
    tab = Device().open("?deal=2").set(coach="off").tap("9H")
    assert "Mistakes" not in str(tab.do(Show("menu")).buttons)
    assert tab.do("next-mistake").hook("mode") == "game"
    assert not tab.app.dealer.own.attempt.save.helped
    assert "1 waiting" in str(tab.set(coach="on").do(Show("menu")).buttons)


def test_a_card_can_be_found_while_a_hint_shows_a_move_home():
    tab = Device().open("?deal=9").do("hint", Find(Card.parse("KS")))
    assert tab.notice == "K♠ is under 1 card."
    assert tab.speech[-1] == "The king of spades is in fan 12, under 1 card."


def test_play_it_pressed_twice_does_not_redeal():
    assert at(9).do("hint", "play-hint", "play-hint").moves == ["2C>F"]
