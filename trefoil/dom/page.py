"""Start-up wiring, and the loop: an intent goes to the app, and a view comes to the board."""

import asyncio
import gc
import json
import time
from random import Random

from pyodide.ffi import JsException
from pyscript import document, window

from trefoil.app.app import App, FirstDeal
from trefoil.app.intents import Follow, Intent, Point, Tell
from trefoil.app.state import Host
from trefoil.dom.board import Board
from trefoil.dom.browser import AfterFrame, Event, Timer, launch, listen, root, site_address
from trefoil.dom.platform.errands import Errands
from trefoil.dom.platform.feedback import Speaker
from trefoil.dom.platform.formats import IntlFormats, today
from trefoil.dom.platform.history import History
from trefoil.dom.platform.offline import Offline
from trefoil.dom.platform.storage import LocalStorage
from trefoil.engine.cards import Card
from trefoil.engine.variants import variant_named
from trefoil.text.words import Words, say
from trefoil.view.model import Feedback, View
from trefoil.view.presenter import Presenter

_SLICE_SECONDS = 0.008
# Searching waits this long after a paint, so that the first frame of a glide comes first.
_HEAD_START_SECONDS = 0.04


class Page:
    def __init__(self, app: App, words: Words) -> None:
        self._app, self._presenter = app, Presenter(app, words)
        self._rest_of_move = AfterFrame(self.paint)
        # Before the board's own listeners, so that it reads the page as it should be.
        for kind in ("pointerdown", "keydown", "pagehide"):
            listen(window, kind, lambda _: self._rest_of_move.hurry(), capture=True)
        listen(window, "click", self._before_click, capture=True)
        self._board = Board(self.emit)
        self._history = History(on_back=lambda: self.emit("back"))
        self._speaker = Speaker()
        self.offline = Offline(self._offline_changed, lambda: self.emit("update-ready"))
        self._errands = Errands(self.emit, self.offline)
        self._clock = Timer(lambda: self.emit("tick"))
        self._language: str | None = None
        self._is_thinking = False
        listen(document, "visibilitychange", self._visibility_changed)
        listen(window, "storage", lambda _: self.emit("stored-elsewhere"))
        # An animation's keyframes are in pixels.
        listen(window, "resize", lambda _: self._board.cards.motion.skip())

    def emit(self, intent: Intent) -> None:
        """A plain move shows its first frame before the rest of the page is worked out."""
        if intent != "cards-landed":
            self._rest_of_move.hurry()
        if not self._app.dispatch(intent):
            self._start_thinking()
        elif intent == "tick":
            self._show(self._presenter.view_after_tick())
        elif (step := self._presenter.early_step()) and self._board.show_step(step):
            self._speaker.give(step.feedback)  # Safari wants it within the gesture
            self._rest_of_move.request()
        else:
            self.paint()

    def paint(self) -> None:
        was_sent_off = self._board.cards.has_sent_off
        self._rest_of_move.cancel()
        view = self._presenter.view()
        self._show(view._replace(feedback=Feedback()) if was_sent_off else view)

    def _show(self, view: View) -> None:
        self._board.show(view)
        self._history.show(view.query, catches_back=view.catches_back)
        self._speaker.give(view.feedback)
        self._clock.set(view.wake_in)
        if view.task:
            self._errands.run(view.task)
        if self._language not in (None, view.language):
            launch(self._change_language(view.language))
        self._language = view.language
        self._start_thinking()
        if view.awaits_landing and self._board.cards.motion.is_still:
            self.emit("cards-landed")

    def _may_think(self) -> bool:
        """A search that nobody waits for would make a deal stutter."""
        agenda, cards = self._app.state.agenda, self._board.cards
        return agenda.is_awaited or (agenda.is_busy and not cards.motion.is_showing)

    def _start_thinking(self) -> None:
        if self._may_think() and not self._is_thinking:
            self._is_thinking = True
            launch(self._think())

    async def _think(self) -> None:
        agenda, pointers = self._app.state.agenda, self._board.pointers
        try:
            await asyncio.sleep(0 if agenda.is_awaited else _HEAD_START_SECONDS)
            while self._may_think():
                # A slice would delay the frame that answers a finger.
                if self._rest_of_move.is_due or (pointers.is_down and not agenda.is_awaited):
                    await asyncio.sleep(_HEAD_START_SECONDS)
                elif agenda.think(_SLICE_SECONDS):
                    await asyncio.sleep(0)  # a slice and a paint together would hold the page
                    self.paint()
                await asyncio.sleep(0)
        finally:
            self._is_thinking = False

    async def _change_language(self, code: str) -> None:
        try:
            self._presenter.words = _words(await window.trefoil.useLanguage(code))
        except JsException:
            if code == self._language:  # and not overtaken by a later choice
                self.emit(Tell(say("news.no-language")))
        self.paint()

    def _before_click(self, event: Event) -> None:
        if event.target.closest("button"):  # and not the click that ends a tap on a card
            self._rest_of_move.hurry()

    def _offline_changed(self, is_ready: bool) -> None:
        if not is_ready:
            self.emit("not-ready-offline")
        else:
            self.emit("first-ready-offline" if self.offline.is_first_visit else "ready-offline")

    def _visibility_changed(self, event: Event) -> None:
        self._board.pointers.cancel()
        self.emit("hidden" if document.hidden else "shown")


def _words(catalogue: str) -> Words:
    parsed = json.loads(catalogue)
    return Words(parsed, IntlFormats(parsed["language"]))


def _host() -> Host:
    navigator = window.navigator
    return Host(
        address=site_address(),
        version=root.dataset.version,
        browser=navigator.userAgent,
        issues_url=root.dataset.issuesUrl,
        languages=tuple(window.trefoil.languages),
        # Desktop Chromium has the function, and nothing to shake.
        can_vibrate=hasattr(navigator, "vibrate") and navigator.maxTouchPoints > 0,
    )


async def start() -> None:
    hooks = root.dataset
    first = FirstDeal(variant_named(hooks.firstGame), int(hooks.firstDeal), hooks.firstLevel)
    app = App(LocalStorage(), lambda: int(time.time() * 1000), today, Random(), _host(), first)
    app.dispatch(Follow(window.location.search + window.location.hash))
    app.settle()
    while app.is_opening:
        if app.state.agenda.think(_SLICE_SECONDS):
            app.settle()
        await asyncio.sleep(0)
    words = _words(await window.trefoil.catalogue)
    if document.hidden:
        app.dispatch("hidden")

    # From here on nothing waits, so no early tap can fall between the script and Python.
    game = app.state.mode.game
    is_same = (hooks.game, hooks.deal) == (game.variant.id, str(game.deal))
    early = (root.getAttribute("data-early-taps") or "").split() if is_same else []
    page = Page(app, words)
    if not root.hasAttribute("data-early-moves"):  # else the cards have moved already
        page.paint()
    for card in early:
        app.settle()
        app.dispatch(Point("early-tap", Card.parse(card)))
    if early or root.hasAttribute("data-early-moves"):
        page.paint()
    root.removeAttribute("data-bare")
    hooks.state = "ready"
    gc.freeze()  # what start-up made is here to stay, so collections need not walk it
    gc.enable()
    launch(page.offline.register())
