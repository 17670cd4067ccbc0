"""Which arrows lie on the table, and the shape of one."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import dist

from trefoil.app import piles
from trefoil.app.snapshot import Snapshot
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.view.model import Arrow
from trefoil.view.nodes import Node, node

Spot = tuple[float, float]

_FIRST_STEPS_SHOWN = 3
_BEND = 0.12  # of its length, so that arrows along one line do not hide each other
_CELL = 4  # pixels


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
    """An arrow for each move, to its host as that lies now. Several are numbered."""
    is_several = len(moves) > 1
    return tuple(
        Arrow(move.card, move.host or piles.destination(position, move), str(number) * is_several)
        for number, move in enumerate(moves, 1)
        if move and move.card
    )


def of_slip(position: Position, move: Move) -> tuple[Arrow, ...]:
    return tuple(each._replace(label="×", is_wrong=True) for each in of_line(position, [move]))


class Indices:
    """Where the cards' ranks and suits are seen. Arrows go round them, or else pass beneath."""

    def __init__(self, boxes: Sequence[Sequence[float]]) -> None:
        self._boxes = boxes
        self._cells: set[tuple[int, int]] = set()
        for left, top, right, bottom in ([round(side / _CELL) for side in box] for box in boxes):
            self._cells.update(product(range(left, right), range(top, bottom)))

    def cover(self, spot: Spot) -> bool:
        return (int(spot[0] // _CELL), int(spot[1] // _CELL)) in self._cells

    def clip(self) -> Node:
        holes = "".join(f"M{a:.0f} {b:.0f}V{d:.0f}H{c:.0f}V{b:.0f}Z" for a, b, c, d in self._boxes)
        return node("clipPath", node("path", d=f"M0 0H9999V9999H0Z{holes}"), id="off-indices")


def drawing(
    arrow: Arrow, start: Spot, end: Spot, lanes: Sequence[float], indices: Indices, width: float
) -> Node:
    """An arrow that is a curve, or runs down one of the `lanes` if that crosses fewer indices.

    `width` is in pixels, about a ninth of a card's.
    """
    lean = -_BEND if arrow.label in ("2", "4") else _BEND
    routes = [_curve(start, end, lean * times) for times in (1, -1, 2, -2, 3, -3)]
    routes += [[start, (x, start[1]), (x, end[1]), end] for x in lanes]
    spots = min(map(_traced, routes), key=lambda each: sum(map(indices.cover, each)))
    shaft = [spot for at, spot in enumerate(spots) if not at or dist(spot, end) > 2.6 * width]
    length = dist(shaft[-1], end) or 1
    along, across = ((to - at) / length * width for at, to in zip(shaft[-1], end, strict=True))

    def behind(back: float, aside: float) -> str:
        x, y = end[0] - along * back - across * aside, end[1] - across * back + along * aside
        return f"{x:.1f} {y:.1f}"

    line = "M" + "L".join([*(f"{x:.1f} {y:.1f}" for x, y in shaft), behind(2.6, 0)])
    parts = [
        node("path", d=line, class_="edge", stroke_width=f"{width * 0.6 + 2:.1f}"),
        node("path", d=f"M{behind(0, 0)}L{behind(3, 1.6)}L{behind(3, -1.6)}Z", class_="head"),
        node("path", d=line, class_="shaft", stroke_width=f"{width * 0.6:.1f}"),
    ]
    if arrow.label:
        label = node("circle", r="1.6"), node("text", arrow.label, dy=".35em")
        place = "translate({:.1f} {:.1f})".format(*_clear_spot(shaft, indices, 1.6 * width))
        parts.append(node("g", *label, transform=f"{place} scale({width:.1f})"))
    return node("g", *parts, class_="arrow wrong" if arrow.is_wrong else "arrow")


def _curve(start: Spot, end: Spot, lean: float) -> list[Spot]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    shares = ((step / 12, lean * step * (12 - step) / 72) for step in range(13))
    return [(x + across * t + down * by, y + down * t - across * by) for t, by in shares]


def _traced(route: Sequence[Spot]) -> list[Spot]:
    """Spots along a route, a few pixels apart."""
    spots = [route[0]]
    for (x, y), (to_x, to_y) in pairwise(route):
        steps = int(dist((x, y), (to_x, to_y)) / 2 / _CELL) + 1
        shares = (step / steps for step in range(1, steps + 1))
        spots += ((x + (to_x - x) * t, y + (to_y - y) * t) for t in shares)
    return spots


def _clear_spot(spots: Sequence[Spot], indices: Indices, radius: float) -> Spot:
    """The spot nearest their middle that has room for a label."""
    middle, corners = spots[len(spots) // 2], [*product((-radius, radius), repeat=2)]
    near = sorted(spots, key=lambda spot: dist(spot, middle))
    clear = (e for e in near if not any(indices.cover((e[0] + x, e[1] + y)) for x, y in corners))
    return next(clear, middle)
