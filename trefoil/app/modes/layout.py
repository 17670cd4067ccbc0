"""A table that the player typed or was sent. The last one played is kept, but never counted."""

from trefoil.app.links import query_for
from trefoil.app.modes.base import Mode
from trefoil.app.state import State
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.variants import variant_named
from trefoil.store import progress


class Layout(Mode):
    name = "layout"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.query = query_for(game, with_moves=True)

    def note_move(self, state: State) -> None:
        saved = as_saved(self.game)
        state.profile.change_progress(lambda so_far: so_far.with_own_layout(*saved))
        self.query = query_for(self.game, with_moves=False)  # which resumes what was just saved

    def note_undo(self, state: State) -> None:
        self.note_move(state)


def as_saved(game: Game) -> progress.Layout:
    moves = " ".join(map(str, game.moves))
    return progress.Layout(game.variant.id, linked_layout(game.position_at(0)), moves)


def restored(saved: progress.Layout) -> Game:
    game = Game(parse_linked_layout(saved.layout, variant_named(saved.game)))
    for move in saved.moves.split():
        game.play(move)
    return game
