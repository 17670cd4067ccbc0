"""Turning a key and its facts into a sentence of one language."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from trefoil.engine.cards import RANKS, Card, Rank, Suit, with_tens
from trefoil.engine.errors import Fault

# Writes a number, a share (a float) or a date in a named style. The page's is made of Intl.
Formats = Callable[[int | float | date, str], str]

# Each in its own words, so that anyone can find theirs. Any other is shown by its code.
LANGUAGE_NAMES = {
    "de": "Deutsch",
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "pl": "Polski",
    "pt-BR": "Português (Brasil)",
    "ru": "Русский",
}
PLURAL_CYCLE = 100  # past the first hundred, plural forms repeat
_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
_SENTENCE_ENDS = (". ", "! ", "? ")
# The selector after each keeps a phone from drawing it as an emoji.
_SIGNS = {suit: sign + "\ufe0e" for suit, sign in zip("CDHS", "♣♦♥♠", strict=True)}
# What is seen and what is heard, between control characters, which no sentence or fact holds.
_BOTH, _TWOFOLD = "\x02{}\x1f{}\x03", re.compile("\x02(.*?)\x1f(.*?)\x03")
_ONLY_HEARD = re.compile(r"\[(.*?)]")


class Phrase(NamedTuple):
    """A sentence that is not yet in any language."""

    key: str
    facts: dict[str, object]


def phrase(key: str, **facts: object) -> Phrase:
    return Phrase(key, facts)


def seen(text: str) -> str:
    """A text from `Words.twofold` as it is shown: cards are signs, and fans have no numbers."""
    return _TWOFOLD.sub(r"\1", text)


def heard(text: str) -> str:
    """The same text for a screen reader."""
    return _TWOFOLD.sub(r"\2", text)


class Words:
    """`words("key", card=...)` is the sentence. The fact named `count` picks a plural form.

    `words.twofold` writes it for both `seen` and `heard`. A part in [brackets] is only heard.
    """

    def __init__(
        self,
        catalogue: dict[str, Any],
        formats: Formats,
        first_weekday: Callable[[], int] = lambda: 0,
        is_twofold: bool = False,
    ) -> None:
        self.first_weekday = first_weekday  # 0 is Monday. Only the calendar asks
        self.language: str = catalogue["language"]
        self.site: str = catalogue["site"]
        self._plurals: str = catalogue["plurals"]
        self._messages: dict[str, str | list[str]] = catalogue["messages"]
        self._formats = formats
        self._card_names: dict[tuple[Card, str], str] = {}
        self.twofold: Words = self if is_twofold else Words(catalogue, formats, first_weekday, True)

    def __call__(self, key: str, **facts: object) -> str:
        template = self._messages[key]
        if isinstance(template, list):
            count = facts["count"]
            assert isinstance(count, int)
            template = template[int(self._plurals[min(count, PLURAL_CYCLE + count % PLURAL_CYCLE)])]
        if "[" in template:
            aside = _BOTH.format("", r"\1") if self.twofold is self else r"\1"
            template = _ONLY_HEARD.sub(aside, template)

        def fill(found: re.Match[str]) -> str:
            fact = self.site if found[1] == "site" else facts[found[1]]
            text = self.name(fact, found[2] or "")
            is_first = not found.start() or found.string.endswith(_SENTENCE_ENDS, 0, found.start())
            opens = is_first and isinstance(fact, Card | Suit)
            if opens and (both := _TWOFOLD.fullmatch(text)):
                return _BOTH.format(*map(_capital, both.groups()))
            return _capital(text) if opens else text

        return _PLACEHOLDER.sub(fill, template) if "{" in template else template

    def name(self, fact: object, form: str = "") -> str:
        """One fact as this language writes it. `form` is a grammatical case, or a date's style."""
        match fact:
            case Card():
                return self._card_name(fact, form)
            case Phrase(key, facts):
                return self(key, **facts)
            case Fault(reason, facts):
                return self(f"fault.{reason}", **facts)
            case Rank():
                return _in_form(self(f"rank.{RANKS[fact - 1]}"), form)
            case Suit():
                return _in_form(self("suit." + fact), form)
            case int() if fact < 1000:  # the same in every language, and far cheaper than Intl
                return str(fact)
            case int() | float() | date():
                return self._formats(fact, form)
        return str(fact)

    def _card_name(self, card: Card, form: str) -> str:
        if (card, form) not in self._card_names:
            rank = RANKS[card.rank - 1]
            name = _in_form(self(f"card.{rank}", suit=Suit(card.suit)), form)
            if self.twofold is self:
                sign = with_tens(rank) + _SIGNS[card.suit]
                forms = self(f"sign.{rank}" if rank in "AJQK" else "sign.number", sign=sign)
                name = _BOTH.format(_in_form(forms, form), name)
            self._card_names[card, form] = name
        return self._card_names[card, form]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _in_form(forms: str, wanted: str) -> str:
    """Picks from "the usual form|name=another form|name=another"."""
    usual, *others = forms.split("|")
    return dict(other.split("=") for other in others).get(wanted, usual)
