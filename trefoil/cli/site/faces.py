"""The face of a large card, as references to the symbols in static/art/sprite.svg.

A face is drawn on a 100 by 140 card and stays within x 26..74, so that it clears the corner
indices and none of it shows from under the next card of a fan.
"""

from trefoil.engine.cards import ACE, Card

_LEFT, _CENTRE, _RIGHT = 36, 50, 64
_MIDDLE = 70
_UPSIDE_DOWN = f' transform="rotate(180 {_CENTRE} {_MIDDLE})"'

# For each rank, the heights of the pips in both side columns, then in the centre column.
_PIP_ROWS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (32, 108)),
    3: ((), (28, 70, 112)),
    4: ((28, 112), ()),
    5: ((28, 112), (70,)),
    6: ((28, 70, 112), ()),
    7: ((28, 70, 112), (49,)),
    8: ((28, 70, 112), (49, 91)),
    9: ((22, 52, 88, 118), (70,)),
    10: ((20, 57, 83, 120), (38, 102)),
}
_PIP_SIZE = 20
_LONE_PIP_SIZE = 26


def face_markup(card: Card) -> str:
    """The inner markup of an `<svg viewBox="0 0 100 140">`, without paper or indices."""
    if card.rank in _PIP_ROWS:
        return _pips(card)
    return _pip(card.suit, _CENTRE, _MIDDLE, 40 if card.rank == ACE else 30)


def _pips(card: Card) -> str:
    sides, centre = _PIP_ROWS[card.rank]
    size = _PIP_SIZE if sides else _LONE_PIP_SIZE
    places = [(x, y) for y in sides for x in (_LEFT, _RIGHT)] + [(_CENTRE, y) for y in centre]
    return "".join(_pip(card.suit, x, y, size) for x, y in places)


def _pip(suit: str, x: int, y: int, size: int) -> str:
    """A suit sign centred on (x, y); below the middle of the card it is upside down."""
    turn = ""
    if y > _MIDDLE:
        x, y, turn = 2 * _CENTRE - x, 2 * _MIDDLE - y, _UPSIDE_DOWN
    box = f'x="{x - size / 2:g}" y="{y - size / 2:g}" width="{size}" height="{size}"'
    return f'<use href="#suit-{suit}" {box}{turn}/>'
