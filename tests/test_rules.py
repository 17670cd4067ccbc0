"""The draw and the empty fan."""

import pytest

from tests.positions import generated_last_round, last_round_of
from trefoil import Game, IllegalMoveError, Move, NotationError
from trefoil.engine.cards import DECK
from trefoil.engine.moves import REDEAL, UP
from trefoil.engine.variants import LA_BELLE_LUCIE, THE_FAN, THREE_SHUFFLES, VARIANTS
from trefoil.solver.outcome import is_jammed, outcome


def after(position, line):
    for text in line.split():
        position = position.play(Move.parse(text))
    return position


def fans(position):
    return " / ".join(" ".join(map(str, fan)) for fan in position.fans)


def test_a_drawn_card_comes_to_the_top_and_the_others_keep_their_order():
    position = after(last_round_of(THREE_SHUFFLES, "QS TS JS KS / KH"), "TS>up")
    assert fans(position) == "QS JS KS TS / KH"
    assert fans(after(position, "TS>F")) == "QS JS KS / KH"


def test_the_draw_is_for_the_third_round_and_undo_gives_it_back():
    game = Game(1, THREE_SHUFFLES.id)
    for _ in range(2):
        assert not game.position.draws()
        with pytest.raises(IllegalMoveError, match="only for the last round"):
            game.play(Move(game.position.fans[0][0], UP))
        game.play(REDEAL)
    draws = game.position.draws()
    assert len(draws) == 52 - 18
    game.play(draws[0])
    assert not game.position.draws()
    game.undo()
    assert game.position.draws() == draws


def test_a_king_goes_to_the_empty_fan_that_is_named():
    position = last_round_of(THE_FAN, " / QS KS / ")
    assert fans(after(position, "KS>1")) == "KS / QS / "
    assert fans(after(position, "KS>3")) == " / QS / KS"


def test_a_king_comes_back_from_its_foundation_to_an_empty_fan():
    position = after(last_round_of(THE_FAN, " / QS KS"), "KH>1 QH>KH")
    assert fans(position) == "KH QH / QS KS"
    assert position.height("H") == 11


def test_the_fan_has_no_redeal():
    game = Game(1, THE_FAN.id)
    assert REDEAL not in game.legal_moves()
    with pytest.raises(IllegalMoveError, match="No redeal"):
        game.play(REDEAL)


@pytest.mark.parametrize(
    ("variant", "line", "reason"),
    [
        (THREE_SHUFFLES, "KS>up", "draw-needs-covered"),
        (THREE_SHUFFLES, "KC>up", "draw-needs-covered"),
        (THREE_SHUFFLES, "JS>up JS>F QS>up", "draw-spent"),
        (THREE_SHUFFLES, "KS>4", "empty-fan-takes-nothing"),
        (LA_BELLE_LUCIE, "JS>up", "no-draw"),
        (THE_FAN, "JS>up", "no-draw"),
        (THE_FAN, "QH>4", "empty-fan-takes-kings"),
        (THE_FAN, "KH>4", "king-alone"),
        (THE_FAN, "KS>2", "fan-not-empty"),
        (THE_FAN, "KS>5", "fan-not-empty"),
        (THE_FAN, "KS>QH", "king-needs-empty-fan"),
        (THE_FAN, "QH>KH KH>4", "covered"),
    ],
)
def test_a_refusal_gives_its_reason(variant, line, reason):
    with pytest.raises(IllegalMoveError) as refused:
        after(last_round_of(variant, "JS QS KS / KH / QH / "), line)
    assert refused.value.fault.reason == reason


@pytest.mark.parametrize("text", ["KS>0", "KS>19", "KS>07", "KS>-1", "7S>UP", "up", "7>KS"])
def test_near_misses_are_not_moves(text):
    with pytest.raises(NotationError, match="is not a move"):
        Move.parse(text)


@pytest.mark.parametrize("variant", [THREE_SHUFFLES, THE_FAN], ids=lambda variant: variant.id)
def test_the_moves_listed_are_those_that_are_not_refused(variant):
    for seed in range(12):
        position = generated_last_round(variant, seed, cards=14)
        places = (None, UP, *position.fan_tops, *range(1, len(position.fans) + 2))
        allowed = {Move(c, to) for c in DECK for to in places if not position.refusal(c, to)}
        assert set(position.legal_moves()) == allowed
        of_each_card = {move for card in DECK for move in position.moves_of(card)}
        assert of_each_card == allowed - set(position.draws())


def test_a_jam_is_a_loss_only_once_the_draw_is_spent():
    jammed = last_round_of(THREE_SHUFFLES, "QS JS KS")
    assert is_jammed(jammed, cannot_gain=False)
    assert outcome(jammed, cannot_gain=False) == "playing"
    assert outcome(after(jammed, "JS>up"), cannot_gain=False) == "playing"
    assert outcome(after(jammed, "JS>up JS>F"), cannot_gain=False) == "lost"


def test_the_fan_goes_on_while_a_king_can_take_an_empty_fan():
    position = last_round_of(THE_FAN, "QS KS QH KH / ")
    assert outcome(last_round_of(THE_FAN, "QS KS QH KH"), cannot_gain=False) == "lost"
    assert outcome(position, cannot_gain=False) == "playing"
    assert outcome(after(position, "KC>2"), cannot_gain=False) == "playing"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_formality_is_won_by_moves_home_alone(variant):
    position = last_round_of(variant, "KS KH QS / QH JH JS / ")
    assert position.is_sure_win
    assert not last_round_of(variant, "QS KS / ").is_sure_win
    while not position.is_won:
        position = position.play(next(move for move in position.fan_moves() if not move.onto))
