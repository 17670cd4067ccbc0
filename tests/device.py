"""The app without a browser: a dict for storage, and a clock that moves when told."""

from datetime import date
from itertools import count
from random import Random

from tests.lines import played
from trefoil import Card, Move
from trefoil.links import query_for
from trefoil.ui import piles
from trefoil.ui.app import App
from trefoil.ui.view import Buttons, Figures, Text

_seeds = count(1)


class Storage(dict):
    """Takes at most `room` characters."""

    room = float("inf")

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.items())

    def __setitem__(self, key, text):
        if self.used - len(self.get(key, "")) + len(text) > self.room:
            raise OSError("full")
        super().__setitem__(key, text)


class Device:
    def __init__(self, storage=None):
        self.storage = Storage() if storage is None else storage
        self.now = 1_800_000_000_000
        self.today = date(2026, 12, 25)

    def open(self, query=""):
        return Tab(self, query)


def at(deal, moves=(), game="trefoil"):
    """A new player's tab, opened on a position."""
    return Device().open(query_for(played(deal, moves, game), with_moves=True))


class Tab:
    """Like the page, it lets the searches finish and paints after each input."""

    def __init__(self, device, query):
        self.device = device
        self.app = App(
            device.storage, lambda: device.now, lambda: device.today, Random(next(_seeds)), query
        )
        self.speech = []
        self.paint()

    def paint(self):
        self.device.now += 1
        while True:
            self.view = self.app.view()
            self.speech += filter(None, [self.view.cue.speech])
            if not self.app.state.advisor.busy:
                return self
            while not self.app.think(1):
                pass

    @property
    def game(self):
        return self.app.state.game

    @property
    def moves(self):
        return [*map(str, self.game.moves)]

    @property
    def notice(self):
        return self.view.notice.text

    @property
    def dialog(self):
        return self.view.dialog and self.view.dialog.name

    @property
    def dialog_text(self):
        return " ".join(b.text for b in self.view.dialog.blocks if isinstance(b, Text))

    @property
    def figures(self):
        (table,) = (block for block in self.view.dialog.blocks if isinstance(block, Figures))
        return {name: values for name, *values in table.rows}

    def wait(self, milliseconds):
        for _ in range(milliseconds // 1000):
            self.device.now += 1000
            self.app.state.session.tick()
        return self.paint()

    def marked(self, mark):
        return {str(card) for card, each in self.view.marks.items() if each == mark}

    def command(self, name, argument=""):
        self.app.command(name, argument)
        return self.paint()

    def press(self, label):
        """A button of the dialog, or else of the notice."""
        actions = self.view.notice.actions
        if self.view.dialog:
            groups = (block for block in self.view.dialog.blocks if isinstance(block, Buttons))
            actions = [action for group in groups for action in group.actions]
        action = next(action for action in actions if action.label.startswith(label))
        return self.command(action.command, action.argument)

    def set(self, **settings):
        for name, value in settings.items():
            self.app.change_setting(name, value)
        return self.paint()

    def tap(self, name, at=None):
        if name == "stock":
            self.app.tap(name, None, at)
        else:
            card = Card.parse(name)
            self.app.tap(piles.pile_of(self.game.position, card), card, at)
        return self.paint()

    def play(self, moves):
        for move in moves:
            if not self.game.position.is_won:
                self.app.command("move", str(Move.parse(str(move))))
        return self.paint()

    def statistics(self, game="trefoil"):
        return self.command("open", f"stats {game}").dialog_text
