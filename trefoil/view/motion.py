"""The plan of a motion: which cards travel between two views, from where, and when."""

from collections.abc import Mapping
from typing import NamedTuple

from trefoil.app import piles
from trefoil.app.response import Cue
from trefoil.engine.cards import Card
from trefoil.view.model import PileView, Step

GLIDE_MS = 240
_DETOUR_MS = 800
EASE = "cubic-bezier(.2, .7, .3, 1)"
_DEAL_STAGGER_MS = 11
_CASCADE_STAGGER_MS = 70
_LONGEST_CASCADE_MS = 900


class Trip(NamedTuple):
    """One card's way to its place, from where it is seen now or else from the pile `start`.

    One that `flies` passes over the others. It takes `extra` milliseconds longer than a glide.
    `via` is a pile to stop at halfway.
    """

    card: Card
    flies: bool = True
    delay: float = 0
    start: str = ""
    via: str = ""
    extra: float = 0

    @property
    def end(self) -> float:
        return self.delay + self.extra + (_DETOUR_MS if self.via else GLIDE_MS)


def plan(
    before: Mapping[str, PileView],
    after: Mapping[str, PileView],
    cue: Cue,
    splayed: bool,
    dropped: Card | None = None,
) -> list[Trip]:
    """The trips between two views. Where fans are `splayed`, their cards shift to make room."""
    if cue.event == "deal":
        return _deal(after, gather=False)
    trips: dict[Card, Trip] = {}
    for name, pile in after.items():
        was = before.get(name) or PileView((), "")
        if (pile.cards, pile.spread) == (was.cards, was.spread):
            continue
        reordered = len(pile.cards) == len(was.cards)
        shifts = name in piles.FANS and (splayed or reordered)
        for card in pile.cards:
            if card not in was.cards:
                trips[card] = _staggered(card, cue)
            elif shifts:
                trips[card] = Trip(card, flies=False)
    if dropped:
        trips[dropped] = Trip(dropped)
    if cue.event == "redeal":
        trips |= {trip.card: trip for trip in _deal(after, gather=True)}
    if cue.event == "bounce":
        trips[cue.cards[0]] = Trip(cue.cards[0], via=cue.pile)
    return list(trips.values())


def after_step(trips: list[Trip], step: Step) -> list[Trip]:
    """The trips that are left after a first step. A card sent to the stock waits there."""
    others = [trip for trip in trips if trip.card not in step.leaving]
    if step.toward != piles.STOCK:
        return others
    sent = (trip for trip in trips if trip.card in step.leaving)
    return others + [Trip(t.card, delay=t.delay + _DETOUR_MS / 2, start=piles.STOCK) for t in sent]


def _staggered(card: Card, cue: Cue) -> Trip:
    """A card's trip. A cascade's cards start together, since raising each in turn drops frames."""
    if card not in cue.cards[1:]:
        return Trip(card)
    stagger = min(_CASCADE_STAGGER_MS, _LONGEST_CASCADE_MS / len(cue.cards))
    return Trip(card, extra=cue.cards.index(card) * stagger)


def _deal(table: Mapping[str, PileView], *, gather: bool) -> list[Trip]:
    """The trips that deal the fans from the stock, a layer at a time."""
    dealt = [each for name in piles.FANS if name in table for each in enumerate(table[name].cards)]
    in_order = enumerate(card for _, card in sorted(dealt, key=lambda each: each[0]))
    if gather:
        return [Trip(c, delay=turn * _DEAL_STAGGER_MS / 2, via=piles.STOCK) for turn, c in in_order]
    return [Trip(c, delay=turn * _DEAL_STAGGER_MS, start=piles.STOCK) for turn, c in in_order]


def keyframes(
    trip: Trip, duration: float, start: str, via: str, place: str
) -> list[dict[str, object]]:
    """A trip's keyframes, between transforms. With no `place`, it ends where the CSS puts it.

    A card's wait is written into its keyframes, since an animation with a delay of its own would
    wake the page as it began and as it ended.
    """
    stops = [(0.0, start)]
    if trip.delay:
        stops.append((trip.delay, start))
    if via:
        stops += [(trip.delay + share * _DETOUR_MS, via) for share in (0.4, 0.5)]
    if place:
        stops += [(trip.end, place), (duration, place)]
    return [{"offset": at / duration, "transform": to, "easing": EASE} for at, to in stops]
