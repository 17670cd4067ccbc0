from urllib.parse import parse_qs, quote, unquote_plus, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.device import SITE, Device, at, words_in
from tests.lines import played
from tests.positions import games
from tests.reference import game_moves
from trefoil import TrefoilError
from trefoil.app.links import MOST_MOVES, query_for, read_link
from trefoil.app.queries import encode_query, unescaped
from trefoil.coach.guide import WELCOME_DEAL


@pytest.mark.parametrize(
    "query",
    [
        "?deal=9",
        "?deal=%239",
        "?deal=#9",
        "?deal=ms9",
        "?deal=+9+&ref=x",
        "?deal=9#top",
        "?game=trefoil&deal=9)",
        "?deal=9.",
        "?deal=9%29%2C",
        "?Game=Trefoil&amp;Deal=9",
        "?deal=9?utm_source=mail",
        "?game%3Dtrefoil%26deal%3D9",
        "?fbclid=a%26deal%3D1&deal=9&deal=9",
        "#?deal=9",
        "?deal%3D9&utm_source=x",
        "?deal=9&lead=x",
    ],
)
def test_a_deal_as_people_write_it(query):
    game = read_link(query).game
    assert (game.variant.id, game.deal) == ("trefoil", 9)


@pytest.mark.parametrize(
    "query", ["", "?", "?utm_source=chat", "#rules", "?gclid=1&ref=deal&igshid=x"]
)
def test_a_link_that_asks_for_nothing(query):
    assert read_link(query).opens == "nothing"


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
        ("?deal=9&deal=10", "twice"),
        ("?daily&deal=9", "both"),
        ("?daily&game=the-fan", "only for Trefoil"),
        ("?daily=2027-01-01", "no daily deal"),
        ("?dael=9", "looks like a mistake"),
        ("?puzzle=hard", "looks like a mistake"),
        ("?9", "looks like a mistake"),
        ("?level=easiest", "The levels are easy"),
        ("?level=easy&game=super-flower-garden", "has no levels"),
        ("?lesson=99", "Lessons run from 1"),
        ("?layout=KCKC", "twice"),
        ("?layout=KC-JH-KH", "Q♥ (QH) is missing"),
    ],
    ids=range(20),
)
def test_a_bad_link_names_its_fault_and_opens_nothing(query, fault):
    tab = Device().open(query)
    assert tab.notice.startswith("That link does not work.")
    assert fault in tab.notice
    assert (tab.hook("mode"), tab.game.deal) == ("game", WELCOME_DEAL)


@pytest.mark.parametrize("moves", ["2C%253EF%252C3C%253EF", "2c>f, 3c>f.", "2C&gt;F,3C&gt;F)"])
def test_moves_as_they_arrive(moves):
    assert [*map(str, read_link(f"?deal=9&moves={moves}").game.moves)] == ["2C>F", "3C>F"]


def test_the_language_stays_in_the_address_when_the_deal_leaves_it():
    tab = Device().open("?deal=9&lang=en")
    assert tab.view.query == "?game=trefoil&deal=9&lang=en"
    assert tab.do("new-deal").view.query == "?lang=en"
    assert tab.set(language="").view.query == ""
    assert Device().open("?deal=abc&amp;lang=en").view.query == "?lang=en"
    assert 'no language called "english"' in Device().open("?lang=english").notice
    assert 'no language called "xx"' in Device().open("?lang=xx").notice


def test_the_most_moves_that_a_link_may_hold():
    game = played(9, ["AC>2C", "AC>F"] * (MOST_MOVES // 2))
    assert len(read_link(query_for(game, with_moves=True)).game.moves) == MOST_MOVES


PIECES = [
    "deal=",
    "game=",
    "moves=",
    "daily",
    "&",
    "#",
    ",",
    "%",
    "9",
    "2C>F",
    "redeal",
    "trefoil",
    "layout=",
    "KS",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=10))
def test_any_link_gives_a_value_or_one_clear_line(pieces):
    try:
        link = read_link("?" + "".join(pieces))
    except TrefoilError as error:
        line = words_in("en").name(error.fault)
        assert line.isprintable() and len(line) < 200
    else:
        assert link.game is None or link.variant in (None, link.game.variant)


@given(st.text(), st.text("%&=+ 0239aCeé"))
def test_queries_agree_with_the_standard_library(value, query):
    assert encode_query({"body": value}) == "body=" + quote(value, safe="")
    assert unescaped(query) == unquote_plus(query)


def test_a_game_with_no_deal_chooses_that_game():
    assert Device().open("?game=la-belle-lucie").hook("game") == "la-belle-lucie"


def test_a_shared_result_spoils_nothing():
    task = Device().open("?deal=1").play(game_moves("trefoil", 1)).press("Share").requests[-1]
    assert task.text.split("\n") == [
        "Trefoil #1: a clean win in 0:00 ☘",
        "🟩 Round 1: at par",
        "Traps avoided: 26 of 26.",
    ]
    assert task.address == SITE + "?game=trefoil&deal=1"


@pytest.mark.parametrize(("pairs", "fits"), [(364, True), (366, False)])
def test_a_position_is_shared_only_while_its_link_is_under_7000_characters(pairs, fits):
    tab = at(9, ["AC>2C", "AC>F"] * pairs).press("Menu", "Share")
    assert ("too many moves" in tab.dialog_text) != fits
    address = tab.press("Share this position" if fits else "Share this deal").requests[-1].address
    assert 6900 < len(address) < 7000 if fits else address == SITE + "?game=trefoil&deal=9"


def test_a_report_holds_the_position_and_the_version():
    device = Device()
    device.environment = device.environment._replace(
        issues_url="https://example.org/new?labels=bug"
    )
    task = device.open("?deal=1").tap("2C").press("Menu", "Settings", "Report").requests[-1]
    (body,) = parse_qs(urlsplit(task.address).query)["body"]
    assert f"{SITE}?game=trefoil&deal=1&moves=2C%3EF" in body
    assert "1.2.3" in body
