"""Taps that were made before Python had started, and wait their turn."""

from collections.abc import Iterable

from trefoil.app import piles
from trefoil.app.intents import EarlyTap, Intent, Play, Tap
from trefoil.app.response import Response
from trefoil.engine.cards import Card
from trefoil.engine.rules import Position


class EarlyTaps:
    def __init__(self) -> None:
        self._cards: list[Card | None] = []  # None is the stock

    def add(self, cards: Iterable[Card | None]) -> None:
        self._cards += cards

    def take(self, position: Position, response: Response) -> Intent | None:
        """The next tap, once the one before has been dealt with."""
        if not self._cards or response.waiting or response.dialog:
            return None
        if not (card := self._cards.pop(0)):
            return "stock"
        pile, choices = piles.pile_of(position, card), response.selection.choices
        is_choice = any(piles.destination(position, move) == pile for move in choices)
        return Tap(pile, card) if is_choice else EarlyTap(card)

    def note(self, intent: Intent, before: Response, after: Response) -> None:
        """Forget the taps behind one that the player has turned down or left for something else.

        They were meant for a table that has not come about.
        """
        held = before.waiting, before.dialog
        is_agreed = isinstance(intent, Play) and intent.confirmed
        if any(held) and held != (after.waiting, after.dialog) and not is_agreed:
            self._cards.clear()
