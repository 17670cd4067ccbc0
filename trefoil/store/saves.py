"""The one record of what was on a table: a start, its moves and a few facts.

It can be listed, compared and merged without being replayed.
"""

import json
from datetime import date
from typing import NamedTuple

from trefoil.engine.deals import LAST_DEAL
from trefoil.engine.variants import VARIANTS
from trefoil.store.accuracy import joined_traps
from trefoil.store.edits import WRITTEN, has_seen, joined_edits
from trefoil.store.fields import Fields, Json, encode, read_day, wrong
from trefoil.store.old_saves import upgraded
from trefoil.store.results import Result, result_id

# A game is FRESH until the player's first move, and then OPEN. One that was given up is LEFT, and
# opens again if it is played on. Nothing more can count in one that is CLOSED, by a win or by being
# solved, or in one that was GIVEN, already won, by a link.
FRESH, OPEN, LEFT, CLOSED, GIVEN = STATUSES = "fresh", "open", "left", "closed", "given"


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
    touched: int = 0  # a stamp that orders games
    edits: str = ""
    notes: tuple[str, ...] = ()  # the coach's, which the store does not read
    uncounted: Result | None = None  # its result, while the statistics may not have stored it
    turns: str = ""  # joined by commas, and each turn's moves by spaces
    mode: str = "game"  # or "lesson", "puzzle", "mistake" or "layout"
    layout: str = ""  # as a link writes it
    number: int = 0  # of a lesson, or of a puzzle from before there were ratings
    typed: bool = False
    undone: bool = False  # the player has gone back, or in practice has slipped and must
    played: int = 0  # the time of the last move or undo. Unlike `touched`, a visit leaves it
    traps: str = ""  # as accuracy.py writes them
    weighed: int = 0  # the turns before this cursor have been searched for traps

    @property
    def start(self) -> tuple[object, ...]:
        """What a link names. Saves with the same start are goes at the same table."""
        table = self.mode, self.variant_id, self.deal, self.layout, self.link_moves
        return (self.daily,) if self.daily else table

    @property
    def state(self) -> str:
        """A text that names this game, and changes with each move, undo and redo."""
        return f"{self.id} {self.edits}"

    @property
    def is_at_par(self) -> bool:
        return self.home == self.pars.get(self.round)

    @property
    def is_clean(self) -> bool:
        """Played with no help and no undo."""
        return not (self.helped or self.undone)

    @property
    def is_unfinished(self) -> bool:
        """Begun, and neither won, lost nor given up."""
        return self.status == OPEN and not self.lost

    @property
    def is_over(self) -> bool:
        return self.lost or self.status not in (FRESH, OPEN)

    @property
    def result_id(self) -> str:
        return result_id(self.origin, self.daily)

    def continues(self, other: "Save") -> bool:
        """Whether this holds all of the other's moves, however they are grouped into turns."""
        mine, theirs = (each.turns.replace(",", " ") + " " for each in (self, other))
        return self[2:4] == other[2:4] and (not other.turns or mine.startswith(theirs))

    def joined(self, other: "Save") -> "Save":
        """Two copies, of which one continues the other, as one with this id."""
        longer, shorter = (self, other) if self.continues(other) else (other, self)
        # An undo is play too, and leaves the moves as they were.
        is_later = has_seen(shorter.edits, longer.edits) and shorter.edits != longer.edits
        has_same_turns = f"{longer.turns},".startswith(f"{shorter.turns},")
        latest = shorter if is_later and has_same_turns else longer
        closed = CLOSED in (self.status, other.status)
        return latest._replace(
            id=self.id,
            level=self.level or other.level,
            status=CLOSED if closed else latest.status,
            helped=self.helped or other.helped,
            typed=self.typed or other.typed,
            undone=self.undone or other.undone,
            traps=joined_traps(self.traps, other.traps),
            weighed=longer.weighed,
            milliseconds=max(self.milliseconds, other.milliseconds),
            touched=max(self.touched, other.touched),
            edits=joined_edits(self.edits, other.edits),
            pars=shorter.pars | longer.pars,
            uncounted=max(
                filter(None, (self.uncounted, other.uncounted)), key=lambda r: r.won, default=None
            ),
            turns=longer.turns,
        )

    def to_text(self) -> str:
        """The record. Moves need no escaping, so the encoder is spared the part that grows."""
        record: Json = dict(zip(_STORED_NAMES, self, strict=True))
        del record["turns"]
        record["daily"] = str(self.daily or "")
        record["owed"] = self.uncounted and self.uncounted.to_row()
        return f'{encode(record)[:-1]},"turns":"{self.turns}"}}'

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
            "mode": is_deal == (plain["mode"] == "game"),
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
            **plain,
        )


_RENAMED = {"variant_id": "game", "edits": "plays", "uncounted": "owed"}
_STORED_NAMES = [_RENAMED.get(name, name) for name in Save._fields]
# A record that lacks these is of a deal, from an earlier release.
_ADDED: Json = {"mode": "game", "layout": "", "number": 0, "typed": False, "traps": ""}
