"""Finding which of the player's turns cost cards, so that they can be practised."""

from collections.abc import Iterator
from typing import NamedTuple

from trefoil.app.advisor import Advisor
from trefoil.app.agenda import SHOWN, Agenda
from trefoil.coach.costs import known_cost, unsearched_cost
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.mistakes import as_layout
from trefoil.engine.game import Game
from trefoil.engine.moves import REDEAL, Move
from trefoil.engine.rules import Position
from trefoil.store.progress import Mistake


class _Turn(NamedTuple):
    deal: int
    number: int
    move: Move
    ends: tuple[Position, ...]  # before it and, unless it is a redeal, after it


class SlipFinder:
    """Finds slips. A turn waits until the reach on both its sides is known."""

    def __init__(self, advisor: Advisor, game: Game, start: int) -> None:
        """Begin with the turns from the cursor `start`, which a reload may have left unchecked."""
        self._advisor, self._known = advisor, advisor.knowledge
        self._due: list[_Turn] = []
        for at in range(start, game.last_cursor):
            self.note_turn(game, at, game.turn_at(at)[0], game.position_at(at + 1))

    def note_turn(self, game: Game, cursor: int, move: Move, after: Position) -> None:
        before = game.position_at(cursor)
        ends = (before,) if move == REDEAL else (before, after)
        self._due.append(_Turn(game.deal, game.moves_before(cursor) + 1, move, ends))

    def go_on(self, agenda: Agenda) -> None:
        for turn in self._due[:]:
            if unknown := [each for each in turn.ends if not self._known.reach(each)]:
                if not unsearched_cost(self._known, turn.ends[0], turn.move).safe:
                    agenda.schedule(self._advisor.ask(Knowledge.search_reach, unknown[0]), SHOWN)
                    return
                self._due.remove(turn)

    def take(self, day: str) -> Iterator[Mistake]:
        """The slips that have been proven since the last call. `day` is that of a daily deal."""
        while self._due and all(map(self._known.reach, self._due[0].ends)):
            deal, number, _, (before, *after) = self._due.pop(0)
            cost = known_cost(self._known, before, after[0] if after else None)
            if cost.costly and (was := self._known.reach(before)) and was.exact:
                variant_id, layout = as_layout(before)
                source = before.variant.id, deal, day, number, cost.least * cost.exact
                yield Mistake(variant_id, layout, *source, redeal=not after)
