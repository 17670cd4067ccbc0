"""Carry a line over to a position that the player reached by leaving it.

The result is always played through, so a poor guess here loses a line but never gives a false one.
"""

from trefoil.coach.lines import Line, end_of
from trefoil.engine.cards import Card
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.solver import Search

_DEPTH = 2


def way_back(before: Position, move: Move, after: Position) -> Move | None:
    """The move that exactly reverses another, if the rules allow one."""
    assert move.card
    return next((back for back in after.moves_of(move.card) if after.play(back) == before), None)


def search_carried_over(start: Position, line: Line, detour: Line) -> Search[tuple[int, Line]]:
    """The cards home, and a line from where the detour ends.

    Nothing is lost if the detour has only moves that can be reversed and safe cards going home.
    """
    goal = end_of(start, line).cards_home
    position = start
    back: Line = ()
    for move in detour:
        yield
        before, position = position, position.play(move)
        if reverse := way_back(before, move, position):
            back = (reverse, *back)
    onward = yield from _search_mended(position, line)
    if onward[0] >= goal or not back:
        return onward
    returning = yield from _search_mended(position, back + line)
    return returning if returning[0] > onward[0] else onward


def _search_mended(position: Position, line: Line) -> Search[tuple[int, Line]]:
    """The cards home, and the moves, after doing what can still be done of each step."""
    played: list[Move] = []
    best, length = position.cards_home, 0
    for step in line:
        yield
        moves = (yield from _search_step(position, step)) or ()
        position = end_of(position, moves)
        played += moves
        if position.cards_home > best:
            best, length = position.cards_home, len(played)
    return best, tuple(played[:length])


def search_trimmed(position: Position, line: Line) -> Search[Line]:
    """The line without the moves that it can spare. It gets at least as many cards home."""
    positions = [position]
    for move in line:
        yield
        positions.append(positions[-1].play(move))
    for place in reversed(range(len(line))):
        if line[place].onto:
            rest = yield from _search_rest(positions[place], line[place + 1 :], positions[-1])
            if rest is not None:
                line = line[:place] + rest
    return line


def _search_rest(position: Position, line: Line, end: Position) -> Search[Line | None]:
    """The moves that are still legal in their turn, if they do as well as `end`."""
    played = []
    for move in line:
        yield
        assert move.card
        if _allows(position, move):
            position = position.play(move)
            played.append(move)
        elif not move.onto and not position.is_home(move.card):
            return None
    return tuple(played) if position.cards_home >= end.cards_home else None


def _allows(position: Position, move: Move) -> bool:
    return move.card is not None and not position.refusal(move.card, move.onto)


def _search_step(position: Position, step: Move) -> Search[Line | None]:
    """Moves that do a step's work: its card goes home, or leaves its place for any host."""
    card = step.card
    assert card
    if _allows(position, step):
        return (step,)
    if position.is_home(card) or step.host in position.fan_of(card)[-2:-1]:
        return None
    if step.onto:
        return (yield from _search_lift(position, card, _DEPTH))
    moves: Line = ()
    for rank in range(position.height(card.suit) + 1, card.rank + 1):
        each = Card(rank, card.suit)
        more = yield from _search_uncover(end_of(position, moves), each, _DEPTH)
        if more is None or not _allows(end_of(position, moves + more), Move(each)):
            return None
        moves += (*more, Move(each))
    return moves


def _search_uncover(position: Position, card: Card, depth: int) -> Search[Line | None]:
    moves: Line = ()
    fan = position.fan_of(card)
    for cover in reversed(fan[fan.index(card) + 1 :]) if fan else ():
        more = yield from _search_lift(position, cover, depth)
        if more is None:
            return None
        position, moves = end_of(position, more), moves + more
    return moves


def _search_lift(position: Position, card: Card, depth: int) -> Search[Line | None]:
    """Move a card from its place, first freeing a host for it if none is free."""
    yield
    moves = yield from _search_uncover(position, card, depth)
    if moves is None:
        return None
    position = end_of(position, moves)
    if options := position.moves_of(card):
        return (*moves, options[0])
    for host in position.hosts_of(card) if depth else ():
        if position.is_home(host):
            more: Line | None = tuple(position.moves_of(host)[:1])
        elif host not in position.fan_of(card):
            more = yield from _search_uncover(position, host, depth - 1)
        else:
            continue
        if more and _allows(end_of(position, more), Move(card, host)):
            return (*moves, *more, Move(card, host))
    return None
