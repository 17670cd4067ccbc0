"""How to play the game that is on the table, with pictures."""

from trefoil.app.intents import Show
from trefoil.app.snapshot import Snapshot
from trefoil.coach.lessons import LESSONS
from trefoil.engine.variants import TREFOIL
from trefoil.solver import solver_for
from trefoil.text.words import Words
from trefoil.view.nodes import Content, Node, button, buttons, heading, icon, node, text

_KEYS = {
    "arrows": ("← ↑ → ↓",),
    "play": ("↵",),
    "find": ("7", "S"),
    "undo": ("Ctrl+Z", "U"),
    "redo": ("Ctrl+Y", "Y"),
    "hint": ("H",),
    "stock": ("R",),
    "moves": ("M",),
    "new": ("N",),
    "clear": ("Esc",),
    "help": ("?", "F1"),
}


def rules(snapshot: Snapshot, words: Words) -> Content:
    variant = snapshot.table.game.variant
    has_redeals = variant.rounds > 1
    blocks = [
        text(words("rules.goal"), "lead"),
        buttons([button(words("learn.lessons"), Show("learn"))]),
        text(words("rules.letters")),
        _pictured(words("rules.home"), "9C KD 2H", "AH"),
        _pictured(words(f"rules.build-{variant.building.replace(' ', '-')}"), "QD 3C 7S", "4H 8S"),
        text(words(f"rules.empty-fans-take-{variant.empty_fans_take}")),
        text(words("rules.take-back")),
        text(words("rules.redeals")) if has_redeals else None,
        text(words("rules.draw")) if variant.has_draw else None,
        heading(words("par.title")),
        text(words("par.meaning" if has_redeals else "par.meaning-single")),
        text(words("rules.coach")),
        heading(words("rules.thumb")),
    ]
    if not solver_for(variant).moves_run_out:  # cards can shuttle, so a build pins nothing for good
        blocks.append(text(words("rules.thumb-any-suit")))
    else:
        blocks.append(_pictured(words("rules.pin"), "5H TS 9S", "JS", is_barred=True))
        # What Trefoil's lessons say of kings holds only where kings stay.
        unsound = ("building", "free", "kings", "blocked") if variant.uses_empty_fans else ()
        ours = (each for each in LESSONS if each.variant_id in (TREFOIL.id, variant.id))
        names = [each.name for each in ours if each.name not in unsound]
        blocks.append(node("ul", *(node("li", words(f"lesson.{name}.rule")) for name in names)))
    keys = []
    for name, caps in _KEYS.items():
        if name != "stock" or has_redeals:
            keys += [
                node("dt", *(node("kbd", cap) for cap in caps)),
                node("dd", words(f"keys.{name}")),
            ]
    listed = node("dl", *keys, class_="keys")
    return words("menu.rules"), [
        *blocks,
        node("section", heading(words("keys.title")), listed, class_="for-keys"),
    ]


def _pictured(caption: str, source: str, target: str, *, is_barred: bool = False) -> Node:
    """Two small fans, with an arrow from the first to the second, or a cross where none can go."""
    between = icon("icon-close" if is_barred else "icon-next")
    picture = node("div", _fan(source), between, _fan(target), aria_hidden="true")
    return node("figure", picture, node("figcaption", caption))


def _fan(cards: str) -> Node:
    drawn = (
        node("b", icon(f"rank-{rank}"), icon(f"suit-{suit}"), data_suit=suit)
        for rank, suit in map(tuple, cards.split())
    )
    return node("span", *drawn, class_="small-fan")
