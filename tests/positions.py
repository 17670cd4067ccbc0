"""Positions and games for tests: written out, or generated."""

from random import Random

from hypothesis import strategies as st

from trefoil import Card, Game, Position
from trefoil.engine.cards import DECK, SUITS
from trefoil.engine.deals import LAST_DEAL
from trefoil.engine.variants import VARIANTS


def generated_position(variant, seed, cards):
    """About this many cards in fans of any size, after a few random moves, take-backs included."""
    random = Random(seed)
    home = [13] * 4
    # Sometimes one suit is far behind, so that low ranks and aces are in play too.
    weights = [random.choice([1, 1, 1, 6]) for _ in SUITS]
    for suit in random.choices(range(4), weights, k=cards):
        home[suit] = max(0, home[suit] - 1)
    left = [card for card in DECK if card.rank > home[SUITS.index(card.suit)]]
    random.shuffle(left)
    fans = []
    while left:
        size = random.choice([1, 2, 3, 3, 3, 4, 5])
        fans.append(tuple(left[:size]))
        del left[:size]
    position = Position(variant, tuple(fans), tuple(home))
    for _ in range(random.choice([0, 0, 3, 8])):
        if moves := position.legal_moves():
            position = position.play(random.choice(moves))
    return position


def generated_last_round(variant, seed, cards):
    """The same in the last round, sometimes with empty fans, and sometimes with the draw spent."""
    random = Random(seed)
    position = generated_position(variant, seed, cards)
    empty = ((),) * random.choice([0, 0, 1, 2])
    position = position._replace(fans=empty + position.fans, round=variant.rounds)
    for _ in range(random.choice([0, 0, 0, 0, 2])):
        if moves := position.legal_moves():
            position = position.play(random.choice(moves))
    return position


def last_round_of(variant, text):
    return position_of(variant, text)._replace(round=variant.rounds)


def position_of(variant, text):
    """Fans separated by slashes. The cards below each suit's lowest are home."""
    fans = tuple(tuple(map(Card.parse, fan.split())) for fan in text.split("/"))
    cards = [card for fan in fans for card in fan]
    home = tuple(min((c.rank - 1 for c in cards if c.suit == suit), default=13) for suit in SUITS)
    return Position(variant, fans, home)


@st.composite
def games(draw):
    game = Game(draw(st.integers(1, LAST_DEAL)), draw(st.sampled_from(list(VARIANTS))))
    for choice in draw(st.lists(st.integers(0, 99), max_size=60)):
        if moves := game.legal_moves():
            game.play(moves[choice % len(moves)])
    return game
