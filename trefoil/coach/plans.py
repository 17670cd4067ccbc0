"""The part of a line that takes its next card home."""

from typing import NamedTuple

from trefoil.coach.lines import Line, arrivals, moves_at, needs_of
from trefoil.engine.cards import Card
from trefoil.engine.rules import Position


class Plan(NamedTuple):
    """`steps` are legal in order and end with `goal` going home. The line can begin with them."""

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
