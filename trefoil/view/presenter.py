"""The loop's screen: turns each snapshot into a view, and hands that to the page."""

from typing import Protocol

from trefoil.app.response import Cue
from trefoil.app.snapshot import Snapshot
from trefoil.store.fields import Json
from trefoil.text.words import Words
from trefoil.view import remarks, status
from trefoil.view.model import Step, View
from trefoil.view.render import first_paint, first_step, render, wake_in


class Display(Protocol):
    """What draws views: dom/page.py, or a test's stand-in."""

    def draw(self, view: View) -> None: ...

    def draw_first_step(self, step: Step) -> bool:
        """Start the step's cards moving; False if the whole view must be drawn at once."""


class Presenter:
    """Shows snapshots. It remembers the last view and speech, so that neither is repeated."""

    def __init__(self, display: Display, words: Words) -> None:
        self._display, self.words = display, words
        self._shown: View | None = None
        self._spoken = ("", 0)
        self._has_stepped = False

    def show(self, snapshot: Snapshot) -> None:
        view = render(snapshot, self.words)
        speech = self._speech(snapshot, view)
        self._shown = view._replace(cue=Cue(), tune="", request=None)
        tune = "" if self._has_stepped else view.tune
        self._has_stepped = False
        self._display.draw(view._replace(speech=speech, tune=tune))

    def show_clock(self, snapshot: Snapshot) -> None:
        assert self._shown
        texts = self._shown.texts | {"clock": status.clock(snapshot)}
        self._display.draw(self._shown._replace(texts=texts, wake_in=wake_in(snapshot)))

    def show_first_step(self, snapshot: Snapshot) -> bool:
        self._has_stepped = self._display.draw_first_step(first_step(snapshot))
        return self._has_stepped

    def first_paint(self, snapshot: Snapshot) -> Json:
        return first_paint(snapshot, self.words)

    def _speech(self, snapshot: Snapshot, view: View) -> str:
        """What to say: a notice when it changes, and an answer whenever it is asked for again."""
        notice, response = view.notice, snapshot.response
        selection = response.selection
        is_answer = response.reply or response.hint or selection.asked or selection.choices
        latest = (notice.spoken, response.number if is_answer else 0)
        speech = [self.words.name(each) for each in remarks.of_turn(snapshot.table.game, view.cue)]
        if view.cue.event == "deal":
            speech.append(f"{view.texts['title']} {view.texts['number']}".strip() + ".")
        if not (self._shown and self._shown.warning):
            speech.append(view.warning)
        if latest != self._spoken and not view.panel:
            self._spoken = latest
            speech.append(latest[0])
        return " ".join(filter(None, speech))
