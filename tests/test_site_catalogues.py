"""From gettext files to what the page downloads."""

import pytest

from trefoil import TrefoilError
from trefoil.site import catalogues, sources

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: {}\\n"\n'
ENGLISH = HEADER.format("nplurals=2; plural=(n != 1);")
POLISH = HEADER.format(
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
)


def entry(key, english, *translated):
    if isinstance(english, str):
        return f'\nmsgctxt "{key}"\nmsgid "{english}"\nmsgstr "{"".join(translated)}"\n'
    forms = "".join(f'msgstr[{at}] "{text}"\n' for at, text in enumerate(translated))
    return f'\nmsgctxt "{key}"\nmsgid "{english[0]}"\nmsgid_plural "{english[1]}"\n{forms}'


MOVES, CARDS = ("{n} move", "{n} moves"), ("{n} card", "{n} cards")
TEMPLATE = (
    ENGLISH
    + "".join(entry(key, key.title()) for key in ("done", "fuzzy", "empty", "stale", "absent"))
    + entry("moves", MOVES, "", "")
    + entry("cards", CARDS, "", "")
)
TRANSLATION = (
    POLISH
    + entry("done", "Done", "Już")
    + "\n#, fuzzy"
    + entry("fuzzy", "Fuzzy", "Może")
    + entry("empty", "Empty")
    + entry("stale", "What it used to say", "Dawne")
    + entry("removed", "Removed", "Usunięte")
    + entry("moves", MOVES, "{n} ruch", "{n} ruchy", "{n} ruchów")
    + entry("cards", CARDS, "{n} karta", "", "{n} kart")
)


@pytest.fixture(autouse=True)
def locales(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LOCALES", tmp_path)
    (tmp_path / "trefoil.pot").write_text(TEMPLATE, encoding="utf-8")
    (tmp_path / "pl.po").write_text(TRANSLATION, encoding="utf-8")
    return tmp_path


def test_the_languages_are_the_files(locales):
    (locales / "._pl.po").touch()
    assert catalogues.languages() == ["en", "pl"]


def test_english_comes_from_the_template():
    english = catalogues.compiled("en")
    assert english["plurals"] == "10" + "1" * 198
    assert english["messages"]["done"] == "Done"
    assert english["messages"]["moves"] == list(MOVES)


def test_what_is_not_soundly_translated_is_english():
    polish = catalogues.compiled("pl")
    assert [polish["plurals"][n] for n in (0, 1, 2, 5, 12, 22, 101, 112, 122)] == list("201221221")
    assert polish["messages"] == {
        "done": "Już",
        "fuzzy": "Fuzzy",
        "empty": "Empty",
        "stale": "Stale",
        "absent": "Absent",
        "moves": ["{n} ruch", "{n} ruchy", "{n} ruchów"],
        "cards": ["{n} card", "{n} cards", "{n} cards"],
    }
    assert catalogues.parsed("pl").entries["fuzzy"] == (["Fuzzy"], ["Może"], True)


def test_a_file_saved_on_windows_reads_the_same(locales):
    expected = catalogues.compiled("pl")
    (locales / "pl.po").write_text(TRANSLATION, encoding="utf-8-sig", newline="\r\n")
    assert catalogues.compiled("pl") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (POLISH + entry("done", "Done", 'a "quoted" word'), "at line 6"),
        (POLISH + entry("done", "Done") + entry("done", "Finished"), "done is in it twice"),
        (POLISH + entry("moves", MOVES, "one", "two"), "3 forms"),
        (HEADER.format("nplurals=INTEGER; plural=EXPRESSION;"), "Plural-Forms"),
    ],
    ids=["quotes", "twice", "forms", "header"],
)
def test_a_faulty_file_is_named_with_its_fault(locales, text, cause):
    (locales / "pl.po").write_text(text, encoding="utf-8")
    with pytest.raises(TrefoilError, match=f"Cannot read pl.po: .*{cause}"):
        catalogues.compiled("pl")
