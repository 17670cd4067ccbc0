"""The face of a large card, as references to the symbols in static/art/sprite.svg.

A face is drawn on a 100 by 140 card and stays within x 26..74, so that it clears the corner
indices and none of it shows from under the next card of a fan.
"""

from trefoil.engine.cards import ACE, DECK, Card

_LEFT, _CENTRE, _RIGHT = 37, 50, 63
_MIDDLE = 70
_CENTRED = f'transform="translate({_CENTRE} {_MIDDLE})"'
_UPSIDE_DOWN = f' transform="rotate(180 {_CENTRE} {_MIDDLE})"'

# For each rank, the heights of the pips in both side columns, then in the centre column.
_PIP_ROWS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (32, 108)),
    3: ((), (28, 70, 112)),
    4: ((26, 114), ()),
    5: ((26, 114), (70,)),
    6: ((26, 70, 114), ()),
    7: ((26, 70, 114), (48,)),
    8: ((26, 70, 114), (48, 92)),
    9: ((22, 52, 88, 118), (70,)),
    10: ((20, 57, 83, 120), (38, 102)),
}
# Pips shrink as they crowd, so that they never touch.
_PIP_SIZES = {2: 28, 3: 26, 4: 20, 5: 20, 6: 20, 7: 20, 8: 20, 9: 18, 10: 18}
_ACE_PIP_SIZE = 30
_BUCKLE_PIP_SIZE = 9

_OUTLINE = 'stroke="#1b1d22" stroke-width=".6" stroke-linecap="round" stroke-linejoin="round"'


def faces_by_rank() -> str:
    """The spades, from which static/faces.js makes the other suits."""
    return "".join(_with_lower_index(card) for card in DECK if card.suit == "S")


def _with_lower_index(card: Card) -> str:
    index = (
        f'<use href="#rank-{str(card)[0]}" x="3" y="5" width="20" height="20"/>'
        f'<use href="#suit-{card.suit}" x="4.5" y="28" width="17" height="17"/>'
    )
    return (
        '<svg class="face" viewBox="0 0 100 140">'
        f"<g{_UPSIDE_DOWN}>{index}</g>{face_markup(card)}</svg>"
    )


def face_markup(card: Card) -> str:
    """The inner markup of an `<svg viewBox="0 0 100 140">`, without paper or indices."""
    if card.rank in _PIP_ROWS:
        return _pips(card)
    return _ace(card) if card.rank == ACE else _court(card)


def _ace(card: Card) -> str:
    ornament = f"<g {_CENTRED}>{_double_ended('ace-sprig')}</g>"
    return ornament + _pip(card.suit, _CENTRE, _MIDDLE, _ACE_PIP_SIZE)


def _court(card: Card) -> str:
    # A figure stands off centre, to leave room for what it holds.
    figure = _double_ended(f"court-{card}", "translate(-3)")
    return (
        f"<g {_CENTRED} {_OUTLINE}>"
        f'<use href="#court-panel"/><g class="figure">{figure}</g><use href="#court-frame"/>'
        f"</g>{_pip(card.suit, _CENTRE, _MIDDLE, _BUCKLE_PIP_SIZE)}"
    )


def _double_ended(part: str, transform: str = "") -> str:
    upright = f' transform="{transform}"' if transform else ""
    turned = f"rotate(180) {transform}".strip()
    return f'<use href="#{part}"{upright}/><use href="#{part}" transform="{turned}"/>'


def _pips(card: Card) -> str:
    sides, centre = _PIP_ROWS[card.rank]
    size = _PIP_SIZES[card.rank]
    places = [(x, y) for y in sides for x in (_LEFT, _RIGHT)] + [(_CENTRE, y) for y in centre]
    return "".join(_pip(card.suit, x, y, size) for x, y in places)


def _pip(suit: str, x: int, y: int, size: int) -> str:
    """A suit sign centred on (x, y); below the middle of the card it is upside down."""
    turn = ""
    if y > _MIDDLE:
        x, y, turn = 2 * _CENTRE - x, 2 * _MIDDLE - y, _UPSIDE_DOWN
    box = f'x="{x - size / 2:g}" y="{y - size / 2:g}" width="{size}" height="{size}"'
    return f'<use href="#suit-{suit}" {box}{turn}/>'
