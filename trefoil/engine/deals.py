"""Numbered deals. The shuffle is frozen: saved games and shared links depend on it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

from trefoil.engine.cards import DECK, SUITS, Card
from trefoil.engine.errors import NotationError, quoted
from trefoil.engine.rules import Heights, Position
from trefoil.engine.variants import Variant

T = TypeVar("T")
LAST_DEAL = 2**31 - 1
# Separators count only between groups of three, so that "1.5" is not read as 15.
_TYPED_NUMBER = re.compile(r"#?\s*(?:ms)?\s*([0-9]+|[0-9]{1,3}(?:[,.'_\s][0-9]{3})+)", re.I)


def parse_deal_number(text: str) -> int:
    """Read a number as people write it: "9", "#9", "ms9" or "1,234"."""
    match = _TYPED_NUMBER.fullmatch(text.strip()) if len(text) < 100 else None
    if not match:
        raise NotationError.because("not-a-deal-number", text=quoted(text.strip()), last=LAST_DEAL)
    return checked_deal_number(int(re.sub(r"\D", "", match[1])))


def checked_deal_number(number: int) -> int:
    if type(number) is not int or not 1 <= number <= LAST_DEAL:
        raise NotationError.because("no-such-deal", text=quoted(str(number)), last=LAST_DEAL)
    return number


def opening(variant: Variant, number: int) -> Position:
    return deal_round(variant, number, 1, (int(variant.aces_start_home),) * len(SUITS))


def deal_round(variant: Variant, number: int, round_number: int, home: Heights) -> Position:
    """A round as it is dealt, which depends only on the deal and on which cards are home."""
    heights = dict(zip(SUITS, home, strict=True))
    shuffled = next(islice(shuffles(checked_deal_number(number), DECK), round_number - 1, None))
    cards = [card for card in shuffled if card.rank > heights[card.suit]]
    count = len(cards)
    fans: list[list[Card]] = [[] for _ in range((count + 2) // 3)]
    for dealing_pass in range(3):
        for fan in fans[: (count + dealing_pass) // 3]:
            fan.append(cards.pop())
    return Position(variant, tuple(map(tuple, fans)), home, round_number)


def shuffles(number: int, deck: Sequence[T]) -> Iterator[list[T]]:
    """Each round's shuffle of the deck, which is dealt from its end."""
    state = number
    while True:
        cards = list(deck)
        for count in range(len(cards), 1, -1):
            state = (state * 214013 + 2531011) & 0x7FFFFFFF
            drawn, last = (state >> 16) % count, count - 1
            cards[last], cards[drawn] = cards[drawn], cards[last]
        yield cards
