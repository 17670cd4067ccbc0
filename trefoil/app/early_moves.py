"""What the next few taps would do, as a table that static/early_play.js only looks up."""

from trefoil.app import piles
from trefoil.app.intents import Tap
from trefoil.app.response import Selection
from trefoil.app.taps import repeated_tap, single_tap
from trefoil.coach.autoplay import whole_turn
from trefoil.coach.costs import search_cost, unsearched_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.game import Game
from trefoil.engine.moves import Move
from trefoil.solver import Search, solver_for

# For each top card that can move: the number of the row that follows, if there is one, and then
# each card that the tap moves with its new pile. A tap with neither must wait for Python. The first
# card has "repeats" added if the second half of a double tap may move it.
Row = dict[str, list[int | str | None]]


def search_early_moves(
    knowledge: Knowledge, game: Game, taps: int, guard: bool, autoplay: bool
) -> Search[list[Row]]:
    """The rows for so many taps. The first is for the game as it stands."""
    numbers, queue, rows = {game.position: 0}, [(game, 1)], []
    for here, depth in queue:
        position, row = here.position, Row()
        for card in {move.card: None for move in position.fan_moves() if move.card}:
            yield
            tap = Tap(piles.pile_of(position, card), card)
            move = single_tap(position, tap, Selection())
            row[str(card)] = []
            if not isinstance(move, Move):
                continue
            if guard and not (yield from _search_safe(knowledge, here, move)):
                continue
            turn, after = whole_turn(here, move, safe_cards=autoplay)
            if after.is_won:
                continue
            if depth < taps and after not in numbers:
                numbers[after] = len(queue)
                queue.append((here.copy(), depth + 1))
                queue[-1][0].push(turn, after)
            moved = [f"{each.card} {piles.destination(position, each)}" for each in turn]
            if repeated_tap(position, tap) == move:
                moved[0] += " repeats"
            row[str(card)] = [numbers.get(after), *moved]
        rows.append(row)
    return rows


def _search_safe(knowledge: Knowledge, game: Game, move: Move) -> Search[bool]:
    if solver_for(game.variant).always_exact:
        return (yield from search_cost(knowledge, game.position, move)).safe
    return unsearched_cost(knowledge, game.position, move).safe
