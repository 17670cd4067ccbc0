"""Which cards and piles are lit, and how.

picked   about to move          target  a tap here plays it    goal     what a plan works towards
asked    being talked about     kin     has to do with that    movable  can move, in the guide
wrong    would cost cards
"""

from trefoil.app import piles
from trefoil.app.state import State
from trefoil.engine.cards import KING, SUITS, Card
from trefoil.engine.moves import UP
from trefoil.engine.rules import Position
from trefoil.view.model import Attributes, Scene

Marks = dict[Card, str]


def of_cards(state: State, scene: Scene) -> dict[Card, Attributes]:
    position, plan = state.mode.game.position, state.mode.plan
    marks = _of_coach(state) | _of_hand(state)
    if not marks:
        marks = dict(scene.marks) | (_kin(position, state.hovered) if state.hovered else {})
    cards: dict[Card, Attributes] = {card: {"data-mark": mark} for card, mark in marks.items()}
    for attributes in cards.values():
        if attributes["data-mark"] == "wrong":
            attributes["data-step"] = "×"
    for number, step in enumerate(plan.steps if plan and len(plan.steps) > 1 else (), 1):
        assert step.card
        attributes = cards.setdefault(step.card, {})
        attributes["data-step"] = ",".join(filter(None, [attributes.get("data-step"), str(number)]))
    for suit, height in zip(SUITS, position.home, strict=True):
        if state.settings.mark_next and height < KING:
            cards.setdefault(Card(height + 1, suit), {})["data-next"] = ""
    return cards


def target_piles(state: State) -> set[str]:
    """The lit destinations that have no card to carry the mark."""
    position = state.mode.game.position
    if not state.hand.choices:
        return set()
    contents = piles.contents(position)
    wanted = {piles.destination(position, move) for move in state.hand.choices}
    return {pile for pile in wanted if not contents[pile]}


def _of_hand(state: State) -> Marks:
    position, hand = state.mode.game.position, state.hand
    if hand.asked:
        return _kin(position, hand.asked) | {hand.asked: "asked"}
    marks = {}
    for move in hand.choices:
        assert move.card
        cards = piles.contents(position)[piles.destination(position, move)]
        if cards and move.onto != UP:
            marks[cards[-1]] = "target"
        if not hand.before_drag:
            marks[move.card] = "picked"
    return marks


def _of_coach(state: State) -> Marks:
    if plan := state.mode.plan:
        position = state.mode.game.position
        later = (card for step in plan.steps for card in (step.card, step.host) if card)
        return {card: "kin" for card in later if not position.is_home(card)} | {plan.goal: "goal"}
    if (why := state.why) and state.explaining:
        roles = [(why.better.host, "kin"), (why.better.card, "kin"), (why.frees, "goal")]
        roles += [(why.card, "asked"), (state.explaining.card, "wrong")]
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
