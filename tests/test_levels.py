from itertools import islice
from random import Random

import pytest

from tests.positions import generated_position, position_of
from trefoil.coach.levels import LEVELS, has_levels, search_deal, search_level, search_wins_often
from trefoil.coach.players import (
    ALL_CARDS,
    NUMBERED_DECK,
    _play_round,
    careless,
    deal_out,
    deal_results,
    spread_of,
    steady,
)
from trefoil.engine.cards import KING, Card
from trefoil.engine.deals import LAST_DEAL, deal_round, opening, shuffles
from trefoil.engine.errors import TrefoilError
from trefoil.engine.moves import UP, Move
from trefoil.engine.variants import (
    LA_BELLE_LUCIE,
    SUPER_FLOWER_GARDEN,
    THE_FAN,
    THREE_SHUFFLES,
    TREFOIL,
)
from trefoil.solver import finish
from trefoil.solver.winnable import search_winnable

GRADED = [TREFOIL, LA_BELLE_LUCIE, THREE_SHUFFLES, THE_FAN]
graded = pytest.mark.parametrize("variant", GRADED, ids=lambda variant: variant.id)
players = pytest.mark.parametrize("player", [careless, steady])


def is_free(position, host):
    fan = position.fan_of(host)
    if fan[-2:-1] == (Card(host.rank + 1, host.suit),):
        return True
    stays = [host.rank == KING, len(fan) == 1]
    return all(stays) if position.variant == THE_FAN else any(stays)


def choices(player, position):
    """The players as docs/levels.md defines them, on the engine's own moves."""
    by_card = {move.card: move for move in position.fan_moves()}
    moves = [by_card[card] for card in sorted(by_card, key=lambda card: card[::-1], reverse=True)]
    if player is steady:
        if position.variant != THE_FAN:
            moves = [move for move in moves if len(position.fan_of(move.card)) > 1]
        free = [move for move in moves if move.host and is_free(position, move.host)]
        moves = free[:1] or [move for move in moves if not move.host] or moves
    draws = [move for move in position.draws() if position.is_next_home(move.card)]
    return moves or sorted(draws, key=lambda move: move.card.suit, reverse=True)


def played_out(player, position, random):
    while True:
        if ready := [card for card in position.fan_tops if position.is_next_home(card)]:
            position = position.play(Move(ready[0]))
        elif moves := choices(player, position):
            position = position.play(moves[int(random.random() * len(moves))])
        else:
            return position


def wins_by_the_engine(player, variant, number, random):
    position = played_out(player, opening(variant, number), random)
    while position.redeals_left:
        redealt = deal_round(variant, number, position.round + 1, position.home)
        position = played_out(player, redealt, random)
    return position.is_won


def test_quick_deals_are_the_engines():
    random = Random(1)
    for number in [1, LAST_DEAL, *random.sample(range(1, LAST_DEAL), 60)]:
        for round_number, shuffle in zip((1, 2, 3), shuffles(number, NUMBERED_DECK), strict=False):
            home = tuple(random.choices(range(14), k=4))
            expected = spread_of(deal_round(TREFOIL, number, round_number, home))
            assert deal_out(shuffle, expected.home) == expected


@graded
@players
def test_players_play_deals_as_defined(player, variant):
    number = finish(search_deal(variant, "easy" if player is careless else "hard", 1))
    random = Random(number)
    expected = [wins_by_the_engine(player, variant, number, random) for _ in range(30)]
    assert list(islice(deal_results(player, variant, number), 30)) == expected
    assert any(expected)


def layout_results(player, position, seed):
    random, spread = Random(seed).random, spread_of(position)
    while True:
        yield _play_round(player, position.variant, spread, random, position.can_draw) == ALL_CARDS


@graded
@players
def test_players_play_layouts_as_defined(player, variant):
    wins = 0
    for seed in range(120):
        position = generated_position(variant, seed, 18)._replace(round=variant.rounds)
        random = Random(seed)
        expected = [played_out(player, position, random).is_won for _ in range(2)]
        assert list(islice(layout_results(player, position, seed), 2)) == expected, seed
        wins += sum(expected)
    assert 10 < wins < 230


@players
def test_one_draw_frees_one_blocked_suit(player):
    one, two = (
        position_of(THREE_SHUFFLES, fans)._replace(round=3) for fans in ("QS KS", "QS KS / QH KH")
    )
    assert next(layout_results(player, one, 0))
    assert not next(layout_results(player, two, 0))
    assert not next(layout_results(player, two.play(Move(Card.parse("QS"), UP)), 0))


@graded
@pytest.mark.parametrize("level", LEVELS)
def test_a_deal_found_for_a_level_meets_its_definition(variant, level):
    number = finish(search_deal(variant, level, 5000))
    assert number >= 5000
    assert finish(search_winnable(variant, number))
    assert finish(search_level(variant, number)) == level
    by_careless, by_steady = (  # Later games than those that graded it.
        sum(islice(deal_results(player, variant, number), 300, 600)) / 300
        for player in (careless, steady)
    )
    low, high = {"medium": (1 / 3, 1), "hard": (0.1, 1 / 3), "expert": (0, 0.1)}.get(level, (0, 1))
    error = 0.05  # Of this sample, and of the one that graded it.
    assert low - error <= by_steady <= high + error
    assert by_careless >= 1 / 3 - error if level == "easy" else by_careless < 1 / 3 + error


@pytest.mark.parametrize(("one_in", "rate"), [(3, 0.27), (3, 0.4), (10, 0.06), (10, 0.14)])
def test_rates_near_a_bar_are_told_apart(one_in, rate):
    random = Random(1)
    results = iter(lambda: random.random() < rate, None)
    verdicts = [finish(search_wins_often(results, one_in)) for _ in range(200)]
    assert verdicts.count(rate > 1 / one_in) >= 196


def test_only_winnable_deals_of_games_in_suit_have_a_level():
    assert all(map(has_levels, GRADED))
    assert not has_levels(SUPER_FLOWER_GARDEN)
    assert finish(search_level(SUPER_FLOWER_GARDEN, 1)) is None
    with pytest.raises(TrefoilError, match="no levels"):
        finish(search_deal(SUPER_FLOWER_GARDEN, "easy", 1))
    for number in range(1, 21):
        winnable = finish(search_winnable(TREFOIL, number))
        assert (finish(search_level(TREFOIL, number)) in LEVELS) == winnable


def test_the_search_goes_round_after_the_last_deal():
    assert finish(search_deal(TREFOIL, "easy", LAST_DEAL)) == finish(
        search_deal(TREFOIL, "easy", 1)
    )
