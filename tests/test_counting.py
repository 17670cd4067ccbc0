"""Each game counts once, with its help."""

from datetime import timedelta

import pytest

from tests.keeping import LINES, LUCIE, TODAY, Device, position
from trefoil.store.results import Result, Tally, kind_of
from trefoil.store.stats import RECENT_PER_GAME


def lose_some(tab, count):
    for deal in range(100, 100 + count):
        tab.new_deal(deal).play("redeal")
    return tab.new_deal()


def test_a_deal_counts_from_its_first_move_and_leaving_it_is_a_loss():
    tab = Device().open(1).follow().new_deal().new_deal(501)
    assert (tab.score, tab.streak, tab.attempt.save.is_unfinished) == (
        (1, 1, 1),
        (1, 1),
        False,
    )
    tab.play("redeal")
    assert (tab.score, len(tab.profile.under_way()), tab.attempt.save.is_unfinished) == (
        (1, 1, 1),
        1,
        True,
    )
    assert (tab.new_deal().score, tab.streak, tab.profile.under_way()) == ((2, 1, 1), (0, 1), [])


def test_a_win_counts_once_and_its_deal_again_is_another_game():
    device = Device()
    device.open(1).follow()
    tab = device.open().undo(3)
    assert (tab.is_own_win, tab.score) == (True, (1, 1, 1))
    tab.restart()
    assert tab.follow().score == (2, 2, 2)


@pytest.mark.parametrize("back", ["undo", "restart", "go to deal"])
def test_a_loss_shows_at_once_and_is_mended_by_winning_the_same_game(back):
    device = Device()
    tab = device.open(9).follow().new_deal(1).play("redeal", "redeal")
    tab.lose()
    assert (tab.score, tab.streak, tab.profile.under_way()) == ((2, 1, 1), (0, 1), [])
    tab = device.open()
    {"undo": lambda: tab.undo(2), "restart": tab.restart}.get(back, lambda: tab.new_deal(1))()
    assert (tab.score, tab.profile.under_way()) == ((2, 1, 1), [])
    assert (tab.follow().score, tab.streak) == ((2, 2, 2), (2, 2))


def test_restart_is_no_loss():
    tab = Device().open(9).follow().new_deal(1).follow(5)
    tab.restart()
    assert (tab.moves, tab.score, tab.streak) == ([], (1, 1, 1), (1, 1))


def test_a_loss_is_recorded_as_it_ended_even_after_going_back():
    tab = Device().open(2)
    for cursor, move in enumerate(LINES[2]):
        if move == "redeal":
            tab.follow(cursor).note_par(tab.game.position.cards_home)
    tab.follow().note_par(29)  # a search may answer late
    tab.undo(tab.game.cursor).new_deal()
    (result,) = tab.profile.stats().recent
    assert (result.home, result.rounds, result.rounds_at_par) == (29, 3, 3)
    assert tab.profile.stats().total()[:5] == (1, 0, (), 3, 3)


def test_a_round_left_half_played_is_not_judged():
    tab = Device().open(1).note_par(52).play("redeal").note_par(52)
    assert tab.new_deal().profile.stats().total() == Tally(played=1, rounds=1)


def test_totals_by_game_kind_and_level():
    tab = Device().open().new_deal(1, winnable=True, level="easy").follow()
    tab.new_deal(9, winnable=True).hint().follow().new_deal(1, level="easy")
    stats = tab.follow().new_deal(3, LUCIE).play("redeal").new_deal().profile.stats()
    kinds = {kind: stats.total("trefoil", kind) for kind in ("easy", "hard", "winnable", "any")}
    assert [tally.won for tally in kinds.values()] == [1, 0, 1, 1]
    assert [kinds["winnable"].wins_in(number) for number in (1, 3, 4)] == [0, 1, 0]
    moves = len(LINES[1])
    assert kinds["easy"] == Tally(1, 1, (1,), 1, 1, (moves - 1) * 1000, moves)
    assert stats.wins_at("easy") == 2
    assert [(each.variant_id, kind_of(each.winnable, each.level)) for each in stats.recent[:2]] == [
        (LUCIE, "any"),
        ("trefoil", "any"),
    ]


def test_neither_52_cards_nor_three_rounds_are_assumed():
    device = Device()
    device.open().profile.results.record(Result("a1", "two-decks", 5, won_in=7, home=104))
    stats = device.open().profile.stats()
    assert (stats.total("two-decks").wins_in(7), stats.recent[0].home) == (1, 104)


def test_personal_bests():
    tab = Device().open(9).follow()
    assert tab.attempt.bests == ()
    assert tab.new_deal(1).follow().attempt.bests == ("time", "moves", "streak")
    assert lose_some(tab, 1).new_deal(9).follow().attempt.bests == ()


def test_help_belongs_to_the_deal_however_long_ago():
    device = Device()
    tab = lose_some(device.open(1).hint(), RECENT_PER_GAME + 1)
    tab.profile.results.reset()
    tab = device.open().new_deal(1).follow()
    assert (tab.score, tab.attempt.save.helped) == ((1, 1, 0), True)
    assert tab.new_deal(9).follow().score == (2, 2, 1)
    assert not tab.new_deal(1, LUCIE).attempt.save.helped


def test_help_in_another_tab_counts():
    device = Device()
    playing = device.open(1).follow(3)
    device.open().hint()
    assert playing.follow().score == (1, 1, 0)


@pytest.mark.parametrize("given", [3, 20])
def test_looking_at_a_link_to_a_position_is_no_help_with_ones_own_game(given):
    device = Device()
    playing = device.open(1).follow(3)
    device.open(1, LINES[1][:given]).new_deal()
    assert playing.follow().score == (1, 1, 1)


def test_help_after_a_win_does_not_take_it_back():
    tab = Device().open(1).follow().hint()
    assert (tab.score, tab.attempt.save.helped) == ((1, 1, 1), False)
    tab.restart()
    assert tab.follow().score == (2, 2, 1)


def test_a_game_begun_by_a_link_is_helped_and_sets_no_record():
    total = Device().open(1, LINES[1][:-1]).follow().profile.stats().total()
    assert (total.won, total.won_unaided, total.fewest_moves) == (1, 0, None)


def test_someone_elses_win_is_not_the_visitors():
    device = Device()
    assert not device.open(1, LINES[1]).is_own_win
    tab = device.open().undo().follow()
    assert (tab.score, tab.is_own_win) == ((0, 0, 0), False)
    assert tab.new_deal(9).follow().is_own_win


def test_a_finished_daily_stays_viewable_and_counts_once():
    device = Device()
    device.open().daily().hint().follow().daily(1, 9).follow().new_deal()
    tab = device.open().daily()
    assert (tab.is_own_win, tab.attempt.save.helped) == (True, True)
    tab.restart()
    assert (tab.attempt.save.daily, tab.attempt.save.helped) == (TODAY, True)
    assert tab.new_deal().daily().is_own_win
    tab.restart()
    assert tab.follow(3).profile.under_way() == []
    stats = tab.follow().profile.stats()
    assert (tab.score, stats.daily_streak(TODAY)) == ((2, 2, 1), 2)
    assert stats.days[TODAY] is False and sum(not each for each in stats.days.values()) == 1
    assert [stats.daily_streak(TODAY + timedelta(days)) for days in (1, 2)] == [2, 0]


def test_a_daily_given_up_long_ago_and_then_won_is_one_game():
    tab = lose_some(Device().open().daily().follow(3), RECENT_PER_GAME + 2)
    assert len(tab.daily().moves) == 3
    assert tab.follow(4).new_deal().score == (RECENT_PER_GAME + 3, 0, 0)
    assert tab.daily().follow().score == (RECENT_PER_GAME + 3, 1, 1)
    assert (tab.streak, tab.profile.stats().days.keys()) == ((1, 1), {TODAY})


def test_a_clock_set_back_does_not_reorder_results():
    tab = lose_some(Device().open(), 1)
    tab.device.now -= 10**9
    assert tab.new_deal(1).follow().streak == (1, 1)


def test_a_reset_leaves_nothing_counted_and_keeps_the_games():
    device = Device()
    tab = lose_some(device.open(), RECENT_PER_GAME + 2).new_deal(9).follow(3)
    tab.dealer.open(tab.attempt_at(position(2)))
    tab.follow().profile.results.reset()
    tab = device.open().new_deal()
    assert (tab.score, tab.histories, device.storage.named("results")) == ((0, 0, 0), [3], [])
