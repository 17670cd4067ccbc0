"""Why par is the limit: what each suit waits for when the best line has been played."""

from typing import Literal, NamedTuple, get_args

from trefoil.coach.hopeless import hopeless
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.cards import Card
from trefoil.engine.rules import Position
from trefoil.solver import Search

# The firmest reason comes first.
Kind = Literal["king", "host beneath", "no empty fan", "host covered", "no room", "covered later"]


class Limit(NamedTuple):
    """The suit stops short of `card`, because `holder` lies above it in its fan.

    It does so both now and at the end of the best line, except in the last of these kinds.

    | kind          | why `holder` stays                                                   |
    | king          | it is a king, which can only go home                                 |
    | host beneath  | its only host lies under it in the same fan                          |
    | no empty fan  | it is a king, and no fan is or can be emptied after the best line    |
    | host covered  | no line at all uncovers a host for it, or gets it home               |
    | no room       | it may be able to move, but no line adds `card` to what par gets     |
    | covered later | it is not there yet: the best line puts it there                     |
    """

    card: Card
    holder: Card
    kind: Kind
    hosts: tuple[Card, ...]  # the cards now in the fans that could take `holder` if they were free


def search_limits(knowledge: Knowledge, position: Position) -> Search[tuple[Limit, ...]]:
    """A limit for each unfinished suit, in the order "CDHS". Empty if the reach is inexact."""
    reach = yield from knowledge.search_reach(position)
    if not reach.exact:
        return ()
    end = position
    for move in reach.line:
        yield
        end = end.play(move)
    limits = []
    for card in end.next_home:
        yield
        limits.append(_limit(position, end, card))
    return tuple(limits)


def _limit(now: Position, end: Position, card: Card) -> Limit:
    above = _above(end, card)
    holders = [each for each in above if each in _above(now, card)]
    if not holders:
        return Limit(card, above[0], "covered later", _hosts(now, above[0]))
    limits = (Limit(card, each, _kind(now, end, each), _hosts(now, each)) for each in holders)
    return min(limits, key=lambda limit: get_args(Kind).index(limit.kind))


def _kind(now: Position, end: Position, holder: Card) -> Kind:
    if now.fills_empty_fan(holder):
        return "no empty fan" if hopeless(end).no_empty_fan else "no room"
    if not (hosts := now.hosts_of(holder)):
        return "king"
    if all(holder in _above(now, host) and holder in _above(end, host) for host in hosts):
        return "host beneath"
    if now.can_draw:  # the draw can uncover any host
        return "no room"
    stuck, covered, _ = hopeless(now)
    return "host covered" if holder in stuck and covered.issuperset(hosts) else "no room"


def _above(position: Position, card: Card) -> tuple[Card, ...]:
    fan = position.fan_of(card)
    return fan and fan[fan.index(card) + 1 :]


def _hosts(position: Position, card: Card) -> tuple[Card, ...]:
    return tuple(host for host in position.hosts_of(card) if not position.is_home(host))
