"""The app without a browser: a dict for storage, and clocks that ignore the machine's speed."""

from datetime import date
from functools import cache, partial
from itertools import count
from random import Random
from traceback import format_exception

import pytest

from tests.lines import played
from trefoil import Card, Move
from trefoil.app import piles
from trefoil.app.agenda import Budget
from trefoil.app.app import App
from trefoil.app.dealer import FirstDeal
from trefoil.app.intents import Change, Play, Show, Statistics, Tap
from trefoil.app.links import query_for
from trefoil.app.loop import Loop
from trefoil.app.snapshot import Environment
from trefoil.engine.variants import VARIANTS
from trefoil.site.catalogues import compiled
from trefoil.solver import finish
from trefoil.store.profile import Profile
from trefoil.text.words import Words
from trefoil.view.presenter import Presenter

SITE = "https://example.org/trefoil/"
_DATES = {
    "": "{0.day} {0:%b}",
    "long": "{0:%A} {0.day} {0:%B}",
    "month": "{0:%B %Y}",
    "weekday": "{0:%a}",
}
STEP_SECONDS = 0.00005  # what each step of a search counts as: about a phone's pace
seeds = count(1)


def formats(value, style):
    if isinstance(value, date):
        return _DATES[style].format(value)
    return f"{value:.0%}" if isinstance(value, float) else f"{value:,}"


@cache
def words_in(language):
    return Words(compiled(language), formats)


def walk(nodes):
    for each in nodes:
        if not isinstance(each, str):
            yield each
            yield from walk(each.children)


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node.children))


def name_of(button):
    return button.attributes.get("aria-label") or text_of(button)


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
    def __init__(self, storage=None, language="en"):
        self.storage = Storage() if storage is None else storage
        self.now = 1_800_000_000_000
        self.today = date(2026, 12, 25)
        self.environment = Environment(SITE, "1.2.3", "a browser")
        self.words = words_in(language)
        self.budget = Budget(clock=count(step=STEP_SECONDS).__next__)

    def report(self, error):
        """The loop catches every Exception. This is none, so that it ends the test."""
        pytest.fail("".join(format_exception(error)), pytrace=False)

    def open(self, query=""):
        return Tab(self, query)


def at(deal, moves=(), game="trefoil"):
    """A new player's tab, opened on a position."""
    return Device().open(query_for(played(deal, moves, game), with_moves=True))


class Tab:
    """The page's part in the loop. `do` also lets cards land and searches finish."""

    def __init__(self, device, query, is_reload=False):
        self.device = device
        profile = Profile(device.storage, lambda: device.now, Random(next(seeds)))
        world = profile, lambda: device.today, device.environment, FirstDeal(), device.budget
        make_app = partial(App, *world)
        self.loop = Loop(make_app, device.report)
        self.speech, self.requests, self.cues, self.steps = [], [], [], []
        self._step = None
        finish(self.loop.open(query, is_reload))
        self.loop.show_on(Presenter(self, device.words))
        self.paint()

    @property
    def app(self):
        return self.loop.app

    def reload(self):
        return Tab(self.device, self.send("hidden").view.query, is_reload=True)

    def draw_first_step(self, step):
        self.steps.append(step)
        self._step = step
        return True

    def draw(self, view):
        self.view = view
        self.speech += filter(None, [view.speech])
        self.requests += filter(None, [view.request])
        self.cues += filter(None, [view.cue.event])
        if step := self._step:  # what the first frame showed must prove right
            self._step = None
            assert step.page.items() <= view.page.items()
            assert step.stock.items() <= view.stock.items()
            assert all(view.piles[p].cards[at] == card for card, (p, at) in step.places.items())

    def send(self, *intents):
        """With no time for a search to finish or a card to land."""
        for intent in intents:
            self.loop.send(intent)
            self.loop.finish()
        return self

    def paint(self):
        """Searches that only look ahead are left for `idle`."""
        self.device.now += 1
        while self.view.awaits_landing or self.loop.is_awaited or self.app.agenda.is_needed:
            self.send("cards-landed") if self.view.awaits_landing else self.loop.search()
        return self

    def slow_down(self):
        """From now on, no search ends in time for the intent that began it."""
        self.device.budget = self.app.agenda.budget = self.device.budget._replace(patience=0)
        return self

    def idle(self):
        while self.loop.has_searches:
            self.loop.search()
        return self.paint()

    def wait(self, seconds):
        """With the page's ticks."""
        for _ in range(seconds):
            self.device.now += 1000
            self.send("tick")
        return self.paint()

    # Looking

    @property
    def game(self):
        return self.app.mode.game

    @property
    def moves(self):
        return [*map(str, self.game.moves)]

    def hook(self, name):
        return self.view.page[f"data-{name}"]

    @property
    def notice(self):
        return f"{self.view.notice.text} {self.view.warning}".strip().replace("\ufe0e", "")

    @property
    def dialog(self):
        return self.view.panel and self.view.panel.name

    def in_dialog(self, *tags):
        return [each for each in walk(self.view.panel.content) if each.tag in tags]

    @property
    def dialog_title(self):
        return text_of(*self.in_dialog("h2"))

    @property
    def dialog_text(self):
        nodes = self.in_dialog("p", "li", "figcaption")
        shown = [each for each in nodes if each.attributes.get("class") != "unseen"]
        return " ".join(filter(None, map(text_of, shown))).replace("\ufe0e", "")

    @property
    def figures(self):
        rows = ([*map(text_of, row.children)] for row in self.in_dialog("tr"))
        return {name: values for name, *values in rows}

    @property
    def buttons(self):
        """Those of the dialog, or else of the notice and the toolbar."""
        nodes = (*self.view.notice.actions, *self.view.tools)
        found = self.in_dialog("button") if self.view.panel else nodes
        return [each for each in found if each.attributes.get("aria-disabled") != "true"]

    @property
    def offered(self):
        """The names of the notice's buttons."""
        return [*map(name_of, self.view.notice.actions)]

    def marked(self, mark):
        cards = self.view.cards.items()
        return {str(card) for card, each in cards if each.get("data-mark") == mark}

    @property
    def arrows(self):
        """Each with its label, such as "1 TC>JC"."""
        return [f"{each.label} {each.start}>{each.end}".strip() for each in self.view.arrows]

    def statistics(self, game="trefoil"):
        """The totals and the streaks. The dialog stays open."""
        self.do(Show(Statistics(VARIANTS[game])))
        return self.dialog_text[self.dialog_text.index("Played") :]

    # Acting

    def do(self, *intents):
        for intent in intents:
            self.send(intent).paint()
        return self

    def press(self, *names):
        """A button, by its name or else by how that begins."""
        for name in names:
            named = [each for each in self.buttons if name_of(each) == name]
            named += [each for each in self.buttons if name_of(each).startswith(name)]
            assert named, f"no {name} among {[*map(name_of, self.buttons)]}"
            self.do(named[0].intent)
        return self

    def set(self, **settings):
        return self.do(*(Change(name, value) for name, value in settings.items()))

    def tap(self, name, at=None):
        """A card, or a pile by its id."""
        if len(name) > 2:
            return self.do(Tap(name, None, at))
        card = Card.parse(name)
        return self.do(Tap(piles.pile_of(self.game.position, card), card, at))

    def play(self, moves):
        """Without questions, until the game is won."""
        for move in moves:
            if not self.game.position.is_won:
                self.do(Play(Move.parse(str(move)), confirmed=True))
        return self
