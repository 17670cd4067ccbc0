"""Everything that a view is made from."""

from datetime import date
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from trefoil.app.agenda import Agenda, Inquiry
from trefoil.app.hand import Hand
from trefoil.app.intents import Dialog, Errand, Intent
from trefoil.engine.cards import Card
from trefoil.engine.errors import Fault
from trefoil.engine.moves import Move
from trefoil.store.profile import Profile
from trefoil.store.saves import Save
from trefoil.text.words import Phrase

if TYPE_CHECKING:
    from trefoil.app.modes.base import Mode
    from trefoil.app.modes.own_game import OwnGame
    from trefoil.app.records import Records
    from trefoil.coach.explanations import Why

Event = Literal[
    "", "deal", "redeal", "home", "build", "undo", "refuse", "bounce",
    "par", "win", "wreath", "focus",
]  # fmt: skip


class Cue(NamedTuple):
    """What happens once, on the way to a view. `cards` are in the order that they move."""

    event: Event = ""
    cards: tuple[Card, ...] = ()
    speech: tuple[Phrase, ...] = ()
    pile: str = ""


class Reply(NamedTuple):
    """An answer to the player, or news for them. `offer` is a button's label and intent."""

    lines: tuple[Phrase | Fault, ...]
    offer: tuple[Phrase, Intent] | None = None
    is_warning: bool = False


class Host(NamedTuple):
    """What the site and the browser are like."""

    address: str = ""
    version: str = ""
    browser: str = ""
    issues_url: str = ""
    languages: tuple[str, ...] = ("en",)
    can_vibrate: bool = True


class State:
    own: "OwnGame"
    """The player's own game, which is untouched while another mode is on the table."""
    mode: "Mode"

    def __init__(self, profile: Profile, today: date, host: Host) -> None:
        self.profile, self.today, self.host = profile, today, host
        self.settings = profile.settings()
        self.agenda = Agenda()
        self.dialog: Dialog | None = None
        self.form_fault: Fault | None = None
        # Read from storage while something shows them.
        self.kept: list[Save] = []
        self.records: Records | None = None
        self.news: list[Reply] = []
        self.hovered: Card | None = None
        self.last_tap: tuple[str, float] = ("", 0)
        self.linked_language = ""
        self.is_visible = True
        self.is_finishing = False  # the last cards of a win are still in the air
        self.is_ready_offline = self.is_update_ready = False
        self.cue = Cue()
        self.errand: Errand | None = None
        self.backup = ""  # the text for the errand "export"
        self.actions = 0
        self.begin_action()

    def begin_action(self) -> None:
        """These last until the player's next action."""
        self.actions += 1
        self.hand = Hand()
        self.reply: Reply | None = None
        self.is_hinting = False
        self.explaining: Move | None = None  # a costly move from the position on the table
        self.why: Why | None = None
        self.awaited: tuple[Intent, Inquiry[Any]] | None = None

    def say(self, *lines: Phrase | Fault) -> None:
        self.reply = Reply(lines)

    def change_settings(self, **changes: Any) -> None:
        self.settings = self.profile.change_settings(**changes)

    def lay_out(self, mode: "Mode") -> None:
        """Deal something else on to the table."""
        self.mode, self.is_finishing, self.cue = mode, False, Cue("deal")
        self.hovered = None
