"""The moves home that the game makes for the player."""

from collections.abc import Iterator
from functools import reduce

from trefoil.engine.cards import Card
from trefoil.engine.game import Game
from trefoil.engine.moves import Move, Turn
from trefoil.engine.rules import Position
from trefoil.solver import solver_for

_TURNS_DOWN = 40  # looking further back would slow each move of a long game


def whole_turn(game: Game, *moves: Move, safe_cards: bool) -> tuple[Turn, Position]:
    """Moves with what follows by itself, and the position that they leave.

    What follows is the safe cards, if they are wanted, and the finish of a sure win.
    """
    position, turn = reduce(game.after, moves, game.position), [*moves]
    if moves[0].card and game.position.is_home(moves[0].card):
        return moves, position  # the player is taking a card back, and wants it to stay
    while (is_sure := position.is_sure_win) or safe_cards:
        ready = sorted(card for card in position.fan_tops if position.is_next_home(card))
        card = next((each for each in ready if is_sure or _is_safe(game, position, each)), None)
        if card is None:
            break
        turn.append(Move(card))
        position = position.play(turn[-1])
    return tuple(turn), position


def safe_moves_home(game: Game) -> Iterator[Move]:
    """All the moves home that are sure to cost nothing, one after another."""
    at = game.position
    while ready := [c for c in at.next_home if c in at.fan_tops and _is_safe(game, at, c)]:
        yield Move(min(ready))
        at = at.play(Move(min(ready)))


def _is_safe(game: Game, position: Position, card: Card) -> bool:
    """Whether a card may go home unasked. One that was lately taken back stays down."""
    if not solver_for(position.variant).is_safe_home(position, card.rank):
        return False
    lately = game.round_cursors(position.round)[-_TURNS_DOWN:]
    return not any(game.position_at(at).is_home(card) for at in lately)
