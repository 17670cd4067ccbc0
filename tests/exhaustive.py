"""Checks on the solver that know nothing but Position's own rules."""

from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.rules import Position
from trefoil.solver import ceiling, finish, search_par, solver_for


def home_first(position):
    """Few enough moves to exhaust a full same-suit table."""
    moves = position.fan_moves()
    return [move for move in moves if not move.onto][:1] or moves


def best_foundations(position, limit, moves_of=Position.legal_moves):
    """Every way that the foundations can stand at par; None beyond `limit` positions."""
    seen = {position}
    stack = [position]
    while stack:
        here = stack.pop()
        if here.is_won:
            return {here.home}
        if len(seen) > limit:
            return None
        for move in reversed(moves_of(here)):
            after = here.play(move)
            if after not in seen:
                seen.add(after)
                stack.append(after)
    par = max(each.cards_home for each in seen)
    return {each.home for each in seen if each.cards_home == par}


def cards_home_after(position, moves):
    """None if the line is illegal."""
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMoveError:
        return None
    return position.cards_home


def check_line(position, solution):
    """The line reaches par, and does not without any one of its moves."""
    moves = solution.moves
    assert cards_home_after(position, moves) == solution.par
    for place in range(len(moves)):
        without = cards_home_after(position, moves[:place] + moves[place + 1 :])
        assert without is None or without < solution.par


def check_solver(position, par):
    """Everything that an exact solver says about a last round whose par is known."""
    solution = finish(search_par(position))
    assert (solution.par, solution.exact) == (par, True)
    assert ceiling(position) >= par
    assert finish(solver_for(position.variant).search_win(position)) is (par == 52)
    check_line(position, solution)
    return solution


def par_by_every_move(position, limit):
    """None beyond `limit` positions."""
    best = best_foundations(position, limit)
    return best and sum(best.pop())


def follow_hints(position):
    """Solve afresh after every move, and play the first move of each line."""
    for _ in range(3 * 52):
        moves = finish(search_par(position)).moves
        if not moves:
            return position
        position = position.play(moves[0])
    raise AssertionError("The hints go round in a circle.")
