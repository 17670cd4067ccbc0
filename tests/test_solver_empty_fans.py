import pytest

from tests.exhaustive import check_solver, follow_hints, par_by_every_move
from tests.positions import generated_last_round, position_of
from tests.reference import rows
from trefoil import is_winnable, solve
from trefoil.engine.deals import opening
from trefoil.engine.variants import THE_FAN


def test_reference_deals():
    verdicts = {True: "solved", False: "unsolvable"}
    for row in rows("fan.tsv"):
        winnable = is_winnable(int(row["deal"]), "the-fan")
        assert winnable is (row["par"] == "52"), row
        assert row["solvitaire"] != verdicts[not winnable], row
        assert solve(opening(THE_FAN, int(row["deal"]))).par == int(row["par"]), row


@pytest.mark.parametrize("row", rows("fan.tsv")[:8], ids=lambda row: row["deal"])
def test_openings_have_sound_lines_and_hints(row):
    position = opening(THE_FAN, int(row["deal"]))
    check_solver(position, int(row["par"]))
    assert follow_hints(position).cards_home == int(row["par"])


def test_generated_positions_agree_with_exhaustive_search():
    pars = []
    for seed in range(100):
        position = generated_last_round(THE_FAN, seed, cards=8 + seed % 20)
        if par := par_by_every_move(position, limit=200):
            check_solver(position, par)
            pars.append(par)
    assert 15 < pars.count(52) < len(pars) - 10


@pytest.mark.parametrize(
    "layout",
    [
        pytest.param("JC / TC KC / QC", id="a bottom card makes room"),
        pytest.param("JC KC / QD QC KD / ", id="one king must go first"),
        pytest.param("JC JD QC / QD 9D KC / TD KD / TC", id="a king waits for a later fan"),
        pytest.param("8D 9D JD / JC KC KD 7D / TD QC TC / QD / ", id="one empty fan is not enough"),
    ],
)
def test_wins_in_which_kings_compete(layout):
    check_solver(position_of(THE_FAN, layout), 52)


def test_a_king_keeps_the_fan_that_it_takes():
    position = position_of(THE_FAN, "QD QC KC KD / ")
    check_solver(position, par_by_every_move(position, limit=200))


def test_a_line_names_the_fan_that_is_empty():
    line = solve(position_of(THE_FAN, "TC KC / QC / JC")).moves
    assert [str(move) for move in line if move.onto] == ["JC>QC", "KC>3"]
