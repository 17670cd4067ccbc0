"""The welcome deal, the lessons and the puzzles."""

from itertools import islice

import pytest

from trefoil.coach.lessons import LESSONS
from trefoil.coach.levels import search_level
from trefoil.coach.players import careless, deal_results, layout_results, steady
from trefoil.coach.puzzles import search_puzzle
from trefoil.coach.welcome import WELCOME_DEAL
from trefoil.engine.cards import Card
from trefoil.engine.deals import deal_round, opening
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.moves import Move
from trefoil.engine.variants import TREFOIL
from trefoil.solver import finish, search_par

lessons = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def par(position):
    return finish(search_par(position)).par


def after_one_move(positions):
    return {position.play(move) for position in positions for move in position.fan_moves()}


def endings(start):
    """Where any way of moving the fans' cards stops: at a jam, or where the page finishes."""
    found, seen, positions = set(), set(), {start}
    while positions:
        ended = {each for each in positions if each.is_formality or not each.fan_moves()}
        found |= ended
        seen |= positions
        positions = after_one_move(positions - ended) - seen
    return found


def test_careless_wins_the_welcome_deal():
    assert finish(search_level(TREFOIL, WELCOME_DEAL)) == "easy"
    assert sum(islice(deal_results(careless, TREFOIL, WELCOME_DEAL), 200)) >= 180


def test_any_moves_make_par_in_the_welcome_deal_and_win_after_one_redeal():
    start = opening(TREFOIL, WELCOME_DEAL)
    (home,) = {position.home for position in endings(start)}
    assert sum(home) == par(start) < 52
    assert all(each.is_formality for each in endings(deal_round(TREFOIL, WELCOME_DEAL, 2, home)))


def test_the_welcome_deal_opens_with_a_card_home_then_a_build_and_lasts_eight_moves():
    start = opening(TREFOIL, WELCOME_DEAL)
    first = start.fan_moves()[0]
    assert first.onto is None
    assert all(move.host for move in start.play(first).fan_moves())
    positions = {start}
    for _ in range(8):
        assert all(position.fan_moves() for position in positions)
        positions = after_one_move(positions)


@lessons
def test_each_answer_keeps_par_and_the_trap_does_not(lesson):
    position = parse_linked_layout(lesson.layout, TREFOIL)
    assert (par(position) == 52) == (lesson.name != "blocked")
    assert {par(position.play(Move.parse(move))) for move in lesson.answer} == {par(position)}
    if lesson.trap:
        trapped = position.play(Move.parse(lesson.trap))
        assert par(trapped) < par(position)
        assert any(map(trapped.is_next_home, trapped.fan_tops)), "what makes it tempting"
    else:
        assert all(each.is_formality for each in endings(position))


@lessons
def test_a_lesson_is_small_and_takes_three_moves_or_more(lesson):
    position = parse_linked_layout(lesson.layout, TREFOIL)
    assert 6 <= 52 - position.cards_home <= 14
    assert 3 <= len(position.fans) <= 6
    assert all(position.fan_of(Card.parse(card)) for card in lesson.cards.values())
    second = after_one_move([position])
    assert not any(each.is_formality for each in {position, *second, *after_one_move(second)})


@pytest.mark.parametrize(("solved", "cards"), [(0, 20), (1, 21), (12, 32), (24, 44), (999, 44)])
def test_puzzles_can_be_won_but_beat_steady(solved, cards):
    puzzles = {finish(search_puzzle(seed, solved)) for seed in range(4)}
    assert len(puzzles) == 4
    for puzzle in puzzles:
        assert 52 - puzzle.cards_home == cards
        assert par(puzzle) == 52
        assert sum(islice(layout_results(steady, puzzle, 0), 200)) < 90
        assert parse_linked_layout(linked_layout(puzzle), TREFOIL) == puzzle


def test_a_seed_repeats_its_puzzle():
    assert finish(search_puzzle(7, 20)) == finish(search_puzzle(7, 20))
