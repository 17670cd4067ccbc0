"""The catalogue holds every sentence, and each translation is whole and well formed."""

import ast
import re
from pathlib import Path

import pytest

from tests.device import words_in
from trefoil import Card
from trefoil.engine.cards import DECK, RANKS, SUITS
from trefoil.engine.errors import ENGLISH
from trefoil.site.catalogues import languages, parsed
from trefoil.store.fields import REASONS

ROOT = Path(__file__).parents[1]
ENTRIES = parsed("en").entries
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
# The facts that are cards, by their names. Each of the others is its own kind.
CARDS = {"card", "host", "lower", "lowest", "moved", "holder"}
PAGE_CODE = [
    ast.parse(path.read_text(encoding="utf-8"))
    for layer in ("app", "view", "dom")
    for path in (ROOT / "trefoil" / layer).rglob("*.py")
]
NODES = [node for tree in PAGE_CODE for node in ast.walk(tree)]


def names_in(*texts):
    return {name for text in texts for name, _ in PLACEHOLDER.findall(text)}


def called(*names):
    for node in NODES:
        name = isinstance(node, ast.Call) and getattr(
            node.func, "id", getattr(node.func, "attr", "")
        )
        if name in names and node.args and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_sentence_that_the_code_names_is_there_and_gets_its_facts():
    uses = [*called("say", "words"), *((f"fault.{key}", facts) for key, facts in called("because"))]
    assert len(uses) > 200
    for key, facts in uses:
        assert None in facts or names_in(*ENTRIES[key].english) <= facts, key


def test_every_reason_of_the_engine_and_the_store_has_a_sentence():
    facts = {key: set(re.findall(r"\{(\w+)", text)) for key, text in ENGLISH.items()} | REASONS
    for reason, names in facts.items():
        assert names_in(*ENTRIES[f"fault.{reason}"].english) == set(names), reason


def test_no_sentence_is_left_over():
    """A key is used whole, or is begun or ended by text in the code."""
    texts = {
        node.value
        for node in NODES
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    pages = "".join(
        path.read_text(encoding="utf-8")
        for path in [ROOT / "index.html", *ROOT.glob("static/*.js")]
    )
    stems = (
        *(text for text in texts if re.fullmatch(r"[\w-]+\.[\w.-]*", text)),
        "card.",
        "rank.",
        "suit.",
    )
    ends = tuple(text for text in texts if re.fullmatch(r"\.[\w-]+", text))
    reasons = {f"fault.{reason}" for reason in (*ENGLISH, *REASONS, *texts)}
    unused = [
        key
        for key in ENTRIES.keys() - reasons - {"page.fan", "page.foundation"}
        if not (key.startswith(stems) or key.endswith(ends) or f'"{key}"' in pages)
    ]
    assert not unused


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
