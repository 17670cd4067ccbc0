"""The rules, each with a small picture of cards. How to play and the guides both show these."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.deals import deal_round, opening
from trefoil.engine.layouts import home_below
from trefoil.engine.moves import REDEAL, UP, Move
from trefoil.engine.rules import Fan, Position
from trefoil.engine.variants import Variant
from trefoil.text.words import Phrase, Words, phrase
from trefoil.view.nodes import Node, icon, node
from trefoil.view.remarks import describe


class Rule(NamedTuple):
    """Sentences, and the table that shows them. A `move` there is one that `is_allowed`, or not."""

    lines: tuple[Phrase, ...]
    position: Position
    move: Move | None = None
    is_allowed: bool = True


def rules_of(variant: Variant) -> list[Rule]:
    def rule(key: str, fans: str, move: str = "", is_allowed: bool = True) -> Rule:
        table = tuple(tuple(map(Card.parse, fan.split())) for fan in fans.split(","))
        home = home_below([card for fan in table for card in fan])
        position = Position(variant, table, home, variant.rounds)
        return Rule((phrase(key),), position, Move.parse(move) if move else None, is_allowed)

    start, redeals = opening(variant, 1), variant.rounds - 1
    layout = "rules.layout-aces-home" if variant.aces_start_home else "rules.layout"
    threes = sum(len(fan) == 3 for fan in start.fans)
    host = "8S" if variant.building == "in suit" else "8D"
    building, empty = variant.building.replace(" ", "-"), variant.empty_fans_take
    counted = phrase("rules.redeal-count", count=redeals)
    redeal = phrase("rules.redeals"), phrase("rules.rounds"), counted
    stuck = rule("rules.lost" if redeals else "rules.lost-single", "QS KS, QH KH")
    listed = [
        rule("rules.goal", "")._replace(lines=(phrase("rules.goal"), phrase("rules.letters"))),
        Rule((phrase(layout, fans=threes),), start._replace(fans=start.fans[:3])),
        rule("rules.home", "9C KD 2H", "2H>F"),
        rule(f"rules.build-{building}", f"QD 3S 7S, 4H {host}", f"7S>{host}"),
        rule("rules.one-card", "2C 9C 8C, 5D TC", "9C>TC", False),
        rule(f"rules.empty-fans-take-{empty}", "4S 9D KS,", "KS>2", variant.uses_empty_fans),
        rule("rules.take-back", "QC 9D 5H", "4H>5H"),
        Rule(redeal, stuck.position._replace(round=1), REDEAL) if redeals else None,
        rule("rules.draw", "5D JS KD", "5D>up") if variant.has_draw else None,
        stuck,
    ]
    return [*filter(None, listed)]


def figure(rule: Rule, words: Words) -> Node:
    caption = node("figcaption", " ".join(map(words.name, rule.lines)))
    if not rule.move:
        return node("figure", table(rule.position, words), caption)
    position, (card, onto) = rule.position, rule.move
    if not card:
        fans = deal_round(position.variant, 1, position.round + 1, position.home).fans
        before, after = [*map(_pile, position.fans)], [*map(_pile, fans)]
        listed, said = _listed(position.fans, words), describe(position, rule.move, len(fans))
    else:
        source = position.fan_of(card)
        target = position.fan_of(onto) if isinstance(onto, Card) else ()
        if onto == UP:
            target = position.play(rule.move).fan_of(card)
        elif onto is None:
            target = tuple(filter(None, [position.home_before(card)]))
        before, after = [_pile(source or (card,), not source, card)], [_pile(target, onto is None)]
        listed, said = _listed([source or (card,), target], words), describe(position, rule.move)
    label = f"{listed} {words.name((card and position.refusal(card, onto)) or said)}"
    between = icon("icon-next" if rule.is_allowed else "icon-close")
    return node("figure", _picture(label, *before, between, *after), caption)


def table(position: Position, words: Words, lit: Card | None = None) -> Node:
    """The foundations' top cards, and under them the fans."""
    homes = [(card,) for card in position.foundation_tops]
    fans = [fan for fan in position.fans if fan or any(position.fans)]
    named = f"{words('page.foundation')}: {_listed(homes, words)} " if homes else ""
    named += f"{words('page.fan')}: {_listed(fans, words)}" if fans else ""
    rows = [[_pile(home, True) for home in homes], [_pile(fan, False, lit) for fan in fans]]
    return _picture(named.strip(), *(node("div", *row) for row in rows if row))


def _picture(label: str, *parts: Node) -> Node:
    return node("div", *parts, class_="cards", role="img", aria_label=label)


def _listed(fans: Iterable[Fan], words: Words) -> str:
    names = (", ".join(words.name(card, "bare") for card in fan) for fan in fans)
    return "; ".join(each or words("pile.empty") for each in names) + "."


def _pile(cards: Sequence[Card], is_home: bool = False, lit: Card | None = None) -> Node:
    drawn = []
    for card in cards:
        index = icon(f"rank-{str(card)[0]}"), icon(f"suit-{card.suit}")
        drawn.append(node("b", *index, data_suit=card.suit, class_="lit" * (card == lit)))
    return node("span", *drawn, class_="home" * is_home)
