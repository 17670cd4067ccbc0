"""How each round went against par, and the first move in it that cost cards."""

from typing import NamedTuple

from trefoil.coach.advisor import Advisor
from trefoil.engine.cards import KING, Card
from trefoil.engine.moves import REDEAL, Move
from trefoil.game import Game
from trefoil.solver import ceiling


class Slip(NamedTuple):
    """The turn at `cursor` lost `cost` cards, or at least that many if not `exact`."""

    cursor: int
    number: int
    move: Move
    cost: int
    exact: bool
    buried: Card | None
    better: tuple[Move, ...]


class RoundResult(NamedTuple):
    round: int
    home: int
    par: int
    exact: bool
    slip: Slip | None


def round_cursors(game: Game, round_number: int) -> range:
    """Where in the history the round lies."""
    found = [at for at, position in enumerate(game.positions) if position.round == round_number]
    return range(found[0], found[-1] + 1)


def round_result(game: Game, round_number: int, advisor: Advisor) -> RoundResult:
    """Raises StillThinking until the searches that it needs are done."""
    cursors = round_cursors(game, round_number)
    first, last = game.positions[cursors[0]], game.positions[cursors[-1]]
    if last.is_won:
        return RoundResult(round_number, last.cards_home, last.cards_home, True, None)
    start = advisor.solution(first)
    par = max(start.par, last.cards_home)
    slip = _slip(game, cursors, par, advisor) if last.cards_home < par else None
    return RoundResult(round_number, last.cards_home, par, start.exact, slip)


def _slip(game: Game, cursors: range, par: int, advisor: Advisor) -> Slip | None:
    positions = game.positions

    def out_of_reach(cursor: int) -> bool:
        if ceiling(positions[cursor]) < par:
            return True
        found = advisor.solution(positions[cursor])
        return found.exact and found.par < par

    good, bad = cursors[0], cursors[-1]
    if out_of_reach(bad):
        # What can be reached never rises, so halving finds the move.
        while bad - good > 1:
            middle = (good + bad) // 2
            good, bad = (good, middle) if out_of_reach(middle) else (middle, bad)
        left, exact = advisor.solution(positions[bad])[:2]
        left = left if exact else ceiling(positions[bad])
    elif bad < game.cursor:  # the round ended in a redeal
        good, left, exact = bad, positions[bad].cards_home, True
    else:
        return None

    before = advisor.solution(positions[good])
    if before.par <= left:
        return None  # an unfinished search blames no move
    move = game.turns[good][0]
    number = sum(map(len, game.turns[:good])) + 1
    buried = None if move == REDEAL else _buried(game, good, before.moves)
    return Slip(good, number, move, before.par - left, exact and before.exact, buried, before.moves)


def _buried(game: Game, cursor: int, better: tuple[Move, ...]) -> Card | None:
    """The card under the move that the better line needs first."""
    onto = game.turns[cursor][0].host
    covered = game.positions[cursor].fan_of(onto) if onto else ()
    needed = [card for step in better for card in step if card and card in covered]
    return next((card for card in needed if card != onto and card.rank != KING), onto)
