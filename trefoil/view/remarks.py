"""Sentences about a move that was made, and about the card that the player has selected."""

from trefoil.app import piles
from trefoil.app.response import Cue, Selection
from trefoil.engine.cards import Card, Rank, Suit
from trefoil.engine.game import Game
from trefoil.engine.moves import UP, Move
from trefoil.engine.rules import Position
from trefoil.text.words import Phrase, phrase


def describe(before: Position, move: Move, fans: int = 0) -> Phrase:
    """A move as a sentence. `fans` is how many a redeal has dealt."""
    card, onto = move
    if card is None:
        rounds = before.variant.rounds
        return phrase("said.redeal", round=before.round + 1, rounds=rounds, count=fans)
    if onto is None:
        return phrase("said.home", card=card)
    if onto == UP:
        return phrase("said.draw", card=card)
    if isinstance(onto, int):
        return phrase("said.empty-fan", card=card, fan=onto)
    return phrase("said.back" if before.is_home(card) else "said.build", card=card, host=onto)


def of_turn(game: Game, cue: Cue) -> list[Phrase]:
    """What a screen reader says of the turn that was just played or undone."""
    if not cue.turn:
        return []
    if cue.event == "undo":
        card = cue.turn[0].card
        return [phrase("said.undone-card", card=card) if card else phrase("said.undone")]
    first = describe(game.position_at(game.cursor - 1), cue.turn[0], len(game.position.fans))
    more = len(cue.turn) - 1
    return [first, phrase("said.more-home", count=more)] if more else [first]


def of_selection(position: Position, selection: Selection) -> Phrase | None:
    """Why the card that was asked about cannot move, or where the chosen one may go."""
    if card := selection.asked:
        return _waiting(position, card)
    if not selection.choices:
        return None
    card, moves = selection.choices[0].card, selection.choices
    assert card
    fans = ", ".join(str(piles.fan_number(piles.destination(position, move))) for move in moves)
    key = "tap.take-back" if position.is_home(card) else "tap.choose-fan"
    return phrase(key, card=card, fans=fans, count=len(moves))


def _waiting(position: Position, card: Card) -> Phrase:
    fan, hosts = position.fan_of(card), position.hosts_of(card)
    host = hosts[0] if hosts else None
    kind = "rank" if len(hosts) > 1 else "card" if hosts else "king"
    if position.fills_empty_fan(card):
        kind = "free-king"
    if not fan:
        key = "home.rank" if len(hosts) > 1 else "home.card" if hosts else "home.suit-done"
    elif card == fan[-1]:
        key = "stuck.lone-king" if kind == "free-king" and len(fan) == 1 else f"stuck.{kind}"
    else:
        key = "covered.ready" if position.is_next_home(card) else f"covered.{kind}"
    rank, lower = host and Rank(host.rank), position.home_before(card)
    return phrase(key, card=card, lower=lower, host=host, rank=rank, suit=Suit(card.suit))
