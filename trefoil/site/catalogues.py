"""The gettext files of trefoil/text/locales, read for the page and for tests."""

import json
from typing import NamedTuple, TypedDict

from trefoil.site import sources
from trefoil.site.node import STEPS, run_step

ENGLISH, TITLE = "en", "Trefoil"


class Catalogue(TypedDict):
    language: str
    site: str  # its name, which any sentence may have as {site}
    plurals: str  # for each number from 0 to 199, a digit: the index of its plural form
    messages: dict[str, str | list[str]]


class Entry(NamedTuple):
    english: list[str]  # the msgid, and the msgid_plural if there is one
    translated: list[str]
    fuzzy: bool


class Parsed(NamedTuple):
    plurals: str
    entries: dict[str, Entry]


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in sources.LOCALES.glob("[!.]*.po"))]


def parsed(language: str) -> Parsed:
    """A file as it stands. English is the template, trefoil.pot."""
    path = sources.LOCALES / ("trefoil.pot" if language == ENGLISH else f"{language}.po")
    answer = run_step(STEPS / "catalogue.mjs", path.read_bytes(), f"Cannot read {path.name}")
    file = json.loads(answer)
    return Parsed(file["plurals"], {key: Entry(**each) for key, each in file["entries"].items()})


def compiled(language: str) -> Catalogue:
    """Every key of the template, in English where the translation is absent, fuzzy or stale."""
    template, (plurals, entries) = parsed(ENGLISH), parsed(language)
    messages: dict[str, str | list[str]] = {}
    for key, source in template.entries.items():
        own = entries.get(key)
        if own and own.english == source.english and all(own.translated) and not own.fuzzy:
            forms = own.translated
        else:
            forms = _english_forms(source.english, plurals)
        messages[key] = forms if len(source.english) > 1 else forms[0]
    return Catalogue(language=language, site=TITLE, plurals=plurals, messages=messages)


def _english_forms(english: list[str], plurals: str) -> list[str]:
    """The English for each plural form: the singular for the form of 1, unless 2 shares that."""
    singular = int(plurals[1]) if plurals[1] != plurals[2] else None
    return [english[0 if form == singular else -1] for form in range(int(max(plurals)) + 1)]
