"""Which cards travel between two views, and when."""

from tests.device import at
from tests.lines import up_to_the_finish
from trefoil import Card, Move
from trefoil.app.intents import Play
from trefoil.app.response import Cue
from trefoil.view.motion import GLIDE_MS, Trip, keyframes, plan

NINE = Card.parse("9C")


def trips(tab, intent, *, splayed=False, dropped=None):
    before = tab.view.piles
    tab.send(Play(Move.parse(intent), confirmed=True))
    view = tab.view
    return plan(before, view.piles, view.cue, splayed, dropped)


def test_a_move_flies_one_card_and_shifts_only_fans_that_are_splayed():
    assert trips(at(1), "9C>TC") == [Trip(NINE)]
    shifted = {str(trip.card) for trip in trips(at(1), "9C>TC", splayed=True) if not trip.flies}
    assert shifted == {"KH", "TD", "5S", "7S", "TC"}


def test_a_card_that_is_let_go_or_turned_down_flies_back():
    table = at(1).view.piles
    assert plan(table, table, Cue(), False) == []
    assert plan(table, table, Cue(), False, NINE) == [Trip(NINE)]
    bounce = Cue("bounce", (NINE,), pile="fan-12")
    assert plan(table, table, bounce, False, NINE) == [Trip(NINE, via="fan-12")]


def test_a_deal_comes_from_the_stock_a_layer_at_a_time():
    tab = at(1)
    dealt = plan({}, tab.view.piles, Cue("deal"), False)
    layers = zip(*tab.game.position.fans, strict=True)
    in_order = sorted(dealt, key=lambda trip: trip.delay)
    assert [trip.card for trip in in_order] == [card for layer in layers for card in layer]
    assert {trip.start for trip in dealt} == {"stock"}


def test_a_redeal_takes_every_card_of_the_fans_by_way_of_the_stock():
    redealt = trips(at(1, ["2C>F"]), "redeal")
    assert [trip.via for trip in redealt] == ["stock"] * 47
    assert max(trip.end for trip in redealt) < 1200


def test_a_finish_brings_cards_home_in_order():
    moves, last = up_to_the_finish(1)
    tab = at(1, moves)
    fans = tab.game.position.fans
    finish = sorted(trips(tab, last), key=lambda trip: trip.end)
    assert {trip.card for trip in finish} == {card for fan in fans for card in fan}
    for suit in "CDHS":
        ranks = [trip.card.rank for trip in finish if trip.card.suit == suit]
        assert ranks == sorted(ranks)
    assert finish[-1].end < 2000


def test_a_card_waits_and_rests_within_its_keyframes():
    frames = keyframes(Trip(NINE, delay=GLIDE_MS), 4 * GLIDE_MS, "from", "", "to")
    stops = [(frame["offset"], frame["transform"]) for frame in frames]
    assert stops == [(0, "from"), (0.25, "from"), (0.5, "to"), (1, "to")]
    assert len(keyframes(Trip(NINE), GLIDE_MS, "from", "", "")) == 1, "the style sheet ends it"
