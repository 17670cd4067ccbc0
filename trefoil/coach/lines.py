"""Which moves of a line depend on which, and so the plan that takes a card home.

Moves that share no fan or foundation can change places, whatever the game's rules.
"""

from typing import NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.moves import UP, Move, Turn
from trefoil.engine.rules import Position

Line = tuple[Move, ...]


def end_of(position: Position, line: Line) -> Position:
    for move in line:
        position = position.play(move)
    return position


def needs_of(position: Position, line: Line) -> list[int]:
    """For each move, the places in the line of itself and of all that must precede it, as bits."""
    fans = enumerate(position.fans, 1)
    pile_of: dict[Card, int | str] = {card: number for number, fan in fans for card in fan}
    latest: dict[int | str, int] = {}
    needs = []
    for place, (card, onto) in enumerate(line):
        assert card
        source = pile_of.get(card, card.suit)
        if isinstance(onto, Card):
            target = pile_of[onto]
        else:
            target = source if onto == UP else onto or card.suit
        pile_of[card] = target
        needs.append(1 << place | latest.get(source, 0) | latest.get(target, 0))
        latest[source] = latest[target] = needs[-1]
    return needs


def moves_at(line: Line, places: int) -> Line:
    return tuple(move for place, move in enumerate(line) if places >> place & 1)


def arrivals(position: Position, line: Line) -> dict[Card, int]:
    """The cards that the line gains, each with the place of the move that first takes it home."""
    first: dict[Card, int] = {}
    is_home: dict[Card, bool] = {}
    for place, (card, onto) in enumerate(line):
        if card and not position.is_home(card):
            is_home[card] = onto is None
            if onto is None:
                first.setdefault(card, place)
    return {card: place for card, place in first.items() if is_home[card]}


def rest_of(position: Position, line: Line, turn: Turn) -> Line | None:
    """What is left of the line after the turn; None unless it could have begun with that turn."""
    if line[: len(turn)] == turn:
        return line[len(turn) :]
    if turn[0] not in line:
        return None
    needs, left = needs_of(position, line), -1
    for move in turn:
        for place, step in enumerate(line):
            if step == move and needs[place] & left == 1 << place:
                left ^= 1 << place
                break
        else:
            return None
    return moves_at(line, left)


class Plan(NamedTuple):
    """Steps that are legal in order and take `goal` home. The line can begin with them."""

    goal: Card
    steps: Line


def plan_for(position: Position, line: Line) -> Plan | None:
    """The plan with the fewest steps. None if the line gains no card."""
    places = arrivals(position, line)
    if not places:
        return None
    needs = needs_of(position, line)
    goal = min(places, key=lambda card: needs[places[card]].bit_count())
    return Plan(goal, moves_at(line, needs[places[goal]]))
