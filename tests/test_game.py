import pytest
from hypothesis import given

from tests.lines import GARDEN, played, to_a_loss
from tests.positions import games, position_of
from tests.reference import rows
from trefoil import Game, IllegalMoveError, Move, NotationError
from trefoil.engine.cards import DECK
from trefoil.engine.deals import deal_round
from trefoil.engine.moves import MOST_FANS, REDEAL, UP
from trefoil.engine.variants import SUPER_FLOWER_GARDEN, TREFOIL, VARIANTS
from trefoil.solver import finish, search_par
from trefoil.solver.outcome import is_jammed

EVERY_PLACE = (None, UP, *DECK, *range(1, MOST_FANS + 1))
EVERY_MOVE = [REDEAL] + [Move(card, onto) for card in DECK for onto in EVERY_PLACE]


@pytest.mark.parametrize("row", rows("games.tsv"), ids=lambda row: row["game"] + row["number"])
def test_known_games(row):
    game = played(int(row["number"]), row["moves"].split(), row["game"])
    assert game.position.cards_home == int(row["cards_home"])
    assert (game.outcome == "won") == (row["cards_home"] == "52")


@given(games())
def test_there_are_always_52_distinct_cards(game):
    for position in game.positions:
        home = [card for card in DECK if position.is_home(card)]
        assert sorted(home + [card for fan in position.fans for card in fan]) == sorted(DECK)


@given(games())
def test_undo_and_redo_restore_exactly(game):
    moves, seen = game.moves, [game.position]
    while game.undo():
        assert game.position == played(game.deal, game.moves, game.variant.id).position
        seen.append(game.position)
    assert game.moves == []
    for position in reversed(seen[:-1]):
        assert game.redo()
        assert game.position == position
    assert not game.redo()
    assert game.moves == moves


def test_moves_round_trip_as_text():
    assert [Move.parse(str(move)) for move in EVERY_MOVE] == EVERY_MOVE


@given(games())
def test_a_move_is_accepted_exactly_when_it_is_listed(game):
    position, accepted = game.position, set()
    for move in EVERY_MOVE:
        try:
            game.play(move)
        except IllegalMoveError:
            assert game.position is position
        else:
            accepted.add(move)
            game.undo()
    assert accepted == set(game.legal_moves())


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("JD>F", "jack of diamonds is covered"),
        ("8H>F", "2 of hearts must go home first"),
        ("8H>9C", "builds only on the 9 of hearts"),
        ("8H>9H", "9 of hearts is not on top"),
        ("AC>F", "already home"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Game(1).play(move)


def test_a_turn_is_played_whole_or_not_at_all():
    game = Game(1)
    with pytest.raises(IllegalMoveError):
        game.play("2C>F", "KD>F")
    assert game.moves == []


@pytest.mark.parametrize("text", ["", "7S", "7S>", "7s>8s", "10S>F", "7S>8S>9S", "F>7S"])
def test_malformed_is_not_illegal(text):
    with pytest.raises(NotationError, match="is not a move"):
        Game(1).play(text)


def test_a_third_redeal_is_refused():
    with pytest.raises(IllegalMoveError, match="No redeal is left"):
        played(1, ["redeal"] * 3)


def test_an_ace_taken_back_makes_a_seventeenth_fan():
    assert len(played(9, ["AC>2C", "redeal"]).position.fans) == 17


def test_undoing_a_redeal_buys_no_other_shuffle():
    game = played(1, ["redeal"])
    fans = game.position.fans
    game.undo()
    game.play("9C>TC", "redeal")
    assert game.position.fans == fans


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("left", [1, 2, 3, 4, 5])
def test_a_redeal_leaves_no_card_out(variant, left):
    fans = deal_round(variant, 5, 2, (13, 13, 13, 13 - left)).fans
    assert [*map(len, fans)] == [3] * (left // 3) + [left % 3] * bool(left % 3)


def test_the_game_is_lost_only_when_no_card_moves():
    moves = to_a_loss()
    assert played(2, moves).outcome == "lost"
    assert played(2, moves[:-1]).outcome == "playing"


def is_barren(position):
    return finish(search_par(position))[:2] == (position.cards_home, True)


def test_trefoil_is_jammed_only_when_no_card_can_move():
    assert is_jammed(position_of(TREFOIL, "JS QS KS"), cannot_gain=False)
    useless_move_left = position_of(TREFOIL, "JS KS / QS")
    assert not is_jammed(useless_move_left, cannot_gain=is_barren(useless_move_left))


def test_the_garden_is_jammed_when_cards_can_only_shuttle():
    position = position_of(SUPER_FLOWER_GARDEN, "JS KS QS / QH KH")
    assert position.fan_moves()
    assert is_jammed(position, cannot_gain=is_barren(position))
    assert not is_jammed(position, cannot_gain=False), "when it is not known, play goes on"


def test_taking_back_can_open_a_garden_that_looks_stuck():
    position = position_of(SUPER_FLOWER_GARDEN, "TS JS / QS KD KS")
    assert not position.fan_moves()
    assert not is_jammed(position, cannot_gain=is_barren(position))


def test_a_garden_is_lost_though_cards_can_still_shuttle():
    game = played(3, ["redeal", "redeal"], GARDEN)
    game.play(*finish(search_par(game.position)).moves)
    assert game.position.fan_moves()
    assert game.outcome == "lost"
