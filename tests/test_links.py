from urllib.parse import parse_qs, parse_qsl, quote, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trefoil.queries import decode_query, encode_query
from trefoil.ui import sharing

from tests.device import Device
from tests.lines import played
from tests.positions import games
from tests.reference import game_moves
from trefoil import TrefoilError
from trefoil.app.links import MOST_MOVES, query_for, read_link

SITE = "https://example.org/trefoil/"


@pytest.mark.parametrize(
    "query", ["?deal=9", "?deal=%239", "?deal=#9", "?deal=ms9", "?deal=+9+&ref=x", "?deal=9#top"]
)
def test_a_deal_as_people_write_it(query):
    game = read_link(query).game
    assert (game.variant.id, game.deal) == ("trefoil", 9)


@pytest.mark.parametrize("query", ["", "?", "?utm_source=chat", "#rules"])
def test_a_link_that_asks_for_nothing(query):
    assert read_link(query) is None


@given(games())
def test_a_position_round_trips(game):
    assert read_link(query_for(game, with_moves=True)).game.position == game.position


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("?game=klondike&deal=1", 'no game called "klondike"'),
        ("?deal=", "not a deal number"),
        ("?deal=0", "no deal"),
        ("?moves=redeal", "no deal number"),
        ("?deal=9&moves=2C>F,nonsense", 'Move 2: "nonsense" is not a move'),
        ("?deal=9&moves=redeal,redeal,redeal", "Move 3: No redeal is left"),
        ("?deal=9&moves=" + "x," * (MOST_MOVES + 1), "at most 5,000 moves"),
        ("?deal=9&moves=" + "x" * 1_000_000, "too long"),
    ],
    ids=range(8),
)
def test_a_bad_link_names_its_fault(query, fault):
    with pytest.raises(TrefoilError, match=fault):
        read_link(query)


def test_the_most_moves_that_a_link_may_hold():
    game = played(9, ["AC>2C", "AC>F"] * (MOST_MOVES // 2))
    assert len(read_link(query_for(game, with_moves=True)).game.moves) == MOST_MOVES


PIECES = ["deal=", "game=", "moves=", "daily", "&", "#", ",", "%", "9", "2C>F", "redeal", "trefoil"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=10))
def test_any_link_gives_a_value_or_one_clear_line(pieces):
    try:
        link = read_link("?" + "".join(pieces))
    except TrefoilError as fault:
        assert str(fault).isprintable() and len(str(fault)) < 200
    else:
        assert link is None or link.game is None or link.game.variant == link.variant


@given(st.text(), st.text("%&=+ 0239aCeé"))
def test_queries_agree_with_the_standard_library(value, query):
    assert encode_query({"body": value}) == "body=" + quote(value, safe="")
    assert decode_query(query) == dict(parse_qsl(query, keep_blank_values=True))


def test_a_game_with_no_deal_chooses_that_game():
    assert Device().open("?game=la-belle-lucie").view.page["game"] == "la-belle-lucie"


def test_a_shared_result_spoils_nothing():
    tab = Device().open("?deal=1").play(game_moves("trefoil", 1))
    text, link = sharing.share(tab.app.state, "result", SITE)
    assert (text, link) == ("Trefoil #1: won unaided in 0:00 ☘", SITE + "?game=trefoil&deal=1")


def test_a_report_holds_the_position_and_the_version():
    tab = Device().open("?deal=1").tap("2C")
    text = sharing.report(tab.app.state, SITE, "1.2.3", "a browser")
    address = urlsplit(sharing.report_address("https://example.org/new?labels=bug", text))
    (body,) = parse_qs(address.query)["body"]
    assert f"{SITE}?game=trefoil&deal=1&moves=2C%3EF" in body
    assert "1.2.3" in body
