"""The Settings dialog."""

from trefoil.app.snapshot import Snapshot
from trefoil.store.settings import COACHES, FELTS, THEMES
from trefoil.text.words import LANGUAGE_NAMES, Words
from trefoil.view.nodes import Content, Node, button, buttons, choice, heading, node, text

_LOOKS = ("four_colours", "large_index", "left_handed", "show_timer", "sound")
_PLAY = ("mark_next", "autoplay", "letter_keys")
# The style sheet hides these where they could do nothing.
_ONLY = {"letter_keys": "for-keys", "large_index": "for-large"}


def settings(snapshot: Snapshot, words: Words) -> Content:
    environment = snapshot.environment

    def switch(name: str) -> Node:
        label = words(f"setting.{name}")
        about = node("small", words(f"setting.{name}.about")) if name in _PLAY else None
        box = _input("checkbox", name, getattr(snapshot.settings, name))
        style = f"switch {_ONLY.get(name, '')}"
        return node("label", node("span", label, " ", about), box, class_=style)

    def radio(name: str, value: str) -> Node:
        return _input("radio", name, value == getattr(snapshot.settings, name), value)

    coaches = (node("label", radio("coach", e), words(f"coach.{e}")) for e in COACHES)
    themes = (node("label", radio("theme", e), words(f"theme.{e}")) for e in THEMES)
    felts = (node("label", radio("felt", e), words(f"felt.{e}"), data_swatch=e) for e in FELTS)
    export = button(words("settings.export"), "export")
    version = words("settings.version", version=environment.version)
    licences = node("a", words("settings.licences"), href="licences.txt", target="_blank")
    return words("menu.settings"), [
        _language(snapshot, words) if len(environment.languages) > 1 else None,
        node("fieldset", node("legend", words("settings.coach")), *coaches, class_="coaches"),
        node("fieldset", node("legend", words("settings.theme")), *themes),
        node("fieldset", node("legend", words("settings.felt")), *felts, class_="felts"),
        heading(words("settings.table")),
        *map(switch, _LOOKS),
        heading(words("settings.play")),
        *map(switch, _PLAY),
        heading(words("settings.data")),
        text(words("settings.data-text"), "quiet"),
        text(words("news.erasing"), "quiet") if environment.erases_storage else None,
        text(words("settings.installed-text"), "quiet"),
        buttons([export, button(words("settings.import"), "pick-backup")]),
        buttons([button(words("menu.report"), "report")]),
        text(words("news.offline"), "quiet") if environment.is_ready_offline else None,
        node("p", version, " ", licences, class_="quiet"),
    ]


def _input(kind: str, name: str, is_on: bool, value: str = "") -> Node:
    return node("input", type=kind, name=name, value=value, checked="checked" if is_on else "")


def _language(snapshot: Snapshot, words: Words) -> Node:
    chosen = words.language if snapshot.environment.linked_language else snapshot.settings.language
    codes = sorted(snapshot.environment.languages)
    named = {"": words("settings.automatic")} | {e: LANGUAGE_NAMES.get(e, e) for e in codes}
    return choice(words("settings.language"), named, chosen, name="language")
