"""What each of the coach's facts claims, checked with nothing but Position's rules and par."""

from functools import cache

from trefoil.coach.lines import end_of
from trefoil.engine.cards import DECK, KING, SUITS, Card
from trefoil.engine.deals import deal_round
from trefoil.engine.moves import REDEAL, UP, Move
from trefoil.solver import Solution, finish, search_par, solver_for


@cache
def solution_of(position):
    """Where searches have a budget, a long one is cut short and has found nothing."""
    search = search_par(position)
    if solver_for(position.variant).always_exact:
        return finish(search)
    try:
        for _ in range(800):
            next(search)
    except StopIteration as done:
        return done.value
    return Solution(position.cards_home, False, ())


def par_of(position):
    assert solution_of(position).exact
    return solution_of(position).par


def may_be_par(position, least, most):
    par, exact, _ = solution_of(position)
    return par <= most and (least <= par or not exact)


def tables(position, allows=lambda move: True):
    """Where a same-suit round can lead by allowed moves, if cards go home as soon as they can."""
    seen, stack = {position}, [position]
    while stack:
        here = stack.pop()
        moves = here.fan_moves()
        for move in [move for move in moves if not move.onto][:1] or moves + here.draws():
            if allows(move) and (after := here.play(move)) not in seen:
                seen.add(after)
                stack.append(after)
    return seen


def endings(position, allows=lambda move: True):
    """Every way that the foundations can stand."""
    return {each.home for each in tables(position, allows)}


@cache
def is_on_course(position, deal):
    """By trying every line of a same-suit game, with no solver."""
    homes = endings(position)
    par = max(map(sum, homes))
    if par == len(DECK) or not position.redeals_left:
        return par == len(DECK)
    return all(
        is_on_course(deal_round(position.variant, deal, position.round + 1, home), deal)
        for home in homes
        if sum(home) == par
    )


def above(position, card):
    fan = position.fan_of(card)
    return fan[fan.index(card) + 1 :]


def hosts_of(position, card):
    return [host for host in DECK if position.builds_on(card, host)]


def check_why(position, move, why):
    """The claims that need no exhaustive search."""
    kind, card, better = why.kind, why.card, why.better
    assert may_be_par(end_of(position, why.steps), par_of(position), par_of(position))
    assert not position.is_home(why.frees)
    if kind in ("early redeal", "plain"):
        assert (kind == "early redeal") == (move == REDEAL)
        assert (why.steps[0], why.steps[-1]) == (better, Move(card))
        return
    assert why.steps[-1] == better
    after = position.play(move)
    if not after.can_draw:  # or the draw may be spent on what the better move frees
        assert not end_of(after, solution_of(after).moves).is_home(why.frees)
    legal = better in position.legal_moves()
    assert (why.steps[0] == why.better) == (
        legal and par_of(position.play(better)) == par_of(position)
    )
    if kind == "pin":
        assert (move.onto, better) == (card, Move(card, Card(card.rank + 1, card.suit)))
    elif kind == "pinned king":
        assert move.onto == card == better.card and type(better.onto) is int
    elif kind == "wrong king":
        assert type(move.onto) is type(better.onto) is int and card == better.card != move.card
    elif kind == "wasted draw":
        assert move.onto == UP and better == Move(card, UP) != move
        assert par_of(position._replace(has_drawn=True)) < par_of(position)
    elif kind == "covering draw":
        assert move.onto == UP and card == position.fan_of(move.card)[-1] and card in better
    else:
        assert kind == "blocked draw"
        assert better == Move(card, UP) and card in position.fan_of(move.host)


def check_why_exhaustively(position, move, why):
    suit, rank = SUITS.index(why.frees.suit), why.frees.rank
    assert any(home[suit] >= rank for home in endings(end_of(position, why.steps)))
    if why.lost and move != REDEAL:
        assert all(home[suit] < rank for home in endings(position.play(move)))
    if why.only_way:
        without = endings(position, lambda each: each.card != why.card or each.onto in (None, UP))
        assert max(map(sum, without)) < par_of(position)


def check_limits(position, line, limits):
    end = end_of(position, line)
    unfinished = [suit for suit in SUITS if end.height(suit) < KING]
    assert [limit.card for limit in limits] == [Card(end.height(s) + 1, s) for s in unfinished]
    for card, holder, kind, hosts in limits:
        assert holder in above(end, card)
        assert (holder in above(position, card)) == (kind != "covered later")
        assert hosts == tuple(h for h in hosts_of(position, holder) if not position.is_home(h))
        if kind == "king":
            assert holder.rank == KING and position.variant.empty_fans_take == "nothing"
        elif kind == "no empty fan":
            assert holder.rank == KING and all(end.fans)
        elif kind == "host beneath":
            (host,) = hosts_of(position, holder)
            assert holder in above(position, host)
        elif kind == "host covered":
            assert hosts and not {*hosts} & {*position.fan_tops, *end.fan_tops}


def check_limits_exhaustively(position, line, limits):
    """What is said to stay as it is does so along every line of a same-suit game."""
    end, reached = end_of(position, line), tables(position)
    for card, holder, kind, hosts in limits:
        assert all(each.cards_home <= end.cards_home for each in reached if each.is_home(card))
        if kind == "host covered":
            assert not any(each.is_home(holder) or {*hosts} & {*each.fan_tops} for each in reached)
        elif kind == "no empty fan":
            assert all(all(each.fans) for each in tables(end))
