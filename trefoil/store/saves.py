"""The one record of what was on a table: a start, its moves and a few facts.

It can be listed, compared and merged without being replayed.
"""

import json
from datetime import date
from typing import NamedTuple

from trefoil.coach.levels import LEVELS
from trefoil.engine.deals import LAST_DEAL
from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import VARIANTS
from trefoil.store.accuracy import joined_traps
from trefoil.store.edits import WRITTEN, has_seen, joined_edits
from trefoil.store.fields import Fields, Json, encode_with, read_day, wrong
from trefoil.store.old_saves import upgraded
from trefoil.store.results import Result, result_id

# In the order that a table goes through them. It is FRESH until the player's first move. One that
# is ABANDONED opens again if it is played on. One that is SOLVED, or won, stays so.
STATUSES = "fresh", "open", "left", "closed", "given"
FRESH, OPEN, ABANDONED, SOLVED, WON_IN_LINK = STATUSES


class Save(NamedTuple):
    id: str
    origin: str  # shared by the copies of one game that went different ways
    variant_id: str
    deal: int  # 0 for a layout
    pars: dict[int, int]  # by round
    daily: date | None = None
    winnable: bool = False
    level: str = ""  # empty if it has none, or it is not known yet
    link_moves: str = ""
    status: str = FRESH
    lost: bool = False  # stored, since knowing it can take a search
    helped: bool = False
    cursor: int = 0
    round: int = 1
    home: int = 0
    milliseconds: int = 0
    opened_at: int = 0  # a stamp of when it was last put on the table, or played
    edits: str = ""
    notes: tuple[str, ...] = ()  # the coach's, which the store does not read
    uncounted: Result | None = None  # a result that an earlier release left to be counted
    turns: str = ""  # joined by commas, and each turn's moves by spaces
    mode: str = "game"  # or one of _PRACTICE_MODES
    layout: str = ""  # as a link writes it
    number: int = 0  # of a lesson, or of a puzzle from before there were ratings
    typed: bool = False
    undone: bool = False  # the player has gone back, or in practice has slipped and must
    moved_at: int = 0  # the time of the last move or undo
    traps: str = ""  # as accuracy.py writes them
    traps_counted_to: int = 0  # a cursor
    replay: bool = False  # of a daily deal that had been won already

    @property
    def start(self) -> tuple[object, ...]:
        """What a link names. Saves with the same start are goes at the same table."""
        table = self.mode, self.variant_id, self.deal, self.layout, self.link_moves
        return (self.daily,) if self.daily else table

    @property
    def game_id(self) -> str:
        """The id that the copies of one game share with its result.

        A daily, a lesson and a puzzle are one game wherever they were begun.
        """
        is_always_one = self.mode in ("lesson", "puzzle")
        return self.mode + self.layout if is_always_one else result_id(self.origin, self.daily)

    @property
    def state(self) -> str:
        """A text that names this game, and changes with each move, undo and redo."""
        return f"{self.id} {self.edits}"

    @property
    def is_at_par(self) -> bool:
        return self.home == self.pars.get(self.round)

    @property
    def is_clean(self) -> bool:
        """Whether it was played with no help and no undo."""
        return not (self.helped or self.undone)

    @property
    def is_untouched(self) -> bool:
        """Whether it is as it was dealt, but for automatic play."""
        return self.status == FRESH and not self.link_moves

    @property
    def is_unfinished(self) -> bool:
        """Whether it is begun, and neither won, lost nor given up."""
        return self.status == OPEN and not self.lost

    @property
    def is_over(self) -> bool:
        return self.lost or self.status not in (FRESH, OPEN)

    def continues(self, other: "Save") -> bool:
        """Whether this holds all of the other's moves, however they are grouped into turns."""
        mine, theirs = (each.turns.replace(",", " ") + " " for each in (self, other))
        return not other.turns or mine.startswith(theirs)

    def joined(self, other: "Save") -> "Save | None":
        """Two copies of one game as one, with this id; None if they went different ways.

        The one whose edits include the other's wins, or else the one that continues the other.
        """
        wins = has_seen(self.edits, other.edits), has_seen(other.edits, self.edits)
        if not any(wins):
            wins = self.continues(other), other.continues(self)
        if not any(wins) or self.replay != other.replay:
            return None
        candidates = (each for each, may in zip((self, other), wins, strict=True) if may)
        best = max(candidates, key=lambda s: (STATUSES.index(s.status), s.lost, s.moved_at))
        edits, statuses = joined_edits(self.edits, other.edits), (self.status, other.status)
        if self.deal and (won := [each for each in (self, other) if each.status == SOLVED]):
            return best_of(won)._replace(id=self.id, edits=edits)  # a win is final
        # Practice is abandoned only for a new go at it, and is never played on.
        final = [each for each in (ABANDONED, SOLVED) if each in statuses and not self.deal]
        return best._replace(
            id=self.id,
            edits=edits,
            level=self.level or other.level,
            status=final[0] if final else best.status,
            helped=self.helped or other.helped,
            typed=self.typed or other.typed,
            undone=self.undone or other.undone,
            traps=joined_traps(self.traps, other.traps),
            milliseconds=max(self.milliseconds, other.milliseconds),
            opened_at=max(self.opened_at, other.opened_at),
        )

    def replayed(self) -> Game:
        """Its game. The moves are played under the rules, so no other position can be loaded."""
        variant = VARIANTS[self.variant_id]
        start = None if self.deal else parse_linked_layout(self.layout, variant)
        game = Game(start) if start else dealt(variant, self.deal)
        for turn in self.turns.split(",") if self.turns else ():
            if not turn.split():
                raise wrong("turns")
            game.play(*turn.split())
        if not (self.deal and game.position.is_won):  # a win could once be undone
            game.seek(self.cursor)
        return game

    def to_text(self) -> str:
        """The text of its record."""
        record: Json = dict(zip(_STORED_NAMES, self, strict=True))
        del record["turns"]
        record["daily"] = str(self.daily or "")
        record["owed"] = self.uncounted and self.uncounted.to_row()
        return encode_with(record, "turns", self.turns)

    @staticmethod
    def from_json(fields: Fields) -> "Save":
        values = (upgraded(fields) if fields.version == 1 else fields).values
        given = len(str(values.get("link_moves")).split())
        implied = {"undone": bool(values.get("plays")), "played": values.get("touched")}
        fields = Fields(_ADDED | implied | {"weighed": given} | values)
        plain: Json = {
            name: fields.number(key) if type(default) is int else fields.get(key, type(default))
            for name, default in Save._field_defaults.items()
            if type(default) in (int, str, bool) and (key := _RENAMED.get(name, name))
        }
        daily, uncounted = fields.get("daily", str), fields.values.get("owed")
        turns, pars, is_deal = plain["turns"], fields.child("pars").numbers(), not plain["layout"]
        checks = {
            "game": fields.get("game", str) in VARIANTS,
            "cursor": plain["cursor"] <= turns.count(",") + bool(turns),
            "turns": json.dumps(turns) == f'"{turns}"',
            "status": plain["status"] in STATUSES,
            "plays": WRITTEN.fullmatch(plain["edits"]),
            "pars": all(number.isdecimal() and len(number) < 4 for number in pars),
            "mode": plain["mode"] == "game" if is_deal else plain["mode"] in _PRACTICE_MODES,
        }
        for name in (name for name, is_right in checks.items() if not is_right):
            raise wrong(name)
        return Save(
            *(fields.identifier("id"), fields.identifier("origin"), fields.get("game", str)),
            deal=fields.number("deal", least=is_deal, most=LAST_DEAL * is_deal),
            pars={int(number): par for number, par in pars.items()},
            daily=read_day(daily, "daily") if daily else None,
            notes=tuple(fields.items("notes", str)),
            uncounted=Result.from_row(uncounted) if uncounted else None,
            **plain | {"level": plain["level"] * (plain["level"] in LEVELS)},  # it is graded again
        )


def best_of(saves: list[Save], on_table: str = "") -> Save:
    """The one to show: that in play on the table, or else the first win, or the last played.

    Of practice, it is the one that was opened last.
    """

    def rank(save: Save) -> tuple[bool, int, int, int]:
        is_won, is_in_play = save.status == SOLVED, save.id == on_table and not save.is_over
        time = -save.moved_at if is_won else save.moved_at
        return is_in_play, is_won * (2 - save.replay), time, save.opened_at

    return max(saves, key=rank if saves[0].deal else lambda save: save.opened_at)


_PRACTICE_MODES = "lesson", "puzzle", "mistake", "layout"
_RENAMED = {"variant_id": "game", "edits": "plays", "uncounted": "owed", "opened_at": "touched"}
_RENAMED |= {"moved_at": "played", "traps_counted_to": "weighed"}
_STORED_NAMES = [_RENAMED.get(name, name) for name in Save._fields]
# The fields from `mode` on came later, so a record may lack them. A new one goes at the end.
_LATER = Save._fields[Save._fields.index("mode") :]
_ADDED: Json = {_RENAMED.get(name, name): Save._field_defaults[name] for name in _LATER}
