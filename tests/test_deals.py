import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random_base import RandomBase

from tests.reference import rows
from trefoil.engine.deals import LAST_DEAL, deal_round, opening, parse_deal_number
from trefoil.engine.errors import NotationError
from trefoil.engine.variants import LA_BELLE_LUCIE, THE_FAN, THREE_SHUFFLES, TREFOIL


def fan_texts(position):
    return [" ".join(map(str, fan)) for fan in position.fans]


@pytest.mark.parametrize("row", rows("deals.tsv"), ids=lambda row: "-".join([*row.values()][:3]))
def test_known_deals(row):
    home = tuple(map(int, row["home_CDHS"].split()))
    position = deal_round(TREFOIL, int(row["number"]), int(row["round"]), home)
    assert fan_texts(position) == row["fans_bottom_to_top"].split(" / ")


@pytest.mark.parametrize("number", [*range(1, 41), 31999, 32000, 1_000_000, LAST_DEAL])
def test_openings_equal_pysol(number):
    board = PysolGame("fan", number, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    for variant in (LA_BELLE_LUCIE, THREE_SHUFFLES, THE_FAN):
        assert fan_texts(opening(variant, number)) == board.splitlines()

    # The package has no Trefoil: take its shuffle, drop the aces, and deal three rows of 16.
    *fans, last = [line.split() for line in board.splitlines()]
    dealt = [fan[depth] for depth in range(3) for fan in fans] + last
    cards = [card for card in dealt if card[0] != "A"]
    assert fan_texts(opening(TREFOIL, number)) == [" ".join(cards[at::16]) for at in range(16)]


@pytest.mark.parametrize(
    ("text", "number"),
    [("9", 9), ("#9", 9), ("ms9", 9), (" MS 9 ", 9), ("1,234", 1234), ("1 234 567", 1234567)],
)
def test_numbers_as_people_type_them(text, number):
    assert parse_deal_number(text) == number


@pytest.mark.parametrize("text", ["", "0", "-1", "1.5", "1,23", "2147483648", "x", "²", "9" * 9000])
def test_bad_numbers_name_the_range(text):
    with pytest.raises(NotationError, match="from 1 to 2,147,483,647"):
        parse_deal_number(text)
