"""What the page should show, as plain data."""

from typing import NamedTuple

from trefoil.app.intents import RequestKind
from trefoil.app.response import Cue
from trefoil.engine.cards import Card
from trefoil.engine.rules import Fan
from trefoil.view.nodes import Node

Attributes = dict[str, str | None]  # None removes one


class Notice(NamedTuple):
    """The line under the table. `tone` is "tip", "warning", "cheer", "panel" or nothing."""

    text: str = ""
    actions: tuple[Node, ...] = ()
    tone: str = ""
    # What the cards show. In a View it is all that is said, with cards spelled out.
    spoken: str = ""
    more: str = ""  # follows the text on a large screen, and is always spoken


class Arrow(NamedTuple):
    """From a card to a card or a pile. A `wrong` one shows a move that costs cards."""

    start: Card
    end: Card | str
    label: str = ""
    is_wrong: bool = False


class PileView(NamedTuple):
    cards: Fan
    label: str
    spread: bool = False
    is_target: bool = False


class Scene(NamedTuple):
    """What a mode puts round the table. The player's own pointing adds to its `marks`."""

    title: str
    number: str
    notice: Notice
    tools: tuple[Node, ...]
    level: str = ""
    marks: tuple[tuple[Card, str], ...] = ()
    chart: tuple[Node, ...] = ()
    arrows: tuple[Arrow, ...] = ()


class Panel(NamedTuple):
    """The open dialog. `name` tells one dialog from another, and is a hook for styles."""

    name: str
    content: tuple[Node, ...]


class Request(NamedTuple):
    """Something for the browser to do outside the page, with what it sends."""

    kind: RequestKind
    text: str = ""
    address: str = ""  # a link, or a file's name
    copies: bool = False  # it goes to the clipboard even where there is a share sheet


class Step(NamedTuple):
    """The start of a move or a redeal, which can be shown before the rest of its view."""

    leaving: tuple[Card, ...]
    toward: str
    places: dict[Card, tuple[str, int]]  # the pile and the depth of each card that has moved
    page: Attributes
    stock: Attributes
    tune: str


class View(NamedTuple):
    page: Attributes  # of <html>
    piles: dict[str, PileView]  # those that are not hidden
    cards: dict[Card, Attributes]  # the marks of those that have any
    arrows: tuple[Arrow, ...]
    stock: Attributes
    stock_words: Attributes
    texts: dict[str, str]  # by element id
    goal: Attributes
    notice: Notice
    warning: str  # follows the notice for as long as it is true
    chart: tuple[Node, ...]
    tools: tuple[Node, ...]
    panel: Panel | None
    query: str  # what the address should end with
    catches_back: bool
    wake_in: int | None  # milliseconds until the app wants a "tick"
    letter_keys: bool
    language: str  # the one that the player has chosen, if any
    awaits_landing: bool  # the app wants "cards-landed" even if no card is moving
    is_timed: bool  # a game is being played, so storage is worth keeping
    actions_in_play: int  # it rises with each action, and is 0 once the game is over
    cue: Cue
    tune: str  # the event to play a sound for, if the player wants one
    speech: str = ""
    request: Request | None = None
