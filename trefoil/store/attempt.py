"""A game that is open for play, kept in step with its save."""

from bisect import bisect_right
from typing import Any

from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.rules import Position
from trefoil.engine.variants import variant_named
from trefoil.store.edits import read_edits, write_edits
from trefoil.store.fields import wrong
from trefoil.store.results import Result
from trefoil.store.saves import FRESH, GIVEN, Save


class Attempt:
    """A `game`, and the `save` that holds its moves and all that Undo does not restore.

    `sitting` names this opening of it, in the counts of edits.py.
    """

    def __init__(self, save: Save, game: Game, sitting: str) -> None:
        self.save, self.game, self._sitting = save, game, sitting
        self.stored: Save | None = None  # the save as it was last read or written
        self.stored_text: str | None = None
        # The text of each turn, and the position that it led to.
        self._texts: list[str] = []
        self._results: list[Position] = []
        self._write_turns()

    @staticmethod
    def new(attempt_id: str, game: Game, **facts: Any) -> "Attempt":
        """One that is not stored yet. Moves that `game` has already were given by a link."""
        facts["layout"] = "" if game.deal else linked_layout(game.position_at(0))
        save = Save(attempt_id, attempt_id, game.variant.id, game.deal, {}, {}, **facts)
        attempt, given = Attempt(save, game, attempt_id[:4]), " ".join(map(str, game.moves))
        status = GIVEN if game.position.is_won else FRESH
        attempt.change(link_moves=given, helped=bool(given), status=status, **attempt._moves())
        return attempt

    def change(self, **facts: Any) -> bool:
        """Set fields of the save; False if they had those values already."""
        before, self.save = self.save, self.save._replace(**facts)
        return self.save != before

    def note_stored(self, text: str | None) -> None:
        """Record the text that storage now holds for this save, if any."""
        self.stored, self.stored_text = self.save if text else None, text

    def note_edit(self) -> bool:
        """Take any move, undo or redo into the save; False if there was none."""
        game, save, unchanged = self.game, self.save, self._write_turns()
        if unchanged < game.last_cursor:
            # The later rounds will now be dealt from other cards.
            last = game.position_at(unchanged).round
            self.change(pars={number: par for number, par in save.pars.items() if number <= last})
        elif game.cursor == save.cursor:
            return False
        edits = read_edits(save.edits)
        edits[self._sitting] = edits.get(self._sitting, 0) + 1
        return self.change(edits=write_edits(edits), **self._moves())

    def _moves(self) -> dict[str, Any]:
        position, turns = self.game.position, ",".join(self._texts)
        place = {"cursor": self.game.cursor, "round": position.round, "home": position.cards_home}
        return place | {"turns": turns}

    def _write_turns(self) -> int:
        """Write out the turns that are new, and return how many were not."""
        game = self.game
        unchanged = min(len(self._results), game.last_cursor)
        while unchanged and self._results[unchanged - 1] is not game.position_at(unchanged):
            unchanged -= 1
        new = range(unchanged, game.last_cursor)
        self._texts[unchanged:] = [" ".join(map(str, game.turn_at(cursor))) for cursor in new]
        self._results[unchanged:] = [game.position_at(cursor + 1) for cursor in new]
        return unchanged

    def result(self) -> Result:
        """How the game ended. One that is given up is judged by how far it went before any undo.

        A round counts if its par is proven, and it was not left half played.
        """
        game, save = self.game, self.save
        cursor = game.cursor if save.lost or game.position.is_won else game.last_cursor
        last = game.position_at(cursor)
        pars = save.pars | ({last.round: last.cards_home} if last.is_won else {})
        at_par = {n: self._home_after(n, cursor) >= pars[n] for n in pars if n <= last.round}
        if not (save.lost or at_par.get(last.round)) and last.fan_moves():
            at_par.pop(last.round, None)
        sets_records = last.is_won and not save.link_moves
        return Result(
            *(save.result_id, save.variant_id, save.deal, save.winnable, save.level),
            won_in=last.round if last.is_won else 0,
            helped=save.helped,
            home=last.cards_home,
            rounds=len(at_par),
            rounds_at_par=sum(at_par.values()),
            milliseconds=save.milliseconds if sets_records else 0,
            moves=game.moves_before(cursor) if sets_records else 0,
            edits=save.edits,
        )

    def _home_after(self, round_number: int, cursor: int) -> int:
        at = self.game.position_at
        end = bisect_right(range(cursor + 1), round_number, key=lambda each: at(each).round)
        return at(max(0, end - 1)).cards_home


def replayed(save: Save) -> Game:
    """A save's game. Its moves are played under the rules, so no other position can be loaded."""
    variant = variant_named(save.variant_id)
    game = (
        dealt(variant, save.deal) if save.deal else Game(parse_linked_layout(save.layout, variant))
    )
    for turn in save.turns.split(",") if save.turns else ():
        if not turn.split():
            raise wrong("turns")
        game.play(*turn.split())
    game.seek(save.cursor)
    return game
