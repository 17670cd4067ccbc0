"""The parts of index.html that the engine renders: the piles, with the welcome deal on them."""

import re
from html import escape

from trefoil.cli.site.faces import face_markup
from trefoil.engine.cards import Card
from trefoil.engine.deals import opening
from trefoil.engine.variants import TREFOIL
from trefoil.ui import piles, words
from trefoil.ui.session import WELCOME_DEAL


def welcome_table() -> dict[str, str]:
    """Values for the page's placeholders."""
    position = opening(TREFOIL, WELCOME_DEAL)
    markup = [
        _pile(pile, cards, words.pile_label(pile, cards), piles.is_dealt(position, pile))
        for pile, cards in piles.contents(position).items()
    ]
    return {
        "piles": "".join(markup),
        "deal": str(WELCOME_DEAL),
        "fans": str(len(position.fans)),
    }


def geometry_css() -> str:
    """Turns attributes into numbers for CSS to calculate with; the policy bars inline styles."""
    numbers = range(len(piles.FANS) + 1)
    rules = [f'[data-pile="{pile}"]{{--place:{at}}}' for at, pile in enumerate(piles.FANS)]
    rules += [f'[data-pile="{pile}"]{{--place:{at}}}' for at, pile in enumerate(piles.FOUNDATIONS)]
    for name in ("depth", "count", "fans"):
        rules += [f'[data-{name}="{number}"]{{--{name}:{number}}}' for number in numbers]
    return "\n".join(rules)


def with_media_written_out(css: str) -> str:
    """Replace each `@media (--name)` by the query of that `@custom-media` rule."""
    definition = re.compile(r"@custom-media (--[\w-]+) ([^;]+);")
    queries = dict(definition.findall(css))
    return re.sub(
        r"(?<=@media )\((--[\w-]+)\)", lambda use: queries[use[1]], definition.sub("", css)
    )


def without_comments(text: str) -> str:
    """HTML, SVG or CSS without its comments and indentation."""
    return re.sub(r"\n\s+", "\n", re.sub(r"<!--.*?-->|/\*.*?\*/", "", text, flags=re.S))


def _pile(pile: str, cards: tuple[Card, ...], label: str, dealt: bool) -> str:
    is_fan = pile in piles.FANS
    kind, mark = ("fan", "clover") if is_fan else ("foundation", f"suit-{pile[-1]}")
    return (
        f'<div class="pile {kind}" data-pile="{pile}" data-count="{len(cards)}" role="button" '
        f'tabindex="{0 if pile == piles.FANS[0] else -1}" aria-label="{escape(label)}"'
        f'{"" if dealt else " hidden"}><span class="slot">{_symbol("mark", mark)}</span>'
        f"{''.join(_card(card, pile, depth) for depth, card in enumerate(cards))}</div>"
    )


def _card(card: Card, pile: str, depth: int) -> str:
    rank, suit = str(card)[0], card.suit
    index = _symbol("rank", f"rank-{rank}") + _symbol("suit", f"suit-{suit}")
    return (
        f'<div class="card" data-card="{card}" data-in="{pile}" data-depth="{depth}" '
        f'aria-hidden="true"><span class="index">{index}</span>'
        f'{_symbol("pip", f"suit-{suit}")}<span class="index turned">{index}</span>'
        f'<svg class="face" viewBox="0 0 100 140">{face_markup(card)}</svg></div>'
    )


def _symbol(role: str, name: str) -> str:
    return f'<svg class="{role}"><use href="#{name}"/></svg>'
