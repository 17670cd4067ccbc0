"""The moves home that the game makes for the player."""

from trefoil.engine.cards import Card
from trefoil.engine.game import Game
from trefoil.engine.moves import Move, Turn
from trefoil.engine.rules import Position
from trefoil.solver import solver_for


def whole_turn(game: Game, move: Move, *, safe_cards: bool) -> tuple[Turn, Position]:
    """A move with what follows by itself, and the position that they leave.

    What follows is the safe cards, if they are wanted, and the finish of a sure win.
    """
    position = game.after(game.position, move)
    turn = [move]
    if move.card and game.position.is_home(move.card):
        return (move,), position  # the player is taking a card back, and wants it to stay
    while (is_sure := position.is_formality) or safe_cards:
        ready = sorted(card for card in position.fan_tops if position.is_next_home(card))
        card = next((each for each in ready if is_sure or _is_safe(game, position, each)), None)
        if card is None:
            break
        turn.append(Move(card))
        position = position.play(turn[-1])
    return tuple(turn), position


def _is_safe(game: Game, position: Position, card: Card) -> bool:
    """A card that has been home in this round was taken back, and stays down."""
    if not solver_for(position.variant).is_safe_home(position, card.rank):
        return False
    return not any(game.position_at(at).is_home(card) for at in game.round_cursors(position.round))
