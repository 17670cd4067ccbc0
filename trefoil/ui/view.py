"""What the page should show, as plain data."""

from typing import NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.rules import Fan
from trefoil.store.settings import Settings


class Action(NamedTuple):
    """A button. `style` is "primary", "chosen" or nothing."""

    label: str
    command: str
    argument: str = ""
    style: str = ""
    detail: str = ""


class Notice(NamedTuple):
    text: str = ""
    actions: tuple[Action, ...] = ()
    tone: str = ""


class Text(NamedTuple):
    """`style` is "heading", "lead", "quiet", "copyable" or nothing."""

    text: str
    style: str = ""


class Buttons(NamedTuple):
    """`layout` is "row", "tabs", "grid", "days" or "list"."""

    actions: tuple[Action, ...]
    layout: str = "row"


class Figures(NamedTuple):
    """A table. Its first row and first column are headers."""

    rows: tuple[tuple[str, ...], ...]


Block = Text | Buttons | Figures


class Dialog(NamedTuple):
    """With no title, it is the dialog of that name in index.html."""

    name: str
    title: str = ""
    blocks: tuple[Block, ...] = ()


class Cue(NamedTuple):
    """What happens once, on the way to a view.

    `event` is "deal", "redeal", "home", "build", "undo", "refuse", "win" or nothing. `cards` are
    the ones that it concerns, in the order that they move.
    """

    event: str = ""
    cards: tuple[Card, ...] = ()
    speech: str = ""
    focus: str = ""


class Step(NamedTuple):
    """Where one card has just gone."""

    card: Card
    pile: str
    depth: int


class PileView(NamedTuple):
    cards: Fan
    label: str
    dealt: bool
    spread: bool


class View(NamedTuple):
    page: dict[str, str]  # the data attributes of <html>
    piles: dict[str, PileView]
    marks: dict[Card, str]
    stock: dict[str, str]  # its attributes
    texts: dict[str, str]  # by element id
    enabled: dict[str, bool]  # by command
    notice: Notice
    dialog: Dialog | None
    settings: Settings
    cue: Cue
