"""Carry a line over to a position that the player reached by leaving it.

The result is always played through, so a poor guess here loses a line but never gives a false one.
"""

from trefoil.coach.lines import Line
from trefoil.engine.moves import Move
from trefoil.engine.rules import Fan, Position
from trefoil.solver import Search


def way_back(before: Position, move: Move, after: Position) -> Move | None:
    """The move that exactly reverses another, if the rules allow one."""
    assert move.card
    return next((back for back in after.moves_of(move.card) if after.play(back) == before), None)


def search_mended(position: Position, line: Line) -> Search[tuple[int, Line]]:
    """The cards home, and the moves, after doing what can still be done of each step."""
    played: list[Move] = []
    best, length = position.cards_home, 0
    for step in line:
        yield
        position = _attempt(position, step, played)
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
    assert move.card
    return not position.refusal(move.card, move.onto)


def _attempt(position: Position, step: Move, played: list[Move]) -> Position:
    """Clear the step's way, or send its card elsewhere. Do nothing if neither helps."""
    card, host = step.card, step.host
    assert card
    if _allows(position, step):
        played.append(step)
        return position.play(step)
    fan = position.fan_of(card)
    if not fan or host in fan[-2:-1]:
        return position
    moves: list[Move] = []
    here = _uncover(position, fan, fan.index(card), moves)
    if host and not here.moves_of(card) and host in (fan := here.fan_of(host)):
        here = _uncover(here, fan, fan.index(host), moves)
    if host and not here.moves_of(card) and (back := here.moves_of(host)):
        moves.append(back[-1])
        here = here.play(back[-1])
    options = here.moves_of(card)
    if step not in options and not (host and options):
        return position
    moves.append(step if step in options else options[0])
    played += moves
    return here.play(moves[-1])


def _uncover(position: Position, fan: Fan, depth: int, moves: list[Move]) -> Position:
    for card in reversed(fan[depth + 1 :]):
        if not (options := position.moves_of(card)):
            break
        moves.append(options[0])
        position = position.play(options[0])
    return position
