"""How to play the game that is on the table, with pictures."""

from trefoil.app.intents import Show
from trefoil.app.snapshot import Snapshot
from trefoil.text.words import Words
from trefoil.view.nodes import Content, button, buttons, heading, node, text
from trefoil.view.pictures import figure, rules_of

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
    guide = f"{words.language}/{variant.id}/#how-to-win"
    strategy = node("a", words("rules.strategy"), href=guide, target="_blank", class_="button")
    blocks = [
        buttons([button(words("learn.lessons"), Show("learn")), strategy]),
        *(figure(rule, words) for rule in rules_of(variant)),
    ]
    if snapshot.settings.has_coach:
        meaning = words("par.meaning" if has_redeals else "par.meaning-single")
        blocks += [heading(words("par.title")), text(meaning), text(words("rules.coach"))]
    keys = []
    for name, caps in _KEYS.items():
        if name != "stock" or has_redeals:
            keys.append(node("dt", *(node("kbd", cap) for cap in caps)))
            keys.append(node("dd", words(f"keys.{name}")))
    listed = heading(words("keys.title")), node("dl", *keys, class_="keys")
    return words("menu.rules"), [*blocks, node("section", *listed, class_="for-keys")]
