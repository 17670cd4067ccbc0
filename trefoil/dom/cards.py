"""Puts the 52 lasting card elements in their piles. CSS does the placing."""

from collections.abc import Callable

from trefoil.dom.browser import by_data, by_id, computed_style, root
from trefoil.dom.motion import Motion, Pose
from trefoil.engine.cards import Card
from trefoil.ui import piles
from trefoil.ui.view import Cue, PileView, View

_DEAL_STAGGER_MS = 11
_CASCADE_STAGGER_MS = 70
_LONGEST_CASCADE_MS = 1500


class CardTable:
    def __init__(self, on_still: Callable[[], None]) -> None:
        self.cards = by_data("card")
        self.piles = by_data("pile")
        self.motion = Motion(self.cards, on_still)
        self.dropped = ""
        self._felt = by_id("felt")
        self._piles: dict[str, PileView] = {}
        self._marks = {name: card.getAttribute("data-mark") for name, card in self.cards.items()}
        self._marks = {name: mark for name, mark in self._marks.items() if mark}
        self._wreath = bool(root.hasAttribute("data-wreath"))

    def paint(self, view: View, change_page: Callable[[], None]) -> None:
        """`change_page` runs once the old poses are read, since it can move every card."""
        changed = {name: pile for name, pile in view.piles.items() if pile != self._piles.get(name)}
        animated = bool(self._piles) and self.motion.is_wanted
        movers, neighbours = self._moving(changed, view.cue) if animated else ([], [])
        poses = {name: self.motion.pose(name) for name in movers + neighbours}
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
        if animated:
            self._animate(view.cue, poses, movers)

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
        return movers, neighbours

    def _fill(self, name: str, pile: PileView) -> None:
        element = self.piles[name]
        before = self._piles[name].cards if self._piles else ()
        kept = 0
        while kept < min(len(before), len(pile.cards)) and before[kept] == pile.cards[kept]:
            kept += 1
        for depth, card in enumerate(pile.cards[kept:], kept):
            card_element = self.cards[str(card)]
            card_element.setAttribute("data-in", name)
            card_element.setAttribute("data-depth", depth)
            element.append(card_element)
        element.setAttribute("data-count", len(pile.cards))
        element.setAttribute("aria-label", pile.label)
        element.toggleAttribute("data-spread", pile.spread)
        element.toggleAttribute("hidden", not pile.dealt)

    def _mark(self, marks: dict[str, str]) -> None:
        for name in self._marks.keys() - marks.keys():
            self.cards[name].removeAttribute("data-mark")
        for name, mark in marks.items() - self._marks.items():
            self.cards[name].setAttribute("data-mark", mark)
        self._marks = marks

    def _animate(self, cue: Cue, poses: dict[str, Pose], movers: list[str]) -> None:
        if cue.event in ("deal", "redeal"):
            poses = self._deal(poses, gather=cue.event == "redeal")
        order = [str(card) for card in cue.cards]
        stagger = min(_CASCADE_STAGGER_MS, _LONGEST_CASCADE_MS / max(1, len(order)))
        for name, pose in poses.items():
            delay = order.index(name) * stagger if name in order else 0
            self.motion.glide(name, pose, flies=name in movers, delay=delay)
        if cue.event == "refuse":
            self.motion.shake(order[0])

    def _deal(self, poses: dict[str, Pose], *, gather: bool) -> dict[str, Pose]:
        """Deal the fans from the stock slot. Returns the poses of the cards that are home."""
        stock = computed_style(self.piles[piles.STOCK].firstElementChild).transform
        fans = [self._piles[name].cards for name in piles.FANS]
        dealt: list[tuple[int, Card]] = [each for fan in fans for each in enumerate(fan)]
        rest = dict(poses)
        for turn, (_, card) in enumerate(sorted(dealt, key=lambda each: each[0])):
            name, delay = str(card), turn * _DEAL_STAGGER_MS
            old = rest.pop(name, Pose(stock))
            if gather:
                self.motion.glide(name, old, flies=True, delay=delay / 2, via=stock)
            else:
                self.motion.glide(name, Pose(stock), flies=True, delay=delay)
        return rest

    def celebrate(self, *, animated: bool) -> None:
        """Fan the won cards out into a wreath."""
        if self._wreath:
            return
        moving = self.cards if animated and self.motion.is_wanted else ()
        poses = {name: self.motion.pose(name) for name in moving}
        self._set_wreath(True)
        for name, pose in poses.items():
            self.motion.glide(name, pose, flies=False, delay=(12 - int(pose.depth)) * 55)

    def _set_wreath(self, wanted: bool) -> None:
        if wanted != self._wreath:
            self._wreath = wanted
            root.toggleAttribute("data-wreath", wanted)
