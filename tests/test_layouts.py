import re

import pytest

from tests.positions import generated_last_round, generated_position, last_round_of, position_of
from trefoil.cli.solve import MOST_BYTES, read_layout
from trefoil.engine.cards import DECK
from trefoil.engine.deals import opening
from trefoil.engine.errors import TrefoilError
from trefoil.engine.layouts import linked_layout, parse_layout, parse_linked_layout
from trefoil.engine.variants import THE_FAN, TREFOIL, VARIANTS

TEXT = "Foundations: H-9 C-Q D-K S-J\nKC TH QS\nJH KH\nQH KS\n"
POSITION = position_of(TREFOIL, "KC TH QS / JH KH / QH KS")._replace(round=3)
CYRILLIC = str.maketrans("ACHJKST", "\u0410\u0421\u041d\u0408\u041a\u0405\u0422")
GREEK = str.maketrans("AHKT", "\u0391\u0397\u039a\u03a4")
HEADING = "Founds: C-K S-J H-K D-K"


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
        'Fan 1: KC TH QS\n"JH","KH",""\n"QH","KS",""',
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
        "KCTHQS\nJHKH\nQHKS",
        "1. kc10hqs\n2. J♥K♥\n3. QH KS",
        TEXT.translate(CYRILLIC),
        TEXT.translate(CYRILLIC).lower(),
        TEXT.translate(GREEK),
        TEXT.translate(GREEK).lower(),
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
        assert parse_layout(str(position), TREFOIL) == position._replace(fans=fans, round=3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT + "TH", "Line 5: The 10 of hearts (TH) is already on line 2."),
        (TEXT + "2C", "Line 5: The 2 of clubs (2C) is already on its foundation."),
        (TEXT.replace("JH", "1H"), 'Line 3: "1H" is not a card.'),
        (TEXT.replace("JH KH", "JH1HKH"), 'Line 3: "1H" is not a card.'),
        (TEXT.replace("JH KH", "JHK"), 'Line 3: "K" is not a card.'),
        (TEXT.replace("JH", "Jack"), 'Line 3: "Jack" is not a card.'),
        (TEXT.replace("KS", "KΣ"), 'Line 4: "KΣ" is not a card.'),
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


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_layout_is_a_last_round(variant):
    position = parse_layout(TEXT, variant)
    assert not position.redeals_left
    assert position.can_draw is variant.has_draw


@pytest.mark.parametrize(
    "text",
    [
        "QS KS\n:\nKH\n:",
        ": QS KS\n: \n: KH\n: \n\n",
        "1. QS KS\n2.\n\n3. KH\n4. # empty",
        "[ 0] QS KS\r\n[ 1]\r\n[ 2] KH\r\n[ 3]\r\n",
    ],
)
def test_an_empty_fan_counts_only_where_it_takes_a_king(text):
    assert parse_layout(text, THE_FAN) == last_round_of(THE_FAN, "QS KS / / KH / ")
    assert parse_layout(text, TREFOIL) == last_round_of(TREFOIL, "QS KS / KH")


@pytest.mark.parametrize("letters", [CYRILLIC, GREEK])
def test_look_alikes_serve_for_every_card_in_a_link(letters):
    link = linked_layout(opening(THE_FAN, 1))
    assert parse_linked_layout(link.translate(letters), THE_FAN) == opening(THE_FAN, 1)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("blank", ["", " \t", ",,"])
def test_blank_lines_are_empty_fans_if_they_make_eighteen(ending, blank):
    def fans(*lines, variant=THE_FAN):
        return parse_layout("".join(line + ending for line in lines), variant).fans

    (spades,) = fans(HEADING, "QS KS")
    assert fans(HEADING, "QS KS", *[blank] * 17) == (spades, *[()] * 17)
    assert fans(blank, HEADING, blank, "QS KS", "# a", ":", *[blank] * 15)[:3] == ((), spades, ())
    assert fans(HEADING, "QS KS", *[blank] * 16) == (spades,)
    assert fans(HEADING, "QS KS", *[blank] * 18) == (spades,)
    assert fans(HEADING, "QS KS", *[blank] * 17, variant=TREFOIL) == (spades,)


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\r\n\x1a"])
def test_a_final_newline_is_not_an_eighteenth_fan(ending):
    assert len(parse_layout("QS KS" + "\n:" * 16 + ending, THE_FAN).fans) == 17


@pytest.mark.parametrize("text", ["QSKS--KH-", "qs ks - - k♥ -", "QS,KS––KH–"])
def test_an_empty_part_of_a_link_is_an_empty_fan(text):
    assert parse_linked_layout(text, THE_FAN) == last_round_of(THE_FAN, "QS KS / / KH / ")
    assert parse_linked_layout(text, TREFOIL) == last_round_of(TREFOIL, "QS KS / KH")


def test_empty_fans_keep_their_numbers_in_text_and_in_links():
    for seed in range(30):
        position = generated_last_round(THE_FAN, seed, cards=30)
        assert parse_layout(str(position), THE_FAN) == position
        assert parse_linked_layout(linked_layout(position), THE_FAN) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("--", "The layout has no cards."),
        ("KS" + "-" * 18, "at most 18 fans"),
        ("KS-KS", "The king of spades (KS) is in it twice."),
        ("JS-KS", "(QS) is missing. It cannot be home while the jack of spades is in a fan."),
        ("KS-Q", '"Q" is not a card.'),
    ],
)
def test_faults_in_a_link_are_named(text, message):
    with pytest.raises(TrefoilError, match=re.escape(message)):
        parse_linked_layout(text, THE_FAN)
