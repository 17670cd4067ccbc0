"""The store without the loop or the coach, on storage that can fail."""

from collections.abc import MutableMapping
from datetime import date, timedelta
from itertools import count
from random import Random

from tests.reference import game_moves
from trefoil import Move
from trefoil.app.attempt import Attempt
from trefoil.app.dealer import Dealer, FirstDeal
from trefoil.engine.game import dealt
from trefoil.engine.variants import VARIANTS
from trefoil.solver import finish
from trefoil.store.backup import export_backup, import_backup
from trefoil.store.opening import bring_up_to_date
from trefoil.store.profile import Profile
from trefoil.store.results import Result
from trefoil.store.saves import SOLVED

WELCOME = 18
TODAY = date(2026, 12, 25)
LUCIE = "la-belle-lucie"
# Lines at par. Deals 1 and 9 are won, in rounds 1 and 3, and deal 2 is lost with 29 home.
LINES = {deal: game_moves("trefoil", deal) for deal in (1, 2, 9)}


class Storage(MutableMapping):
    """Takes at most `room` characters, and can be made to refuse reads."""

    def __init__(self, records=()):
        self.records = dict(records)
        self.room = None
        self.unreadable = lambda key: False
        self.reads, self.writes = [], []

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.records.items())

    def block(self):
        self.unreadable = lambda key: True

    def fill(self, spare=0):
        self.room = self.used + spare

    def mend(self):
        self.room, self.unreadable = None, lambda key: False

    def named(self, start):
        return [key for key in self.records if key.startswith("trefoil:" + start)]

    def __getitem__(self, key):
        if self.unreadable(key):
            raise OSError("blocked")
        self.reads.append(key)
        return self.records[key]

    def __setitem__(self, key, text):
        growth = len(text) - len(self.records[key]) if key in self.records else len(key + text)
        if self.room is not None and self.used + growth > self.room:
            raise OSError("full")
        self.writes.append(key)
        self.records[key] = text

    def __delitem__(self, key):
        self.records.pop(key, None)

    def __iter__(self):
        if self.unreadable(""):
            raise OSError("blocked")
        return iter(list(self.records))

    def __len__(self):
        return len(self.records)


_seeds = count(1)


class Device:
    def __init__(self, records=(), seeds=_seeds):
        self.storage = Storage(records)
        self.now = 1_800_000_000_000
        self.seeds = seeds

    def open(self, deal=None, moves=(), game="trefoil"):
        """At the plain address, or by a link to a deal or a position."""
        tab = Tab(self)
        if deal:
            tab.dealer.visit(position(deal, moves, game))
        return tab


def position(deal, moves=(), game="trefoil"):
    result = dealt(VARIANTS[game], deal)
    for move in moves:
        result.play(move)
    return result


class Tab:
    def __init__(self, device):
        self.device = device
        self.profile = Profile(device.storage, lambda: device.now, Random(next(device.seeds)))
        bring_up_to_date(self.profile)
        self.dealer = Dealer(
            self.profile, lambda: TODAY, FirstDeal(deal=WELCOME, level=""), resumes=True
        )

    @property
    def attempt(self):
        return self.dealer.own.attempt

    @property
    def game(self):
        return self.attempt.game

    @property
    def moves(self):
        return [*map(str, self.game.moves)]

    @property
    def is_own_win(self):
        return self.attempt.save.status == SOLVED and self.game.position.is_won

    @property
    def histories(self):
        """How many turns each unfinished game has."""
        return sorted(save.turns.count(",") + 1 for save in self.profile.unfinished())

    @property
    def score(self):
        """Played, won, and won unaided."""
        total = self.profile.stats().total()
        return total.played, total.won, total.won_unaided

    @property
    def streak(self):
        return self.profile.stats().streak("trefoil")

    def save(self):
        """As the loop does after every intent."""
        self.profile.storage.retry()
        self.attempt.store()
        return self

    def lose(self):
        self.attempt.note_lost(True)
        return self.save()

    def note_par(self, par):
        self.attempt.note_par(par)
        return self.save()

    def play(self, *moves):
        for move in map(Move.parse, moves):
            self.device.now += 1000
            self.attempt.play((move,), self.game.after(self.game.position, move))
            if self.attempt.is_final:
                self.attempt.finish()
            self.attempt.run_clock(True)
            self.save()
        return self

    def follow(self, end=None):
        """Play on along the deal's line."""
        line = LINES[self.game.deal]
        self.play(*line[self.game.cursor : end])
        return self.lose() if self.game.cursor == len(line) and not self.attempt.is_final else self

    def undo(self, turns=1):
        self.attempt.seek(self.game.cursor - turns)
        return self.save()

    def hint(self):
        self.attempt.mark_helped()
        return self.save()

    def restart(self):
        self.dealer.restart()
        return self.save()

    def new_deal(self, deal=500, game="trefoil", *, winnable=False, level=""):
        save = self.attempt.save
        if (save.variant_id, save.deal, save.status) == (game, deal, "open"):  # as `go_to` does
            return self.restart()
        new = Attempt.new(self.profile, position(deal, (), game), winnable=winnable, level=level)
        self.dealer.open(new, give_up=True)
        return self

    def attempt_at(self, game, day=None):
        self.profile.games.forget()
        new = Attempt.new(self.profile, game, winnable=bool(day), daily=day)
        return (
            Attempt.load(self.profile, self.profile.games.find(new.save, self.attempt.save.id))
            or new
        )

    def daily(self, days_ago=0, deal=1):
        """The store does not ask which deal a day has."""
        self.dealer.open(self.attempt_at(position(deal), TODAY - timedelta(days_ago)))
        return self

    def choose_game(self, game):
        self.dealer.choose_game(VARIANTS[game])
        return self

    def export(self):
        self.attempt.note_time()
        self.save()
        return export_backup(self.profile).encode()

    def take(self, backup):
        self.report = finish(import_backup(self.profile, backup))
        self.dealer.follow_import(self.report.changed)
        return self.save()


def veteran(games):
    """A device on which so many games were played, every third one lost, half of them helped."""
    device, random = Device(), Random(games)
    profile = device.open().profile
    results = [
        Result(
            *(f"{random.getrandbits(48):012x}", "trefoil", random.randint(100, 999_999), True),
            *("medium", 2 * bool(number % 3), number % 2 == 0, 52, 2, 2, 200_000, 90),
            ended=device.now - games + number,
            edits=f"{random.getrandbits(16):04x}:60 {random.getrandbits(16):04x}:41",
        )
        for number in range(games)
    ]
    finish(profile.results.merge(profile.results.summary(), results))
    helped = " ".join(str(result.deal) for result in results if result.helped)
    profile.storage.write("help", f'{{"version":2,"deals":{{"trefoil":"{helped}"}}}}')
    return device
