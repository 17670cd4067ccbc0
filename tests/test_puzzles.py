"""Rated puzzles, the player's rating, and the puzzles that come back."""

from functools import cache
from math import log10

import pytest

from tests.device import Device
from tests.lines import follow_hints, play_well
from tests.test_tables import backup_of, take
from trefoil import solve
from trefoil.app import loop
from trefoil.app.intents import Play, Show
from trefoil.coach.puzzles import CLOSE, search_puzzle
from trefoil.coach.ratings import search_rating
from trefoil.engine.cards import KING
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.variants import TREFOIL
from trefoil.solver import finish
from trefoil.store.fields import Fields
from trefoil.store.progress import MOST_MISTAKES, Mistake, Progress

HOUR = 3_600_000


@cache
def steadys_chance(position):
    """As docs/levels.md words it, with nothing but the engine."""

    def is_free(move):
        fan = position.fan_of(move.host)
        return move.host.rank == KING or len(fan) == 1 or position.builds_on(move.host, fan[-2])

    moves = position.fan_moves()
    builds = [move for move in moves if move.host and len(position.fan_of(move.card)) > 1]
    forced = [move for move in moves if not move.host] or [*filter(is_free, builds)]
    options = forced[:1] or builds
    if not options:
        return float(position.is_won)
    return sum(steadys_chance(position.play(move)) for move in options) / len(options)


@pytest.mark.parametrize("target", [800, 1000, 1300, 1600, 1900, 2200])
def test_a_puzzle_can_be_won_and_has_the_exact_rating_that_was_asked_for(target):
    for seed in (1, 2):
        puzzle, rating = finish(search_puzzle(seed, target))
        chance = steadys_chance(puzzle)
        assert rating == round(1000 + 400 * log10((1 - chance) / chance))
        assert abs(rating - target) <= CLOSE
        assert 800 <= rating <= 2200
        assert solve(puzzle).par == 52
        assert parse_linked_layout(linked_layout(puzzle), TREFOIL) == puzzle


def test_a_seed_repeats_its_puzzle_and_other_seeds_give_others():
    puzzles = [finish(search_puzzle(seed, 1200)) for seed in (0, 1, 2, 3, 0)]
    assert (puzzles[0], len(set(puzzles))) == (puzzles[-1], 4)


def rating_of(tab):
    return int(tab.hook("rating"))


def puzzles_rating(tab):
    return finish(search_rating(tab.game.position_at(0)))


def line_to_a_slip(start):
    """The shortest. The solver's own line may pass none."""
    lines, seen = [(start, ())], set()
    for here, line in lines:
        for move in here.fan_moves():
            after = here.play(move)
            if solve(after).par < 52:
                return (*line, move)
            if after not in seen and not after.is_sure_win:
                seen.add(after)
                lines.append((after, (*line, move)))
    raise AssertionError("no move can spoil it")


def slip(tab):
    return tab.play(line_to_a_slip(tab.game.position))


def test_clean_solves_raise_the_rating_faster_at_first_and_the_puzzles_follow():
    tab, ratings = Device().open("?puzzle"), [800]
    for _ in range(18):
        assert abs(puzzles_rating(tab) - ratings[-1]) <= 100
        assert tab.view.texts["number"] == f"rated {puzzles_rating(tab)}"
        ratings.append(rating_of(play_well(tab.idle())))
        assert tab.view.texts["level"] == f"You: {ratings[-1]} (+{ratings[-1] - ratings[-2]})"
        assert tab.notice == f"Solved cleanly! Your rating rises to {ratings[-1]}."
        tab.press("Next puzzle")
    assert ratings[1] - ratings[0] > 2 * (ratings[-1] - ratings[-2]) > 0
    assert rating_of(tab.device.open()) == ratings[-1]


SPOILERS = {
    "hint": lambda tab: tab.do("hint"),
    "undo": lambda tab: play_well(tab, 1).do("undo"),
    "restart": lambda tab: play_well(tab, 1).do("restart"),
    "slip": slip,
    "guard": lambda tab: _warned(tab.set(coach="warn")),
}


def _warned(tab):
    *safe, last = line_to_a_slip(tab.game.position)
    return tab.play(safe).do(Play(last)).press("Think again")


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_only_a_clean_first_try_raises_the_rating(spoil):
    tab = spoil(Device().open("?puzzle"))
    fallen = rating_of(tab)
    assert fallen < 800
    assert "not cleanly" in play_well(tab.reload().do("restart")).notice
    again = play_well(tab.device.open().press("Menu", "Mistakes", "Puzzle rated"))
    assert (again.notice, rating_of(again)) == ("Solved cleanly!", fallen)
    heading = [again.reload().view.texts[name] for name in ("title", "number", "level")]
    assert heading == ["Puzzle", f"rated {puzzles_rating(again)}", "Unrated retry"]
    assert "Mistakes" not in str(again.press("Menu").buttons)


def test_a_solved_puzzle_counts_once_however_it_is_replayed():
    tab = play_well(Device().open("?puzzle"))
    rating = rating_of(tab)
    assert rating_of(follow_hints(tab.do("restart"))) == rating
    assert not tab.app.profile.mistakes()


@pytest.mark.parametrize(("hours", "between"), [(0, 3), (13, 0)])
def test_a_failed_puzzle_comes_back_after_three_others_or_half_a_day(hours, between):
    tab = follow_hints(Device().open("?puzzle"))
    failed = tab.game.position_at(0)
    tab.device.now += hours * HOUR
    for _ in range(between):
        assert play_well(tab.press("Next puzzle")).game.position_at(0) != failed
    assert tab.press("Next puzzle").game.position == failed
    assert follow_hints(tab).press("Next puzzle").game.position != failed


def test_a_puzzle_left_at_its_slip_comes_back_from_its_start_the_next_day():
    tab = slip(Device().open("?puzzle"))
    tab.device.now += 24 * HOUR
    again = tab.device.open().press("Menu", "Puzzles")
    assert (again.game.position, again.moves) == (tab.game.position_at(0), [])


def test_a_mended_slip_leads_to_the_next_one():
    tab = Device().open("?deal=2").tap("9H")
    tab = play_well(tab.device.open("?deal=38").tap("9H").do("next-mistake"))
    assert (tab.view.texts["title"], tab.offered) == ("Practice", ["Next mistake", "Next puzzle"])


def test_an_old_puzzle_claims_no_change_of_todays_rating():
    tab = play_well(Device().open("?puzzle"))
    address = tab.view.query
    tab.press("Next puzzle").do("hint")
    old = tab.device.open(address)
    assert (old.notice, old.view.texts["level"]) == ("Solved cleanly!", f"You: {rating_of(tab)}")


def test_a_puzzle_that_came_back_resumes_and_can_be_left_at_a_slip():
    tab = Device().open("?puzzle=1200").do("hint")
    tab.device.now += 24 * HOUR
    tab = play_well(tab.device.open().press("Menu", "Puzzles"), 1)
    position = tab.game.position
    assert tab.press("My game", "Menu", "Puzzles").game.position == position
    assert slip(tab.do("restart")).press("Next puzzle").view.texts["level"].startswith("You")


def test_a_puzzle_solved_first_on_one_device_does_not_wait_for_a_failure_on_another():
    a = play_well(Device().open("?puzzle"))
    b = Device()
    b.now += HOUR
    b = take(b.open(a.view.query).do("hint"), backup_of(a))
    assert (rating_of(b), b.app.profile.mistakes()) == (rating_of(a), [])


def test_a_begun_puzzle_cannot_be_dodged():
    tab = play_well(Device().open("?puzzle"), 1)
    position = tab.game.position
    assert tab.press("Menu", "Puzzles").game.position == position
    assert tab.device.open("?puzzle").press("Menu", "Puzzles").game.position == position


def test_slips_in_games_push_no_failed_puzzle_off_the_list():
    progress = Progress(Fields({})).with_mistake(Mistake("trefoil", "puzzle", rating=900))
    for number in range(MOST_MISTAKES + 5):
        progress = progress.with_mistake(Mistake("trefoil", str(number)))
    assert (len(progress.mistakes), progress.mistakes[-1].rating) == (MOST_MISTAKES + 1, 900)


def test_ratings_merge_with_no_puzzle_counted_twice():
    a = Device().open("?puzzle")
    b = Device().open(a.view.query)
    b.device.now += HOUR
    play_well(play_well(a).press("Next puzzle"))
    play_well(follow_hints(b).do("restart", "puzzle"))
    for _ in range(2):
        take(a, backup_of(take(b, backup_of(a))))
        assert a.app.profile.rating.history() == b.app.profile.rating.history()
        assert len(a.app.profile.rating.history()) == 1 + 3
    assert a.app.profile.rating.history()[1] > 800, "the earlier try was the clean one"


def test_the_next_puzzle_is_found_ahead_and_kept_for_the_next_visit():
    device = play_well(Device().open("?puzzle")).idle().slow_down().device
    assert device.open().send("puzzle").hook("mode") == "puzzle"


def test_the_page_says_that_it_is_looking_and_can_be_used_meanwhile():
    tab = Device().open().slow_down().send("puzzle")
    assert tab.notice == "Looking for a puzzle…"
    assert tab.send(Show("menu")).dialog == "menu"


def test_a_link_to_a_slow_puzzle_starts_the_game_and_keeps_its_address(monkeypatch):
    device = Device().open().slow_down().device
    monkeypatch.setattr(loop, "_SLICES_BEFORE_SHOWING", -1)
    monkeypatch.setattr("tests.device.Tab.paint", lambda tab: tab)
    tab = device.open("?puzzle=1600")
    assert (tab.notice, tab.view.query) == ("Looking for a puzzle…", "?puzzle=1600")
    monkeypatch.undo()
    assert abs(puzzles_rating(tab.paint()) - 1600) <= 100
    assert tab.reload().game.position == tab.game.position


@pytest.mark.parametrize("rating", ["799", "2201", "50"])
def test_a_rating_off_the_scale_is_explained(rating):
    tab = Device().open(f"?puzzle={rating}")
    assert (tab.hook("mode"), "rated from 800 to 2200" in tab.notice) == ("game", True)


def test_a_made_up_puzzle_with_no_rating_is_played_for_nothing():
    tab = Device().open("?puzzle=KSTHQS-KHJSTS-QHJH")
    assert "rating" not in tab.notice
    play_well(tab)
    assert (tab.notice, rating_of(tab)) == ("Solved cleanly!", 800)
