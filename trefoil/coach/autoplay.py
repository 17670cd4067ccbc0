"""The moves home that the game makes for the player."""

from trefoil.engine.cards import ACE, SUITS, Card
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.game import Game, Turn


def whole_turn(game: Game, move: Move, *, safe_cards: bool) -> Turn:
    """A move and what follows by itself: safe cards if wanted, and the finish of a sure win."""
    position = game.after(game.position, move)
    if move.card and game.position.is_home(move.card):
        return (move,)  # the player is taking a card back, and wants it to stay
    held = _has_been_home(game, position.round) if safe_cards else set()
    turn = [move]
    while True:
        ready = sorted(card for card in position.fan_tops if position.is_next_home(card))
        if not position.is_formality:
            ready = [c for c in ready if safe_cards and c not in held and _is_safe(position, c)]
        if not ready:
            return tuple(turn)
        turn.append(Move(ready[0]))
        position = position.play(turn[-1])


def _is_safe(position: Position, card: Card) -> bool:
    """Where any suit builds, a card is spare once all that could lie on it can go home."""
    return position.variant.building == "in suit" or card.rank <= min(position.home) + 2


def _has_been_home(game: Game, round_number: int) -> set[Card]:
    """The cards that were ever home in this round. Any now in a fan was taken back."""
    this_round = [position for position in game.positions if position.round == round_number]
    return {
        Card(rank, suit)
        for suit in SUITS
        for rank in range(ACE, max((p.height(suit) for p in this_round), default=0) + 1)
    }
