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
    builders: int  # those whose build, before or after the draw, could uncover a card of the start

    @staticmethod
    def of(card: int, fan: list[int], builders: int) -> "Choice":
        """The choice of a card. A predecessor that lies above it can build after the draw."""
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
    """The cards worth drawing. A top card counts only if it can be pinned and can build."""
    return fan if BIT[fan[-1]] & builders & builders << 1 else fan[:-1]


def still_to_build_with(choice: Choice, left: int) -> int:
    """The cards that may still build. The chosen one may even if pinned: the draw frees it."""
    return still_to_build(choice.builders, left) | choice.builders & BIT[choice.card]


def harmless_before_draw(ready: int, unbuilt: int, top: int) -> int:
    """The harmless builds. None is on the chosen fan's `top`: the drawn card would cover it."""
    return harmless(ready, unbuilt) & ~(top >> 1)


def goes_home_if_drawn(card: int, exposed: int) -> bool:
    """Whether the card would go straight home. Such a draw need not wait for any build."""
    return bool(runs_from_aces(exposed | BIT[card]) & BIT[card])


def is_of_use(card: int, fan: list[int], exposed: int, left: int) -> bool:
    """Whether the card, if drawn now, could go home, build, or take a build from another fan."""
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
