"""Puts the 52 lasting card elements in their piles. CSS does the placing."""

from collections.abc import Callable

from trefoil.dom.browser import by_data, by_id, computed_style, root
from trefoil.dom.motion import Motion, Trip
from trefoil.engine.cards import DECK, KING, Card
from trefoil.ui import piles
from trefoil.ui.view import Cue, PileView, Step, View

_DEAL_STAGGER_MS = 11
_CASCADE_STAGGER_MS = 70
_LONGEST_CASCADE_MS = 1500


class CardTable:
    def __init__(self, on_still: Callable[[], None]) -> None:
        self.cards = by_data("card")
        self.piles = by_data("pile")
        self.motion = Motion(self.cards, on_still)
        self.dropped = ""
        self._sent_off = ""
        self._felt = by_id("felt")
        self._piles: dict[str, PileView] = {}
        self._marks = {name: card.getAttribute("data-mark") for name, card in self.cards.items()}
        self._marks = {name: mark for name, mark in self._marks.items() if mark}
        self._wreath = bool(root.hasAttribute("data-wreath"))

    def send_off(self, step: Step) -> bool:
        """Start a card on its way, and change its hooks. That is far less work than `paint`."""
        if self.dropped or self._sent_off or not self.motion.is_wanted:
            return False
        self._sent_off = name = str(step.card)
        start = self.motion.pose(name)
        toward = computed_style(self.piles[step.pile].lastElementChild).transform
        self._place(name, step.pile, step.depth)
        self.motion.send_off(Trip(name, start, flies=True), toward)
        return True

    def paint(self, view: View, change_page: Callable[[], None]) -> None:
        """`change_page` runs once the old poses are read, since it can move every card."""
        changed = {name: pile for name, pile in view.piles.items() if pile != self._piles.get(name)}
        animated = bool(self._piles) and self.motion.is_wanted
        movers, neighbours = self._moving(changed, view.cue) if animated else ([], [])
        trips = {name: self._trip(name, view.cue, flies=True) for name in movers}
        trips |= {name: self._trip(name, view.cue, flies=False) for name in neighbours}
        if self.dropped:
            self.motion.let_go(self.dropped)
            self.dropped = ""

        change_page()
        if view.page["outcome"] != "won":
            self._set_wreath(False)
        for name, pile in changed.items():
            self._fill(name, pile)
        self._piles = view.piles
        self._mark({str(card): mark for card, mark in view.marks.items()})
        if self._sent_off:
            self.motion.steer_home(self._sent_off)
            self._sent_off = ""
        if animated:
            self._animate(view.cue, trips)

    def _moving(self, changed: dict[str, PileView], cue: Cue) -> tuple[list[str], list[str]]:
        """The cards that change pile, and the ones that only shift to make room."""
        movers = [self.dropped] if self.dropped else []
        neighbours: list[str] = []
        if cue.event == "deal":  # they all come from the stock, wherever they were
            return movers, neighbours
        splayed = changed and computed_style(self._felt).getPropertyValue("--splayed")
        for name, pile in changed.items():
            before = self._piles[name].cards
            shifts = splayed or cue.event == "redeal" or pile.spread != self._piles[name].spread
            for card in pile.cards:
                if card not in before:
                    movers.append(str(card))
                elif shifts and name in piles.FANS:
                    neighbours.append(str(card))
        return [name for name in movers if name != self._sent_off], neighbours

    def _trip(self, name: str, cue: Cue, *, flies: bool) -> Trip:
        """From where the card is now. In a cascade, it waits for its turn."""
        trip = Trip(name, self.motion.pose(name), flies)
        card = Card.parse(name)
        if cue.event == "redeal" or card not in cue.cards[1:]:
            return trip
        stagger = min(_CASCADE_STAGGER_MS, _LONGEST_CASCADE_MS / len(cue.cards))
        depth = self.cards[name].getAttribute("data-depth")
        return trip._replace(delay=cue.cards.index(card) * stagger, depth=depth)

    def _fill(self, name: str, pile: PileView) -> None:
        element = self.piles[name]
        before = self._piles[name].cards if self._piles else ()
        kept = 0
        while kept < min(len(before), len(pile.cards)) and before[kept] == pile.cards[kept]:
            kept += 1
        for depth, card in enumerate(pile.cards[kept:], kept):
            self._place(str(card), name, depth)
            element.append(self.cards[str(card)])
        element.setAttribute("data-count", len(pile.cards))
        element.setAttribute("aria-label", pile.label)
        element.toggleAttribute("data-spread", pile.spread)
        element.toggleAttribute("hidden", not pile.dealt)

    def _place(self, card: str, pile: str, depth: int) -> None:
        self.cards[card].setAttribute("data-in", pile)
        self.cards[card].setAttribute("data-depth", depth)

    def _mark(self, marks: dict[str, str]) -> None:
        for name in self._marks.keys() - marks.keys():
            self.cards[name].removeAttribute("data-mark")
        for name, mark in marks.items() - self._marks.items():
            self.cards[name].setAttribute("data-mark", mark)
        self._marks = marks

    def _animate(self, cue: Cue, trips: dict[str, Trip]) -> None:
        if cue.event in ("deal", "redeal"):
            trips |= self._deal(trips, gather=cue.event == "redeal")
        self.motion.start(list(trips.values()))
        if cue.event == "refuse":
            self.motion.shake(str(cue.cards[0]))

    def _deal(self, before: dict[str, Trip], *, gather: bool) -> dict[str, Trip]:
        """Deal the fans from the stock slot, a layer at a time."""
        stock = computed_style(self.piles[piles.STOCK].firstElementChild).transform
        dealt = [each for name in piles.FANS for each in enumerate(self._piles[name].cards)]
        trips = {}
        for turn, (_, card) in enumerate(sorted(dealt, key=lambda each: each[0])):
            name, delay = str(card), turn * _DEAL_STAGGER_MS
            if gather and name in before:
                trips[name] = Trip(name, before[name].start, True, delay / 2, via=stock)
            else:
                trips[name] = Trip(name, stock, True, delay)
        return trips

    def celebrate(self, *, animated: bool) -> None:
        """Fan the won cards out into a wreath, kings first."""
        if self._wreath:
            return
        trips = [
            Trip(str(card), self.motion.pose(str(card)), delay=(KING - card.rank) * 55)
            for card in (DECK if animated and self.motion.is_wanted else ())
        ]
        self._set_wreath(True)
        self.motion.start(trips)

    def _set_wreath(self, wanted: bool) -> None:
        if wanted != self._wreath:
            self._wreath = wanted
            root.toggleAttribute("data-wreath", wanted)
