"""The review, on the table."""

from random import Random

import pytest

from tests.device import Device, at, walk
from tests.lines import GARDEN, follow_hints, to_a_loss
from tests.test_advice import PINS
from trefoil import Game, Move, solve
from trefoil.app.intents import Play, Seek, Show
from trefoil.engine.moves import REDEAL


def reviewing():
    return at(2, ["2S>F", "9H>TH", "3S>F"]).press("Menu", "Review")


def test_it_opens_on_the_first_costly_move_and_says_why():
    tab = reviewing()
    assert (tab.hook("mode"), tab.moves) == ("review", ["2S>F"])
    assert tab.notice == f"Move 2 cost 14 cards. {PINS}"
    assert "9 of hearts pins the 10 of hearts, which must first go to the jack" in tab.speech[-1]
    assert (tab.marked("wrong"), tab.marked("asked")) == ({"9H"}, {"TH"})
    assert tab.arrows == ["× 9H>TH", "TH>JH"]


def test_news_waits_until_the_review_is_over():
    tab = reviewing()
    assert tab.notice == tab.do("update-ready").notice
    assert tab.press("Next", "Done").offered[-2:] == ["Update", "Collect"]


def test_it_blames_the_cards_when_par_was_made_and_says_how_lucky_each_round_was():
    tab = at(2, to_a_loss()).press("Review")
    assert tab.notice == "You made par every round: the cards were against you."
    assert tab.press("Summary").figures["1"] == ["28", "28", "at par"]
    assert tab.dialog_text.count(" shuffle.") == 3


@pytest.mark.parametrize("deal", range(1, 13))
def test_every_costly_move_is_on_the_chart_and_in_its_text(deal):
    game, random = Game(deal), Random(deal)
    while game.outcome == "playing":
        early = random.random() < 0.04 and game.position.redeals_left
        game.play(REDEAL if early else random.choice(game.position.fan_moves() or [REDEAL]))
    positions, slips = game.positions, []
    for cursor, move in enumerate(game.moves):
        left = positions[cursor].cards_home if move == REDEAL else solve(positions[cursor + 1]).par
        if cost := solve(positions[cursor]).par - left:
            what = "The redeal at move" if move == REDEAL else "Move"
            slips.append(f"{what} {cursor + 1} cost {cost} card")
    tab = at(deal, game.moves).do("review")
    drawing, *paths = walk(tab.view.chart[:1])
    assert drawing.attributes["aria-label"].count(" cost ") == len(slips)
    assert paths[-1].attributes.get("d", "").count("M") == len(slips)
    tab.do(Seek(len(game.moves)), "next-slip")
    for slip in slips:
        assert tab.notice.startswith((slip, f"{slip.partition(' cost')[0]} lost the game."))
        tab.do("next-slip")


def test_stepping_back_and_forth():
    tab = reviewing()
    assert tab.press("Next").notice == "Move 2: 9♥ onto 10♥."
    assert tab.press("Previous", "Previous").notice.startswith("The cards as dealt. A")
    assert tab.do(Seek(3)).moves == ["2S>F", "9H>TH", "3S>F"]
    assert "tried only at a costly move" in tab.tap("2H").notice


def asking(moves=("2C>F", "3C>F", "9C>TC")):
    return at(9, moves).press("Menu", "Find a better move")


def test_find_a_better_move_shows_the_move_played_and_nothing_of_the_answer():
    for tab in (asking(), asking().press("Next", "Previous")):
        assert (tab.moves, tab.arrows, tab.view.cards) == (["2C>F", "3C>F"], ["× 9C>TC"], {})
        assert tab.notice == "Move 3 cost 2 cards. Find a better move."
        assert "jack" not in "".join(tab.speech)


def test_a_try_is_graded_and_comes_to_an_end_and_its_moves_are_kept():
    tab = asking().tap("9C")
    assert tab.notice == "Try again: that costs 2 cards."
    assert tab.moves == ["2C>F", "3C>F"]
    assert tab.tap("3H").notice.startswith("That costs nothing, but the danger is not past")
    assert tab.tap("TC").notice == "That saves it!"
    tried = ["2C>F", "3C>F", "3H>4H", "TC>JC"]
    assert tab.tap("9C").moves == tried
    assert (tab.press("Play from here").hook("mode"), tab.moves) == ("game", tried)
    assert tab.reload().moves == tried


def test_a_redeal_that_cost_cards_is_a_mistake_to_find_and_to_practise():
    tab = Device().open("?deal=9").play(["redeal"]).do("find-better")
    assert tab.notice == "The redeal at move 1 cost 8 cards. Find a better move."
    assert tab.tap("2C").notice == "That saves it!"
    assert tab.do("next-mistake").game.position.fans == Game(9).position.fans


def test_with_no_slip_there_is_nothing_to_find():
    assert asking(["2C>F"]).notice == "No move so far has cost a card."


LOST_AT_MOVE_2 = (
    "2H>F,5C>6C,7C>8C,6D>7D,5D>6D,redeal,2D>F,TS>JS,7H>8H,6D>7D,3C>4C,TD>JD,6H>7H,5H>6H,3D>F,4D>F,"
    "7S>8S,redeal,5D>F,2S>F,3H>F,4H>F,TC>JC,5C>6C,4C>5C,6S>7S,3C>4C,9C>TC,7H>8H,QH>KH"
)


@pytest.mark.parametrize("way", [["Go back"], ["Find a better move"], ["Menu", "Review"]])
def test_the_ending_and_each_way_back_name_the_move_that_lost_the_game(way):
    tab = at(37, LOST_AT_MOVE_2.split(","))
    assert tab.notice == "Game over. Move 2 lost the game."
    assert (tab.press(*way).moves, "move 2" in tab.notice.lower()) == (["2H>F"], True)


def test_a_garden_whose_best_line_has_fallen_is_not_said_to_have_cost_nothing():
    moves = ["AH>F", "AC>F", "9H>TD", "5C>6D", "QC>KS", "5H>6H", "4C>5C"]
    tab = at(106, moves, GARDEN).do("review", Show("summary"))
    assert tab.dialog_text.startswith("The best line found fell from 52 to 38. It is not known")


def test_a_short_garden_offers_a_way_back_to_par_and_shows_a_better_move():
    moves = (
        "AS>F,2S>F,AC>F,2C>F,AD>F,JD>QH,9H>TH,8D>9H,3H>4H,5S>6S,TD>JD,TD>JS,7C>8D,3C>F,5C>6C,8H>9D,"
        "QD>KH,7C>8C,JD>QC,TD>JD,TC>JS,7C>8D,QH>KD,AH>F,7C>8H,7C>8C"
    )
    tab = at(8, moves.split(","), GARDEN)
    assert tab.offered == ["Go back", "Find a better move", "Redeal"]
    standing = tab.press("Go back").app.mode.standing
    assert tab.moves and tab.arrows and standing.reach.least == standing.par.least


def test_the_review_of_a_win_without_slips_shows_the_traps_avoided():
    tab, seen = follow_hints(at(9)).press("Review"), []
    while tab.moves not in seen:
        seen.append(tab.moves)
        position, (wrong, played) = tab.game.position, tab.view.arrows
        cost = solve(position).par - solve(position.play(Move(wrong.start, wrong.end))).par
        assert f"would have cost {cost} card" in tab.notice
        assert (wrong.is_wrong, played.is_wrong) == (True, False)
        tab.press("Next trap")
    assert len(seen) == 4


def test_the_better_line_is_stepped_through_with_captions():
    tab = reviewing().press("Show me")
    assert tab.notice.startswith("Put 10♥ on J♥.")
    first = tab.notice
    assert tab.press("Next", "Previous").notice == first
    while "Play it" in tab.offered:
        tab.press("Next")
    assert tab.notice == "The better line ends here, with 28 cards home."


def test_leaving_returns_to_the_game_as_it_was():
    device = Device()
    tab = device.open("?deal=2").tap("2S").tap("9H").tap("3S").tap("2H").do("undo")
    tab.do("review").press("Show me", "Next", "Next", "Done")
    for each in (tab, device.open()):
        assert (each.hook("mode"), each.moves) == ("game", ["2S>F", "9H>TH", "3S>F"])
    assert tab.press("Redo").moves[-1] == "2H>F"
    assert tab.do("review").notice.startswith("Move 2 cost")


def test_playing_on_from_a_slip_is_a_separate_choice_and_is_help():
    tab = reviewing().press("Play from here")
    assert (tab.hook("mode"), tab.moves) == ("game", ["2S>F"])
    tab = Device().open("?deal=9").tap("2C").play(["redeal"]).do("review")
    assert tab.notice.startswith("The redeal at move 2 cost 7 cards.")
    assert tab.press("Done").app.dealer.own.attempt.save.helped


def test_reviewing_a_win_does_not_win_it_again():
    tab = follow_hints(at(1)).press("Review", "Previous", "Next")
    assert (tab.dialog, tab.hook("wreath")) == (None, None)
    assert "Played 1, won 1" in tab.press("Done").statistics()


def test_another_tabs_move_leaves_the_review_of_a_layout_alone():
    device = Device()
    own = device.open("?deal=1").tap("2C")
    tab = device.open("?layout=KCTHQS-JHKH-QHKS").do("review")
    own.tap("2H")
    assert tab.do("stored-elsewhere").hook("mode") == "review"


def test_the_ending_and_the_summary_name_one_move_when_none_lost_the_game():
    moves = (
        "7D>8D,8C>9C,AH>F,TH>JH,AC>F,7H>8H,6D>7D,2C>3C,JS>QS,AD>F,2C>F,6H>7H,3C>F,TC>JC,3D>4D,"
        "6C>7C,2H>F,9D>TD,2D>3D,2D>F,3D>F,4D>F,redeal,AS>F,7S>8S,5D>F,4S>5S,redeal,9H>TH,TC>JC,"
        "4S>5S,4C>F,3H>F,QS>KS,9C>TC,5C>F,8S>9S,3S>4S"
    )
    tab = Device().open(f"?game=la-belle-lucie&deal=1&moves={moves}")
    assert "Move 31 cost 1 card" in tab.notice, "the last costly one"
    assert tab.do("review", Show("summary")).dialog_text.startswith("Move 31 cost 1 card")


def test_a_move_on_the_coachs_line_is_not_praised_as_the_players_find():
    tab = asking().press("Show me", "Next").tap("3H")
    assert (tab.notice, tab.app.mode.table().review.phase) == ("That costs nothing.", "watching")


def test_a_shuttle_in_the_garden_is_not_said_to_save_it():
    moves = "AH>F,AC>F,9H>TD,5C>6D,QC>KS,5H>6H,4C>5C"
    tab = Device().open("?game=super-flower-garden&deal=106").play(moves.split(","))
    tab.do("find-better")
    assert tab.do(Play(Move.parse("5C>6H"))).notice == "That costs nothing."
