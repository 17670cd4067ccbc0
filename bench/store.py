"""What keeping costs as a game, the kept games and the statistics grow: python -m bench.store"""

import traceback
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import process_time

from trefoil.app.agenda import Budget
from trefoil.app.app import App
from trefoil.app.attempt import Attempt
from trefoil.app.dealer import Dealer, FirstDeal
from trefoil.app.intents import Play
from trefoil.app.loop import Loop
from trefoil.app.snapshot import Environment
from trefoil.coach.autoplay import whole_turn
from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.variants import SUPER_FLOWER_GARDEN, TREFOIL
from trefoil.library import solve
from trefoil.site.catalogues import compiled
from trefoil.solver import finish
from trefoil.store.backup import export_backup, import_backup
from trefoil.store.fields import Fields, id_from
from trefoil.store.help import merge_help
from trefoil.store.profile import Profile
from trefoil.store.progress import Progress
from trefoil.store.rating import Rating
from trefoil.store.results import Result
from trefoil.store.saves import SOLVED
from trefoil.text.words import Words
from trefoil.view.model import Step, View
from trefoil.view.presenter import Presenter

Storage = dict[str, str]
_random, _clock = Random(1), count(1_800_000_000_000, 1000)
_WORDS = Words(dict(compiled("en")), lambda value, _: str(value))
_WIN = solve(dealt(TREFOIL, 1).position).moves


def dealer_for(profile: Profile) -> Dealer:
    profile.refresh()
    return Dealer(profile, date.today, FirstDeal(deal=1), resumes=True)


def opened(storage: Storage) -> Attempt:
    return dealer_for(Profile(storage, lambda: next(_clock), _random)).own.attempt


def play(attempt: Attempt, move: Move) -> None:
    attempt.play((move,), attempt.game.after(attempt.game.position, move))


def long_game(profile: Profile, length: int) -> Attempt:
    game, pair = to_and_fro()
    attempt = Attempt.new(profile, game)
    for number in range(length):
        play(attempt, pair[number % 2])
    attempt.store()
    return attempt


def begin_games(profile: Profile, games: int) -> None:
    for deal in range(games, 0, -1):
        attempt = Attempt.new(profile, dealt(TREFOIL, deal))
        play(attempt, REDEAL)
        attempt.store()


def milliseconds(
    prepare: Callable[[], Callable[[], object]], runs: int = 9, each: int = 1
) -> float:
    times = []
    for _ in range(runs):
        action = prepare()
        start = process_time()
        for _ in range(each):
            action()
        times.append((process_time() - start) * 1000 / each)
    return median(times)


def to_and_fro() -> tuple[Game, tuple[Move, Move]]:
    """A game in which a card can go between two hosts for as long as is wanted."""
    for deal in count(1):
        game = dealt(SUPER_FLOWER_GARDEN, deal)
        moves = game.position.fan_moves()
        pairs = [(a, b) for a in moves for b in moves if a.card == b.card and a.onto != b.onto]
        if pair := next((both for both in pairs if all(move.host for move in both)), None):
            break
    assert pair
    return game, pair


def a_move(length: int) -> Callable[[], object]:
    attempt, (_, pair) = long_game(opened({}).profile, length), to_and_fro()

    def move() -> None:
        play(attempt, pair[attempt.game.cursor % 2])
        attempt.store()

    return move


def the_listing(games: int) -> Callable[[], object]:
    begin_games(profile := opened({}).profile, games)
    return profile.unfinished


def after_games(games: int) -> Storage:
    """Each in two sittings; two in three are won, and half had help."""
    storage: Storage = {}
    profile = opened(storage).profile
    results = [
        Result(profile.new_id(), "trefoil", _random.randint(2, 999_999), True, "medium")._replace(
            won_in=n % 3, home=52, milliseconds=200_000, moves=90, ended=next(_clock)
        )
        for n in range(games)
    ]
    results = [each._replace(edits="3fa9:60 07c1:41") for each in results]
    finish(profile.results.merge(profile.results.summary(), results))
    merge_help(profile.storage, {"deals": {"trefoil": " ".join(str(r.deal) for r in results[::2])}})
    attempt = opened(storage)
    for move in _WIN[:-1]:
        play(attempt, move)
    attempt.store()
    return storage


def a_start(storage: Storage) -> Callable[[], object]:
    return partial(opened, dict(storage))


def a_win(storage: Storage) -> Callable[[], object]:
    attempt = opened(dict(storage))

    def win() -> None:
        play(attempt, _WIN[-1])
        attempt.finish()
        attempt.store()

    return win


def an_import(storage: Storage) -> Callable[[], object]:
    file = export_backup(opened(dict(storage)).profile).encode()
    return partial(list, import_backup(opened({}).profile, file))


def after_five_years() -> Storage:
    """10,000 games, of which 1,800 were dailies, and 5,000 puzzles, with all the saves kept."""
    storage = after_games(8_200)
    profile, won = opened(storage).profile, opened(storage)
    play(won, _WIN[-1])
    days = [date(2022, 1, 1) + timedelta(count) for count in range(1_800)]
    results = [Result(f"day-{day}", "trefoil", day.toordinal(), True, won_in=1) for day in days]
    finish(profile.results.merge(profile.results.summary(), results))
    for number, day in enumerate(days[-500:]):
        save = won.save._replace(id=profile.new_id(), status=SOLVED)
        profile.games.store(save._replace(daily=day if number >= 100 else None), past=True)
    layouts = [f"layout {number}" for number in range(5_000)]
    tries = {id_from(each): [next(_clock), 1000, _random.getrandbits(1)] for each in layouts}
    profile.change_rating(lambda _: Rating.from_json(Fields({"tries": tries})))
    profile.change_progress(lambda _: Progress(Fields({"puzzles": dict.fromkeys(tries, 1)})))
    for _ in range(100):
        solved = Attempt.new(profile, Game(parse_linked_layout("KSQS", TREFOIL)), mode="puzzle")
        play(solved, Move.parse("QS>F"))
        solved.finish()
        solved.store()
    return storage


class _Nowhere:
    def draw(self, view: View) -> None:
        """Drawing is the browser's cost, and does not grow."""

    def draw_first_step(self, step: Step) -> bool:
        return False


def started(storage: Storage, query: str = "") -> Loop:
    """The whole app, up to its first view."""
    profile = Profile(storage, lambda: next(_clock), Random(1))
    make_app = partial(App, profile, date.today, Environment(), FirstDeal(), Budget())
    loop = Loop(make_app, traceback.print_exception)
    finish(loop.open(query))
    loop.show_on(Presenter(_Nowhere(), _WORDS))
    return loop


def a_whole_start(storage: Storage) -> Callable[[], object]:
    return partial(started, dict(storage))


def a_start_on_a_won_game(storage: Storage) -> Callable[[], object]:
    started(storage := dict(storage)).send(Play(_WIN[-1]))
    return partial(started, storage)


def a_puzzles_last_move(storage: Storage) -> Callable[[], object]:
    loop = started(dict(storage), "?puzzle=1000")
    line = solve(loop.app.mode.game.position).moves
    while not whole_turn(game := loop.app.mode.game, line[game.cursor], safe_cards=False)[1].is_won:
        loop.send(Play(line[game.cursor]))

    def move() -> None:
        loop.send(Play(line[game.cursor]))

    return move


def main() -> None:
    new, old = after_games(0), after_five_years()
    actions = {"A start": a_whole_start, "A start on a won game": a_start_on_a_won_game}
    for name, action in (actions | {"A puzzle's last move": a_puzzles_last_move}).items():
        first, later = (milliseconds(partial(action, storage), 21) for storage in (new, old))
        print(f"{name}: {first:.2f} ms, and {later / first:.1f} times that after five years")
    for length in (50, 5_000):
        print(f"A move at move {length:,}: {milliseconds(partial(a_move, length), 5, 20):.3f} ms")
    for games in (3, 63):
        print(f"Listing {games} games: {milliseconds(partial(the_listing, games), 3, 99):.3f} ms")
    for games in (100, 10_000):
        storage = after_games(games)
        size = sum(len(key) + len(text) for key, text in storage.items())
        start, win, taken = (
            milliseconds(partial(action, storage), 3) for action in (a_start, a_win, an_import)
        )
        print(
            f"After {games:,} games: {size:,} characters; a start {start:.1f} ms, "
            f"a win {win:.1f} ms, an import {taken:.0f} ms"
        )


if __name__ == "__main__":
    main()
