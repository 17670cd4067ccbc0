"""A table that plays whole manoeuvres: clear a card, find it a place, move it."""

from trefoil.engine.cards import KING
from trefoil.solver.bits import ACES, BIT, LANE, NUMBERS, OF_RANK, Start, numbers_in

HOME = 0
# A card's number, and the number of the card that it goes on, or HOME.
Step = tuple[int, int]


class Table:
    """A card is *loose* while it lies on a card one rank higher: moving it can be undone."""

    __slots__ = ("above", "below", "exposed", "home", "left", "start", "steps", "tops")

    start: Start
    home: int
    left: int
    exposed: int
    tops: int
    above: bytearray
    below: bytearray
    steps: tuple[Step, ...]

    @staticmethod
    def at(start: Start) -> "Table":
        table = Table()
        table.start = start
        table.home = table.left = table.exposed = start.home
        table.tops = start.exposed & ~start.home
        table.below = bytearray(bit.bit_length() for bit in start.beneath)
        table.above = bytearray(len(NUMBERS))
        for card, lower in enumerate(table.below):
            table.above[lower] = card
        table.steps = ()
        for card in numbers_in(table.tops):
            table._expose(card)
        return table

    def copy(self) -> "Table":
        table = Table()
        table.start = self.start
        table.home = self.home
        table.left = self.left
        table.exposed = self.exposed
        table.tops = self.tops
        table.above = self.above[:]
        table.below = self.below[:]
        table.steps = self.steps
        return table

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
        self.steps += ((card, onto),)

    def _expose(self, card: int) -> None:
        self.exposed |= BIT[card]
        while (lower := self.below[card]) % LANE == card % LANE + 1:
            self.left |= BIT[card]
            self.exposed |= BIT[lower]
            card = lower

    def send_home(self, card: int) -> bool:
        if not self.clear(card) or not (self.home + ACES) & BIT[card]:
            return False
        self.move(card, HOME)
        return True

    def park(self, card: int) -> bool:
        rank = card % LANE + 1
        if not self.clear(card):
            return False
        places = self.tops & OF_RANK[rank]
        onto = self._best_of(places) if places else self._take_back(rank)
        if not onto or self.above[card]:
            return False
        self.move(card, onto)
        return True

    def clear(self, card: int) -> bool:
        cover = self.above[card]
        return not cover or (self.park(cover) and not self.above[card])

    def _best_of(self, places: int) -> int:
        if not places & places - 1:
            return places.bit_length()
        return min(numbers_in(places), key=self._cost_of_covering)

    def _cost_of_covering(self, card: int) -> int:
        below = self.below
        cost = 0
        while lower := below[card]:
            if card % LANE != KING and not self.left & BIT[card]:
                return 20 - cost
            if card % LANE == KING:
                break
            card = lower
            cost += 1
        return 0

    def _take_back(self, rank: int) -> int:
        """Bring a card of this rank back from a foundation, with the cards above it."""
        home = self.home
        for card in numbers_in(home & OF_RANK[rank]):
            top = card
            while home & BIT[top] << 1:
                top += 1
            places = self.tops & OF_RANK[top % LANE + 1]
            if places:
                onto = self._best_of(places)
                for returning in range(top, card - 1, -1):
                    self.move(returning, onto)
                    onto = returning
                return card
        return 0

    def send_loose_cards_home(self) -> None:
        while ready := self.tops & self.left & (self.home + ACES):
            self.move(ready.bit_length(), HOME)
