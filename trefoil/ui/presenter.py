"""What is remembered from one view to the next: what was said, and what a reload will paint."""

from trefoil.store.attempt import Attempt
from trefoil.store.records import Json
from trefoil.ui import words
from trefoil.ui.render import render
from trefoil.ui.state import State
from trefoil.ui.view import Cue, Notice, View


class Presenter:
    def __init__(self, state: State) -> None:
        self._state = state
        self._spoken = ""
        self._kept: tuple[int, str] | None = None

    def view(self) -> View:
        state = self._state
        view = render(state)
        self._keep_for_first_paint(view)
        if not view.dialog and self._report_storage():
            view = render(state)

        speech = [view.cue.speech]
        if view.notice.text not in (self._spoken, words.THINKING) and not view.dialog:
            speech.append(view.notice.text)
        self._spoken, state.cue = view.notice.text, Cue()
        return view._replace(cue=view.cue._replace(speech=" ".join(filter(None, speech))))

    def forget_speech(self) -> None:
        """The same reply to a new action is worth saying again."""
        self._spoken = ""

    def _keep_for_first_paint(self, view: View) -> None:
        session = self._state.session
        latest = (session.attempt.touched, view.texts["goal"])
        if latest != self._kept and not session.is_visiting and not self._state.demonstration:
            self._kept = latest
            session.profile.save_first_paint(_first_paint(view, session.attempt))

    def _report_storage(self) -> bool:
        troubles = self._state.session.profile.take_troubles()
        texts = [words.set_aside(str(t.fault)) if t.fault else words.CANNOT_SAVE for t in troubles]
        self._state.news += map(Notice, texts)
        return bool(texts)


def _first_paint(view: View, attempt: Attempt) -> Json:
    """Enough of a view for static/first_paint.js to show the table before Python starts."""
    dealt = {name: pile.cards for name, pile in view.piles.items() if pile.dealt}
    return {
        "page": view.page,
        # The number with which a plain link to a deal would resume this game.
        "linked": None if attempt.link_moves else view.page["deal"],
        "piles": {name: " ".join(map(str, cards)) for name, cards in dealt.items()},
        "redeals": view.stock["data-redeals"],
        "texts": view.texts,
    }
