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
    position, selection = snapshot.table.game.position, snapshot.response.selection
    coach, own = _of_coach(snapshot), _of_selection(snapshot)
    if snapshot.hovered and not (coach or own):
        own = kin(position, snapshot.hovered)
    marks = coach | own
    if not (coach or selection.lifted or selection.choices):
        # The guide's cards glow on while a covered one is asked about.
        marks = own | dict(scene.marks) | ({selection.asked: "asked"} if selection.asked else {})
    cards: dict[Card, Attributes] = {card: {"data-mark": mark} for card, mark in marks.items()}
    if selection.spread and len(_lit_moves(snapshot)) == 1:  # it must not lie under that fan
        cards |= {e: {"data-mark": "target", "data-only": ""} for e in own if own[e] == "target"}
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
    selection = snapshot.response.selection
    if selection.lifted:
        position, draw = snapshot.table.game.position, Move(selection.lifted, UP)
        position = position.play(draw) if draw in position.draws() else position
        return [] if position.is_won else position.moves_of(selection.lifted)
    return snapshot.table.advice.shown[:1] or selection.choices


def _of_selection(snapshot: Snapshot) -> Marks:
    position, selection = snapshot.table.game.position, snapshot.response.selection
    if selection.asked and not selection.lifted:
        return kin(position, selection.asked) | {selection.asked: "asked"}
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
    table, advice = snapshot.table, snapshot.table.advice
    if advice.plan:
        later = (card for step in advice.shown for card in (step.card, step.host) if card)
        in_fans = (card for card in later if not table.game.position.is_home(card))
        return dict.fromkeys(in_fans, "kin") | {advice.plan.goal: "goal"}
    if (why := advice.why) and advice.explained:
        roles = [(why.frees, "goal"), (why.card, "asked"), (advice.explained.card, "wrong")]
        return {card: mark for card, mark in roles if card}
    return {}


def kin(position: Position, card: Card) -> Marks:
    """Marks for the cards that a card waits for, and those that wait for it."""
    visible = [each for fan in position.fans for each in fan] + position.foundation_tops
    builds_on = position.builds_on
    return {other: "kin" for other in visible if builds_on(card, other) or builds_on(other, card)}
