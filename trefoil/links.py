"""Links to a game, a deal, a position or the daily deal."""

import re
from typing import NamedTuple

from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import NotationError, TrefoilError
from trefoil.engine.variants import TREFOIL, Variant, variant_named
from trefoil.game import Game
from trefoil.queries import decode_query, encode_query

MOST_MOVES = 5_000
_LONGEST_QUERY = MOST_MOVES * len("7S%3E8S%2C%20") + 1_000
_TOO_MANY_MOVES = f"A link can hold at most {MOST_MOVES:,} moves."


class Link(NamedTuple):
    """What a link asks for: `game`, the daily deal, or else just a choice of variant."""

    variant: Variant
    game: Game | None = None
    daily: bool = False


def read_link(query: str) -> Link | None:
    """Read the part of an address from "?" on. None if it asks for nothing of ours."""
    if len(query) > _LONGEST_QUERY:
        raise NotationError(f"It is too long. {_TOO_MANY_MOVES}")
    # A browser takes "deal=#9" for an empty number and a fragment.
    query = query.replace("deal=#", "deal=", 1).partition("#")[0].removeprefix("?")
    fields = decode_query(query)
    if "daily" in fields:
        return Link(TREFOIL, daily=True)
    if not fields.keys() & {"game", "deal", "moves"}:
        return None
    variant = variant_named(fields.get("game", "").strip().lower() or TREFOIL.id)
    if "deal" in fields:
        game = Game(parse_deal_number(fields["deal"]), variant.id)
        _replay(game, re.findall(r"[^,\s]+", fields.get("moves", "")))
        return Link(variant, game)
    if "moves" in fields:
        raise NotationError("It has moves but no deal number.")
    return Link(variant)


def _replay(game: Game, moves: list[str]) -> None:
    if len(moves) > MOST_MOVES:
        raise NotationError(_TOO_MANY_MOVES)
    for number, move in enumerate(moves, 1):
        try:
            game.play(move)
        except TrefoilError as error:
            raise type(error)(f"Move {number}: {error}") from None


def query_for(game: Game, *, with_moves: bool) -> str:
    fields = {"game": game.variant.id, "deal": str(game.deal)}
    moves = game.moves if with_moves else []
    if len(moves) > MOST_MOVES:
        raise NotationError(_TOO_MANY_MOVES)
    if moves:
        fields["moves"] = ",".join(map(str, moves))
    return "?" + encode_query(fields)
