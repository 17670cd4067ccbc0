"""A lesson: a small layout on which a costly move is explained and taken back."""

from trefoil.app.modes.base import Mode
from trefoil.app.state import State
from trefoil.coach.lessons import LESSONS
from trefoil.engine.game import Game
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import Move
from trefoil.engine.variants import TREFOIL
from trefoil.text.words import say


class Lesson(Mode):
    name = "lesson"

    def __init__(self, number: int) -> None:
        self.number, self.lesson = number, LESSONS[number - 1]
        self._is_counted = False
        super().__init__(Game(parse_linked_layout(self.lesson.layout, TREFOIL)))
        self.query = f"?lesson={number}"

    def try_move(self, state: State, move: Move) -> None:
        if self.advisor.cost(self.game.position, move).need().costly:
            self.turn_down(state, move, say("lesson.taken-back"))
        else:
            self.play(state, move)

    def settle(self, state: State) -> None:
        super().settle(state)
        if self.standing.round == "par" and not self._is_counted:
            self._is_counted = True
            state.profile.change_progress(lambda progress: progress.with_lesson(self.number))
