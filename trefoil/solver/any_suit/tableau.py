"""A table that is cheap to copy, and remembers the moves that led to it."""

from trefoil.solver.any_suit.blocking import ranks_of
from trefoil.solver.bits import ACES, BIT, LANE, NUMBERS, OF_RANK, Start, numbers_in
from trefoil.solver.searches import Search, T

HOME = 0
# A card's number, and the number of the card that it goes on, or HOME.
Step = tuple[int, int]


class Tableau:
    """A table. A card that has `left` is home or one rank below its host, so it can move back."""

    __slots__ = ("above", "below", "exposed", "home", "left", "steps", "tops")

    home: int
    left: int
    exposed: int
    tops: int
    above: bytearray
    below: bytearray
    steps: bytes

    @staticmethod
    def at(start: Start) -> "Tableau":
        table = Tableau()
        table.home = table.left = table.exposed = start.home
        table.tops = start.exposed & ~start.home
        table.below = bytearray(bit.bit_length() for bit in start.beneath)
        table.above = bytearray(len(NUMBERS))
        for card, lower in enumerate(table.below):
            table.above[lower] = card
        table.steps = b""
        for card in numbers_in(table.tops):
            table._expose(card)
        return table

    def copy(self) -> "Tableau":
        table = Tableau()
        table.home, table.left, table.exposed = self.home, self.left, self.exposed
        table.tops, table.steps = self.tops, self.steps
        table.above, table.below = self.above[:], self.below[:]
        return table

    @property
    def cards_home(self) -> int:
        return self.home.bit_count()

    @property
    def line(self) -> list[Step]:
        return list(zip(self.steps[::2], self.steps[1::2], strict=True))

    @property
    def similarity(self) -> int:
        """A key for similar tables: the cards moved, those home, and the bases of stuck runs."""
        left, pinned = self.left, 0
        for card in numbers_in(left & ~self.home & ~ranks_of(self.tops)):
            foot = card
            while left & BIT[foot]:
                foot = self.below[foot]
            pinned |= BIT[foot]
        return (left << len(NUMBERS) | self.home) << len(NUMBERS) | pinned

    def legal_steps(self) -> list[Step]:
        tops, home = self.tops, self.home
        builders = (tops | home & ~(home >> 1)) & ranks_of(tops) >> 1
        return [(card, HOME) for card in numbers_in(tops & (home + ACES))] + [
            (card, onto)
            for card in numbers_in(builders)
            for onto in numbers_in(tops & OF_RANK[card % LANE + 1])
        ]

    def move(self, card: int, onto: int) -> None:
        bit = BIT[card]
        lower = self.below[card]
        if lower:
            self.above[lower] = 0
            self.tops |= BIT[lower]
            if not self.left & bit:
                self._expose(lower)
        self.left |= bit
        self.below[card] = onto
        if onto:
            self.above[onto] = card
            self.tops = self.tops & ~BIT[onto] | bit
            self.home &= ~bit
        else:
            self.tops ^= bit
            self.home |= bit
        self.steps += bytes((card, onto))

    def _expose(self, card: int) -> None:
        """Expose a card. One that lies one rank below its host counts as built there."""
        self.exposed |= BIT[card]
        while (lower := self.below[card]) % LANE == card % LANE + 1:
            self.left |= BIT[card]
            self.exposed |= BIT[lower]
            card = lower


def clear_in_slices(queue: list[T]) -> Search[None]:
    """Empty a queue with pauses. Freeing it all at once would be a search's longest step."""
    while queue:
        queue.pop()
        if not len(queue) % 100:
            yield
