"""The face of a large card, as references to the symbols in static/art/sprite.svg.

A face is drawn on a 100 by 140 card and stays within x 24..76, which leaves each index a margin
of its own.
"""

from trefoil.engine.cards import ACE, DECK, Card

_LEFT, _CENTRE, _RIGHT = 36, 50, 64
_MIDDLE = 70
_CENTRED = f'transform="translate({_CENTRE} {_MIDDLE})"'
_UPSIDE_DOWN = f' transform="rotate(180 {_CENTRE} {_MIDDLE})"'

# For each rank, the heights of the pips in both side columns, then in the centre column.
_PIP_ROWS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (26, 114)),
    3: ((), (26, 70, 114)),
    4: ((22, 118), ()),
    5: ((22, 118), (70,)),
    6: ((22, 70, 118), ()),
    7: ((22, 70, 118), (46,)),
    8: ((22, 70, 118), (46, 94)),
    9: ((20, 53, 87, 120), (70,)),
    10: ((20, 54, 86, 120), (37, 103)),
}
# Pips shrink as they crowd, so that they never touch.
_PIP_SIZES = {2: 26, 3: 26, 4: 21, 5: 21, 6: 21, 7: 21, 8: 21, 9: 19, 10: 19}
_PANEL = (
    '<rect x="24" y="7" width="52" height="126" rx="4" '
    'fill="#d9a93a1c" stroke="#d9a93a" stroke-width=".6"/>'
)
_ACE_PIP_SIZE = 30
_BUCKLE_PIP_SIZE = 9

_OUTLINE = 'stroke="#1b1d22" stroke-width=".6" stroke-linecap="round" stroke-linejoin="round"'


def faces_by_rank() -> str:
    """The spades, from which static/faces.js makes the other suits."""
    return "".join(_with_lower_index(card) for card in DECK if card.suit == "S")


def _with_lower_index(card: Card) -> str:
    index = (
        f'<use href="#rank-{str(card)[0]}" x="2.6" y="5" width="20" height="20"/>'
        f'<use href="#suit-{card.suit}" x="6.1" y="27.5" width="13" height="13"/>'
    )
    lower_index = f"<g{_UPSIDE_DOWN}>{index}</g>"
    return f'<svg class="face" viewBox="0 0 100 140">{lower_index}{face_markup(card)}</svg>'


def face_markup(card: Card) -> str:
    """The inner markup of an `<svg viewBox="0 0 100 140">`, without paper or indices."""
    if card.rank in _PIP_ROWS:
        return _pips(card)
    if card.rank == ACE:
        ornament = f"<g {_CENTRED}>{_double_ended('ace-sprig')}</g>"
        return ornament + _pip(card.suit, _CENTRE, _MIDDLE, _ACE_PIP_SIZE)
    # A court's figure stands off centre, to leave room for what it holds.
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
    return _PANEL + "".join(_pip(card.suit, x, y, size) for x, y in places)


def _pip(suit: str, x: int, y: int, size: int) -> str:
    """A suit sign centred on (x, y); below the middle of the card it is upside down."""
    turn = ""
    if y > _MIDDLE:
        x, y, turn = 2 * _CENTRE - x, 2 * _MIDDLE - y, _UPSIDE_DOWN
    box = f'x="{x - size / 2:g}" y="{y - size / 2:g}" width="{size}" height="{size}"'
    return f'<use href="#suit-{suit}" {box}{turn}/>'
