"""The catalogue holds every sentence, and each translation is whole and well formed."""

import re
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from bench.habits import HABITS
from tests.device import words_in
from tests.key_reader import UNKNOWN, keys_in
from trefoil import Card
from trefoil.coach import explanations, guide, limits
from trefoil.coach.lessons import LESSONS
from trefoil.coach.levels import LEVELS
from trefoil.coach.luck import LuckKind
from trefoil.engine.cards import DECK, RANKS, SUITS
from trefoil.engine.errors import ENGLISH
from trefoil.engine.variants import VARIANTS
from trefoil.site.catalogues import languages, parsed
from trefoil.site.sources import browser_modules
from trefoil.store.settings import Settings

ROOT = Path(__file__).parents[1]
ENTRIES = parsed("en").entries
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
# The facts that are cards, by their names. Each of the others is its own kind.
CARDS = {"card", "host", "lower", "lowest", "moved", "holder"}
GUIDES = "trefoil/site/guides.py"
SOURCES = browser_modules() | {GUIDES: (ROOT / GUIDES).read_text(encoding="utf-8")}
GROUPS = {key.partition(".")[0] for key in ENTRIES}


def defined(name):
    """The game's constant or class of this name, in whichever module it is."""
    start = re.compile(rf"^(class )?{name}\b", re.MULTILINE)
    (path,) = (path for path, source in SOURCES.items() if name in source and start.search(source))
    return getattr(import_module(path.removesuffix(".py").replace("/", ".")), name)


def choices(owner, field):
    return get_args(get_type_hints(defined(owner))[field])


def each_of(templates, values):
    return {template: [*values] for template in templates.split()}


STORE_REASONS = re.findall(r'\bfault\("(game-[\w-]+)', "".join(SOURCES.values()))
PINS = ["pin best line", "pinned king best line"]
# What can fill each key that is put together as the game runs. A space in a value becomes a hyphen.
TEMPLATES = {
    **each_of("card.{} rank.{}", RANKS),
    **each_of("game.{} game.{}.about", VARIANTS),
    **each_of("level.{} level.{}.about", defined("KINDS")),
    **each_of("lesson.{}.title lesson.{}.intro lesson.{}.rule", [each.name for each in LESSONS]),
    **each_of("rules.build-{} tip.tap-{}", choices("Variant", "building")),
    **each_of("{}.title {}.yes {}.no", choices("Question", "about")),
    "{}.label": choices("Typed", "form"),
    "guides.about.{}": VARIANTS,
    "guides.habit.{}": [*{*HABITS} - {"empty"}, "free-kings", "free-any-suit"],
    "coach.{}": defined("COACHES"),
    "fault.{}": [*ENGLISH, *STORE_REASONS],
    "luck.{}": get_args(LuckKind),
    "sign.{}": "AJQK",
    "try.{}": [*set(get_args(defined("Grade"))) - {"costs", "unsure"}],
    "limit.{}": get_args(limits.Kind),
    "rules.empty-fans-take-{}": choices("Variant", "empty_fans_take"),
    "setting.{}": [name for name, on in Settings._field_defaults.items() if type(on) is bool],
    "setting.{}.about": defined("_PLAY"),
    "suit.{}": SUITS,
    "theme.{}": defined("THEMES"),
    "felt.{}": defined("FELTS"),
    "why.{}": [*set(get_args(explanations.Kind)) - {"plain"}, *PINS],
    "win.try-{}": LEVELS[1:],
    # The code has no list of these.
    "daily.{}": ["unaided", "won", "played"],
    "daily.{}-month": ["previous", "next"],
    "guide.{}": [*guide.STEPS, "stock"],
    "win.best-{}": ["time", "moves", "streak"],
}


@pytest.fixture(scope="module")
def uses():
    return [use for source in SOURCES.values() for use in keys_in(source, GROUPS)]


def filled(key):
    return {key.format(value.replace(" ", "-")) for value in TEMPLATES.get(key, ())} or {key}


def names_in(*texts):
    return {name for text in texts for name, _ in PLACEHOLDER.findall(text)}


def test_each_key_that_is_put_together_has_its_values_listed(uses):
    assert {key for key, _ in uses if UNKNOWN in key} == TEMPLATES.keys()


def test_every_sentence_that_the_code_can_ask_for_is_there(uses):
    assert not {each for key, _ in uses for each in filled(key)} - ENTRIES.keys()


def test_every_sentence_gets_its_facts(uses):
    """One use of a template may serve only some of its values, so any of its uses will do."""
    for key, facts in uses:
        given = [other for same, other in uses if same == key] if key in TEMPLATES else [facts]
        for each in filled(key) & ENTRIES.keys():
            wanted = names_in(*ENTRIES[each].english) - {"site"}
            assert any(names is None or wanted <= names for names in given), each


@pytest.mark.parametrize(
    ("code", "keys"),
    [
        ("words('new.a' if x else 'new.b')", "new.a new.b"),
        ("saying(phrase(f'new.{x.kind}'))", "new.{}"),
        ("key = f'new.{x}'; phrase(key + ('' if y else '-z'))", "new.{} new.{}-z"),
        ("key = f'old.{x}'; Phrase(f'{key}.rule', {})", "old.{}.rule"),
        ("end = 'a'; end += y; words(f'new.{end}')", "new.{}"),
        ("ends = {'a': 1}; [words(f'new.{k}') for k, v in ends.items()]", "new.a"),
        ("helper('old.a', f'old.{x}', 'sw.js')", "old.a old.{}"),
        ("raise Error.because('full')", "fault.full"),
    ],
)
def test_the_ways_to_write_a_key_are_read(code, keys):
    assert {key for key, _ in keys_in(code, {"old"})} == set(keys.split())


def test_every_reason_of_the_engine_has_a_sentence():
    facts = {key: set(re.findall(r"\{(\w+)", text)) for key, text in ENGLISH.items()}
    for reason, names in facts.items():
        assert names_in(*ENTRIES[f"fault.{reason}"].english) == set(names), reason


def test_no_sentence_is_left_over(uses):
    pages = "".join(
        path.read_text(encoding="utf-8")
        for path in [ROOT / "index.html", *ROOT.glob("static/*.js")]
    )
    used = {"page.fan", "page.foundation"} | {each for key, _ in uses for each in filled(key)}
    assert not [key for key in ENTRIES.keys() - used if f'"{key}"' not in pages]


def test_a_card_opens_a_sentence_with_a_capital_and_counts_pick_their_form():
    words = words_in("en")
    said = words("where.covered", card=Card(11, "H"), fan=3, count=1)
    assert said == "The jack of hearts is in fan 3, under 1 card."
    assert [words("status.moves", count=n) for n in (0, 1, 1201)] == [
        "0 moves",
        "1 move",
        "1,201 moves",
    ]


def test_the_game_speaks_eight_languages():
    assert languages() == ["en", "de", "es", "fr", "it", "pl", "pt-BR", "ru"]


def forms_of(entries, keys):
    """The names of the forms that all of these entries have."""
    each = (
        {form.split("=")[0] for form in entries[key].translated[0].split("|")[1:]} for key in keys
    )
    return set.intersection(*each)


@pytest.mark.parametrize("language", languages()[1:])
def test_a_translation_is_whole(language):
    plurals, entries = parsed(language)
    assert entries.keys() == ENTRIES.keys()
    forms = {
        "card": forms_of(entries, [f"card.{rank}" for rank in RANKS]),
        "rank": forms_of(entries, [f"rank.{rank}" for rank in RANKS]),
        "suit": forms_of(entries, [f"suit.{suit}" for suit in SUITS]),
    }
    assert "bare" in forms["card"]
    assert forms["card"] <= forms_of(entries, [key for key in entries if key.startswith("sign.")])
    for key, source in ENTRIES.items():
        entry, wanted = entries[key], names_in(*source.english)
        assert entry.english == source.english and not entry.fuzzy, f"{key} is stale"
        assert all(entry.translated), f"{key} is missing"
        count = int(max(plurals)) + 1 if len(source.english) > 1 else 1
        assert len(entry.translated) == count, f"{key} needs {count} forms"
        assert names_in(*entry.translated) == wanted, key
        for text in entry.translated:
            assert wanted - {"count"} <= names_in(text), key
            assert not re.search("[{}]", PLACEHOLDER.sub("", text)), key
            for name, form in PLACEHOLDER.findall(text):
                kind = "card" if name in CARDS or key.startswith("lesson.") else name
                assert not form or form in forms.get(kind, ()), f"{key}: no {name}:{form}"
    assert len({words_in(language).name(card, "bare") for card in DECK}) == len(DECK)
