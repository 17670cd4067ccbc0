"""Whole manoeuvres: uncover a card, find it a host, move it.

The shuttling and taking back that this needs are worked out, not searched. That makes the search
for a line far smaller, and also incomplete, so no proof rests on it.
"""

from collections.abc import Callable

from trefoil.engine.cards import ACE, KING
from trefoil.solver.any_suit.tableau import HOME, Tableau
from trefoil.solver.bits import ACES, BIT, LANE, OF_RANK, numbers_in

# What it costs to build a card on a host.
Cost = Callable[[Tableau, int, int], int]


class Manoeuvres:
    """Makes manoeuvres. Each changes the table, and one that fails leaves it legal but useless."""

    def __init__(self, cost: Cost) -> None:
        self._cost = cost

    def after(self, table: Tableau, card: int) -> Tableau | None:
        """A copy of the table with the card sent home if it is next, and else built."""
        table = table.copy()
        goes_home = BIT[card] & (table.home + ACES)
        self._choose_hosts(table, card % LANE + (0 if goes_home else 1))
        if not (self._send_home if goes_home else self._build)(table, card):
            return None
        send_built_cards_home(table)
        return table

    def _send_home(self, table: Tableau, card: int) -> bool:
        if not self._uncover(table, card):
            return False
        # Uncovering it may have borrowed its own suit's foundation, which must go back first.
        for due in range(card - card % LANE + ACE, card + 1):
            if not table.home & BIT[due]:
                if not self._uncover(table, due) or not (table.home + ACES) & BIT[due]:
                    return False
                table.move(due, HOME)
        return True

    def _build(self, table: Tableau, card: int) -> bool:
        if not self._uncover(table, card):
            return False
        host = self._host_for(table, card)
        if not host or table.above[card]:
            return False
        table.move(card, host)
        return True

    def _choose_hosts(self, table: Tableau, rank: int) -> None:
        """Before this rank's last free place is used, shuttle its built cards to cheaper hosts.

        Once every card of a rank is covered, none of them can move, nor can their hosts.
        """
        if rank == KING or (table.tops & OF_RANK[rank]).bit_count() != 1:
            return
        for card in numbers_in(table.left & ~table.home & OF_RANK[rank]):
            hosts = table.tops & OF_RANK[rank + 1]
            if not hosts:
                return
            host = self._cheapest(table, card, hosts | BIT[table.below[card]])
            if host != table.below[card] and self._uncover(table, card) and table.tops & BIT[host]:
                table.move(card, host)

    def _uncover(self, table: Tableau, card: int) -> bool:
        cover = table.above[card]
        return not cover or (self._build(table, cover) and not table.above[card])

    def _host_for(self, table: Tableau, card: int) -> int:
        """A free host, taken back from a foundation if need be; 0 if there is none."""
        rank = card % LANE + 1
        hosts = table.tops & OF_RANK[rank]
        if hosts:
            return self._cheapest(table, card, hosts)
        return self._take_back(table, rank)

    def _take_back(self, table: Tableau, rank: int) -> int:
        """Bring a card of this rank back from a foundation, after the cards above it."""
        home = table.home
        for card in numbers_in(home & OF_RANK[rank]):
            top = card
            while home & BIT[top] << 1:
                top += 1
            host = self._host_for(table, top)
            if not host:
                continue
            for returning in range(top, card - 1, -1):
                table.move(returning, host)
                host = returning
            return card
        return 0

    def _cheapest(self, table: Tableau, card: int, hosts: int) -> int:
        if not hosts & hosts - 1:
            return hosts.bit_length()
        return min(numbers_in(hosts), key=lambda host: self._cost(table, card, host))


def send_built_cards_home(table: Tableau) -> None:
    """Send home the built cards that can go. It costs nothing: each could come straight back."""
    while ready := table.tops & table.left & (table.home + ACES):
        table.move(ready.bit_length(), HOME)
