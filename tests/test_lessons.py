"""The welcome deal and the lessons."""

from itertools import islice

import pytest

from tests.lines import ANSWERS_AND_TRAPS, trap_of
from trefoil.coach.guide import WELCOME_DEAL
from trefoil.coach.hopeless import hopeless
from trefoil.coach.lessons import LESSONS
from trefoil.coach.levels import search_level
from trefoil.coach.lines import end_of
from trefoil.coach.players import careless, deal_results
from trefoil.engine.deals import deal_round, opening
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import UP, Move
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
        ended = {each for each in positions if each.is_sure_win or not each.fan_moves()}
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
    assert all(each.is_sure_win for each in endings(deal_round(TREFOIL, WELCOME_DEAL, 2, home)))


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
    position = start_of(lesson.name)[0]
    assert (par(position) == 52) == (lesson.name != "blocked")
    answers = ANSWERS_AND_TRAPS[lesson.name][0].split()
    assert {par(position.play(Move.parse(move))) for move in answers} == {par(position)}
    if trap_of(lesson):
        trapped = position.play(Move.parse(trap_of(lesson)))
        assert par(trapped) < par(position)
        assert any(map(trapped.is_next_home, trapped.fan_tops)), "what makes it tempting"
    else:
        assert all(each.is_sure_win for each in endings(position))


@lessons
def test_a_lesson_is_small_and_takes_three_moves_or_more(lesson):
    position = start_of(lesson.name)[0]
    most_cards, most_fans = {"tracing": (18, 6), "reading": (30, 10)}.get(lesson.name, (14, 6))
    assert 6 <= 52 - position.cards_home <= most_cards
    assert 3 <= len(position.fans) <= most_fans
    assert all(position.fan_of(card) for card in lesson.cards.values())
    second = after_one_move([position])
    assert not any(each.is_sure_win for each in {position, *second, *after_one_move(second)})


def start_of(name):
    lesson = next(each for each in LESSONS if each.name == name)
    return parse_linked_layout(lesson.layout, lesson.variant), lesson.cards


def winning(position, moves):
    return [str(move) for move in moves if par(position.play(move)) == 52]


def test_tracing_back_from_the_wanted_card_finds_the_only_first_move():
    position, cards = start_of("tracing")
    card, chain = cards["needed"], []
    while card not in position.fan_tops:
        cover = position.fan_of(card)[-1]
        (card,) = position.hosts_of(cover)
        chain.insert(0, Move(cover, card))
    assert (len(chain), chain[-1]) == (3, Move(cards["cover"], cards["host"]))
    assert winning(position, position.fan_moves()) == [str(chain[0])]
    assert par(end_of(position, (*chain, Move(cards["needed"])))) == 52


def test_of_the_five_builds_on_the_whole_table_four_lose():
    position, cards = start_of("reading")
    assert len(position.fan_moves()) == 5
    assert winning(position, position.fan_moves()) == ["6C>7C"]
    assert position.is_next_home(cards["needed"])


def test_the_draw_is_needed_for_the_blocked_card_and_not_yet():
    position, cards = start_of("draw")
    assert par(position._replace(has_drawn=True)) < 52
    assert not winning(position, position.draws())
    assert Move(cards["blocked"], UP) in finish(search_par(position)).moves
    assert cards["easy"] in position.play(*position.fan_moves()).fan_tops


def test_only_one_king_gives_an_empty_fan_back():
    position, cards = start_of("empty")
    right, wrong = (position.play(Move(cards[role], 5)) for role in ("other", "king"))
    assert (par(right), hopeless(right).no_empty_fan) == (52, False)
    assert par(wrong) < 52
    assert hopeless(wrong).no_empty_fan
