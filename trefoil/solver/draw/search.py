"""For each card that could be worth drawing, branch and bound over the builds before its draw."""

from trefoil.engine.cards import DECK
from trefoil.engine.rules import Position
from trefoil.solver.bits import BIT, LANE, NUMBER_OF, Start, runs_from_aces
from trefoil.solver.draw import pruning
from trefoil.solver.draw.pruning import Choice
from trefoil.solver.same_suit import search as same_suit
from trefoil.solver.same_suit.pruning import builders_in, going_home, worth_building
from trefoil.solver.same_suit.search import Builds, in_order
from trefoil.solver.searches import Search, Solution
from trefoil.solver.steps import Steps, line_of


def search_par(position: Position) -> Search[Solution]:
    """Par, with a line that draws only if that brings more cards home."""
    without = yield from same_suit.search_par(position)
    if not position.can_draw:
        return without
    par, steps = yield from _search_better(position, without.par)
    return Solution(par, True, (yield from line_of(position, steps, par))) if steps else without


def search_win(position: Position) -> Search[bool]:
    if (yield from same_suit.search_win(position)):
        return True
    if not position.can_draw:
        return False
    par, _ = yield from _search_better(position, len(DECK) - 1)
    return par == len(DECK)


def ceiling(position: Position) -> int:
    without = same_suit.ceiling(position)
    if not position.can_draw:
        return without
    start = Start.of(position)
    return max([without, *(_bound(start, choice) for choice in _choices(position))])


def _choices(position: Position) -> list[Choice]:
    builders = worth_building(position)
    fans = ([NUMBER_OF[card] for card in fan] for fan in position.fans if fan)
    drawn = ((card, fan) for fan in fans for card in pruning.worth_drawing(fan, builders))
    return [Choice.of(card, fan, builders) for card, fan in drawn]


def _bound(start: Start, choice: Choice) -> int:
    return pruning.within_reach(start, choice, start.exposed, start.home).bit_count()


def _search_better(position: Position, par: int) -> Search[tuple[int, Steps]]:
    """The most cards home and the steps that it takes, if a draw makes that more than `par`.

    `par` is at least what can be had with no draw.
    """
    start = Start.of(position)
    best: Steps = []
    bounds = []
    for choice in _choices(position) if par < len(DECK) else ():
        yield
        bounds.append((_bound(start, choice), choice))
    # Low cards first: they tend to free the most, and a good par cuts the other searches short.
    for bound, choice in sorted(bounds, key=lambda each: (-each[0], each[1].card % LANE)):
        if bound > par:
            par, steps = yield from _search_before_draw(start, choice, par)
            best = steps or best
    return par, best


def _search_before_draw(start: Start, choice: Choice, par: int) -> Search[tuple[int, Steps]]:
    chosen = BIT[choice.card]
    best: Steps = []
    branches: list[tuple[int, int, int, Builds]] = [(start.exposed, start.home, 0, ())]
    while branches and par < len(DECK):
        yield
        exposed, left, waiting, builds = branches.pop()
        exposed, left, builds = _play_free_moves(start, choice, exposed, left, builds)
        if left & chosen:
            continue  # It went home with no draw.
        if pruning.within_reach(start, choice, exposed, left, waiting).bit_count() <= par:
            continue
        fan, unbuilt = choice.fan_now(left), pruning.still_to_build_with(choice, left)
        ready = unbuilt & exposed & exposed >> 1 & ~waiting & ~chosen
        if ready and not pruning.goes_home_if_drawn(choice.card, exposed):
            card = ready.bit_length()
            bit = BIT[card]
            branches.append((exposed, left, waiting | bit, builds))
            after = exposed | start.beneath[card]
            branches.append((after, left | bit, waiting & ~(bit >> 1), (*builds, bit)))
        elif fan[-1] != choice.card and pruning.is_of_use(choice.card, fan, exposed, left):
            drawn, builders, left = _after_draw(start, choice, fan, exposed, left)
            endings = yield from same_suit.search_best_endings(drawn, builders, left, to_beat=par)
            for home, later in endings.items():
                par, best = home.bit_count(), [*in_order(builds), -choice.card, *in_order(later)]
    return par, best


def _play_free_moves(
    start: Start, choice: Choice, exposed: int, left: int, builds: Builds
) -> tuple[int, int, Builds]:
    """Play the moves that cost nothing. A waiting card may follow its successor."""
    chosen = BIT[choice.card]
    while True:
        leaving = going_home(exposed, left)
        if not leaving and not left & chosen:
            unbuilt = pruning.still_to_build_with(choice, left)
            ready = unbuilt & exposed & exposed >> 1 & ~chosen
            top = BIT[choice.fan_now(left)[-1]]
            if leaving := pruning.harmless_before_draw(ready, unbuilt, top):
                builds += (leaving,)
        if not leaving:
            return exposed, left, builds
        left |= leaving
        exposed |= start.uncovered_by(leaving)


def _after_draw(
    start: Start, choice: Choice, fan: list[int], exposed: int, left: int
) -> tuple[Start, int, int]:
    """A new start, its builders, and the cards that have left. The fan counts as freshly dealt."""
    fan = [*(card for card in fan if card != choice.card), choice.card]
    beneath = start.beneath.copy()
    cards = under = 0
    for card in fan:
        beneath[card], under = under, BIT[card]
        cards |= under
    drawn = Start(runs_from_aces(exposed), exposed & ~cards | BIT[choice.card], beneath)
    return drawn, choice.builders & ~cards | builders_in(fan), left & ~cards
