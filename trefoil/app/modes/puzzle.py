"""A puzzle: a layout to bring to par. It is made here, or is one of the player's own slips."""

from trefoil.app.modes.base import Mode
from trefoil.app.state import State
from trefoil.engine.game import Game
from trefoil.engine.rules import Position
from trefoil.store.progress import Layout, Progress


class Puzzle(Mode):
    name = "puzzle"

    def __init__(self, start: Position, number: int, mistake: Layout | None = None) -> None:
        super().__init__(Game(start))
        self.number, self.mistake = number, mistake
        self.query = "" if mistake else "?puzzle"
        self._is_counted = False

    def settle(self, state: State) -> None:
        super().settle(state)
        if self.standing.round == "par" and not self._is_counted:
            self._is_counted = True
            state.profile.change_progress(self._solved)

    def _solved(self, progress: Progress) -> Progress:
        if self.mistake:
            return progress.with_mistake_mended(self.mistake.game, self.mistake.layout)
        return progress.with_puzzle_solved()
