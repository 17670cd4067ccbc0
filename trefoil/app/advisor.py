"""One game's questions to the coach. Each is asked once, and kept while it may be wanted again."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from trefoil.app.agenda import Inquiry
from trefoil.coach.knowledge import Knowledge, Reach
from trefoil.engine.game import Game
from trefoil.engine.moves import Move, Turn
from trefoil.engine.rules import Position
from trefoil.solver import Search

if TYPE_CHECKING:  # a start needs none of these, so each is imported when it is first asked
    from trefoil.coach.costs import Cost
    from trefoil.coach.explanations import Why
    from trefoil.coach.limits import Limit
    from trefoil.coach.luck import Luck
    from trefoil.coach.rounds import RoundReview, Slip

T = TypeVar("T")
_KEPT = 64


class Advisor:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._inquiries: dict[Hashable, Inquiry[Any]] = {}
        self._stale_after: dict[Hashable, int] = {}  # the knowledge's version at each answer
        self._turns = 0  # a question about the history is a new one after each turn

    def note_turn(self, before: Position, turn: Turn, after: Position) -> None:
        self._turns += 1
        self.knowledge.note_turn(before, turn, after)

    def reach(self, position: Position) -> Inquiry[Reach]:
        return self._ask(position, lambda: self.knowledge.search_reach(position))

    def cost(self, position: Position, move: Move) -> "Inquiry[Cost]":
        from trefoil.coach.costs import search_cost

        key = ("cost", position, move)
        return self._ask(key, lambda: search_cost(self.knowledge, position, move))

    def why(self, position: Position, move: Move) -> "Inquiry[Why]":
        from trefoil.coach.explanations import search_why

        return self._ask(
            ("why", position, move), lambda: search_why(self.knowledge, position, move)
        )

    def limits(self, position: Position) -> "Inquiry[tuple[Limit, ...]]":
        from trefoil.coach.limits import search_limits

        return self._ask(("limits", position), lambda: search_limits(self.knowledge, position))

    def luck(self, dealt: Position) -> "Inquiry[Luck | None]":
        from trefoil.coach.luck import search_luck

        return self._ask(("luck", dealt), lambda: search_luck(dealt))

    def first_slip(self, game: Game, number: int) -> "Inquiry[Slip | None]":
        from trefoil.coach.rounds import search_first_slip

        key = ("slip", number, self._turns, game.cursor)
        return self._ask(key, lambda: search_first_slip(self.knowledge, game.copy(), number))

    def round(self, game: Game, number: int) -> "Inquiry[RoundReview]":
        from trefoil.coach.rounds import search_round

        key = ("round", number, self._turns, game.cursor)
        return self._ask(key, lambda: search_round(self.knowledge, game.copy(), number))

    def _ask(self, key: Hashable, start: Callable[[], Search[T]]) -> Inquiry[T]:
        """An answer from before the knowledge changed could contradict it, so it is asked again."""
        inquiry, version = self._inquiries.pop(key, None), self.knowledge.version
        if inquiry is None or self._stale_after.get(key, version) != version:
            self._stale_after.pop(key, None)
            inquiry = Inquiry(self._noting_version(key, start()))
        self._inquiries[key] = inquiry
        if len(self._inquiries) > _KEPT:
            oldest = next(iter(self._inquiries))
            del self._inquiries[oldest]
            self._stale_after.pop(oldest, None)
        return inquiry

    def _noting_version(self, key: Hashable, search: Search[T]) -> Search[T]:
        answer = yield from search
        self._stale_after[key] = self.knowledge.version
        return answer
