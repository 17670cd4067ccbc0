"""Everything that the view is made from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from trefoil.app.session import Session
from trefoil.coach.advisor import Advisor
from trefoil.coach.review import round_cursors
from trefoil.engine.cards import DECK
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.game import Game, is_at_par, is_jammed
from trefoil.solver import Solution
from trefoil.store.settings import Settings
from trefoil.ui.table import Table
from trefoil.ui.view import Cue, Notice


@dataclass
class Demonstration:
    """A line being played for the player to watch. Their own game is not touched."""

    position: Position
    moves: list[Move]


@dataclass
class State:
    session: Session
    settings: Settings
    today: Callable[[], date]
    advisor: Advisor = field(default_factory=Advisor)
    table: Table = field(default_factory=Table)
    cue: Cue = field(default_factory=Cue)

    # These last until the player's next action.
    remark: Notice | None = None
    news: list[Notice] = field(default_factory=list)
    hinting: bool = False
    demonstration: Demonstration | None = None
    awaited: Callable[[], None] | None = None  # an action that waits for a search

    dialog: str = ""
    dialog_argument: str = ""
    goto_error: str = ""
    ready_offline: bool = False
    update_ready: bool = False

    @property
    def game(self) -> Game:
        return self.session.game  # type: ignore[return-value]

    @property
    def is_jammed(self) -> bool:
        position = self.game.position
        return is_jammed(position, self.advisor.known(position))

    @property
    def shows_par_made(self) -> bool:
        """The par on the table has been reached, though a card may still be able to move."""
        position = self.game.position
        made = is_at_par(position, self.round_par)
        return made and self.settings.show_par and not position.is_won

    @property
    def round_par(self) -> Solution | None:
        """Where the search of the round's start proved nothing, a later one may find more."""
        game = self.game
        now = self.advisor.known(game.position)
        start = self.advisor.known(game.positions[round_cursors(game, game.position.round)[0]])
        if start and now and now.par > start.par:
            return start._replace(par=now.par, exact=now.par == len(DECK))
        return start

    @property
    def outcome(self) -> str:
        """As `Game.outcome`, but without waiting for a search."""
        position = self.game.position
        if position.is_won:
            return "won"
        return "lost" if not position.redeals_left and self.is_jammed else "playing"

    def say(self, text: str) -> None:
        self.remark = Notice(text) if text else None

    def open(self, dialog: str, argument: str = "") -> None:
        self.dialog, self.dialog_argument, self.goto_error = dialog, argument, ""

    def change_settings(self, **changes: object) -> None:
        if "winnable_deals" in changes:
            changes["level"] = "winnable" if changes.pop("winnable_deals") else "any"
        self.settings = self.session.profile.change_settings(**changes)
