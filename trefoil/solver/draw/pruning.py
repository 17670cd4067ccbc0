"""What changes in same_suit/pruning.py while one chosen card waits to be drawn.

Going home is still harmless and taking back still useless: whatever a line does with a card that
could be home, it can do without. A card that has built is never worth drawing: it would lie above
both its successor and its predecessor, and none of the three could move again.
"""

from typing import NamedTuple

from trefoil.solver.bits import BIT, Start, runs_from_aces
from trefoil.solver.same_suit.pruning import harmless, still_to_build


class Choice(NamedTuple):
    """The `card` to be drawn and its `fan` as numbers, and sets of cards that follow from them."""

    card: int
    fan: list[int]
    above: int
    builders: int
    """Those whose build, before or after the draw, could uncover a card of the start."""

    @staticmethod
    def of(card: int, fan: list[int], builders: int) -> "Choice":
        """A card that lies above its successor can build after all, once that has been drawn."""
        above = sum(BIT[each] for each in fan[fan.index(card) + 1 :])
        return Choice(card, fan, above, builders | BIT[card] >> 1 & above)

    def fan_now(self, left: int) -> list[int]:
        """The cards that have not left the fan, and the run that has been built on them.

        Every card that can go home has gone, so the top card's predecessor is not home.
        """
        fan = [card for card in self.fan if not left & BIT[card]]
        while left & BIT[fan[-1] - 1]:
            fan.append(fan[-1] - 1)
        return fan


def worth_drawing(fan: list[int], builders: int) -> list[int]:
    """A top card is drawn only once it is pinned, so it and its predecessor must be builders."""
    return fan if BIT[fan[-1]] & builders & builders << 1 else fan[:-1]


def still_to_build_with(choice: Choice, left: int) -> int:
    """The draw rescues its card from a pin."""
    return still_to_build(choice.builders, left) | choice.builders & BIT[choice.card]


def harmless_before_draw(ready: int, unbuilt: int, top: int) -> int:
    """A build on the `top` of the chosen fan is never harmless: the drawn card will cover it."""
    return harmless(ready, unbuilt) & ~(top >> 1)


def goes_home_if_drawn(card: int, exposed: int) -> bool:
    """Such a draw covers nothing, so it need not wait for any build."""
    return bool(runs_from_aces(exposed | BIT[card]) & BIT[card])


def is_of_use(card: int, fan: list[int], exposed: int, left: int) -> bool:
    """A draw can wait until its card goes home, builds, or takes a build from another fan."""
    bit = BIT[card]
    elsewhere = exposed & ~sum(BIT[each] for each in fan)
    neighbours = bit << 1 | bit >> 1 & ~(left << 1)
    return goes_home_if_drawn(card, exposed) or bool(elsewhere & neighbours)


def within_reach(start: Start, choice: Choice, exposed: int, left: int, waiting: int = 0) -> int:
    """The cards that could go home if no further build pinned, and the draw covered nothing.

    What lies under the chosen card still needs that card, and all above it, to leave. A `waiting`
    card builds only after its successor has: one that waits just for the draw could build now.
    """
    bit = BIT[choice.card]
    builders = still_to_build_with(choice, left)
    cover = bit | choice.above
    exposed |= bit
    while True:
        ready = builders & exposed & exposed >> 1 & (~waiting | left >> 1)
        leaving = (runs_from_aces(exposed) | ready) & ~left
        if not leaving:
            return runs_from_aces(exposed)
        left |= leaving
        exposed |= start.uncovered_by(leaving & ~bit)
        if not cover & ~left:
            exposed |= start.beneath[choice.card]
