"""Three devices play, swap backups, reload, lose their storage and change their clocks."""

from itertools import count
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.keeping import LINES, Device, position
from trefoil.store import result_log

DEALS = st.sampled_from([1, 9])


def starts(line, others):
    game, moves = line
    return any(game == its_game and its[: len(moves)] == moves for its_game, its in others)


class Knowledge:
    """What a device, or a backup, ought to hold."""

    def __init__(self):
        self.lines = set()  # a game's start, and moves that were played in it
        self.ended, self.won, self.won_with_help, self.helped_deals = set(), set(), set(), set()

    def learn(self, other):
        for name, facts in vars(other).items():
            vars(self)[name] |= facts
        return self


class Devices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        # So that results reach the pages within a few games.
        self.patch = mock.patch.object(result_log, "RECENT_PER_GAME", 2)
        self.patch.start()
        seeds = count()
        self.tabs = [Device(seeds=seeds).open() for _ in range(3)]
        self.knowledge = [Knowledge() for _ in self.tabs]
        self.failing = set()
        self.at = 0
        self.backups = []
        self.given_up = set()  # lines that the player ended, or undid and played over
        self.deal_of, self.hinted = {}, set()

    def teardown(self):
        try:
            for self.at in range(3):
                self.reload(blocked=False)
            for self.at in (0, 1, 2, 0):
                self.carry(to=(self.at + 1) % 3)
            self.every_device_is_right()
            assert len({tab.score for tab in self.tabs}) == 1
        finally:
            self.patch.stop()

    @property
    def tab(self):
        return self.tabs[self.at]

    @property
    def knows(self):
        return self.knowledge[self.at]

    @property
    def line(self):
        attempt = self.tab.session.attempt
        moves = tuple(str(move) for turn in attempt.game.turns for move in turn)
        return attempt.save.start, moves

    @property
    def game_id(self):
        return self.tab.session.attempt.save.result_id

    def may_play(self):
        return self.tab.session.attempt.save.status != "closed"

    def note_end(self):
        self.knows.ended.add(self.game_id)
        self.given_up.add(self.line)

    def play(self, moves):
        before = self.line
        self.tab.play(*moves).note(lost=False)
        if not starts(before, [self.line]):
            self.given_up.add(before)
        self.knows.lines.add(self.line)
        game, deal = self.game_id, self.tab.game.deal
        if self.tab.game.position.is_won:
            if game not in self.knows.won and deal in self.knows.helped_deals:
                self.knows.won_with_help.add(game)
            self.knows.won.add(game)
            self.deal_of[game] = deal
            self.note_end()

    @initialize(deal=DEALS, hinted=st.booleans(), strays=st.booleans())
    def share_a_game(self, deal, hinted, strays):
        """A lost daily lies among the older results, and all three have one game in progress."""
        self.daily(0)
        for each in (9, 1, 10 - deal):
            self.follow(1)
            self.new_deal(each)
        self.follow(1)
        self.new_deal(deal)
        self.follow(3)
        self.carry(to=1)
        self.carry(to=2)
        if strays:
            self.stray(0)
        self.at = 0
        self.follow(1)
        if hinted:
            self.hint()
        self.at = 1

    @precondition(may_play)
    @rule(moves=st.sampled_from([1, 4, 200]))
    def follow(self, moves):
        line = LINES.get(self.tab.game.deal)
        if line:
            if self.tab.moves != line[: self.tab.game.cursor]:
                self.tab.session.restart()
            if rest := line[self.tab.game.cursor :][:moves]:
                self.play(rest)

    @precondition(may_play)
    @rule(choice=st.integers(0, 3))
    def stray(self, choice):
        if moves := self.tab.game.legal_moves():
            self.play([moves[-1 - choice % len(moves)]])

    @rule(turns=st.integers(1, 3))
    def undo(self, turns):
        self.tab.undo(min(turns, self.tab.game.cursor))

    @precondition(lambda self: self.tab.session.attempt.save.is_unfinished)
    @rule()
    def lose(self):
        self.tab.note(lost=True)
        self.note_end()

    @rule()
    def hint(self):
        self.knows.helped_deals.add(self.tab.hint().game.deal)
        self.hinted.add(self.tab.game.deal)

    @rule(deal=DEALS)
    def new_deal(self, deal):
        if self.tab.session.attempt.save.status == "open" and deal != self.tab.game.deal:
            self.note_end()
        self.tab.new_deal(deal)

    @rule(deal=DEALS)
    def open_link(self, deal):
        self.tab.session.visit(self.tab.session.attempt_at(position(deal)))

    @rule(days_ago=st.integers(0, 1))
    def daily(self, days_ago):
        self.tab.daily(days_ago, deal=(1, 9)[days_ago])

    @rule(choice=st.integers(0, 3))
    def resume(self, choice):
        if kept := self.tab.profile.unfinished():
            assert self.tab.session.resume(kept[choice % len(kept)])

    @rule(device=st.integers(0, 2))
    def pick_up(self, device):
        self.at = device

    @precondition(lambda self: self.at not in self.failing)
    @rule()
    def export(self):
        self.backups.append((self.tab.export(), Knowledge().learn(self.knows)))

    @rule(age=st.integers(0, 3))
    def take(self, age):
        file, knowledge = self.backups[-1 - age % len(self.backups)]
        self.tab.take(file)
        self.knows.learn(knowledge)
        if self.at not in self.failing:
            assert all(self.tab.profile.was_helped("trefoil", d) for d in self.knows.helped_deals)

    @precondition(lambda self: self.at not in self.failing)
    @rule(to=st.integers(0, 2))
    def carry(self, to):
        self.export()
        self.at = to
        self.take(0)

    @rule(spare=st.sampled_from([None, 0, 200, 900]))
    def lose_storage(self, spare):
        storage = self.tab.device.storage
        storage.block() if spare is None else storage.fill(spare)
        self.failing.add(self.at)

    @rule()
    def mend_storage(self):
        self.tab.device.storage.mend()
        self.tab.session.catch_up()
        self.failing.discard(self.at)
        assert self.tab.profile.storage.is_all_saved

    @rule(blocked=st.booleans())
    def reload(self, blocked):
        """What storage never took cannot outlive the page, so it is mended first."""
        self.mend_storage()
        session, moves = self.tab.session, self.tab.moves
        session.save()
        if blocked:
            self.lose_storage(None)
        self.tabs[self.at] = self.tab.device.open()
        if session.is_current and not blocked:
            assert (self.tab.session.attempt.save.id, self.tab.moves) == (
                session.attempt.save.id,
                moves,
            )

    @rule(hours=st.sampled_from([-10_000, -1, 8, 10_000]))
    def change_clock(self, hours):
        before = self.tab.session.milliseconds
        self.tab.device.now += hours * 3600_000
        self.tab.session.tick()
        assert self.tab.session.milliseconds == before

    def every_device_is_right(self):
        for self.at in range(3):
            self.no_move_is_lost()
            self.each_game_counts_once_with_its_help()

    @invariant()
    def no_move_is_lost(self):
        if self.at not in self.failing:
            kept = [(s.start, tuple(s.turns.split(","))) for s in self.tab.profile.unfinished()]
            for line in self.knows.lines:
                assert starts(line, [*kept, *self.given_up])

    @invariant()
    def each_game_counts_once_with_its_help(self):
        if self.at not in self.failing:
            played, won, unaided = self.tab.score
            assert (played, won) == (len(self.knows.ended), len(self.knows.won))
            never_hinted = [
                game for game in self.knows.won if self.deal_of[game] not in self.hinted
            ]
            assert len(never_hinted) <= unaided <= won - len(self.knows.won_with_help)
            assert not {save.result_id for save in self.tab.profile.under_way()} & self.knows.ended


TestDevices = Devices.TestCase
TestDevices.settings = settings(max_examples=30, stateful_step_count=40)
