"""Two devices of two tabs each play, swap backups, reload, run out of room and change their clocks.

It only sends intents, and reads snapshots, dialogs and backups, so the code behind can change.
"""

import json
import re
from datetime import timedelta
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests import device
from tests.device import Device, Storage, text_of
from tests.lines import play_well
from tests.reference import DATA
from trefoil.app.intents import ChooseDay, Import, OpenLesson, Play, Show, Typed

DEALS = st.sampled_from([1, 9])
PLACES = st.integers(0, 3)
# Its recent results are at their limit, so each new one sends another to the older pages.
VETERAN = json.loads((DATA / "storage-v2.json").read_bytes())


def starts(line, others):
    table, moves = line
    return any(table == its_table and its[: len(moves)] == moves for its_table, its in others)


def saves_in(backup):
    return [record for record in json.loads(backup)["records"].values() if "turns" in record]


def game_id(record):
    return record["daily"] or record["origin"]


def line_of(record):
    table = record["deal"], record.get("layout", "")
    return table, tuple(record["turns"].replace(",", " ").split())


class Knowledge:
    """What a device, or a backup, ought to hold."""

    def __init__(self):
        self.lines = set()  # a table, and moves that were played on it
        self.ended, self.won, self.won_with_help, self.helped_deals = set(), set(), set(), set()
        self.earlier = set()  # not empty while it has the veteran's results

    def learn(self, other):
        for name, facts in vars(other).items():
            vars(self)[name] |= facts
        return self


class Devices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        device.seeds = count(1)  # so that an example can be played again
        results = {key: text for key, text in VETERAN.items() if ":results" in key}
        self.devices = [Device(Storage(results)), Device()]
        self.tabs = [each.open().set(level="any").do("hidden") for each in self.devices * 2]
        self.knowledge, self.at = [Knowledge(), Knowledge()], 0
        self.knows.earlier.add(self.score())
        self.full, self.backups = set(), []
        self.played_over, self.hinted, self.deal_of = set(), set(), {}
        self.tab.do("shown")

    def teardown(self):
        for place in (0, 1):
            self.pick_up(place)
            self.reload()
        for place in (0, 1, 0):
            self.carry(to=place)
        scores = set()
        for place in range(4):
            self.pick_up(place)
            self.nothing_is_lost_and_each_game_counts_once_with_its_help()
            scores.add(self.score())
        assert len(scores) == 1

    # Looking

    @property
    def tab(self):
        return self.tabs[self.at]

    @property
    def knows(self):
        return self.knowledge[self.at % 2]

    def has_room(self):
        return self.at % 2 not in self.full

    @property
    def snapshot(self):
        return self.tab.app.snapshot()

    @property
    def line(self):
        game = self.snapshot.table.game
        layout = "-".join("".join(map(str, fan)) for fan in game.position_at(0).fans)
        table = game.deal, "" if game.deal else layout
        return table, tuple(
            str(move) for at in range(game.last_cursor) for move in game.turn_at(at)
        )

    @property
    def game_id(self):
        save = self.snapshot.own.save
        return str(save.daily or save.origin)

    def backup(self):
        return self.tab.do("export").requests[-1].text

    def unfinished(self):
        saves = [each for each in saves_in(self.backup()) if each["deal"]]
        return [game_id(each) for each in saves if each["status"] == "open" and not each["lost"]]

    def score(self):
        """Played, won, and won unaided."""
        played, won = re.match(r"Played (\d+), won (\d+)", self.tab.statistics()).groups()
        rows = [[*map(text_of, row.children)] for row in self.tab.in_dialog("tr")]
        unaided = sum(int(cell) for name, *row in rows if name == "Without help" for cell in row)
        self.tab.do(Show(None))
        return int(played), int(won), unaided

    # Playing

    def note_play(self, before):
        self.tab.do(Show(None))
        if self.line == before and not self.tab.game.cursor:
            return
        if not starts(before, [self.line]):
            self.played_over.add(before)
        self.knows.lines.add(self.line)
        game, deal, outcome = self.game_id, self.tab.game.deal, self.tab.hook("outcome")
        if deal and outcome != "playing":
            self.knows.ended.add(game)
        if deal and outcome == "won":
            if game not in self.knows.won and deal in self.knows.helped_deals and self.has_room():
                self.knows.won_with_help.add(game)
            self.knows.won.add(game)
            self.deal_of[game] = deal

    def is_playing(self):
        return self.tab.hook("outcome") == "playing"

    @initialize(deal=DEALS, hinted=st.booleans(), strays=st.booleans())
    def share_a_game(self, deal, hinted, strays):
        """Both devices have a daily that was given up, and one game in progress."""
        self.daily(0)
        self.follow(1)
        self.go_to(deal)
        self.follow(3)
        self.carry(to=1)
        if strays:
            self.stray(0)
        self.pick_up(0)
        self.follow(1)
        if hinted:
            self.hint()

    @precondition(is_playing)
    @rule(moves=st.sampled_from([1, 4, 200]))
    def follow(self, moves):
        before, cursor = self.line, self.tab.game.cursor
        if play_well(self.tab, moves).game.cursor != cursor:
            self.note_play(before)

    @precondition(is_playing)
    @rule(choice=st.integers(0, 3))
    def stray(self, choice):
        if moves := self.tab.game.legal_moves():
            before = self.line
            self.tab.do(Play(moves[-1 - choice % len(moves)], confirmed=True))
            self.note_play(before)

    @rule(turns=st.integers(1, 3))
    def undo(self, turns):
        before, was_won = self.line, self.tab.game.deal and self.tab.hook("outcome") == "won"
        self.tab.do(*["undo"] * turns)
        assert self.line == before
        assert self.tab.hook("outcome") == "won" or not was_won
        if self.tab.hook("outcome") == "lost":
            self.note_play(before)

    @rule()
    def restart(self):
        assert self.tab.do("restart").moves == []

    @precondition(is_playing)
    @rule()
    def hint(self):
        self.knows.helped_deals.add(self.tab.do("hint", "clear").game.deal)
        self.hinted.add(self.tab.game.deal)

    @rule(deal=DEALS)
    def go_to(self, deal):
        game = self.game_id
        if self.tab.do(Typed("goto", str(deal))).dialog == "leave":
            self.tab.press("Leave it")
            self.knows.ended.add(game)

    @rule(deal=DEALS)
    def open_link(self, deal):
        self.make_room()
        self.tabs[self.at] = self.tab.do("hidden").device.open(f"?deal={deal}")

    @rule(days_ago=st.integers(0, 1))
    def daily(self, days_ago):
        self.tab.do(ChooseDay(self.tab.device.today - timedelta(days_ago + 5)))

    @rule(what=st.sampled_from([OpenLesson(5), Typed("layout", "QH9SJS-KHTSQS-JHKS"), "own-game"]))
    def practise(self, what):
        self.tab.do(what)

    @rule(choice=st.integers(0, 3))
    def resume(self, choice):
        kept = self.tab.do(Show("kept")).buttons[1:]
        self.tab.do(kept[choice % len(kept)].intent if kept else Show(None))
        assert self.is_playing() or not kept

    @precondition(has_room)
    @rule()
    def reset(self):
        self.tab.do("reset-stats", Show(None))
        for facts in (self.knows.ended, self.knows.won, self.knows.won_with_help):
            facts.clear()
        self.knows.earlier.clear()

    # Tabs, devices and backups

    @rule(place=PLACES)
    def pick_up(self, place):
        self.tab.do("hidden")
        self.at = place
        self.tab.do("stored-elsewhere", "shown")

    @precondition(has_room)
    @rule()
    def export(self):
        self.backups.append((self.backup().encode(), Knowledge().learn(self.knows)))

    @rule(age=st.integers(0, 3))
    def take(self, age):
        file, knowledge = self.backups[-1 - age % len(self.backups)]
        states = []
        for _ in range(2):
            assert self.tab.do(Import(len(file), file)).dialog_title == "Backup imported"
            self.tab.do(Show(None)).idle().do("clear")
            records = json.loads(self.backup())["records"]
            facts = {(name, key): each[key] for name, each in records.items() for key in each}
            states.append({key: facts[key] for key in facts if key[1] != "milliseconds"})
            states[-1]["table"] = self.line, self.tab.moves
        first, second = states
        assert [key for key in first | second if first.get(key) != second.get(key)] == []
        self.knows.learn(knowledge)

    @precondition(has_room)
    @rule(to=PLACES)
    def carry(self, to):
        self.export()
        self.pick_up(to)
        self.take(0)

    @rule(spare=st.sampled_from([0, 200, 900]))
    def fill_storage(self, spare):
        storage = self.tab.device.storage
        storage.room = storage.used + spare
        self.full.add(self.at % 2)

    @rule()
    def make_room(self):
        self.tab.device.storage.room = Storage.room
        self.full.discard(self.at % 2)
        for place in (self.at ^ 2, self.at):
            self.pick_up(place)
            assert self.snapshot.is_saved

    @rule()
    def reload(self):
        """What storage never took cannot outlive the page, so there is room first."""
        self.make_room()
        before, save = (self.line, self.tab.moves), self.snapshot.own.save
        self.tabs[self.at] = self.tab.reload()
        if save.is_unfinished and not self.tab.view.query:
            assert (self.line, self.tab.moves) == before

    @rule(hours=st.sampled_from([-10_000, -1, 8, 10_000]))
    def change_clock(self, hours):
        before = self.tab.send("tick").app.snapshot().own.milliseconds
        self.tab.device.now += hours * 3600_000
        assert self.tab.send("tick").app.snapshot().own.milliseconds == before

    @invariant()
    def nothing_is_lost_and_each_game_counts_once_with_its_help(self):
        if not self.has_room():
            return
        knows, kept = self.knows, [*map(line_of, saves_in(self.backup()))]
        assert [line for line in knows.lines if not starts(line, [*kept, *self.played_over])] == []
        earlier = next(iter(knows.earlier), (0, 0, 0))
        played, won, unaided = (now - then for now, then in zip(self.score(), earlier, strict=True))
        assert (played, won) == (len(knows.ended.union(self.unfinished())), len(knows.won))
        never_hinted = [game for game in knows.won if self.deal_of[game] not in self.hinted]
        assert len(never_hinted) <= unaided <= won - len(knows.won_with_help)


TestDevices = Devices.TestCase
TestDevices.settings = settings(max_examples=12, stateful_step_count=40)
