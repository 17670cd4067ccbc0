"""Putting a lesson, a puzzle or a layout on the table. The player's own game is not touched."""

from contextlib import suppress

from trefoil.app.agenda import AHEAD, Inquiry
from trefoil.app.modes.layout import Layout, as_saved, restored
from trefoil.app.modes.lesson import Lesson
from trefoil.app.modes.own_game import OwnGame
from trefoil.app.modes.puzzle import Puzzle
from trefoil.app.state import State
from trefoil.coach.lessons import LESSONS
from trefoil.coach.puzzles import search_puzzle
from trefoil.engine.errors import NotationError, TrefoilError, quoted
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout, parse_layout, parse_linked_layout
from trefoil.engine.rules import Position
from trefoil.text.words import say


class Practice:
    def __init__(self, state: State) -> None:
        self._state = state
        self._puzzle: Inquiry[Position] | None = None

    def lesson(self, number: int | str) -> None:
        if str(number) not in map(str, range(1, len(LESSONS) + 1)):
            raise NotationError.because("no-lesson", text=quoted(str(number)), most=len(LESSONS))
        self._state.lay_out(Lesson(int(number)))

    def puzzle(self) -> None:
        solved = self._state.profile.progress().puzzles_solved
        start, self._puzzle = self._upcoming(solved).need(), None
        self._state.lay_out(Puzzle(start, solved + 1))

    def look_ahead(self) -> None:
        if isinstance(mode := self._state.mode, Puzzle) and not mode.mistake:
            self._state.agenda.want(self._upcoming(mode.number), AHEAD)

    def _upcoming(self, solved: int) -> Inquiry[Position]:
        if not self._puzzle:
            self._puzzle = Inquiry(
                search_puzzle(self._state.profile.random.getrandbits(32), solved)
            )
        return self._puzzle

    def mistake(self) -> None:
        """The newest that is still to be mended, or the one after that on the table."""
        state, mode = self._state, self._state.mode
        waiting = state.profile.progress().mistakes
        if isinstance(mode, Puzzle) and mode.mistake in waiting:
            waiting = (waiting * 2)[waiting.index(mode.mistake) + 1 :]
        for mistake in waiting:
            with suppress(TrefoilError):
                start = restored(mistake).position
                if _is_from(state.own, start):  # the coach is about to show that game's answer
                    state.own.note_help()
                return state.lay_out(Puzzle(start, 0, mistake))
        return state.say(say("mistakes.none"))

    def typed_layout(self, text: str) -> None:
        variant, words = self._state.own.game.variant, text.split()
        is_linked = len(words) == 1 and "-" in text and ":" not in text
        mode = Layout(Game((parse_linked_layout if is_linked else parse_layout)(text, variant)))
        mode.note_move(self._state)
        self._state.lay_out(mode)

    def linked_layout(self, game: Game) -> None:
        """A link to the layout that was last played, as on a reload, carries on with it."""
        saved = self._state.profile.progress().own_layout
        if saved and as_saved(game) == saved._replace(moves=""):
            self.last_layout()
        else:
            self._state.lay_out(Layout(game))

    def last_layout(self) -> None:
        if saved := self._state.profile.progress().own_layout:
            self._state.lay_out(Layout(restored(saved)))


def _is_from(own: OwnGame, start: Position) -> bool:
    played = (own.game.position_at(cursor) for cursor in range(own.game.last_cursor + 1))
    layouts = (linked_layout(each) for each in played if each.home == start.home)
    return not own.game.position.is_won and linked_layout(start) in layouts
