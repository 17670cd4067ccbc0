"""A game as it is stored. It can be listed, compared and merged without being replayed."""

from datetime import date
from typing import NamedTuple

from trefoil.engine.deals import LAST_DEAL
from trefoil.store.edits import WRITTEN, has_seen, joined_edits
from trefoil.store.fields import Fields, Json, encode, read_day, wrong
from trefoil.store.old_saves import upgraded
from trefoil.store.results import Result, result_id

# A game is FRESH until the player's first move, and then OPEN. One that was given up is LEFT, and
# opens again if it is played on. Nothing more can count in one that is CLOSED, as a win closes it,
# or in one that was GIVEN, already won, by a link.
FRESH, OPEN, LEFT, CLOSED, GIVEN = STATUSES = "fresh", "open", "left", "closed", "given"


class Save(NamedTuple):
    id: str
    origin: str  # shared by the copies of one game that went different ways
    variant_id: str
    deal: int
    pars: dict[int, int]  # by round
    unknown: Json  # fields from a later release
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
        return self[1:4] == other[1:4] and (not other.turns or mine.startswith(theirs))

    def joined(self, other: "Save") -> "Save":
        """Two copies, of which one continues the other, as one with this id."""
        longer, shorter = (self, other) if self.continues(other) else (other, self)
        # An undo is play too, and leaves the moves as they were.
        is_later = has_seen(shorter.edits, longer.edits) and shorter.edits != longer.edits
        latest = (
            shorter if is_later and f"{longer.turns},".startswith(f"{shorter.turns},") else longer
        )
        closed = CLOSED in (self.status, other.status)
        return latest._replace(
            id=self.id,
            level=self.level or other.level,
            status=CLOSED if closed else latest.status,
            helped=self.helped or other.helped,
            milliseconds=max(self.milliseconds, other.milliseconds),
            touched=max(self.touched, other.touched),
            edits=joined_edits(self.edits, other.edits),
            pars=shorter.pars | longer.pars,
            uncounted=max(
                filter(None, (self.uncounted, other.uncounted)), key=lambda r: r.won, default=None
            ),
            turns=longer.turns,
            unknown=other.unknown | self.unknown,
        )

    def to_text(self) -> str:
        """The record's JSON. The moves need no escaping, and are added without the encoder."""
        record = self.unknown | dict(zip(_STORED_NAMES, self, strict=True))
        del record["unknown"], record["turns"]
        record["daily"] = self.daily.isoformat() if self.daily else ""
        record["owed"] = self.uncounted and self.uncounted.to_row()
        return f'{encode(record)[:-1]},"turns":"{self.turns}"}}'

    @staticmethod
    def from_json(fields: Fields) -> "Save":
        fields = upgraded(fields) if fields.version == 1 else fields
        daily, uncounted = fields.get("daily", str), fields.values.get("owed")
        turns, edits = fields.get("turns", str), fields.get("plays", str)
        if not (turns.isascii() and turns.isprintable()) or '"' in turns or "\\" in turns:
            raise wrong("turns")
        if not WRITTEN.fullmatch(edits):
            raise wrong("plays")
        pars = fields.child("pars").numbers()
        if not all(number.isdecimal() and len(number) < 4 for number in pars):
            raise wrong("pars")
        return Save(
            fields.identifier("id"),
            fields.identifier("origin"),
            fields.get("game", str),
            fields.number("deal", least=1, most=LAST_DEAL),
            {int(number): par for number, par in pars.items()},
            {name: value for name, value in fields.values.items() if name not in _KNOWN},
            read_day(daily, "daily") if daily else None,
            fields.get("winnable", bool),
            fields.get("level", str),
            fields.get("link_moves", str),
            fields.choice("status", STATUSES),
            fields.get("lost", bool),
            fields.get("helped", bool),
            fields.number("cursor", most=turns.count(",") + bool(turns)),
            fields.number("round", least=1),
            fields.number("home"),
            fields.number("milliseconds"),
            fields.number("touched"),
            edits,
            tuple(fields.items("notes", str)),
            Result.from_row(uncounted) if uncounted else None,
            turns,
        )


_RENAMED = {"variant_id": "game", "edits": "plays", "uncounted": "owed"}
_STORED_NAMES = [_RENAMED.get(name, name) for name in Save._fields]
_KNOWN = {"version", *_STORED_NAMES} - {"unknown"}
