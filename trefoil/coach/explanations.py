"""Why a costly move costs cards.

Where a card has one host, a build can do harm only by pinning that host, or by getting in the way
of the draw. A king's move or a draw can also spend what another card needed.
"""

from typing import Literal, NamedTuple

from trefoil.coach.costs import search_cost
from trefoil.coach.hopeless import hopeless
from trefoil.coach.knowledge import Knowledge, Reach
from trefoil.coach.lines import Line, arrivals, moves_at, needs_of, plan_for
from trefoil.engine.cards import Card
from trefoil.engine.moves import REDEAL, UP, Move
from trefoil.engine.rules import Position
from trefoil.solver import Search, search_par

_DrawKind = Literal["wasted draw", "covering draw", "blocked draw"]
Kind = Literal["pin", "pinned king", "wrong king", _DrawKind, "early redeal", "plain"]


class Why(NamedTuple):
    """What the best line does that the costly move spoils.

    | kind          | `card`                                 | `better`                         |
    | pin           | the card built on                      | its own build, which came first  |
    | pinned king   | the king built on                      | its move to an empty fan         |
    | wrong king    | a king that is left without a fan      | its move to an empty fan         |
    | wasted draw   | a card to draw instead; par needs one  | its draw                         |
    | covering draw | the top card that the draw covers      | its move, or a build on it       |
    | blocked draw  | a card to draw, in the fan built on    | its draw, which would now cover  |
    |               |                                        | the card that was moved          |
    | early redeal  | a card that could still go home        | the first step towards that      |
    | plain         | a card that the best line gets home    | the first step towards that      |
    """

    kind: Kind
    card: Card
    better: Move
    # Legal in order from the position before the costly move, and they keep its reach. They end
    # with `better`, or in an early redeal and a plain case begin with it and take `card` home.
    steps: Line
    frees: Card  # a card, in any fan, that the best line takes home by way of `better`
    lost: bool  # proven: after the costly move, no line at all gets `frees` home this round
    only_way: bool  # proven: no line keeps the reach without `better` (for a king, to any fan)


def search_why(knowledge: Knowledge, position: Position, move: Move) -> Search[Why]:
    """Explain a move whose `Cost` is `costly`."""
    yield from search_cost(knowledge, position, move)
    best = yield from knowledge.search_reach(position)
    if move == REDEAL:
        plan = plan_for(position, best.line)
        assert plan
        return Why("early redeal", plan.goal, plan.steps[0], plan.steps, plan.goal, True, False)

    line = yield from _search_line_to_explain(position, move, best)
    after = position.play(move)
    still_gained = arrivals(after, (yield from knowledge.search_reach(after)).line)
    lost = yield from _search_lost(after)
    needs, gained = needs_of(position, line), arrivals(position, line)

    def doubt(card: Card) -> tuple[bool, bool]:
        return card not in lost, card in still_gained or after.is_home(card)

    if not (spoiled := _how_blocked(position, move, line)):
        goal = min(gained, key=lambda card: (doubt(card), needs[gained[card]].bit_count()))
        steps = moves_at(line, needs[gained[goal]])
        return Why("plain", goal, steps[0], steps, goal, goal in lost, False)

    kind, card, place = spoiled
    fan = position.fan_of(card)
    under = fan[: fan.index(card) + (kind == "wasted draw")]
    freed = (each for each, arrival in gained.items() if needs[arrival] >> place & 1)
    frees = min(freed, key=lambda each: (doubt(each), each not in under))
    steps = yield from _search_steps(knowledge, position, moves_at(line, needs[place]))
    is_pin = kind in ("pin", "pinned king")
    only_way = is_pin and (yield from _search_no_draw_helps(after, card, best))
    return Why(kind, card, steps[-1], steps, frees, frees in lost, only_way)


def _search_line_to_explain(position: Position, move: Move, best: Reach) -> Search[Line]:
    """The best line. For a draw, it is one without any draw if that makes par."""
    if move.onto == UP:
        without = yield from search_par(position._replace(has_drawn=True))
        if without.par == best.least:
            return without.moves
    return best.line


def _how_blocked(position: Position, move: Move, line: Line) -> tuple[Kind, Card, int] | None:
    """How a move blocks a line: the kind, the card affected, and the blocked move's index."""
    assert move.card
    drawn = next(((step.card, at) for at, step in enumerate(line) if step.onto == UP), None)
    if move.onto == UP:
        if drawn and drawn[0] and drawn[0] != move.card:
            return "wasted draw", drawn[0], drawn[1]
        top = position.fan_of(move.card)[-1]
        places = [at for at, step in enumerate(line) if top in step]
        return ("covering draw", top, places[0]) if places else None
    if isinstance(move.onto, int):
        return _king_left_out(position, move, line)
    host = move.host
    if not host or len(position.hosts_of(move.card)) > 1:
        return None
    for place, step in enumerate(line):
        if step.card == host and step.onto not in (None, UP):
            return "pinned king" if position.fills_empty_fan(host) else "pin", host, place
    if drawn and drawn[0] and drawn[0] in position.fan_of(host):
        return "blocked draw", drawn[0], drawn[1]
    return None


def _king_left_out(position: Position, move: Move, line: Line) -> tuple[Kind, Card, int] | None:
    """The first king that the line puts in its last empty fan, ahead of the king moved."""
    assert move.card
    for place, step in enumerate(line):
        if step.card and isinstance(step.onto, int) and position.fans.count(()) == 1:
            return ("wrong king", step.card, place) if step.card != move.card else None
        position = position.play(step)
    return None


def _search_steps(knowledge: Knowledge, position: Position, steps: Line) -> Search[Line]:
    """The steps to show: only the last, if that costs nothing now."""
    card, onto = steps[-1]
    assert card
    if isinstance(onto, int) and () in position.fans:
        onto = position.fans.index(()) + 1
    if len(steps) > 1 and not position.refusal(card, onto):
        cost = yield from search_cost(knowledge, position, Move(card, onto))
        if cost.safe:
            return (Move(card, onto),)
    return steps


def _search_lost(position: Position) -> Search[set[Card]]:
    lost = hopeless(position).stuck
    for draw in position.draws():
        yield
        if lost:
            lost &= hopeless(position, draw.card).stuck
    return lost


def _search_no_draw_helps(after: Position, pinned: Card, best: Reach) -> Search[bool]:
    """Whether no draw from under the pinned card makes up for the pin.

    A line with such a draw would do no worse if the drawn card lay in a fan of its own.
    """
    fan = after.fan_of(pinned)
    for drawn in fan[: fan.index(pinned)] if after.can_draw else ():
        fans = (*(tuple(card for card in each if card != drawn) for each in after.fans), (drawn,))
        easier = yield from search_par(after._replace(fans=fans, has_drawn=True))
        if easier.par >= best.least:
            return False
    return True
