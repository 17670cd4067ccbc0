"""Lines of play that lead to the positions which tests need."""

from functools import cache

from tests.reference import game_moves
from trefoil import Game, solve

GARDEN = "super-flower-garden"


def played(deal, moves, game="trefoil"):
    result = Game(deal, game)
    for move in moves:
        result.play(move)
    return result


@cache
def garden_win():
    """A Super Flower Garden deal, and a line that wins it."""
    lines = ((deal, solve(Game(deal, GARDEN).position)) for deal in range(1, 50))
    return next((deal, [*map(str, found.moves)]) for deal, found in lines if found.par == 52)


def up_to_the_finish(deal, game="trefoil", line=None):
    """A known win, cut before the move that makes the rest a formality; and that move."""
    moves, state = line or game_moves(game, deal), Game(deal, game)
    for count, move in enumerate(moves):
        state.play(move)
        if state.position.is_sure_win:
            return moves[:count], move
    raise AssertionError("the line does not win")


def near_the_finish(deal, game="trefoil", left=6):
    """A known win, cut so many moves before its rest is a formality; and those moves."""
    line = garden_win()[1] if game == GARDEN else None
    moves, last = up_to_the_finish(deal, game, line)
    return moves[: 1 - left], [*moves[1 - left :], last]


def to_a_jam():
    """Trefoil deal 27, played until no card can move in the first round."""
    return _until_stuck(Game(27))


def _until_stuck(game):
    while moves := game.position.fan_moves():
        game.play(moves[0])
    return [*map(str, game.moves)]


def to_a_loss():
    """Trefoil deal 2, played until no card can move in the last round."""
    return _until_stuck(played(2, game_moves("trefoil", 2)))


@cache
def longest_fan():
    """A Super Flower Garden deal, and moves that grow one of its fans to 15 cards."""
    for deal in range(1, 2000):
        for place, fan in enumerate(Game(deal, GARDEN).position.fans):
            if fan[-1].rank == 13 and (line := _grow(Game(deal, GARDEN), place)):
                return deal, line
    raise AssertionError("no deal allows it")


def _grow(game, place):
    while moves := [m for m in game.legal_moves() if m.onto == game.position.fans[place][-1]]:
        game.play(moves[0])
    return [*map(str, game.moves)] if len(game.position.fans[place]) == 15 else None


def costly_move(deal, game="trefoil"):
    """An opening move that lowers par, and by how much."""
    position = Game(deal, game).position
    costs = {m: solve(position).par - solve(position.play(m)).par for m in position.fan_moves()}
    move = max(costs, key=costs.get)
    assert costs[move] > 0
    return move, costs[move]


def follow_hints(tab, until=lambda tab: False):
    """Until the game is over, or no hint can be played. They must never go round in a circle."""
    seen = set()
    while tab.hook("outcome") == "playing" and not until(tab):
        position = tab.game.position
        assert position not in seen
        seen.add(position)
        if tab.do("hint", "play-hint").game.position == position:
            break
    return tab


def play_well(tab, count=200):
    """So many best moves, with no hint, or as many as there are."""
    for _ in range(count):
        line = solve(tab.game.position).moves[:1] or ["redeal"][: tab.game.position.redeals_left]
        if tab.hook("outcome") != "playing" or not line:
            break
        tab.play(line)
    return tab


# For each lesson, the first moves that show its idea, and a tempting one that costs cards.
ANSWERS_AND_TRAPS = {
    "moving": ("TS>F", None),
    "building": ("QC>KC", None),
    "pinning": ("QS>KS", "JS>QS"),
    "free": ("QH>KH JC>QC", "JS>QS"),
    "chain": ("QS>KS", "TS>JS"),
    "kings": ("JS>QS", "JH>QH"),
    "blocked": ("JS>QS", "JC>QC"),
    "tracing": ("9C>TC", "8C>9C"),
    "reading": ("6C>7C", "9D>TD"),
    "draw": ("QD>KD", "8D>up"),
    "empty": ("KC>5", "KS>5"),
}


def trap_of(lesson):
    return ANSWERS_AND_TRAPS[lesson.name][1]
