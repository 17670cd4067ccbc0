import re

import pytest

from tests.positions import generated_position, position_of
from trefoil.cli.layout_files import MOST_BYTES, read_layout
from trefoil.engine.cards import DECK
from trefoil.engine.errors import TrefoilError
from trefoil.engine.layouts import layout_text, parse_layout
from trefoil.engine.variants import TREFOIL

TEXT = "Foundations: H-9 C-Q D-K S-J\nKC TH QS\nJH KH\nQH KS\n"
POSITION = position_of(TREFOIL, "KC TH QS / JH KH / QH KS")._replace(round=3)


def read(tmp_path, data):
    path = tmp_path / "layout.txt"
    path.write_bytes(data)
    return read_layout(str(path), TREFOIL)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.lower(),
        TEXT.replace("Foundations", "Founds"),
        TEXT.replace("Foundations", "Found"),
        TEXT.replace("Foundations:", "Decks:").replace("-", ": "),
        "Found: H-9 C-Q D-K S-J\n[ 0] KC TH QS\n[ 1] JH KH\n[ 2]\n[10] QH KS",
        "1. KC TH QS\n2) JH KH\n3: QH KS",
        TEXT.replace("H-9", "H – 9"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\n: "),
        TEXT.replace("\n", "  # a note, with 7S\n\n"),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", ", "),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace("TH", "10h"),
        TEXT.replace("TH", "10♥\ufe0f").replace("S", "♠"),
        TEXT.partition("\n")[2],
        "Freecells:\n" + TEXT + "\x1a",
    ],
)
def test_spellings_read_the_same(text):
    assert parse_layout(text, TREFOIL) == POSITION


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encodings_read_the_same(tmp_path, encoding, mark):
    assert read(tmp_path, (mark + TEXT.replace("TH", "10♥")).encode(encoding)) == POSITION


def test_a_comment_in_a_windows_code_page_does_no_harm(tmp_path):
    assert read(tmp_path, ("# trèfle\n" + TEXT).encode("cp1252")) == POSITION


def test_printed_layouts_read_back():
    for seed in range(30):
        position = generated_position(TREFOIL, seed, cards=35)
        fans = tuple(fan for fan in position.fans if fan)
        assert parse_layout(layout_text(position), TREFOIL) == position._replace(fans=fans, round=3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT + "TH", "Line 5: The 10 of hearts (TH) is already on line 2."),
        (TEXT + "2C", "Line 5: The 2 of clubs (2C) is already on its foundation."),
        (TEXT.replace("JH", "1H"), 'Line 3: "1H" is not a card.'),
        (TEXT.replace("TH", ""), "The 10 of hearts (TH) is missing. It is in no fan"),
        ("\nJH KH", "(QH) is missing. It cannot be home while the jack of hearts is on line 2."),
        (TEXT.replace("C-Q", "C-X"), 'Line 1: "C-X" is not a foundation.'),
        (TEXT.replace("C-Q", "H-Q"), "Line 1: The foundation of hearts is given twice."),
        (TEXT + TEXT, "Line 5: The foundations are given twice."),
        ("# nothing\n", "The layout has no cards."),
        (" ".join(map(str, DECK)), "Line 1: A fan has at most 15 cards."),
        ("\n".join(map(str, DECK)), "Line 19: A layout has at most 18 fans."),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(TrefoilError, match=re.escape(message)):
        parse_layout(text, TREFOIL)


def test_the_size_limit(tmp_path):
    full = TEXT.encode().ljust(MOST_BYTES)
    assert read(tmp_path, full) == POSITION
    with pytest.raises(TrefoilError, match="over 64 kB"):
        read(tmp_path, full + b" ")
