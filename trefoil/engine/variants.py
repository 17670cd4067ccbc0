"""The three games, as rows of one rule set."""

from typing import NamedTuple

from trefoil.engine.errors import NotationError, quoted

ROUNDS = 3


class Variant(NamedTuple):
    id: str
    name: str
    aces_start_home: bool
    builds_any_suit: bool


TREFOIL = Variant("trefoil", "Trefoil", True, False)
LA_BELLE_LUCIE = Variant("la-belle-lucie", "La Belle Lucie", False, False)
SUPER_FLOWER_GARDEN = Variant("super-flower-garden", "Super Flower Garden", False, True)
VARIANTS = {each.id: each for each in (TREFOIL, LA_BELLE_LUCIE, SUPER_FLOWER_GARDEN)}


def variant_named(game_id: str) -> Variant:
    try:
        return VARIANTS[game_id]
    except KeyError:
        raise NotationError(
            f"There is no game called {quoted(game_id)}. The games are {', '.join(VARIANTS)}."
        ) from None
