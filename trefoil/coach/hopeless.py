"""Cards that no line at all can get home, by a game so easy that it has no choices."""

from trefoil.coach.hosts import hosts_of
from trefoil.engine.cards import DECK, KING, Card
from trefoil.engine.rules import Position


def hopeless(position: Position, drawn: Card | None = None) -> set[Card]:
    """Here a card that moves covers nothing, and one empty fan takes every king.

    `drawn` is a card taken out of its fan and given one of its own.
    """
    fans = [[card for card in fan if card != drawn] for fan in position.fans]
    stuck = {card for card in DECK if not position.is_home(card)}
    seen = {*DECK} - stuck | {fan[-1] for fan in fans if fan} | ({drawn} if drawn else set())
    kings_move = position.variant.empty_fans_take == "kings"

    def can_leave(card: Card) -> bool:
        if card not in stuck:
            return True
        if card.rank == KING:
            return kings_move and not all(fans)
        return not seen.isdisjoint(hosts_of(position, card))

    changed = True
    while changed:
        changed = False
        for card in sorted(stuck & seen):
            if Card(card.rank - 1, card.suit) not in stuck:
                stuck.remove(card)
        for fan in fans:
            while fan and can_leave(fan[-1]):
                fan.pop()
                seen.update(fan[-1:])
                changed = True
    return stuck
