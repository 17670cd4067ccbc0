"""Generated positions, and a search that knows nothing but Position's own rules."""

from random import Random

from trefoil.engine.cards import DECK, SUITS, Card
from trefoil.engine.errors import IllegalMoveError
from trefoil.engine.rules import Position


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


def position_of(variant, text):
    """Fans separated by slashes. The cards below each suit's lowest are home."""
    fans = tuple(tuple(map(Card.parse, fan.split())) for fan in text.split("/"))
    cards = [card for fan in fans for card in fan]
    home = tuple(min((c.rank - 1 for c in cards if c.suit == suit), default=13) for suit in SUITS)
    return Position(variant, fans, home)


def home_first(position):
    """Few enough moves to exhaust a full same-suit table."""
    moves = position.fan_moves()
    return [move for move in moves if not move.onto][:1] or moves


def best_foundations(position, limit, moves_of=Position.legal_moves):
    """Every way that the foundations can stand at par; None beyond `limit` positions."""
    seen = {position}
    stack = [position]
    while stack:
        here = stack.pop()
        if here.is_won:
            return {here.home}
        if len(seen) > limit:
            return None
        for move in reversed(moves_of(here)):
            after = here.play(move)
            if after not in seen:
                seen.add(after)
                stack.append(after)
    par = max(each.cards_home for each in seen)
    return {each.home for each in seen if each.cards_home == par}


def cards_home_after(position, moves):
    """None if the line is illegal."""
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMoveError:
        return None
    return position.cards_home


def check_line(position, solution):
    """The line reaches par, and does not without any one of its moves."""
    moves = solution.moves
    assert cards_home_after(position, moves) == solution.par
    for place in range(len(moves)):
        without = cards_home_after(position, moves[:place] + moves[place + 1 :])
        assert without is None or without < solution.par
