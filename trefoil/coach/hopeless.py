"""Finding the cards that can never get home, by playing with easier rules."""

from typing import NamedTuple

from trefoil.engine.cards import DECK, Card
from trefoil.engine.rules import Position


class Hopeless(NamedTuple):
    """What holds along every line that makes no draw."""

    stuck: set[Card]  # the cards that never get home
    covered: set[Card]  # those that never come to the top of a fan
    no_empty_fan: bool  # no fan is ever empty


def hopeless(position: Position, drawn: Card | None = None) -> Hopeless:
    """Play the easier game, where a moved card covers nothing and one empty fan takes all kings.

    `drawn` is a card taken out of its fan and given one of its own.
    """
    fans = [[card for card in fan if card != drawn] for fan in position.fans]
    stuck = {card for card in DECK if not position.is_home(card)}
    seen = {*DECK} - stuck | {fan[-1] for fan in fans if fan} | ({drawn} if drawn else set())

    def can_leave(card: Card) -> bool:
        if card not in stuck or (position.fills_empty_fan(card) and not all(fans)):
            return True
        return not seen.isdisjoint(position.hosts_of(card))

    changed = True
    while changed:
        changed = False
        for card in sorted(stuck & seen):
            if position.home_before(card) not in stuck:
                stuck.remove(card)
        for fan in fans:
            while fan and can_leave(fan[-1]):
                fan.pop()
                seen.update(fan[-1:])
                changed = True
    return Hopeless(stuck, {*DECK} - seen, all(fans))
