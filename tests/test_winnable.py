from datetime import date
from itertools import count

import pytest

from tests.reference import rows
from trefoil.cli.counts import rounds_at_par
from trefoil.engine.deals import LAST_DEAL, deal_round, opening
from trefoil.engine.variants import SUPER_FLOWER_GARDEN, TREFOIL, VARIANTS
from trefoil.solver import Solution, finish, search_par
from trefoil.solver.same_suit.search import search_par_sets
from trefoil.solver.winnable import search_daily, search_next_winnable, search_winnable


def test_reference_deals():
    for row in rows("par.tsv"):
        winnable = finish(search_winnable(VARIANTS[row["game"]], int(row["number"])))
        assert winnable is (row["winnable"] == "yes"), row


@pytest.mark.parametrize("row", rows("daily.tsv"), ids=lambda row: row["date"])
def test_reference_daily_deals(row):
    assert finish(search_daily(date.fromisoformat(row["date"]))) == int(row["number"])


def test_a_date_beyond_the_last_deal_still_has_a_daily_deal():
    assert finish(search_winnable(TREFOIL, finish(search_daily(date(2200, 1, 1)))))


def final_counts(position, number):
    for home in finish(search_par_sets(position)):
        if position.redeals_left:
            yield from final_counts(deal_round(TREFOIL, number, position.round + 1, home), number)
        else:
            yield sum(home)


def test_one_losing_way_to_make_par_spoils_a_deal():
    def wins_only_sometimes(number):
        counts = set(final_counts(opening(TREFOIL, number), number))
        return 52 in counts and len(counts) > 1 and rounds_at_par(TREFOIL, number)[-1].par == 52

    number = next(filter(wins_only_sometimes, range(1, 3000)))
    assert finish(search_winnable(TREFOIL, number)) is False


def test_the_next_winnable_deal_is_the_first_from_the_start():
    listed = [row for row in rows("par.tsv") if row["game"] == "trefoil"]
    winnable = [int(row["number"]) for row in listed if row["winnable"] == "yes"]
    for start in range(1, 30):
        expected = min(number for number in winnable if number >= start)
        assert finish(search_next_winnable(TREFOIL, start)) == expected


def test_the_next_winnable_deal_goes_round_after_the_last():
    assert not finish(search_winnable(TREFOIL, LAST_DEAL))
    assert finish(search_next_winnable(TREFOIL, LAST_DEAL)) == 1


def test_a_flower_garden_is_winnable_when_its_first_round_is():
    found = finish(search_next_winnable(SUPER_FLOWER_GARDEN, 2))
    pars = ((n, finish(search_par(opening(SUPER_FLOWER_GARDEN, n))).par) for n in count(2))
    assert found == next(number for number, par in pars if par == 52)


def test_an_unfinished_search_is_unknown_and_not_lost(monkeypatch):
    def gives_up(position):
        yield
        return Solution(20, False, ())

    number = finish(search_next_winnable(SUPER_FLOWER_GARDEN, 1))
    monkeypatch.setattr("trefoil.solver.winnable.search_par", gives_up)
    assert finish(search_winnable(SUPER_FLOWER_GARDEN, number)) is None
