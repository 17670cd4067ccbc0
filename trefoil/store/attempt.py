"""One go at a deal: the game, and all about it that undo does not restore."""

from dataclasses import dataclass, field
from datetime import date

from trefoil.game import Game
from trefoil.store.records import Fields, Json, RecordError, read_day

# A deal counts from the player's first move, and is closed once its result is in the statistics.
FRESH, OPEN, CLOSED = "fresh", "open", "closed"


@dataclass
class Attempt:
    id: str
    game: Game
    winnable: bool = False
    daily: date | None = None
    link_moves: str = ""
    status: str = FRESH
    helped: bool = False
    milliseconds: int = 0
    touched: int = 0
    pars: dict[int, int] = field(default_factory=dict)
    lost: bool = False  # stored, since knowing it can take a search

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "game": self.game.variant.id,
            "deal": self.game.deal,
            "turns": [" ".join(map(str, turn)) for turn in self.game.turns],
            "cursor": self.game.cursor,
            "winnable": self.winnable,
            "daily": self.daily.isoformat() if self.daily else "",
            "link_moves": self.link_moves,
            "status": self.status,
            "helped": self.helped,
            "lost": self.lost,
            "milliseconds": self.milliseconds,
            "touched": self.touched,
            "pars": {str(round_number): par for round_number, par in self.pars.items()},
        }

    @staticmethod
    def from_json(fields: Fields) -> "Attempt":
        """The moves are replayed, so only a position that the rules allow can be loaded."""
        game = Game(fields.number("deal"), fields.get("game", str))
        for turn in fields.items("turns", str):
            if not turn.split():
                raise RecordError("A move in it is empty.")
            game.play(*turn.split())
        game.seek(fields.number("cursor", most=game.cursor))
        daily = fields.get("daily", str)
        pars = fields.child("pars")
        return Attempt(
            id=fields.identifier("id"),
            game=game,
            winnable=fields.get("winnable", bool),
            daily=read_day(daily) if daily else None,
            link_moves=fields.get("link_moves", str),
            status=fields.choice("status", (FRESH, OPEN, CLOSED)),
            helped=fields.get("helped", bool),
            lost=fields.get("lost", bool, False),
            milliseconds=fields.number("milliseconds"),
            touched=fields.number("touched"),
            pars={r: pars.number(str(r)) for r in range(1, 3 + 1) if str(r) in pars.values},
        )
