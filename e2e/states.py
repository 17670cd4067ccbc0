"""States for stage.js: the page at its plainest, and with the longest of everything."""

from pathlib import Path

STAGE, SCREEN_FAULTS = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("stage.js", "screen_faults.js")
)
# Takes states by name, and gives the faults of those that have any.
FAULTS_BY_STATE = f"""(states) => Object.fromEntries(Object.entries(states)
  .map(([name, state]) => (({STAGE})(state), [name, ({SCREEN_FAULTS})()]))
  .filter(([, faults]) => faults.length))"""

_HINT = (
    "Build the 7 of spades onto the 8 of spades. That frees the 2 of clubs, and then the 3 and "
    "the 4 of clubs can follow it home, which keeps par in reach for this round."
)
_LONG_HINT = (
    "Lege die Pik-Sieben auf die Pik-Acht. Dadurch wird die Kreuz-Zwei frei, und anschließend "
    "können ihr die Kreuz-Drei und die Kreuz-Vier auf die Grundstapel folgen, sodass das "
    "bestmögliche Ergebnis dieser Runde weiterhin erreichbar bleibt."
)
_LONG_ACTIONS = ["Zurückgehen", "Neu austeilen", "Rückblick", "Neues Spiel"]

PLAIN = {
    "fans": [3] * 16,
    "stock": ["Redeal", "2 left"],
    "tools": ["Menu", "New deal", "Hint", "Redo", "Undo"],
    "texts": {
        "title": "Trefoil",
        "number": "#9",
        "level": "Medium",
        "moves": "12 moves",
        "clock": "1:05",
        "goal": "4 of 29 home this round",
        "notice-text": "",
    },
}
WORDY = {
    "root": {"lang": "de"},
    "fans": [3] * 17 + [1],
    "stock": ["Пересдача", "ещё 2"],
    "tools": ["Menü", "Nouvelle donne", "Hinweis", "Wiederholen", "Rückgängig"],
    "texts": {
        "title": "Three Shuffles and a Draw",
        "number": "#2,147,483,647",
        "level": "Schwierig",
        "moves": "1.234 Spielzüge",
        "clock": "1:02:03",
        "goal": "24 von 52 im Ziel in dieser Runde",
        "notice-text": "",
    },
}


def saying(state, text, actions=(), tone="", **root):
    return state | {
        "texts": state["texts"] | {"notice-text": text},
        "actions": list(actions),
        "tone": tone,
        "root": state.get("root", {}) | root,
    }


def _buttons(layout, labels):
    buttons = "".join(f"<button>{label}</button>" for label in labels)
    return f'<div class="buttons {layout}">{buttons}</div>'


def _dialog(name, title, *blocks):
    return WORDY | {"dialog": {"name": name, "title": title, "body": "".join(blocks)}}


_GAMES = ["Trefoil", "La Belle Lucie", "Super Flower Garden", "The Fan", "Three Shuffles", "Alle"]
_SWATCH = '<label data-swatch="wine"><input type="radio">Weinrot</label>'
_ROW = "<tr><th>Ohne Hilfe</th>" + "<td>1.234</td>" * 5 + "</tr>"

# The coach at its longest in English: two lines, or three buttons.
COACHED = {
    "hint": saying(PLAIN, "Par is out of reach. 10♠ home in 12 moves.", ["Go back", "Play it"]),
    "short": saying(
        PLAIN,
        "The round ends at least 14 cards short of par.",
        ["Go back", "Find a better move", "Redeal"],
        "warning",
    ),
    "loss": saying(
        PLAIN,
        "Game over. Move 112 cost 14 cards or more. Traps avoided: 14 of 14.",
        ["Find a better move", "Go back", "Today’s deal"],
        "panel",
    ),
    "collect": saying(PLAIN, "", ["Collect"]),
}
TABLES = {
    "plain": PLAIN,
    "hint": saying(PLAIN, _HINT, tone="tip"),
    "short": saying(PLAIN, "The round ended 16 short", ["Go back", "Redeal"]),
    "wordy": saying(WORDY, _LONG_HINT, _LONG_ACTIONS[:2], leftHanded=True),
    "loss": saying(WORDY, _LONG_HINT, _LONG_ACTIONS, "panel"),
    "review": saying(PLAIN, _HINT, ["Try it", "Show me", "Next"], "panel", mode="review"),
    "lesson": saying(WORDY, _LONG_HINT, _LONG_ACTIONS, "panel", mode="lesson", emptyFans="open")
    | {"fans": [3, 0, 2], "stock": None, "tools": ["Menü", "", "Hinweis", "", "Rückgängig"]},
}
DIALOGS = {
    "win": _dialog(
        "win", "Gewonnen!", "<p>52 Karten in 98 Zügen.</p>", _buttons("row", _LONG_ACTIONS[1:])
    ),
    "every block": _dialog(
        "settings",
        "Spieleinstellungen",
        _buttons("tabs", _GAMES),
        f'<div class="figures" tabindex="0"><table>{_ROW * 2}</table></div>',
        _buttons("list described", [f"The Fan <small>{_HINT[:80]}</small>"]),
        _buttons("list", ["Pik-Sieben auf Pik-Acht <small>kostet 3 Karten</small>"]),
        _buttons("grid", _LONG_ACTIONS),
        '<label class="switch"><span>Linkshänderanordnung</span><input type="checkbox"></label>',
        '<label class="switch"><span>Sprache</span><select><option>Wie im Browser</select></label>',
        '<fieldset><label><input type="radio">Hoher Kontrast</label></fieldset>',
        f'<fieldset class="felts"><legend>Filz</legend>{_SWATCH * 4}</fieldset>',
        '<div class="buttons row"><input><button>Spielen</button></div><textarea></textarea>',
    ),
}
