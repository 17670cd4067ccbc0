"""The faces of large cards, and the sprite that they are drawn from."""

import gzip
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from trefoil.engine.cards import DECK, RANKS, SUITS, Card
from trefoil.site.faces import face_markup, faces_by_rank

SPRITE = (Path(__file__).parents[1] / "static/art/sprite.svg").read_text(encoding="utf-8")
IDS = re.findall(r' id="([^"]+)"', SPRITE)
NUMBER_CARDS = [card for card in DECK if 2 <= card.rank <= 10]


def references(markup):
    return re.findall(r'href="#([^"]+)"', markup)


def pips(card):
    face = ElementTree.fromstring(f"<svg>{face_markup(card)}</svg>")
    return [use for use in face.iter("use") if use.get("href") == f"#suit-{card.suit}"]


def test_a_number_card_has_as_many_pips_as_its_rank_each_in_its_own_place():
    for card in NUMBER_CARDS:
        places = [(pip.get("x"), pip.get("y"), pip.get("transform")) for pip in pips(card)]
        assert len(places) == len(set(places)) == card.rank, card


@pytest.mark.parametrize(("card", "inverted"), [("2H", 1), ("3H", 1), ("7H", 2), ("TH", 5)])
def test_the_lower_pips_are_upside_down(card, inverted):
    assert sum("transform" in pip.attrib for pip in pips(Card.parse(card))) == inverted


def test_the_pips_leave_each_index_a_margin():
    for card in DECK:
        for pip in pips(card):
            assert 25 <= float(pip.get("x")) <= 75 - float(pip.get("width")), card


def test_a_court_card_shows_its_own_figure_both_ways_up():
    for card in DECK:
        if card.rank > 10:
            assert references(face_markup(card)).count(f"court-{card}") == 2, card


def test_the_faces_of_the_spades_give_every_other_suits():
    """By the replacement that static/faces.js makes."""
    for card in DECK:
        assert face_markup(card) in faces_by_rank().replace('S"', f'{card.suit}"'), card


def test_every_reference_is_to_something_in_the_sprite():
    markup = SPRITE + faces_by_rank() + "".join(map(face_markup, DECK))
    assert set(references(markup)) <= set(IDS)


def test_the_sprite_has_every_index_and_no_id_twice():
    assert {f"rank-{rank}" for rank in RANKS} | {f"suit-{suit}" for suit in SUITS} <= set(IDS)
    assert len(IDS) == len(set(IDS))


def test_the_sprite_is_plain_shapes_that_a_strict_content_security_policy_allows():
    for element in ElementTree.fromstring(SPRITE).iter():
        tag = element.tag.rpartition("}")[2]
        assert tag in {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}
        assert "style" not in element.attrib


def test_the_sprite_is_small_enough_to_inline():
    assert len(gzip.compress(SPRITE.encode())) <= 11_000
