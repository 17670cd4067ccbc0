"""The way from an intent to a view, and the little that is remembered from one view to the next."""

from trefoil.app.app import App
from trefoil.app.state import Cue
from trefoil.store.records import Json
from trefoil.text.words import Words
from trefoil.view import status
from trefoil.view.model import Feedback, Step, View
from trefoil.view.render import first_step, has_first_step, render, wake_in


class Presenter:
    def __init__(self, app: App, words: Words) -> None:
        self._app, self.words = app, words
        self._shown: View | None = None
        self._spoken = ("", 0)
        self._first_paint: object = None

    def early_step(self) -> Step | None:
        """How the last action begins to show, if that is far cheaper than its view."""
        state = self._app.state
        if state.mode is not state.mode.source or not has_first_step(state.cue):
            return None
        if state.cue.event == "redeal" or not state.mode.is_sure_to_go_on():
            self._app.settle()
        return first_step(state)

    def view(self) -> View:
        app = self._app
        app.settle()
        view = render(app.state, self.words)
        self._keep_first_paint(view)
        if app.note_troubles():
            view = render(app.state, self.words)
        app.note_shown()
        self._shown = view._replace(cue=Cue(), feedback=Feedback(), task=None)
        return view._replace(speech=self._speech(view))

    def view_after_tick(self) -> View:
        """Unless a dialog is open, only the clock has changed."""
        state, shown = self._app.state, self._shown
        if not shown or shown.panel:
            return self.view()
        return shown._replace(
            texts=shown.texts | {"clock": status.clock(state)}, wake_in=wake_in(state)
        )

    def _speech(self, view: View) -> str:
        """A notice is said when it changes, and an answer whenever it is asked for again."""
        state, notice = self._app.state, view.notice
        is_answer = state.reply or state.is_hinting
        latest = (f"{notice.text} {notice.spoken}".strip(), state.actions if is_answer else 0)
        speech = [self.words.name(phrase) for phrase in view.cue.speech]
        if view.cue.event == "deal":
            speech.append(f"{view.texts['title']} {view.texts['number']}".strip() + ".")
        if latest != self._spoken and not view.panel:
            self._spoken = latest
            speech.append(latest[0])
        return " ".join(filter(None, speech))

    def _keep_first_paint(self, view: View) -> None:
        """A copy of the table, for static/first_paint.js to show before Python starts."""
        state = self._app.state
        attempt = state.own.attempt
        shown = (view.texts["goal"], view.page["data-level"], view.page["data-wreath"])
        latest = (attempt.touched, shown, self.words.language)
        is_resumed = state.mode is state.own and not state.own.session.is_visiting
        if is_resumed and attempt.touched and latest != self._first_paint:
            self._first_paint = latest
            state.profile.save_first_paint(self._copy_of(view))

    def _copy_of(self, view: View) -> Json:
        hooks = ("game", "deal", "outcome", "fans", "level", "round", "empty-fans", "wreath")
        return {
            "page": {name: view.page[f"data-{name}"] for name in hooks},
            # The number with which a plain link to a deal would resume this game.
            "linked": None if self._app.state.own.attempt.link_moves else view.page["data-deal"],
            "piles": {name: " ".join(map(str, pile.cards)) for name, pile in view.piles.items()},
            "stock": view.stock,
            "language": self.words.language,
            "stock_words": view.stock_words,
            "texts": view.texts,
        }
