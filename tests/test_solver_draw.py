import pytest

from tests.exhaustive import cards_home_after, check_solver, follow_hints, par_by_every_move
from tests.positions import generated_last_round, last_round_of
from tests.reference import rows
from trefoil import Game, is_winnable, solve
from trefoil.engine.deals import opening
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import UP
from trefoil.engine.variants import LA_BELLE_LUCIE, THREE_SHUFFLES
from trefoil.solver import ceiling

REFERENCE = [
    (
        parse_linked_layout(row["layout"], THREE_SHUFFLES),
        int(row["par_without"]),
        int(row["par_with"]),
    )
    for row in rows("draw.tsv")
]


def test_reference_rounds_and_that_the_draw_is_used_only_to_gain():
    for position, without, par in REFERENCE:
        solution = solve(position)
        assert solution.par == par <= ceiling(position)
        assert cards_home_after(position, solution.moves) == par
        assert solve(position._replace(has_drawn=True)).par == without
        assert any(move.onto == UP for move in solution.moves) is (par > without)


def test_lines_and_hints_are_sound():
    for position, _, par in REFERENCE[:15]:
        check_solver(position, par)
        assert follow_hints(position).cards_home == par


def test_no_move_that_could_come_before_the_draw_comes_after_it():
    swaps = 0
    for position, without, par in REFERENCE[:60]:
        if par > without:
            moves = solve(position).moves
            draw = [move.onto for move in moves].index(UP)
            for later in range(draw + 1, len(moves)):
                sooner = (*moves[:draw], moves[later], *moves[draw:later], *moves[later + 1 :])
                assert cards_home_after(position, sooner) != par
                swaps += 1
    assert swaps


def test_generated_positions_agree_with_exhaustive_search():
    pars = []
    for seed in range(100):
        position = generated_last_round(THREE_SHUFFLES, seed, cards=8 + seed % 14)
        if par := par_by_every_move(position, limit=200):
            check_solver(position, par)
            pars.append(par)
    assert 10 < pars.count(52) < len(pars) - 10


@pytest.mark.parametrize(
    "layout",
    [
        pytest.param("QS JS KS", id="a card to send home"),
        pytest.param("TH JH / QH KH", id="a card to build on"),
        pytest.param("TC 9C QC / KC JC", id="a top card, once it has been pinned"),
        pytest.param("9C QC TC JC / KC", id="a card from under its predecessor"),
        pytest.param(
            "4C QC TD 8C / KC 5C TC / KD JD QD 7C / JC 9C 6C", id="a free build must wait"
        ),
    ],
)
def test_each_use_of_the_draw(layout):
    position = last_round_of(THREE_SHUFFLES, layout)
    solution = check_solver(position, par_by_every_move(position, limit=20_000))
    assert any(move.onto == UP for move in solution.moves)


def test_a_card_that_waited_builds_once_its_successor_has():
    position = last_round_of(
        THREE_SHUFFLES, "TH KC / QC KD / KH QS / QD TD JS / JD 9S KS JH / TS QH"
    )
    check_solver(position, par_by_every_move(position, limit=20_000))


def test_the_ceiling_knows_that_a_draw_uncovers_nothing():
    position = last_round_of(THREE_SHUFFLES, "KD KC TD / QC JD TC JC QD")
    assert ceiling(position) == par_by_every_move(position, limit=20_000)


def test_the_first_rounds_are_la_belle_lucies():
    for number in range(1, 20):
        lucie, drawing = opening(LA_BELLE_LUCIE, number), opening(THREE_SHUFFLES, number)
        assert solve(drawing) == solve(lucie)
        assert ceiling(drawing) == ceiling(lucie)


def test_a_deal_is_winnable_when_par_wins_it_with_or_without_the_draw():
    only_by_the_draw = 0
    for number in range(1, 31):
        game = Game(number, THREE_SHUFFLES.id)
        game.play(*solve(game.position).moves)
        while game.outcome == "playing" and game.position.redeals_left:
            game.play("redeal")
            game.play(*solve(game.position).moves)
        winnable = is_winnable(number, THREE_SHUFFLES.id)
        assert winnable is (game.outcome == "won"), number
        only_by_the_draw += winnable and not is_winnable(number, LA_BELLE_LUCIE.id)
    assert only_by_the_draw
