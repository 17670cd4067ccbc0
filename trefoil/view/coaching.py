"""The coach's facts as sentences. Each says no more than its fact establishes."""

from collections.abc import Sequence

from trefoil.coach.explanations import Why
from trefoil.coach.limits import Limit
from trefoil.coach.plans import Plan
from trefoil.coach.rounds import RoundReview, Slip
from trefoil.engine.cards import Suit
from trefoil.engine.moves import UP, Move
from trefoil.text.words import Words


def instruction(move: Move, words: Words) -> str:
    card, onto = move
    if onto is None:
        return words("do.home", card=card)
    if onto == UP:
        return words("do.draw", card=card)
    if isinstance(onto, int):
        return words("do.empty-fan", card=card, fan=onto)
    return words("do.build", card=card, host=onto)


def plan(advice: Plan, words: Words) -> tuple[str, str]:
    """A plan's sentence, and its later steps, which the cards show and a screen reader must say."""
    first, *later = (instruction(step, words) for step in advice.steps)
    if advice.steps[-1] != Move(advice.goal):  # the opening of the review's better line
        return f"{first} {words('why.frees', card=advice.goal)}", ""
    if not later:
        return first, ""
    aim = words("hint.aim", card=advice.goal, count=len(advice.steps))
    return f"{first} {aim}", words("hint.then", steps=" ".join(later))


def why(reason: Why, move: Move, words: Words) -> str:
    """Why a move costs cards, as seen from the position before it."""
    kind, better = reason.kind.replace(" ", "-"), reason.better
    if kind in ("early-redeal", "plain"):
        return f"{words(f'why.{kind}', card=reason.card)} {instruction(better, words)}"
    if kind in ("pin", "pinned-king"):
        kind += ("" if reason.at_once else "-later") if reason.only_way else "-best-line"
    cause = words(f"why.{kind}", moved=move.card, card=reason.card, host=better.host)
    return (
        cause
        if reason.frees == reason.card
        else f"{cause} {words('why.better-frees', card=reason.frees)}"
    )


def slip(found: Slip, words: Words) -> str:
    key = "slip.cost" if found.move.card else "slip.redeal"
    return words(
        key + ("" if found.cost.exact else "-at-least"), number=found.number, count=found.cost.least
    )


def limit(found: Limit, words: Words) -> str:
    kind = found.kind.replace(" ", "-")
    if kind in ("host-covered", "host-beneath") and len(found.hosts) != 1:
        kind = "hosts-covered"
    host = found.hosts[0] if found.hosts else None
    suit = Suit(found.card.suit)
    return words(f"limit.{kind}", suit=suit, card=found.card, holder=found.holder, host=host)


def verdict(rounds: Sequence[RoundReview], outcome: str, words: Words) -> str:
    """One sentence on a whole game, all of whose rounds have been reviewed."""
    first = next((each for review in rounds for each in review.slips), None)
    ended = rounds[:-1] if outcome == "playing" else rounds
    is_short = any(review.home < review.par.least for review in ended)
    is_proven = all(review.par.exact for review in rounds)
    if first:
        return slip(first, words)
    if is_short or rounds[-1].points[-1].most < rounds[-1].par.least:
        return words("verdict.no-single-move")
    if outcome == "playing":
        return words("verdict.none-so-far" if is_proven else "verdict.none-known")
    if not is_proven:
        return words("verdict.best-found")
    key = "verdict.flawless" if outcome == "won" else "verdict.bad-cards"
    return words(key if len(rounds) > 1 else f"{key}-single")
