"""The parts of index.html that the engine renders: the piles, with the welcome deal on them."""

import re
from html import escape

from trefoil.engine.cards import Card
from trefoil.engine.deals import opening
from trefoil.engine.variants import Variant
from trefoil.site import sources
from trefoil.site.faces import face_markup
from trefoil.site.markup import without_comments
from trefoil.ui import piles, words
from trefoil.ui.session import WELCOME_DEAL

# Each drawing is 100 by 100. These add its margins, which saves CSS a calculation.
_VIEW_BOXES = {
    "rank": "-13 -14 114 114",
    "suit": "-5 -18 121 121",
    "pip": "0 -8 100 116",
}


def welcome_table(game: Variant) -> dict[str, str]:
    """Values for the page's placeholders."""
    position = opening(game, WELCOME_DEAL)
    sprite = without_comments(sources.read("static/art/sprite.svg"))
    markup = [
        _pile(pile, cards, piles.is_dealt(position, pile), sprite)
        for pile, cards in piles.contents(position).items()
    ]
    return {
        "sprite": sprite,
        "piles": "".join(markup),
        "deal": str(WELCOME_DEAL),
        "fans": str(len(position.fans)),
    }


def _pile(pile: str, cards: tuple[Card, ...], dealt: bool, sprite: str) -> str:
    is_fan, label = pile in piles.FANS, words.pile_label(pile, cards)
    kind, mark = ("fan", "clover") if is_fan else ("foundation", f"suit-{pile[-1]}")
    return (
        f'<div class="pile {kind}" data-pile="{pile}" data-count="{len(cards)}" role="button" '
        f'tabindex="{0 if pile == piles.FANS[0] else -1}" aria-label="{escape(label)}"'
        f'{"" if dealt else " hidden"}><span class="slot">'
        f'<svg class="mark"><use href="#{mark}"/></svg></span>'
        f"{''.join(_card(card, pile, depth, sprite) for depth, card in enumerate(cards))}</div>"
    )


def _card(card: Card, pile: str, depth: int, sprite: str) -> str:
    rank, suit = f"rank-{str(card)[0]}", f"suit-{card.suit}"
    turned_index = (
        f'<g transform="rotate(180 50 70)"><use href="#{rank}" x="3" y="5" width="20" height="20"/>'
        f'<use href="#{suit}" x="4.5" y="28" width="17" height="17"/></g>'
    )
    roles = {"rank": rank, "suit": suit, "pip": suit}
    drawings = "".join(_symbol(role, name, sprite) for role, name in roles.items())
    return (
        f'<div class="card" data-card="{card}" data-in="{pile}" data-depth="{depth}" '
        f'aria-hidden="true">{drawings}'
        f'<template><svg class="face" viewBox="0 0 100 140">{face_markup(card)}{turned_index}</svg>'
        "</template></div>"
    )


def _symbol(role: str, name: str, sprite: str) -> str:
    """A copy of the drawing: gzip makes that free, and a <use> costs a phone time at each move."""
    found = re.search(f'<symbol id="{name}"[^>]*>(.*?)</symbol>', sprite, re.S)
    assert found, name
    return f'<svg class="{role}" viewBox="{_VIEW_BOXES[role]}">{found[1]}</svg>'
