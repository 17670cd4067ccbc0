"""All that can be asked of the app, and the dialogs that it can show.

An intent or a dialog that carries nothing is a literal, which mypy checks like any other type.
"""

from datetime import date
from typing import Literal, NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.moves import Move
from trefoil.engine.variants import Variant
from trefoil.text.words import Phrase

# On the table


class Tap(NamedTuple):
    """`card` is None for the pile as a whole. `at` is a pointer's time: keys never double tap."""

    pile: str
    card: Card | None = None
    at: float | None = None


class Point(NamedTuple):
    """A card is lifted, asked for by name, hovered over (None: no longer), or was tapped before
    Python had started."""

    how: Literal["lift", "find", "hover", "early-tap"]
    card: Card | None


class Drop(NamedTuple):
    """`piles` are those that the drop may have meant, likeliest first."""

    card: Card
    piles: tuple[str, ...]


class Play(NamedTuple):
    """One that is `confirmed` has been asked about already."""

    move: Move
    confirmed: bool = False


class Seek(NamedTuple):
    """Go back to a place in the game's history; in the review, look at that place."""

    cursor: int


TableCommand = Literal[
    "clear", "stock", "undo", "redo", "hint", "play-hint", "concede", "skip-guide", "result"
]
TableIntent = Tap | Point | Drop | Play | Seek | TableCommand

# Putting something else on the table


class GoTo(NamedTuple):
    variant: Variant
    deal: int
    winnable: bool = False


class Choose(NamedTuple):
    """A game, a day's deal, or a level for new deals."""

    what: Variant | date | str


class Resume(NamedTuple):
    attempt_id: str


class Typed(NamedTuple):
    form: Literal["goto", "layout"]
    text: str


class Study(NamedTuple):
    lesson: int


class Follow(NamedTuple):
    """The query of the link that opened the page."""

    query: str


class Agreed(NamedTuple):
    """Do it, though that gives up the game on the table, or the kept game `dropping`."""

    intent: "Intent"
    dropping: str = ""


ModeCommand = Literal["new-deal", "restart", "own-game", "puzzle", "mistakes", "last-layout"]
ReviewCommand = Literal["review", "back", "next-slip", "find-better", "show-better", "play-on"]

# Dialogs


class Statistics(NamedTuple):
    variant: Variant


class Calendar(NamedTuple):
    """This many months before today's."""

    months_back: int = 0


class Question(NamedTuple):
    """Asks before an intent that has a cost."""

    about: Literal["guard", "leave", "drop"]
    intent: "Intent"
    lines: tuple[Phrase, ...] = ()


class Message(NamedTuple):
    title: Phrase
    lines: tuple[Phrase, ...]
    copyable: str = ""


class Draws(NamedTuple):
    """The covered cards of one fan, for those who cannot point at one."""

    pile: str


Dialog = (
    Literal["menu", "games", "levels", "learn", "kept", "moves", "share", "settings", "rules"]
    | Literal["goto", "layout", "redeal", "reset", "win", "par", "summary"]
    | Statistics
    | Calendar
    | Question
    | Message
    | Draws
)


class Show(NamedTuple):
    """None closes the dialog."""

    dialog: Dialog | None


# Settings, data and the world outside


class Change(NamedTuple):
    setting: str
    value: str | bool


class Import(NamedTuple):
    """`content` need not be read when `size` is over the limit."""

    size: int
    content: bytes


class Tell(NamedTuple):
    """How an errand ended."""

    phrase: Phrase


Errand = Literal[
    "share-deal",
    "share-position",
    "share-result",
    "report",
    "export",
    "pick-backup",
    "keep-storage",
    "update",
    "install",
]
# What the browser reports. None of these is the player's doing.
Happening = Literal[
    "shown",
    "hidden",
    "tick",
    "stored-elsewhere",
    "cards-landed",
    "ready-offline",
    "first-ready-offline",
    "not-ready-offline",
    "update-ready",
    "can-install",
]

# These close the dialog that they came from, and clear what the last action left.
Decision = (
    GoTo
    | Choose
    | Resume
    | Study
    | Follow
    | Import
    | ModeCommand
    | ReviewCommand
    | Literal["reset-stats"]
    | Literal["share-deal", "share-position", "share-result", "report", "update", "install"]
)
Intent = TableIntent | Decision | Typed | Agreed | Show | Change | Tell | Errand | Happening
