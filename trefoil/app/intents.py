"""All that can be asked of the app, and the dialogs that it can show.

An intent or a dialog that carries nothing is a literal, which mypy checks like any other type.
"""

from datetime import date
from typing import Literal, NamedTuple, get_args

from trefoil.engine.cards import Card
from trefoil.engine.moves import Move
from trefoil.engine.variants import Variant
from trefoil.store.progress import Mistake
from trefoil.store.saves import Save
from trefoil.text.words import Phrase

# On the table


class Tap(NamedTuple):
    """A tap on a card, or with None on a whole pile. Only a pointer's tap has a time, `at`."""

    pile: str
    card: Card | None = None
    at: float | None = None


class EarlyTap(NamedTuple):
    """A tap on a top card that was made before Python had started."""

    card: Card
    has_moved: bool = False  # the script has shown its move, which the guard had passed


class Lift(NamedTuple):
    card: Card


class Find(NamedTuple):
    card: Card


class Hover(NamedTuple):
    card: Card | None


class Drop(NamedTuple):
    """A dragged card let go. `piles` are those that it may be meant for, likeliest first."""

    card: Card
    piles: tuple[str, ...]


class Play(NamedTuple):
    """A move, with the draw if its card is covered. One that is `confirmed` was asked about."""

    move: Move
    confirmed: bool = False


class Seek(NamedTuple):
    """Go back to a place in the game's history; in the review, look at that place."""

    cursor: int


BY_HAND = (Tap, EarlyTap, Lift, Find, Drop)

# Putting something else on the table


class GoTo(NamedTuple):
    variant: Variant
    deal: int
    winnable: bool = False
    confirmed: bool = False


class ChooseGame(NamedTuple):
    variant: Variant


class ChooseDay(NamedTuple):
    day: date


class NewDeal(NamedTuple):
    """A deal by chance. A `level` becomes the player's, once any question has been answered."""

    level: str = ""
    confirmed: bool = False


class Resume(NamedTuple):
    save_id: str


class Typed(NamedTuple):
    form: Literal["goto", "layout"]
    text: str


class Draft(NamedTuple):
    """What is in the form for the player's own cards. With no variant, it is their game's."""

    text: str = ""
    variant_id: str = ""


class OpenLesson(NamedTuple):
    number: int


class OpenMistake(NamedTuple):
    mistake: Mistake


class ReviewPast(NamedTuple):
    """Review a game that has left the table."""

    save: Save


class OpenLink(NamedTuple):
    query: str
    is_reload: bool = False


# Dialogs


class Statistics(NamedTuple):
    variant: Variant


class Calendar(NamedTuple):
    """The daily deals of a month, this many before today's."""

    months_back: int = 0


class Question(NamedTuple):
    """Asks before an intent that has a cost."""

    about: Literal["guard", "leave"]
    intent: "Intent"
    line: Phrase


class Message(NamedTuple):
    title: Phrase
    lines: tuple[Phrase, ...]
    copyable: str = ""


class Importing(NamedTuple):
    share: float  # that is done


class Draws(NamedTuple):
    """The covered cards of one fan, for those who cannot point at one."""

    pile: str


Dialog = (
    Literal["menu", "games", "levels", "learn", "kept", "moves", "share", "settings", "rules"]
    | Literal["goto", "layout", "redeal", "reset", "mistakes", "win", "par", "summary", "error"]
    | Literal["moved"]
    | Statistics
    | Calendar
    | Question
    | Message
    | Importing
    | Draws
)


class Show(NamedTuple):
    """Open a dialog, or with None close it."""

    dialog: Dialog | None


# Settings, data and the world outside


class Change(NamedTuple):
    setting: str
    value: str | bool


class Import(NamedTuple):
    """A backup file. Its `content` need not be read when `size` is over the limit."""

    size: int
    content: bytes


class Tell(NamedTuple):
    """News for the player, such as how a request to the browser ended."""

    line: Phrase
    is_over: bool = False  # it has been shown for long enough, and is to be taken away


ShareKind = Literal["share-deal", "share-position", "share-result"]


class Copy(NamedTuple):
    """Share by the clipboard."""

    kind: ShareKind


# What only the browser can do.
RequestKind = Literal[ShareKind, "report", "export", "pick-backup", "update", "install"]
Intent = (
    Literal["clear", "stock", "undo", "redo", "hint", "play-hint", "concede", "just-play"]
    | Literal["result", "review", "back", "next-slip", "find-better", "show-better", "play-on"]
    | Literal["new-deal", "restart", "own-game", "puzzle", "next-mistake", "last-layout"]
    | Literal["collect", "redo-anyway", "edit-layout", "start-afresh", "reset-stats"]
    # The browser's reports
    | Literal["shown", "hidden", "tick", "stored-elsewhere", "cards-landed"]
    | Literal["update-ready", "can-install", "site-moved", "offline-ready", "offline-lost"]
    | Tap | EarlyTap | Lift | Find | Hover | Drop | Play | Seek
    | GoTo | ChooseGame | ChooseDay | NewDeal | Resume | Typed | OpenLesson | OpenLink
    | OpenMistake | ReviewPast
    | Show | Change | Import | Tell | Draft | Copy | RequestKind
)  # fmt: skip


def _is_same(one: tuple[object, ...], other: object) -> bool:
    return type(one) is type(other) and tuple.__eq__(one, other)


# As plain tuples, Lift(card) would equal Find(card). Data classes would slow the start.
for _kind in (*get_args(Intent), *get_args(Dialog)):
    if isinstance(_kind, type):
        _kind.__eq__, _kind.__ne__ = _is_same, object.__ne__  # type: ignore[method-assign,assignment]
