"""Whatever is pressed, in whatever order, there is a view, and the player's own game is whole."""

from random import Random

import pytest

from tests.device import Device
from trefoil.app.intents import (
    ChooseGame,
    Drop,
    Find,
    Hover,
    Lift,
    Show,
    Tap,
    Typed,
)
from trefoil.engine.cards import DECK
from trefoil.engine.variants import SUPER_FLOWER_GARDEN, VARIANTS
from trefoil.site.catalogues import languages

LINKS = [
    *(f"?game={game}&deal=3" for game in VARIANTS),
    "?game=three-shuffles-and-a-draw&deal=5&moves=redeal,redeal",
    "?game=the-fan&layout=JHQHTHKS--QSKH-",
    "?lesson=5",
    "?puzzle",
    "",
]
KEYS = [
    "undo",
    "redo",
    "hint",
    "stock",
    "back",
    "clear",
    "review",
    "find-better",
    "tick",
    Show("par"),
    Show("moves"),
]
SLOW = [ChooseGame(SUPER_FLOWER_GARDEN), "new-deal"]


def an_intent(tab, random):
    """One that the page could send now."""
    view, chance = tab.view, random.random()
    buttons = [each.intent for each in tab.buttons if each.intent and each.intent not in SLOW]
    if view.panel:
        typed = [Typed(view.panel.name, "7")] if view.panel.name in ("goto", "layout") else []
        return random.choice([*buttons, *typed, Show(None)])
    pile, card = random.choice([(name, card) for name, p in view.piles.items() for card in p.cards])
    if chance < 0.35 and (moves := tab.game.position.fan_moves()):
        card = random.choice(moves).card
        return Tap(next(name for name, each in view.piles.items() if card in each.cards), card)
    if chance < 0.5:
        return Tap(pile, card, tab.device.now * 100)
    if chance < 0.55:
        return random.choice([Lift, Find, Hover])(card)
    if chance < 0.6:
        return Drop(view.piles[pile].cards[-1], (random.choice([*view.piles, "stock"]),))
    return random.choice(KEYS if chance < 0.8 else buttons)


@pytest.mark.parametrize("seed", range(len(LINKS)))
def test_any_hands(seed):
    random, spoken = Random(seed), languages()
    device = Device(language=spoken[seed % len(spoken)])
    tab = device.open(LINKS[seed]).set(
        level="any", coach=("warn", "on", "warn", "off")[seed % 4], autoplay=seed % 3 == 0
    )
    for _ in range(60 if "garden" in LINKS[seed] else 300):
        own, mode = tab.app.dealer.own, tab.app.mode
        before, intent = own.game.moves, an_intent(tab, random)
        tab.send(intent)
        if random.random() > 0.3:
            tab.paint()
        assert sorted(card for pile in tab.view.piles.values() for card in pile.cards) == sorted(
            DECK
        )
        assert "{" not in tab.notice + tab.view.speech
        if own not in (mode, tab.app.mode):
            assert own.game.moves == before, intent
    if tab.app.dealer.own.attempt.is_in_front:
        assert device.open().game.moves == tab.app.dealer.own.game.moves
