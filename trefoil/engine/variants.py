"""The games, as rows of rules."""

from typing import Literal, NamedTuple

from trefoil.engine.errors import NotationError, quoted


class Variant(NamedTuple):
    id: str
    name: str
    aces_start_home: bool = False
    building: Literal["in suit", "any suit"] = "in suit"
    empty_fans_take: Literal["nothing", "kings"] = "nothing"
    rounds: int = 3
    has_draw: bool = False

    @property
    def uses_empty_fans(self) -> bool:
        return self.empty_fans_take != "nothing"


TREFOIL = Variant("trefoil", "Trefoil", aces_start_home=True)
LA_BELLE_LUCIE = Variant("la-belle-lucie", "La Belle Lucie")
THREE_SHUFFLES = Variant("three-shuffles-and-a-draw", "Three Shuffles and a Draw", has_draw=True)
THE_FAN = Variant("the-fan", "The Fan", empty_fans_take="kings", rounds=1)
SUPER_FLOWER_GARDEN = Variant("super-flower-garden", "Super Flower Garden", building="any suit")
VARIANTS = {
    each.id: each
    for each in (TREFOIL, LA_BELLE_LUCIE, THREE_SHUFFLES, THE_FAN, SUPER_FLOWER_GARDEN)
}


def variant_named(game_id: str) -> Variant:
    if game_id not in VARIANTS:
        raise NotationError.because("no-such-game", text=quoted(game_id), games=", ".join(VARIANTS))
    return VARIANTS[game_id]
