"""The parts of index.html that the game itself renders: the first deal, and its piles."""

import json
import re
from datetime import date
from html import escape
from random import Random

from trefoil.app import piles
from trefoil.app.agenda import Budget
from trefoil.app.app import App
from trefoil.app.dealer import FirstDeal
from trefoil.app.early_moves import Row, search_early_moves
from trefoil.app.snapshot import Environment
from trefoil.coach.guide import STEPS
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.levels import search_new_deal
from trefoil.engine.cards import Card
from trefoil.engine.game import Game
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant
from trefoil.site import catalogues, sources
from trefoil.site.faces import faces_by_rank
from trefoil.solver import finish
from trefoil.store.profile import Profile
from trefoil.text.words import Words
from trefoil.view.marks import kin
from trefoil.view.model import Attributes, View
from trefoil.view.render import render
from trefoil.view.status import goal_facts

_WELCOME_TAPS = 9
# Each drawing is 100 by 100. These add its margins, which saves CSS a calculation.
_VIEW_BOXES = {"rank": "-13 -14 114 114", "suit": "-5 -18 121 121", "pip": "0 -8 100 116"}


def welcome_table(game: Variant) -> dict[str, str]:
    """Values for the page's placeholders."""
    first = FirstDeal()
    if game != first.variant:
        first = FirstDeal(game, *finish(search_new_deal(game, first.level, 1)))
    # A clock that stands still, so that the machine's speed cannot change what is built.
    budget = Budget(clock=lambda: 0)
    app = App(Profile({}, lambda: 0, Random(0)), lambda: date.min, Environment(), first, budget)
    app.settle()
    app.record()
    words = Words(dict(catalogues.compiled(catalogues.ENGLISH)), lambda value, _: str(value))
    snapshot = app.snapshot()
    view, start = render(snapshot, words), app.mode.game.position
    covered = [card for fan in start.fans for card in fan] if snapshot.own.is_guided else []
    opening = {
        "goal": goal_facts(snapshot),
        "guide": STEPS,
        "kin": {str(card): " ".join(map(str, kin(start, card))) for card in covered},
        "rows": early_moves(start) if snapshot.own.is_guided else [],
    }
    sprite = sources.sprite()
    return {
        "sprite": re.sub(' xmlns="[^"]+"', "", sprite),
        "faces": faces_by_rank(),
        "hooks": _attributes(view.page),
        "stock": _attributes(view.stock | {"aria-label": None}),
        "piles": "".join(_pile(pile, view, sprite) for pile in piles.FOUNDATIONS + piles.FANS),
        "deal": str(first.deal),
        "level": first.level,
        "opening": json.dumps(opening, separators=(",", ":")),
    }


def early_moves(start: Position) -> list[Row]:
    return finish(search_early_moves(Knowledge(), Game(start), _WELCOME_TAPS, False, False))


def _attributes(values: Attributes) -> str:
    return " ".join(f'{name}="{escape(text)}"' for name, text in values.items() if text is not None)


def _pile(pile: str, view: View, sprite: str) -> str:
    kind = "fan" if pile in piles.FANS else "foundation"
    mark = "" if kind == "fan" else f'<svg class="mark"><use href="#suit-{pile[-1]}"/></svg>'
    cards = view.piles[pile].cards if pile in view.piles else ()
    return (
        f'<div class="pile {kind}" data-pile="{pile}" data-count="{len(cards)}" role="button" '
        f'tabindex="{0 if pile == piles.FANS[0] else -1}" data-label="page.{kind}"'
        f'{"" if pile in view.piles else " hidden"}><span class="slot">{mark}</span>'
        f"{''.join(_card(card, pile, depth, sprite) for depth, card in enumerate(cards))}</div>"
    )


def _card(card: Card, pile: str, depth: int, sprite: str) -> str:
    rank, suit = f"rank-{str(card)[0]}", f"suit-{card.suit}"
    roles = {"rank": rank, "suit": suit, "pip": suit}
    drawings = "".join(_symbol(role, name, sprite) for role, name in roles.items())
    return (
        f'<div class="card" data-card="{card}" data-in="{pile}" data-depth="{depth}" '
        f'aria-hidden="true">{drawings}</div>'
    )


def _symbol(role: str, name: str, sprite: str) -> str:
    """A copy of the drawing: gzip makes that free, and a <use> costs a phone time at each move."""
    found = re.search(f'<symbol id="{name}"[^>]*>(.*?)</symbol>', sprite, re.S)
    assert found, name
    return f'<svg class="{role}" viewBox="{_VIEW_BOXES[role]}">{found[1]}</svg>'
