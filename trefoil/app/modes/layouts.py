"""The modes that are played on a layout: a lesson, a puzzle, and the player's own cards."""

from collections.abc import Callable
from typing import ClassVar

from trefoil.app.agenda import Agenda
from trefoil.app.links import query_for
from trefoil.app.modes.base import Mode
from trefoil.app.response import Response
from trefoil.app.snapshot import ModeName
from trefoil.coach.costs import search_cost
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout
from trefoil.engine.moves import Move
from trefoil.store.profile import Profile
from trefoil.store.progress import Progress
from trefoil.text.words import phrase


class PuzzleMode(Mode):
    """A layout to bring to par. `count` adds it to the player's progress, once it is solved."""

    name: ClassVar[ModeName] = "puzzle"

    def __init__(
        self,
        profile: Profile,
        game: Game,
        query: str,
        number: int,
        count: Callable[[Progress], Progress],
    ) -> None:
        super().__init__(profile, game)
        self.query, self.number, self._count = query, number, count
        self._is_counted = False

    def settle(self, agenda: Agenda, response: Response) -> None:
        super().settle(agenda, response)
        if self.standing.round == "par" and not self._is_counted:
            self._is_counted = True
            self.profile.change_progress(self._count)


class LessonMode(PuzzleMode):
    """A small puzzle in which a costly move is explained and taken back."""

    name = "lesson"

    def try_move(self, move: Move) -> Response:
        if self.advisor.ask(search_cost, self.game.position, move).need().costly:
            return self.turn_down(move, phrase("lesson.taken-back"))
        return self.play(move)


class LayoutMode(Mode):
    """A table that the player typed or was sent. The last one played is kept, but never counted."""

    name = "layout"

    def __init__(self, profile: Profile, game: Game) -> None:
        super().__init__(profile, game)
        self.query = query_for(game, with_moves=True)

    def note_move(self) -> None:
        game = self.game
        saved = game.variant.id, linked_layout(game.position_at(0)), " ".join(map(str, game.moves))
        self.profile.change_progress(lambda so_far: so_far.with_own_layout(*saved))
        self.query = query_for(game, with_moves=False)  # which resumes what was just saved

    note_undo = note_move
