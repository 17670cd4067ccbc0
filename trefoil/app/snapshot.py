"""All that a view is made from. It is read-only, and later play does not change it."""

from typing import Literal, NamedTuple

from trefoil.app.dialogs import Daily, Stored
from trefoil.app.intents import Draft
from trefoil.app.response import Reply, Response
from trefoil.coach.explanations import Why
from trefoil.coach.limits import Limit
from trefoil.coach.lines import Line, Plan
from trefoil.coach.luck import Luck
from trefoil.coach.rounds import RoundReview, Slip
from trefoil.coach.standing import Standing
from trefoil.coach.traps import Trap
from trefoil.engine.cards import Card
from trefoil.engine.game import Game
from trefoil.engine.moves import Move
from trefoil.engine.variants import VARIANTS, Variant
from trefoil.store.accuracy import Accuracy
from trefoil.store.progress import Mistake
from trefoil.store.saves import SOLVED, Save
from trefoil.store.settings import Settings

ModeName = Literal["game", "layout", "lesson", "puzzle", "review"]
Phase = Literal["history", "trying", "saved", "watching"]


class Advice(NamedTuple):
    """What the coach has ready, of what is to be shown."""

    plan: Plan | None = None
    shown: Line = ()  # the plan's steps that the player has asked to see
    slip: Slip | None = None  # the one that Go back returns to; in the review, the one here
    rounds: tuple[RoundReview, ...] = ()
    is_reviewed: bool = False  # `rounds` has every round
    limits: tuple[Limit, ...] | None = None
    explained: Move | None = None
    why: Why | None = None


class Review(NamedTuple):
    """Where the review is in the game that it looks at."""

    phase: Phase
    history: Game  # its cursor is at that place
    asks: bool  # at a slip it asks for a better move, and keeps the answer back
    blamed: Slip | None  # the turn that lost the game, or that left par
    slips: dict[int, Slip]  # by cursor, with the blamed one
    stops: tuple[int, ...]  # the cursors of the slips, or with none of the traps
    traps: tuple[Trap, ...]
    luck: dict[int, Luck]  # by round
    can_play_on: bool


class Puzzle(NamedTuple):
    """How a puzzle or a practised mistake is going."""

    is_mistake: bool
    is_clean: bool
    is_rated: bool  # this try will change the player's rating
    rating: int  # 0 if it has none, or that is not known yet
    change: int | None  # to the player's rating: None before a try, 0 once another has changed it
    was_just_rated: bool  # by the last move
    mistakes: list[Mistake]  # those that wait, once it is solved

    @property
    def is_from_a_game(self) -> bool:
        """Whether it is the position before a slip, as opposed to a puzzle that has come back."""
        return self.is_mistake and self.change is None


class Table(NamedTuple):
    """One mode's game, and how it stands."""

    mode: ModeName
    game: Game
    query: str
    shows_par: bool
    standing: Standing
    advice: Advice
    number: int  # of a lesson
    is_untouched: bool  # it is as it was dealt, but for automatic play
    review: Review | None = None
    puzzle: Puzzle | None = None


class OwnGame(NamedTuple):
    """Facts about the player's own game, or about a past one that is under review."""

    save: Save
    milliseconds: int
    is_ticking: bool
    was_over: bool  # lost before it was put on the table
    is_guided: bool
    is_secret: bool  # nothing may show whether it can be won
    tip: str
    bests: tuple[str, ...]
    accuracy: Accuracy | None  # None until every move has been weighed
    daily: Daily | None  # only once it is over, or the player can see that it cannot be won

    @property
    def is_own_win(self) -> bool:
        return self.save.status == SOLVED

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.save.variant_id]


class Environment(NamedTuple):
    """What the site and the browser are like."""

    address: str = ""
    version: str = ""
    browser: str = ""
    issues_url: str = ""
    languages: tuple[str, ...] = ("en",)
    erases_storage: bool = False  # as Safari does after a week with no visit
    is_ios_app: bool = False  # whose storage is not Safari's
    has_share_sheet: bool = False
    linked_language: str = ""
    is_visible: bool = True
    is_ready_offline: bool = False
    is_update_ready: bool = False


class Snapshot(NamedTuple):
    table: Table
    played: Table  # the same, or the one that a review looks at
    own: OwnGame
    response: Response
    news: tuple[Reply, ...]
    hovered: Card | None
    draft: Draft
    is_searching: bool  # for something that will be shown
    is_saved: bool
    settings: Settings
    rating: int  # the player's, for puzzles
    environment: Environment
    stored: Stored | None  # what the open dialog shows of the storage
