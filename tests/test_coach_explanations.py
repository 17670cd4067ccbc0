"""Every field of an explanation is true."""

from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from tests.claims import check_why, check_why_exhaustively, solution_of
from tests.coached import search_briefly, use_solver
from trefoil.coach.costs import search_cost
from trefoil.coach.explanations import search_why
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.deals import deal_round
from trefoil.engine.game import dealt
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.variants import LA_BELLE_LUCIE, THE_FAN, THREE_SHUFFLES, TREFOIL
from trefoil.engine.variants import SUPER_FLOWER_GARDEN as GARDEN
from trefoil.solver import finish


def slips(variant, cards):
    """Costly moves from all along random games, each with its explanation."""
    for seed in count(1):
        random, knowledge = Random(seed), Knowledge()
        home = [13 - cards // 4] * 4
        position = deal_round(variant, random.getrandbits(30), variant.rounds, tuple(home))
        for _ in range(12):
            best = solution_of(position)
            if not best.exact or not best.moves:
                break
            draws = position.draws()
            moves = position.fan_moves() + random.sample(draws, min(1, len(draws)))
            safe = []
            for move in moves:
                if finish(search_cost(knowledge, position, move)).costly:
                    yield position, move, finish(search_why(knowledge, position, move))
                else:
                    safe.append(move)
            if not safe:
                break
            position = position.play(random.choice(safe))


@pytest.mark.parametrize(
    ("variant", "cards", "number", "kinds"),
    [
        (TREFOIL, 48, 500, {"pin"}),
        (LA_BELLE_LUCIE, 52, 200, {"pin"}),
        (THE_FAN, 24, 400, {"pin", "pinned king", "wrong king"}),
        (THREE_SHUFFLES, 20, 600, {"pin", "wasted draw", "covering draw"}),
        (GARDEN, 20, 10, {"plain"}),
    ],
    ids=lambda value: getattr(value, "id", ""),
)
def test_making_the_better_move_first_keeps_par(variant, cards, number, kinds, monkeypatch):
    use_solver(monkeypatch, search_briefly)
    seen = Counter()
    for position, move, why in islice(slips(variant, cards), number):
        check_why(position, move, why)
        assert why.only_way or position.can_draw or why.kind not in ("pin", "pinned king")
        seen[why.kind] += 1
    assert set(seen) - {"blocked draw"} == kinds


@pytest.mark.parametrize("variant", [TREFOIL, THE_FAN, THREE_SHUFFLES], ids=lambda each: each.id)
def test_no_line_does_without_the_move_or_saves_the_card(variant):
    found = list(islice(slips(variant, 20), 100))
    for position, move, why in found:
        check_why_exhaustively(position, move, why)
    assert sum(why.lost for *_, why in found) > 0.85 * len(found)


@pytest.mark.parametrize(
    ("variant", "layout", "move", "expected"),
    [
        (TREFOIL, "QD9D-9C9SKC-8SJCTC-QCKDQS-KSJDTD-TSJS", "JS>QS", "pin QS QS>KS KD later"),
        (THE_FAN, "JSQC-QH-JHKSKH-QS-QDKD--JCKC", "QC>KC", "pinned king KC KC>6 JC now"),
        (THE_FAN, "JCQC-QSQH-JHKHKD-JS-QDKS-TCTSKC-", "KD>7", "wrong king KS KS>7 JH now"),
        (THREE_SHUFFLES, "QHQSKC-KHQCKS", "QH>up", "wasted draw QS QS>up QS now"),
        (THREE_SHUFFLES, "KS-JH-KD-QSKHQH", "KH>up", "covering draw QH QH>F KH later"),
        (
            THREE_SHUFFLES,
            "8DJC-KHQH-9CJHTH-TDKDKCQC-9HQSJD-9DTCKS-8CJSQD",
            "JC>QC",
            "blocked draw KD KD>up JC now",
        ),
    ],
)
def test_each_way_to_go_wrong(variant, layout, move, expected):
    position, move = parse_linked_layout(layout, variant), Move.parse(move)
    why = finish(search_why(Knowledge(), position, move))
    when = "now" if why.steps[0] == why.better else "later"
    assert f"{why.kind} {why.card} {why.better} {why.frees} {when}" == expected
    check_why(position, move, why)
    check_why_exhaustively(position, move, why)


def test_an_early_redeal_names_a_card_that_could_go_home():
    position = dealt(TREFOIL, 2).position
    assert finish(search_cost(Knowledge(), position, REDEAL)) == (24, 24, False)
    why = finish(search_why(Knowledge(), position, REDEAL))
    assert why.kind == "early redeal"
    check_why(position, REDEAL, why)
