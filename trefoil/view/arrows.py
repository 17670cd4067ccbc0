"""Which arrows lie on the table, and the shape of one."""

from collections.abc import Sequence
from math import dist

from trefoil.app import piles
from trefoil.app.snapshot import Snapshot
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.view.model import Arrow
from trefoil.view.nodes import Node, node

_FIRST_STEPS_SHOWN = 3
_BEND = 0.12  # of its length, so that arrows along one line do not hide each other


def of_coach(snapshot: Snapshot) -> tuple[Arrow, ...]:
    """The hint's moves, or a costly move and the better ones."""
    table, advice = snapshot.table, snapshot.table.advice
    if not advice.explained:
        return of_line(table.game.position, advice.shown)
    position, why = table.game.position, advice.why
    wrong = of_slip(position, advice.explained)
    if not why or (table.review and table.review.phase == "trying"):
        return wrong
    # The move that the sentence names is shown, however late in the line it comes.
    steps, named = of_line(position, why.steps), why.steps.index(why.better)
    return wrong + steps[:_FIRST_STEPS_SHOWN] + steps[max(named, _FIRST_STEPS_SHOWN) :][:1]


def of_line(position: Position, moves: Sequence[Move | None]) -> tuple[Arrow, ...]:
    """Each points at its host as that lies now. Several are numbered."""
    return tuple(
        Arrow(
            move.card,
            move.host or piles.destination(position, move),
            str(number) * (len(moves) > 1),
        )
        for number, move in enumerate(moves, 1)
        if move and move.card
    )


def of_slip(position: Position, move: Move) -> tuple[Arrow, ...]:
    return tuple(each._replace(label="×", is_wrong=True) for each in of_line(position, [move]))


def drawing(arrow: Arrow, start: Sequence[float], end: Sequence[float], width: float) -> Node:
    """An arrow between two spots. `width` is in pixels, about a ninth of a card's.

    Its shaft is slim, to hide little. One that runs along a column of cards is straight, and so
    passes between their ranks and their suits.
    """
    (x, y), (to_x, to_y) = start, end
    lean = 0 if abs(to_x - x) < width else -_BEND if arrow.label in ("2", "4") else _BEND
    bend = ((x + to_x) / 2 + (to_y - y) * lean, (y + to_y) / 2 - (to_x - x) * lean)
    last = dist(bend, end) or 1
    along, across = (to_x - bend[0]) / last * width, (to_y - bend[1]) / last * width

    def at(back: float, aside: float) -> str:
        return (
            f"{to_x - along * back - across * aside:.1f} {to_y - across * back + along * aside:.1f}"
        )

    shaft = f"M{x:.1f} {y:.1f}Q{bend[0]:.1f} {bend[1]:.1f} {at(2.6, 0)}"
    parts = [
        node("path", d=shaft, class_="edge", stroke_width=f"{width * 0.6 + 2:.1f}"),
        node("path", d=f"M{at(0, 0)}L{at(3, 1.6)}L{at(3, -1.6)}Z", class_="head"),
        node("path", d=shaft, class_="shaft", stroke_width=f"{width * 0.6:.1f}"),
    ]
    if arrow.label:
        middle = f"translate({(x + to_x) / 4 + bend[0] / 2:.1f} {(y + to_y) / 4 + bend[1] / 2:.1f})"
        label = node("circle", r="1.6"), node("text", arrow.label, dy=".35em")
        parts.append(node("g", *label, transform=f"{middle} scale({width:.1f})"))
    return node("g", *parts, class_="arrow wrong" if arrow.is_wrong else "arrow")
