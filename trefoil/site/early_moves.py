"""The welcome deal's first moves by tap, as a table that static/early_play.js only looks up."""

from trefoil.app import piles
from trefoil.app.intents import Tap
from trefoil.app.response import Selection
from trefoil.app.taps import single_tap
from trefoil.coach import guide
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position

EARLY_MOVES = 8

# The guide's step, and for each card that can move: its pile after a tap, and the row that
# follows. That row's number is 0 past the table's end.
Row = tuple[str, dict[str, tuple[str, int]]]


def early_moves(start: Position) -> list[Row]:
    places: dict[tuple[Position, frozenset[str]], int] = {(start, frozenset()): 0}
    queue = [(start, frozenset[str](), 0)]
    rows: list[Row] = []
    for position, seen, depth in queue:
        step = guide.due_step(seen, position, round_is_over=False)
        taps = {}
        for card in position.fan_tops:
            move = single_tap(position, Tap(piles.pile_of(position, card), card), Selection())
            if isinstance(move, Move):
                after = (position.play(move), seen | {step} - {""})
                if depth < EARLY_MOVES and after not in places:
                    places[after] = len(queue)
                    queue.append((*after, depth + 1))
                taps[str(card)] = (piles.destination(position, move), places.get(after, 0))
        rows.append((step or "go-on", taps))
    return rows
