"""Start-up wiring, and the one function that paints after every event."""

import asyncio
import gc
import time
from datetime import date
from random import Random

from pyscript import document, window

from trefoil.dom.browser import AfterFrame, Element, Event, Timer, by_id, launch, listen, root
from trefoil.dom.cards import CardTable
from trefoil.dom.chrome import Chrome
from trefoil.dom.dialogs import Dialogs, is_on_backdrop
from trefoil.dom.errands import Errands
from trefoil.dom.feedback import Feedback
from trefoil.dom.keyboard import Keyboard
from trefoil.dom.platform.offline import Offline, ask_to_keep_storage
from trefoil.dom.pointer import Pointer
from trefoil.dom.storage import LocalStorage
from trefoil.engine.cards import Card
from trefoil.ui import words
from trefoil.ui.app import App
from trefoil.ui.render import lone_step

_SLICE_SECONDS = 0.008
# Searching waits this long after a paint, so that the first frame of a glide comes first.
_HEAD_START_SECONDS = 0.04
_DEMONSTRATION_STEP_MS = 700


class Page:
    def __init__(self, app: App) -> None:
        self.app = app
        self._table = CardTable(on_still=self._on_still)
        self._chrome = Chrome()
        self._dialogs = Dialogs(on_dismiss=lambda: self._command("close"))
        self._feedback = Feedback()
        self._pointer = Pointer(app, self._table, self.paint_after_input)
        self._keyboard = Keyboard(app, self._table, self.paint)
        self.offline = Offline(self._on_offline_ready, self._on_update)
        self._errands = Errands(app, self.paint)
        self._clock = Timer(self._show_time)
        self._demonstration = Timer(self._demonstrate)
        self._rest_of_move = AfterFrame(self.paint)
        self._thinking = False
        self._finishing = False
        self._asked_to_keep_storage = False

        for kind in ("pointerdown", "keydown", "storage"):
            listen(window, kind, lambda _: self._rest_of_move.hurry(), capture=True)
        listen(document, "click", self._click)
        listen(by_id("goto-form"), "submit", self._go_to_deal)
        listen(by_id("settings"), "change", self._change_setting)
        listen(document, "visibilitychange", self._visibility_changed)
        listen(window, "resize", lambda _: self._table.motion.skip())  # its keyframes are in pixels
        listen(window, "storage", self._stored_elsewhere)

    def paint_after_input(self) -> None:
        """A plain move shows its first frame before the rest of the page is worked out."""
        state = self.app.state
        step = lone_step(state)
        if step and self._table.send_off(step):
            self._feedback.give(state.cue.event, state.settings)  # Safari wants it in the gesture
            state.cue = state.cue._replace(event="")
            self._rest_of_move.request()
        else:
            self.paint()

    def paint(self) -> None:
        self._rest_of_move.cancel()
        view = self.app.view()
        had_focus = document.activeElement != document.body
        self._table.paint(view, lambda: self._chrome.paint(view))
        # The win's wreath and dialog wait for the last card to land.
        won = view.page["outcome"] == "won"
        was_finishing = self._finishing or view.cue.event == "win"
        self._finishing = won and was_finishing and not self._table.motion.is_still
        if won and not self._finishing:
            self._table.celebrate(animated=was_finishing)
        waits = self._finishing and view.dialog and view.dialog.name == "win"
        self._dialogs.show(None if waits else view.dialog, keep_link=self.app.is_on_link)
        if view.cue.focus:
            self._keyboard.focus(view.cue.focus)
        self._keyboard.keep_focus(had_focus=had_focus)
        self._feedback.give(view.cue.event, view.settings)

        self._show_time()
        self._demonstration.set(_DEMONSTRATION_STEP_MS if self.app.state.demonstration else None)
        self._start_thinking()
        if self.app.state.session.is_ticking and not self._asked_to_keep_storage:
            self._asked_to_keep_storage = True
            launch(ask_to_keep_storage())

    def _may_think(self) -> bool:
        """A search that nobody waits for would make a deal stutter."""
        in_the_way = self._table.motion.is_showing and not self.app.is_waiting
        return self.app.state.advisor.busy and not in_the_way

    def _start_thinking(self) -> None:
        if self._may_think() and not self._thinking:
            self._thinking = True
            launch(self._think())

    async def _think(self) -> None:
        try:
            await asyncio.sleep(0 if self.app.is_waiting else _HEAD_START_SECONDS)
            while self._may_think():
                if not self._rest_of_move.is_due and self.app.think(_SLICE_SECONDS):
                    self.paint()
                await asyncio.sleep(0)
        finally:
            self._thinking = False

    def _on_offline_ready(self, ready: bool) -> None:
        if ready:
            self.app.note_ready_offline(newly=self.offline.is_first_visit)
            self.paint()

    def _on_update(self) -> None:
        self.app.note_update()
        self.paint()

    def _on_still(self) -> None:
        if self._finishing:
            self.paint()
        self._start_thinking()

    def _show_time(self) -> None:
        state = self.app.state
        state.session.tick()
        shown = state.session.is_ticking
        if shown and state.settings.show_timer:
            self._chrome.set_text("clock", words.clock(state.session.milliseconds))
        self._clock.set(1005 - state.session.milliseconds % 1000 if shown else None)

    def _demonstrate(self) -> None:
        self.app.step_demonstration()
        self.paint()

    def _command(self, name: str, argument: str = "") -> None:
        if name == "update":
            self.app.state.session.save()
            self.offline.update()
        elif name in self._errands.commands:
            self._errands.commands[name](argument)
        else:
            self.app.command(name, argument)
        self.paint()

    def _click(self, event: Event) -> None:
        target = event.target
        if self._dialogs.is_open and self._pointer.is_echo(event):
            return
        if is_on_backdrop(event):
            self._command("close")
        elif button := target.closest("[data-command]"):
            self._rest_of_move.hurry()
            if _is_enabled(button):
                self._command(button.dataset.command, button.getAttribute("data-argument") or "")

    def _go_to_deal(self, event: Event) -> None:
        event.preventDefault()
        self._command("go-to-typed", by_id("goto-number").value)

    def _change_setting(self, event: Event) -> None:
        field = event.target
        if field.name:
            self.app.change_setting(
                field.name, field.value if field.type == "radio" else field.checked
            )
            self.paint()

    def _visibility_changed(self, event: Event) -> None:
        self._pointer.cancel()
        self.app.set_visible(not document.hidden)
        self.paint()

    def _stored_elsewhere(self, event: Event) -> None:
        if self.app.catch_up():
            self._pointer.cancel()
            self.paint()


def _is_enabled(button: Element) -> bool:
    # A button that is truly disabled would lose the focus.
    return bool(button.getAttribute("aria-disabled") != "true")


def _today() -> date:
    """The player's own date. Python's idea of the time zone is fixed at start-up."""
    now = window.Date.new()
    return date(now.getFullYear(), now.getMonth() + 1, now.getDate())


async def start() -> None:
    query = window.location.search + window.location.hash
    app = App(LocalStorage(), lambda: int(time.time() * 1000), _today, Random(), query)
    while app.state.awaited:  # a link asked for a game that needs a winnable deal found
        if app.think(_SLICE_SECONDS):
            app.retry_awaited()
        await asyncio.sleep(0)
    app.set_visible(not document.hidden)

    # Taps made on the first paint count only if it showed the game that has been loaded.
    same_game = (root.dataset.game, root.dataset.deal) == (
        app.state.game.variant.id,
        str(app.state.game.deal),
    )
    early_taps = (root.getAttribute("data-early-taps") or "").split() if same_game else []
    page = Page(app)
    page.paint()
    root.removeAttribute("data-bare")
    for pile, _, card in (tap.partition(":") for tap in early_taps):
        if not app.state.dialog:
            app.tap(pile, Card.parse(card) if card else None)
            page.paint()
    root.dataset.state = "ready"
    gc.freeze()  # what start-up made is here to stay, so collections need not walk it
    gc.enable()
    launch(page.offline.register())
