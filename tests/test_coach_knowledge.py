"""One record of a round: lines are kept, and nothing said contradicts anything else."""

from itertools import pairwise
from random import Random

import pytest

from tests.claims import may_be_par, solution_of
from tests.coached import Coached, search_briefly, search_fitfully, search_nothing, use_solver
from tests.positions import generated_position
from trefoil.coach.costs import Cost, search_cost
from trefoil.coach.explanations import search_why
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.lines import end_of, plan_for
from trefoil.coach.rounds import search_round
from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.variants import SUPER_FLOWER_GARDEN as GARDEN
from trefoil.engine.variants import TREFOIL, VARIANTS
from trefoil.solver import finish, search_par

each_game = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def small_game(variant, seed, cards=26):
    """Every other one is a layout."""
    position = generated_position(variant, seed, cards)
    return Game(position, seed) if seed % 2 else Game(position._replace(round=variant.rounds))


def follow_hints(coached, after_each=lambda: None):
    least = coached.reach().least
    for _ in range(300):
        if not coached.play_hint():
            return coached.game.position.cards_home
        after_each()
        assert coached.reach().least >= least
        least = coached.reach().least
    raise AssertionError("the hints do not end")


def test_nothing_is_known_before_a_search():
    knowledge, position = Knowledge(), dealt(TREFOIL, 2).position
    assert (knowledge.reach(position), knowledge.bounds(position)) == (None, (4, 52))
    reach = finish(knowledge.search_reach(position))
    assert (reach.least, reach.exact) == (28, True)
    assert knowledge.reach(position) == reach


def test_a_dropped_search_leaves_its_work_to_the_next(monkeypatch):
    searched = use_solver(monkeypatch, search_par)
    knowledge, position = Knowledge(), dealt(TREFOIL, 2).position
    dropped, paused = knowledge.search_reach(position), knowledge.search_reach(position)
    next(dropped), next(paused), dropped.close()
    assert finish(knowledge.search_reach(position)) == finish(paused)
    assert (searched, knowledge.reach(position).least) == ([position], 28)


@each_game
def test_a_plan_is_followed_to_its_goal_with_no_new_search(variant, monkeypatch):
    searched = use_solver(monkeypatch, search_briefly)
    for seed in range(1, 16):
        coached = Coached(small_game(variant, seed, 34))
        best, game = coached.reach(), coached.game
        while best.exact and (plan := plan_for(game.position, coached.reach().line)):
            assert plan.steps[-1] == Move(plan.goal)
            assert not game.position.is_home(plan.goal)
            takes_back = any(game.position.is_home(step.card) for step in plan.steps)
            for place, step in enumerate(plan.steps):
                rest = plan_for(game.position, coached.knowledge.reach(game.position).line)
                assert takes_back or rest == (plan.goal, plan.steps[place:])
                coached.play(step)
        assert not best.exact or game.position.cards_home == best.least
    assert len(searched) == 15


def test_a_plan_has_the_build_that_would_be_pinned_and_nothing_for_other_goals():
    position = parse_linked_layout("8C9C-8H9S-9DTS-JS-TC-KHQHJHTH9H-KSQS-KDQDJDTD-KCQCJC", TREFOIL)
    line = tuple(map(Move.parse, ["TS>JS", "9C>TC", "9S>TS", "8H>F", "8C>F", "9D>F"]))
    assert [*map(str, plan_for(position, line[:4]).steps)] == ["TS>JS", "9S>TS", "8H>F"]
    assert [*map(str, plan_for(position, line).steps)] == ["9C>TC", "8C>F"]
    assert plan_for(position, ()) is None


@pytest.mark.parametrize("automatic", [False, True])
def test_par_never_falls_while_hints_are_followed(automatic, monkeypatch):
    for seed in range(1, 16):
        use_solver(monkeypatch, search_briefly)
        coached = Coached(small_game(GARDEN, seed, 34), automatic)
        least = coached.reach().least
        use_solver(monkeypatch, search_nothing)
        assert follow_hints(coached, coached.reload if seed % 3 == 0 else lambda: None) == least


def test_hints_end_when_every_search_finds_something_different(monkeypatch):
    use_solver(monkeypatch, search_fitfully)
    for seed in range(1, 7):
        coached = Coached(small_game(GARDEN, seed, 22), automatic=seed > 3)
        least = coached.reach().least
        assert follow_hints(coached, coached.reload) >= least


def test_a_line_survives_most_harmless_detours_and_all_that_can_be_reversed(monkeypatch):
    kept = []
    for seed in range(1, 46):
        use_solver(monkeypatch, search_briefly)
        coached, random = Coached(small_game(GARDEN, seed, 32)), Random(seed)
        least, start = coached.reach().least, coached.game.position
        use_solver(monkeypatch, search_nothing)
        for move in random.sample(moves := start.legal_moves(), min(3, len(moves))):
            coached.play(move)
            after = coached.game.position
            if seed % 2:
                coached.reload()
            if any(after.play(back) == start for back in after.legal_moves()):
                assert coached.reach().least >= least
            elif solution_of(after).par == least > after.cards_home:
                kept.append(coached.reach().least == least)
            coached.game.undo()
    assert sum(kept) > 0.85 * len(kept) > 15


def test_deal_106_is_still_won_after_a_hint_and_a_reload(monkeypatch):
    coached = Coached(dealt(GARDEN, 106))
    coached.play_hint()
    coached.reload()
    use_solver(monkeypatch, search_nothing)
    assert follow_hints(coached) == 52


def test_deal_140_costs_the_same_to_the_guard_and_the_review():
    coached, move = Coached(dealt(GARDEN, 140)), Move.parse("JD>QD")
    start = coached.game.position
    assert coached.ask(search_cost, start, move) == Cost(11, 11, keeps_line=False)
    why = coached.ask(search_why, start, move)
    assert why.kind == "plain"
    assert finish(search_par(end_of(start, why.steps))).par == 30
    coached.play(move)
    assert coached.ask(search_round, coached.game, 1).slips == (
        (0, 1, move, (11, 11, False), False),
    )


def test_what_the_guard_found_still_holds_when_cards_follow_the_move(monkeypatch):
    followed = 0
    for seed in range(1, 25):
        use_solver(monkeypatch, search_briefly)
        coached = Coached(small_game(GARDEN, seed), automatic=True)
        start = coached.game.position
        for move in [move for move in start.fan_moves() if move.onto][:1]:
            coached.reach()
            cost = coached.ask(search_cost, start, move)
            least, most = coached.knowledge.bounds(start if cost.safe else start.play(move))
            use_solver(monkeypatch, search_nothing)
            coached.play(move)
            assert least <= coached.reach().least <= coached.reach().most <= most
            followed += len(coached.game.moves) > 1
    assert followed > 5


def test_what_is_not_proven_is_neither_safe_nor_costly(monkeypatch):
    coached, move = Coached(dealt(GARDEN, 140)), Move.parse("JD>QD")
    use_solver(monkeypatch, search_nothing)
    cost = coached.ask(search_cost, coached.game.position, move)
    assert not cost.safe and not cost.costly
    coached.play(move)
    assert coached.ask(search_round, coached.game, 1).slips == ()


def test_deal_922_has_no_win_to_lose_in_its_last_round():
    coached = Coached(dealt(GARDEN, 922))
    coached.play("AS>F", "redeal", "redeal")
    start = coached.game.position
    hints = "AC>F 7S>8S JS>QS 5C>6S AH>F TH>JH 2C>F 9D>TC QD>KC 7S>8H 8S>9S 2H>F 3H>F 4H>F QC>KH"
    coached.play(*hints.split(), "TH>JC", "JH>QD", "JD>QC")
    assert coached.reach()[:2] == (21, 21)
    assert 21 < coached.ask(Knowledge.search_reach, start).least <= 42


def test_a_better_line_found_later_raises_par_for_good(monkeypatch):
    use_solver(monkeypatch, search_nothing)
    coached = Coached(dealt(GARDEN, 140))
    start, version = coached.game.position, coached.knowledge.version
    assert coached.reach().least == 0
    coached.play("JD>QD")
    use_solver(monkeypatch, search_par)
    assert coached.reach().least == coached.knowledge.reach(start).least == 19
    assert coached.knowledge.version != version
    use_solver(monkeypatch, search_nothing)
    coached.game.undo()
    coached.play(next(move for move in start.fan_moves() if str(move) != "JD>QD"))
    coached.reach()
    coached.reload()
    assert coached.ask(search_round, coached.game, 1).par.least >= 19


@pytest.mark.parametrize(
    "note",
    ["", "0", "x JD>QD", "-1 JD>QD", "1 JD>QD", "0 KS>F", "0 redeal", "0 ?", "0" + " x" * 999],
)
def test_a_note_that_cannot_be_played_is_ignored(note):
    game = dealt(GARDEN, 140)
    knowledge = Knowledge.of(game, [note])
    assert (knowledge.bounds(game.position), knowledge.notes(game)) == ((0, 52), [])


def wander(coached, random):
    game = coached.game
    action = random.choice(["move"] * 6 + ["hint"] * 3 + ["undo", "undo", "redo", "reload"])
    if action == "move" and game.legal_moves():
        coached.play(random.choice(game.position.fan_moves() * 3 + game.legal_moves()))
    elif action == "hint":
        coached.play_hint()
    elif action == "reload":
        coached.reload()
    else:
        game.undo() if action == "undo" else game.redo()
    return action


def statements(coached, random):
    """All that the coach might say now, each as bounds on one position's reach."""
    game, position = coached.game, coached.game.position
    reach = coached.reach()
    assert end_of(position, reach.line).cards_home == reach.least
    yield position, reach.least, reach.most
    if moves := game.legal_moves():
        move = random.choice(moves)
        cost = coached.ask(search_cost, position, move)
        before = solution_of(position)
        left = (position.cards_home, True) if move == REDEAL else solution_of(position.play(move))
        assert not (before.exact and left[1]) or cost.least <= before.par - left[0] <= cost.most
        assert cost.keeps_line or not cost.safe
        if cost.costly:
            why = coached.ask(search_why, position, move)
            end_of(position, why.steps)
            assert why.better != move
    if random.random() < 0.3:
        review = coached.ask(search_round, game, position.round)
        assert review.points[0][1:] == review.par[:2]
        assert review.par.least >= reach.least
        for earlier, later in pairwise(review.points):
            assert earlier.least >= later.least and earlier.most >= later.most
        yield from ((game.position_at(at), least, most) for at, least, most in review.points)


@each_game
def test_no_two_statements_contradict_each_other(variant, monkeypatch):
    if variant == GARDEN:
        use_solver(monkeypatch, search_fitfully)
    for seed in range(1, 8 if variant == GARDEN else 4):
        coached, random = Coached(small_game(variant, seed, 22), seed % 3 == 0), Random(seed)
        said, answers = {}, {}
        for _ in range(30):
            version = coached.knowledge.version
            if wander(coached, random) == "reload":
                kept = {coached.game.position_at(at) for at in range(coached.game.cursor + 1)}
                said = {at: (least, 52) for at, (least, _) in said.items() if at in kept}
                answers = {}
            for position, least, most in statements(coached, random):
                assert may_be_par(position, least, most)
                if variant == GARDEN:
                    old_least, old_most = said.get(position, (0, 52))
                    assert old_least <= least <= most <= old_most
                    said[position] = least, most
            now = {at: coached.knowledge.reach(at) for at in [*answers, coached.game.position]}
            if coached.knowledge.version == version:
                assert all(now[at][:2] == answer[:2] for at, answer in answers.items())
            answers = now
        if variant != GARDEN:
            assert (coached.knowledge.version, coached.saved_notes) == (0, [])
