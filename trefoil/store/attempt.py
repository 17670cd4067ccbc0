"""A game that is open for play, kept in step with its save."""

from typing import Any

from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.rules import Position
from trefoil.engine.variants import variant_named
from trefoil.store.edits import with_edit
from trefoil.store.fields import wrong
from trefoil.store.results import Result
from trefoil.store.saves import CLOSED, FRESH, GIVEN, Save


class Attempt:
    """A `game`, and the `save` that holds its moves and all that Undo does not restore.

    `sitting` names this opening of it, in the counts of edits.py.
    """

    def __init__(self, save: Save, game: Game, sitting: str) -> None:
        self.save, self.game, self._sitting = save, game, sitting
        self.stored: Save | None = None  # the save as it was last read or written
        self._turns = ""  # as a save holds them
        # The position after each turn, and where in that text the turn ends.
        self._written: list[tuple[Position, int]] = [(game.position_at(0), 0)]
        self._write_turns()

    @staticmethod
    def new(attempt_id: str, game: Game, **facts: Any) -> "Attempt":
        """One that is not stored yet. Moves that `game` has already were given by a link."""
        facts["layout"] = "" if game.deal else linked_layout(game.position_at(0))
        save = Save(attempt_id, attempt_id, game.variant.id, game.deal, {}, **facts)
        attempt, given = Attempt(save, game, attempt_id[:4]), " ".join(map(str, game.moves))
        status = GIVEN if game.position.is_won else FRESH
        attempt.change(link_moves=given, helped=bool(given), status=status, **attempt._moves())
        attempt.change(weighed=game.cursor)
        return attempt

    def change(self, **facts: Any) -> bool:
        """Set fields of the save; False if they had those values already."""
        before, self.save = self.save, self.save._replace(**facts)
        return self.save != before

    def note_edit(self) -> bool:
        """Take any move, undo or redo into the save; False if there was none."""
        game, save, unchanged = self.game, self.save, self._write_turns()
        pars = save.pars
        if unchanged < game.last_cursor:
            # The later rounds will now be dealt from other cards.
            last = game.position_at(unchanged).round
            pars = {number: par for number, par in pars.items() if number <= last}
        elif game.cursor == save.cursor:
            return False
        return self.change(edits=with_edit(save.edits, self._sitting), pars=pars, **self._moves())

    def note_undo(self) -> bool:
        """`note_edit` for a step back. That spoils nothing that is won or solved already."""
        is_edit, save = self.note_edit(), self.save
        self.change(undone=save.undone or (is_edit and save.status != CLOSED))
        return is_edit

    def _moves(self) -> dict[str, Any]:
        at, cursor = self.game.position, self.game.cursor
        return {"cursor": cursor, "round": at.round, "home": at.cards_home, "turns": self._turns}

    def _write_turns(self) -> int:
        """Write out the turns that are new, and return how many were not."""
        game, written = self.game, self._written
        unchanged = min(len(written) - 1, game.last_cursor)
        while unchanged and written[unchanged][0] is not game.position_at(unchanged):
            unchanged -= 1
        del written[unchanged + 1 :]
        text = self._turns[: written[-1][1]]
        for cursor in range(unchanged, game.last_cursor):
            text += "," * bool(cursor) + " ".join(map(str, game.turn_at(cursor)))
            written.append((game.position_at(cursor + 1), len(text)))
        self._turns = text
        return unchanged

    def result(self) -> Result:
        """How the game ended. One that is given up is judged by how far it went before any undo.

        A round counts if its par is proven, and it was not left half played.
        """
        game, save = self.game, self.save
        cursor = game.cursor if save.lost or game.position.is_won else game.last_cursor
        last = game.position_at(cursor)
        pars = save.pars | ({last.round: last.cards_home} if last.is_won else {})
        homes = {each.round: each.cards_home for each in map(game.position_at, range(cursor + 1))}
        at_par = {number: home >= pars[number] for number, home in homes.items() if number in pars}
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
