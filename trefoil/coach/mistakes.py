"""Positions from the player's games, as layouts to practise."""

from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout
from trefoil.engine.rules import Position
from trefoil.engine.variants import VARIANTS


def as_layout(position: Position) -> tuple[str, str]:
    """A variant's id and a layout that, as a last round, allow just the moves that this does."""
    rules = position.variant._replace(id="", name="", has_draw=position.can_draw)
    same = (each for each in VARIANTS.values() if each._replace(id="", name="") == rules)
    return next(same).id, linked_layout(position)


def has_passed_through(game: Game, start: Position) -> bool:
    played = (game.position_at(cursor) for cursor in range(game.last_cursor + 1))
    return linked_layout(start) in (linked_layout(e) for e in played if e.home == start.home)
