"""What each habit of play is worth. It writes trefoil/site/habits.json, for the guides.

The player is Careless of docs/levels.md, on whole positions so that a habit can see the table.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random

from trefoil.engine.cards import DECK, KING, Card
from trefoil.engine.deals import deal_round, opening
from trefoil.engine.layouts import linked_layout
from trefoil.engine.moves import UP, Move
from trefoil.engine.rules import Position
from trefoil.engine.variants import VARIANTS, Variant
from trefoil.site.sources import PACKAGE
from trefoil.solver import finish, search_par

Habit = Callable[[Position, list[Move]], list[Move]]
MOST_KEPT, _TABLES = 6, 20_000
_LEAST_GAIN, _LEAST_ERRORS = 0.003, 3


def _card(move: Move) -> Card:
    assert move.card
    return move.card


def _beneath(position: Position, card: Card | None) -> Sequence[Card]:
    fan = position.fan_of(card) if card else ()
    return fan[: fan.index(card)] if card else ()


def _is_built(position: Position, card: Card) -> bool:
    return any(position.builds_on(card, host) for host in _beneath(position, card)[-1:])


def _first(is_wanted: Callable[[Position, Move], object]) -> Habit:
    return lambda position, moves: [each for each in moves if is_wanted(position, each)] or moves


def _is_free(position: Position, move: Move) -> bool:
    if not (host := move.host):
        return False
    stays = host.rank == KING, not _beneath(position, host)
    is_any_suit = position.variant.building == "any suit"
    is_last = _is_built(position, host) and not is_any_suit
    return is_last or (all(stays) if position.variant.uses_empty_fans else any(stays))


def _buries(position: Position, move: Move) -> bool:
    card = _card(move)
    return any(e.suit == card.suit and e.rank < card.rank for e in _beneath(position, move.host))


def _digs(position: Position, move: Move) -> bool:
    return any(map(position.is_next_home, _beneath(position, move.card)))


def _is_under_a_king(position: Position, move: Move) -> bool:
    fan = position.fan_of(_card(move))
    return move.onto == UP and any(each.rank == KING for each in fan[fan.index(_card(move)) :])


def _highest(position: Position, moves: list[Move]) -> list[Move]:
    builds = [move for move in moves if move.host]
    top = max((_card(move).rank for move in builds), default=0)
    return [move for move in builds if _card(move).rank == top] or moves


# In the order in which the player who has them all applies them.
HABITS: dict[str, Habit] = {
    "lone": lambda position, moves: [move for move in moves if _beneath(position, move.card)],
    "free": _first(_is_free),
    "bury": _first(lambda position, move: not _buries(position, move)),
    "chain": lambda _, moves: [e for e in moves if e.host not in {m.card for m in moves}],
    "empty": _first(lambda position, move: not _beneath(position, move.card)),
    "dig": _first(_digs),
    "high": _highest,
    "draw": _first(_is_under_a_king),
}


def choices(position: Position, habits: Sequence[str]) -> list[Move]:
    """The moves that the player picks from. A built card is not shuttled to another host."""
    if home := [Move(card) for card in position.fan_tops if position.is_next_home(card)]:
        return home[:1]
    builds = [move for move in position.fan_moves() if not _is_built(position, _card(move))]
    draws = [move for move in position.draws() if position.is_next_home(_card(move))]
    for moves in (builds, draws):
        for name in habits:
            moves = HABITS[name](position, moves)
        if moves:
            return moves
    return []


def wins(variant: Variant, habits: Sequence[str], deal: int) -> bool:
    position, random = opening(variant, deal), Random(deal).random
    while True:
        while moves := choices(position, habits):
            position = position.play(moves[int(random() * len(moves))])
        if position.is_won or not position.redeals_left:
            return position.is_won
        position = deal_round(variant, deal, position.round + 1, position.home)


def example(variant: Variant, name: str, others: Sequence[str]) -> dict[str, object]:
    """A small table that the habit's one choice wins, and another choice is proved to lose.

    None of the other habits prefers the loser, and as few as may be prefer the winner.
    """
    found, first = [], 1 + _TABLES * [*HABITS].index(name)  # so that no two share a table
    for deal in range(first, first + _TABLES):
        position = deal_round(variant, deal, variant.rounds, (9, 8, 9 - deal % 4, KING))
        every, chosen = choices(position, ()), choices(position, (name,))
        if len(chosen) != 1 or not 2 <= len(every) <= 4 or chosen[0] not in every:
            continue
        good, picks = chosen[0], [choices(position, (each,)) for each in others if each != name]
        for bad in every:
            if bad != good and not any(bad in each and good not in each for each in picks):
                alike = sum(good in each and bad not in each for each in picks)
                found.append((alike, deal % 4, deal, str(bad), position, good, bad))
    for *_, position, good, bad in sorted(found, key=lambda each: each[:4]):
        lost = finish(search_par(position.play(bad)))
        if lost.exact and lost.par < len(DECK) == finish(search_par(position.play(good))).par:
            return {"layout": linked_layout(position), "good": str(good), "bad": str(bad)}
    raise LookupError(f"No example of {name} in {variant.id}")


def measure(variant: Variant, deals: int, pool: ProcessPoolExecutor) -> dict[str, object]:
    def results(*habits: str) -> list[bool]:
        return [*pool.map(partial(wins, variant, habits), range(1, deals + 1), chunksize=250)]

    careless, kept = results(), {}
    for name in HABITS:
        if {"draw": variant.has_draw, "empty": variant.uses_empty_fans}.get(name, True):
            won = results(name)
            gain = sum(won) - sum(careless)
            error = sqrt(sum(a != b for a, b in zip(won, careless, strict=True)))
            print(variant.id, name, sum(careless), sum(won), f"± {error:.0f}", flush=True)
            if gain >= max(_LEAST_ERRORS * error, _LEAST_GAIN * deals):
                kept[name] = sum(won)
    best = sorted(kept, key=lambda name: -kept[name])[:MOST_KEPT]
    return {
        "deals": deals,
        "careless": sum(careless),
        "together": sum(results(*(name for name in HABITS if name in best))),
        "habits": {name: {"wins": kept[name]} | example(variant, name, best) for name in best},
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.habits", description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    deals = parser.parse_args().deals
    with ProcessPoolExecutor() as pool:
        data = {name: measure(variant, deals, pool) for name, variant in VARIANTS.items()}
    (PACKAGE / "site/habits.json").write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
