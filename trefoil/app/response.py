"""The response to the player's last action, which the next action replaces whole."""

from typing import Literal, NamedTuple

from trefoil.app.intents import Dialog, Intent, RequestKind, Tap
from trefoil.engine.cards import Card
from trefoil.engine.errors import Fault
from trefoil.engine.game import Game
from trefoil.engine.moves import Move, Turn
from trefoil.store.saves import Save
from trefoil.text.words import Phrase, phrase

Event = Literal[
    "", "deal", "redeal", "home", "build", "undo", "refuse", "bounce",
    "par", "win", "wreath", "focus",
]  # fmt: skip


class Cue(NamedTuple):
    """What happens only once: a motion with its sound, or a request to the browser."""

    event: Event = ""
    cards: tuple[Card, ...] = ()  # in the order that they move
    pile: str = ""
    turn: Turn = ()  # just played or undone
    request: RequestKind | None = None
    file: tuple[str, str] = ("", "")  # the text to export, and its name
    result: tuple[Save, Game] | None = None  # the game whose result is to be shared
    copies: bool = False  # what is shared goes to the clipboard, not to a share sheet


class Reply(NamedTuple):
    """A sentence for the player. `offer` is a button's label and intent."""

    line: Phrase | Fault
    offer: tuple[Phrase, Intent] | None = None
    is_warning: bool = False


class Selection(NamedTuple):
    """What the player has picked up or asked about."""

    asked: Card | None = None
    choices: tuple[Move, ...] = ()  # the moves of one card, whose destinations are lit
    lifted: Card | None = None
    spread: str = ""  # a crowded fan that is opened out
    is_drawing: bool = False
    tapped: Tap | None = None  # the tap that led here, to tell a double tap
    landed: str = ""  # the pile that it sent a card to


class Response(NamedTuple):
    reply: Reply | None = None
    cue: Cue = Cue()
    selection: Selection = Selection()
    dialog: Dialog | None = None
    form_fault: Fault | None = None
    hint: int = 0  # 1 shows the card to dig for, 2 the next move, and 3 the whole plan
    explaining: Move | None = None  # a costly move from the position on the table
    waiting: Intent | None = None  # applied again when the search that it needs is done
    is_finishing: bool = False  # the last cards of a win are still in the air
    number: int = 0  # of the action, which the app gives to a new response. An amended one keeps it


def saying(line: Phrase | Fault) -> Response:
    return Response(Reply(line))


def title_of(save: Save) -> Phrase:
    if save.daily:
        return phrase("title.daily-of", day=save.daily)
    return phrase("title.deal", game=phrase(f"game.{save.variant_id}"), number=str(save.deal))
