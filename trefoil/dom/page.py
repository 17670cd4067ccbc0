"""The page: starts the loop, sends it the browser's events, and draws the views that come back."""

import asyncio
import gc
import json
import time
import traceback
from functools import partial
from random import Random

from pyodide.ffi import JsException
from pyscript import document, window

from trefoil.app.agenda import Budget
from trefoil.app.app import App
from trefoil.app.dealer import FirstDeal
from trefoil.app.intents import EarlyTap, Intent, Tell
from trefoil.app.loop import Loop
from trefoil.app.snapshot import Environment
from trefoil.dom.board import Board
from trefoil.dom.browser import AfterFrame, Event, Timer, by_id, launch, listen, root
from trefoil.dom.platform.apple import erases_storage, is_ios_app
from trefoil.dom.platform.formats import IntlFormats, today
from trefoil.dom.platform.history import History
from trefoil.dom.platform.offline import Offline, ask_to_keep_storage
from trefoil.dom.platform.requests import Requests
from trefoil.dom.platform.sound import Sound
from trefoil.dom.platform.storage import LocalStorage
from trefoil.dom.platform.wake import WakeLock
from trefoil.engine.cards import Card
from trefoil.engine.variants import variant_named
from trefoil.store.profile import Profile
from trefoil.text.words import Words, phrase
from trefoil.view.model import Step, View
from trefoil.view.presenter import Presenter

# Searching waits this long after a paint, so that the first frame of a glide comes first.
_HEAD_START_SECONDS = 0.04


class Page:
    def __init__(self, loop: Loop, words: Words) -> None:
        self._loop, self.presenter = loop, Presenter(self, words)
        self._rest_of_move = AfterFrame(loop.finish)
        # Before the board's own listeners, so that it reads the page as it should be.
        for kind in ("pointerdown", "keydown", "pagehide"):
            listen(window, kind, lambda _: self._rest_of_move.hurry(), capture=True)
        listen(window, "click", self._before_click, capture=True)
        self._board = Board(self.emit)
        self._history = History(on_back=lambda: self.emit("back"))
        self._sound, self._wake_lock = Sound(), WakeLock()
        self.offline = Offline(self.emit)
        self._requests = Requests(self.emit, self.offline)
        self._clock = Timer(self._tick)
        self._language: str | None = None
        self._is_searching = self._has_asked_to_keep_storage = False
        listen(document, "visibilitychange", self._visibility_changed)
        listen(window, "storage", lambda _: self.emit("stored-elsewhere"))
        # An animation's keyframes are in pixels.
        listen(window, "resize", lambda _: self._board.cards.motion.skip())

    def emit(self, intent: Intent) -> None:
        self._loop.send(intent)
        self._start_searching()

    def draw_first_step(self, step: Step) -> bool:
        is_moving = self._board.show_step(step)
        if is_moving:
            self._sound.play(step.tune)  # Safari wants it within the gesture
            self._rest_of_move.request()
        return is_moving

    def draw(self, view: View) -> None:
        self._rest_of_move.is_due = False
        self._board.show(view)
        self._history.show(view)
        self._sound.play(view.tune)
        self._wake_lock.show(view.actions_in_play)
        self._clock.set(view.wake_in)
        if view.request:
            self._requests.run(view.request)
        if view.is_timed and not self._has_asked_to_keep_storage:
            self._has_asked_to_keep_storage = True
            launch(ask_to_keep_storage())
        if self._language not in (None, view.language):
            launch(self._change_language(view.language))
        self._language = view.language
        self._start_searching()
        if view.awaits_landing and self._board.cards.motion.is_still:
            self.emit("cards-landed")

    def _tick(self) -> None:
        # It would bring the rest of a move ahead of its first frame. That sets the timer again.
        if not self._rest_of_move.is_due:
            self.emit("tick")

    def _has_time_to_search(self) -> bool:
        """Whether to search now. Not during a deal's motion, unless the player is waiting."""
        loop = self._loop
        return loop.is_awaited or (loop.has_searches and not self._board.cards.motion.is_showing)

    def _start_searching(self) -> None:
        if self._has_time_to_search() and not self._is_searching:
            self._is_searching = True
            launch(self._search())

    async def _search(self) -> None:
        """Give the loop the time between frames."""
        loop, pointers = self._loop, self._board.pointers
        try:
            await asyncio.sleep(0 if loop.is_awaited else _HEAD_START_SECONDS)
            while self._has_time_to_search():
                # A slice would delay the frame that answers a finger.
                if self._rest_of_move.is_due or (pointers.is_down and not loop.is_awaited):
                    await asyncio.sleep(_HEAD_START_SECONDS)
                else:
                    loop.search()
                    await asyncio.sleep(0)
        finally:
            self._is_searching = False

    async def _change_language(self, code: str) -> None:
        try:
            self.presenter.words = _words(await window.trefoil.useLanguage(code))
            by_id("announcer").replaceChildren()  # no view would replace its last words
        except JsException:
            if code == self._language:  # and not overtaken by a later choice
                self.emit(Tell(phrase("news.no-language")))
        self._loop.show_on(self.presenter)

    def _before_click(self, event: Event) -> None:
        if event.target.closest("button"):  # and not the click that ends a tap on a card
            self._rest_of_move.hurry()

    def _visibility_changed(self, event: Event) -> None:
        self._board.pointers.cancel()
        self.emit("hidden" if document.hidden else "shown")


def _words(catalogue: str) -> Words:
    parsed = json.loads(catalogue)
    formats = IntlFormats(parsed["language"])
    return Words(parsed, formats, formats.first_weekday)


def _environment() -> Environment:
    navigator = window.navigator
    return Environment(
        address=window.location.origin + window.location.pathname,
        version=root.dataset.version,
        browser=navigator.userAgent,
        issues_url=root.dataset.issuesUrl,
        languages=tuple(window.trefoil.languages),
        erases_storage=erases_storage(),
        is_ios_app=is_ios_app(),
        has_share_sheet=hasattr(navigator, "share"),
    )


def _early_taps(loop: Loop) -> tuple[list[Card], list[Card | None]]:
    """The taps that the script has shown, and those that wait, if they were for this table."""
    early, save = window.trefoil.takeEarlyTaps(), loop.app.snapshot().own.save
    is_welcome = early.state == f"{save.variant_id} {save.deal}" and not save.edits
    is_same = loop.app.mode.name == "game" and (is_welcome or early.state == save.state)
    cards = [None if name == "stock" else Card.parse(name) for name in early.taps if is_same]
    return [*filter(None, cards[: early.moved])], cards[early.moved :]


async def start(budget: Budget | None = None, seed: str | None = None) -> None:
    """Start the game. With both arguments, it does the same on a machine of any speed."""
    hooks = root.dataset
    first = FirstDeal(variant_named(hooks.firstGame), int(hooks.firstDeal), hooks.firstLevel)
    profile = Profile(LocalStorage(), lambda: int(time.time() * 1000), Random(seed))
    make_app = partial(App, profile, today, _environment(), first, budget or Budget())
    loop = Loop(make_app, traceback.print_exception)
    # A page that is restored from history is as good as reloaded.
    visits = window.performance.getEntriesByType("navigation")
    is_reload = any(visit.type != "navigate" for visit in visits)
    for _ in loop.open(window.location.search + window.location.hash, is_reload):
        await asyncio.sleep(0)
    words = _words(await window.trefoil.followLink(loop.app.environment.linked_language))
    if document.hidden:
        loop.send("hidden")

    # From here on nothing waits, so no early tap can fall between the script and Python.
    page, (moved, waiting) = Page(loop, words), _early_taps(loop)
    for card in moved:
        loop.send(EarlyTap(card, has_moved=True))
    loop.show_on(page.presenter)
    loop.send_early(waiting)
    root.removeAttribute("data-bare")
    hooks.state = "ready"
    gc.freeze()  # what start-up made is here to stay, so collections need not walk it
    gc.enable()
    launch(page.offline.register())
