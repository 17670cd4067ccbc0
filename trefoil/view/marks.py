"""Which cards and piles are lit, and how.

picked   about to move          target  a tap here plays it    goal     what a plan works towards
asked    being talked about     kin     has to do with that    movable  can move, in the guide
wrong    would cost cards
"""

from collections.abc import Sequence

from trefoil.app import piles
from trefoil.app.snapshot import Snapshot
from trefoil.engine.cards import Card
from trefoil.engine.moves import UP, Move
from trefoil.engine.rules import Position
from trefoil.view.model import Attributes, Scene

Marks = dict[Card, str]


def of_cards(snapshot: Snapshot, scene: Scene) -> dict[Card, Attributes]:
    position, plan = snapshot.table.game.position, snapshot.table.advice.plan
    marks = _of_coach(snapshot) | _of_selection(snapshot)
    if not marks:
        marks = dict(scene.marks) | (_kin(position, snapshot.hovered) if snapshot.hovered else {})
    cards: dict[Card, Attributes] = {card: {"data-mark": mark} for card, mark in marks.items()}
    for attributes in cards.values():
        if attributes["data-mark"] == "wrong":
            attributes["data-step"] = "×"
    for number, step in enumerate(plan.steps if plan and len(plan.steps) > 1 else (), 1):
        assert step.card
        attributes = cards.setdefault(step.card, {})
        attributes["data-step"] = ",".join(filter(None, [attributes.get("data-step"), str(number)]))
    for card in position.next_home if snapshot.settings.mark_next else ():
        cards.setdefault(card, {})["data-next"] = ""
    return cards


def target_piles(snapshot: Snapshot) -> set[str]:
    """The lit destinations that have no card to carry the mark."""
    position = snapshot.table.game.position
    wanted = {piles.destination(position, move) for move in _lit_moves(snapshot)}
    return {pile for pile in wanted if not piles.contents(position)[pile]}


def _lit_moves(snapshot: Snapshot) -> Sequence[Move]:
    """The moves of the card that is dragged, hinted at or chosen."""
    selection, plan = snapshot.response.selection, snapshot.table.advice.plan
    if selection.lifted:
        return snapshot.table.game.position.moves_of(selection.lifted)
    return plan.steps[:1] if plan else selection.choices


def _of_selection(snapshot: Snapshot) -> Marks:
    position, selection = snapshot.table.game.position, snapshot.response.selection
    if selection.asked and not selection.lifted:
        return _kin(position, selection.asked) | {selection.asked: "asked"}
    marks = {}
    for move in _lit_moves(snapshot):
        assert move.card
        cards = piles.contents(position)[piles.destination(position, move)]
        if cards and move.onto != UP:
            marks[cards[-1]] = "target"
        if not selection.lifted:
            marks[move.card] = "picked"
    return marks


def _of_coach(snapshot: Snapshot) -> Marks:
    if plan := snapshot.table.advice.plan:
        position = snapshot.table.game.position
        later = (card for step in plan.steps for card in (step.card, step.host) if card)
        return {card: "kin" for card in later if not position.is_home(card)} | {plan.goal: "goal"}
    if (why := snapshot.table.advice.why) and snapshot.table.advice.explained:
        roles = [(why.better.host, "kin"), (why.better.card, "kin"), (why.frees, "goal")]
        roles += [(why.card, "asked"), (snapshot.table.advice.explained.card, "wrong")]
        return {card: mark for card, mark in roles if card}
    return {}


def _kin(position: Position, card: Card) -> Marks:
    """The cards that it waits for, and those that wait for it."""
    visible = [each for fan in position.fans for each in fan] + position.foundation_tops
    return {
        other: "kin"
        for other in visible
        if position.builds_on(card, other) or position.builds_on(other, card)
    }
