"""Turn a search's steps into a line that a person can follow, in the games with a special move.

A step is any move but one home. Cards go home as early as they can, so steps fix the whole line.
"""

from trefoil.engine.cards import KING
from trefoil.engine.moves import UP, Destination, Move
from trefoil.engine.rules import Position
from trefoil.solver.bits import CARD_OF, LANE, LANE_STARTS, NUMBER_OF, NUMBERS
from trefoil.solver.searches import Search

# A card's number builds it on its successor, or moves a king to an empty fan. Negated, it draws.
Steps = list[int]


def line_of(position: Position, steps: Steps, par: int) -> Search[tuple[Move, ...]]:
    """Keep only the steps that par needs, and put off the draw for as long as possible."""
    table = _Table(position)
    steps = yield from _needed(table, steps, par)
    later = yield from _drawing_late(table, steps, par)
    if later != steps:
        steps = yield from _needed(table, later, par)
    moves: list[Move] = []
    table.cards_home_after(steps, moves)
    return tuple(moves)


def _needed(table: "_Table", steps: Steps, par: int) -> Search[Steps]:
    """The steps that par needs. Dropping one can make another needless, so it goes round."""
    place = kept = 0
    while kept < len(steps):
        yield
        place = (place - 1) % len(steps)
        without = steps[:place] + steps[place + 1 :]
        if table.cards_home_after(without) == par:
            steps, kept = without, 0
        else:
            kept += 1
    return steps


def _drawing_late(table: "_Table", steps: Steps, par: int) -> Search[Steps]:
    draw = next((place for place, step in enumerate(steps) if step < 0), len(steps))
    for place in range(draw + 1, len(steps)):
        yield
        swapped = [*steps[:draw], steps[place], *steps[draw:place], *steps[place + 1 :]]
        if table.cards_home_after(swapped) == par:
            steps, draw = swapped, draw + 1
    return steps


class _Table:
    """A position in card numbers, on which steps can be tried quickly."""

    def __init__(self, position: Position) -> None:
        # Cards at home are placed in an extra fan, whose top card is no real one.
        self._fans = [[NUMBER_OF[card] for card in fan] for fan in position.fans] + [[-1]]
        self._places = [-1] * (len(NUMBERS) + 1)
        for place, fan in enumerate(self._fans[:-1]):
            for card in fan:
                self._places[card] = place
        suits = zip(LANE_STARTS, position.home, strict=True)
        self._next_home = [start + height + 1 for start, height in suits]

    def cards_home_after(self, steps: Steps, moves: list[Move] | None = None) -> int:
        """Play the steps that are possible when their turn comes, and note the `moves` made."""
        fans, places = [*map(list.copy, self._fans)], self._places.copy()
        next_home = self._next_home.copy()
        _send_home(fans, places, next_home, moves)
        for step in steps:
            if onto := _take(step, fans, places):
                if moves is not None:
                    moves.append(Move(CARD_OF[abs(step)], onto))
                _send_home(fans, places, next_home, moves)
        return sum(next_home) - sum(LANE_STARTS) - len(next_home)


def _take(step: int, fans: list[list[int]], places: list[int]) -> Destination:
    """Where the step's card went; None if it could not move."""
    card = abs(step)
    fan = fans[places[card]]
    onto: Destination
    if step < 0 and card in fan[:-1]:
        place, onto = places[card], UP
    elif step < 0 or fan[-1] != card:
        return None
    elif fans[places[card + 1]][-1] == card + 1:
        place, onto = places[card + 1], CARD_OF[card + 1]
    elif card % LANE == KING and len(fan) > 1 and [] in fans:
        place = fans.index([])
        onto = place + 1
    else:
        return None
    fan.remove(card)
    fans[place].append(card)
    places[card] = place
    return onto


def _send_home(
    fans: list[list[int]], places: list[int], next_home: list[int], moves: list[Move] | None
) -> None:
    moved = True
    while moved:
        moved = False
        for suit, card in enumerate(next_home):
            while fans[places[card]][-1] == card:
                fans[places[card]].pop()
                places[card] = -1
                if moves is not None:
                    moves.append(Move(CARD_OF[card]))
                next_home[suit] = card = card + 1
                moved = True
