"""A line as text for a saved game: the cursor that it starts from, then its moves."""

from trefoil.coach.lines import Line, end_of
from trefoil.engine.errors import TrefoilError
from trefoil.engine.game import Game
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position

MOST_NOTES = 12
MOST_MOVES = 400


def note_of(cursor: int, line: Line) -> str:
    return " ".join(map(str, (cursor, *line)))


def read_note(game: Game, note: str) -> tuple[Position, int, Line] | None:
    """A position, the cards that the line gets home, and the line. None unless it can be played."""
    number, *words = note.split(" ", MOST_MOVES)
    try:
        cursor, line = int(number), tuple(map(Move.parse, words))
        if not 0 <= cursor <= game.last_cursor:
            return None
        position = game.position_at(cursor)
        return position, end_of(position, line).cards_home, line
    except (ValueError, TrefoilError):
        return None
