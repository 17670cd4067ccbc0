"""Branch and bound over one choice: move a card now, or let another card go first."""

from trefoil.engine.cards import DECK
from trefoil.engine.rules import Position
from trefoil.solver.bits import BIT, KINGS, Start, runs_from_aces
from trefoil.solver.empty_fans import pruning
from trefoil.solver.empty_fans.pruning import Room
from trefoil.solver.same_suit.pruning import going_home, harmless
from trefoil.solver.same_suit.search import Builds, in_order
from trefoil.solver.searches import Search, Solution
from trefoil.solver.steps import line_of


def search_par(position: Position) -> Search[Solution]:
    par, moves = yield from _search_better(position, -1)
    return Solution(par, True, (yield from line_of(position, in_order(moves), par)))


def search_win(position: Position) -> Search[bool]:
    par, _ = yield from _search_better(position, len(DECK) - 1)
    return par == len(DECK)


def ceiling(position: Position) -> int:
    start, room, movers = Start.of(position), Room.of(position), pruning.able_to_move(position)
    return pruning.within_reach(start, room, start.exposed, start.home, movers).bit_count()


def _search_better(position: Position, par: int) -> Search[tuple[int, Builds]]:
    """The most cards home and the moves to fans that it takes, if that is more than `par`."""
    start, room, movers = Start.of(position), Room.of(position), pruning.able_to_move(position)
    best: Builds = ()
    branches: list[tuple[int, int, int, Builds]] = [(start.exposed, start.home, 0, ())]
    while branches and par < len(DECK):
        yield
        exposed, left, waiting, moves = branches.pop()
        exposed, left, moves = _play_free_moves(start, room, movers, exposed, left, moves)
        free = room.free(exposed, left)
        unmoved = pruning.still_to_move(movers, left, room, free)
        if pruning.within_reach(start, room, exposed, left, unmoved, waiting).bit_count() <= par:
            continue
        ready = unmoved & exposed & ~waiting
        if choices := (ready & KINGS if free else 0) or ready & exposed >> 1:
            card = choices.bit_length()
            bit = BIT[card]
            branches.append((exposed, left, waiting | bit, moves))
            waiting = pruning.still_waiting(waiting, bit, free - 1)
            branches.append((exposed | start.beneath[card], left | bit, waiting, (*moves, bit)))
        elif (home := runs_from_aces(exposed).bit_count()) > par:
            par, best = home, moves
    return par, best


def _play_free_moves(
    start: Start, room: Room, movers: int, exposed: int, left: int, moves: Builds
) -> tuple[int, int, Builds]:
    while True:
        leaving = going_home(exposed, left)
        if not leaving:
            free = room.free(exposed, left)
            unmoved = pruning.still_to_move(movers, left, room, free)
            leaving = harmless(unmoved & exposed & exposed >> 1, unmoved)
            if pruning.has_room_for_all(unmoved, free):
                leaving |= unmoved & exposed & KINGS
            if not leaving:
                return exposed, left, moves
            moves += (leaving,)
        left |= leaving
        exposed |= start.uncovered_by(leaving)
