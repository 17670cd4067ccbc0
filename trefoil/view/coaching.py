"""The coach's facts as sentences. Each says no more than its fact establishes."""

from collections.abc import Sequence

from trefoil.coach.explanations import Why
from trefoil.coach.knowledge import Reach
from trefoil.coach.limits import Limit
from trefoil.coach.lines import Line, Plan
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


def plan(advice: Plan, shown: Line, words: Words) -> tuple[str, str]:
    """The sentence for as much of a plan as is shown, and what the arrows add to it."""
    if not shown:
        return words("hint.dig", card=advice.goal), ""
    first, *later = (instruction(step, words) for step in shown)
    return first, words("hint.then", steps=" ".join(later)) if later else ""


def why(reason: Why, move: Move, words: Words) -> tuple[str, str]:
    """Why a move costs cards, as seen from the position before it, and what the cards add."""
    kind, better = reason.kind.replace(" ", "-"), reason.better
    if kind == "plain":  # no reason would help, so the better line is shown
        gain = words("why.frees", card=reason.card)
        return words("why.plain", step=instruction(better, words)), gain
    if kind == "early-redeal":
        return words("why.early-redeal", card=reason.card), instruction(better, words)
    if kind in ("pin", "pinned-king") and not reason.only_way:
        kind += "-best-line"
    cause = words(f"why.{kind}", moved=move.card, card=reason.card, host=better.host)
    is_news = reason.lost and reason.frees != reason.card
    steps = words("why.plain", step=" ".join(instruction(step, words) for step in reason.steps))
    return cause, f"{steps} {words('why.better-frees', card=reason.frees)}" if is_news else steps


def slip(found: Slip, words: Words) -> str:
    number, cost = found.number, found.cost
    if found.lost_the_game:
        return words("slip.lost" if found.move.card else "slip.redeal-lost", number=number)
    if not cost.costly:
        return words("slip.unknown", number=number)
    key = "slip.cost" if found.move.card else "slip.redeal"
    return words(key + ("" if cost.exact else "-at-least"), number=number, count=cost.least)


def against_par(par: Reach, home: int, words: Words) -> str:
    return words("par.now" if par.exact else "par.at-least", par=par.least, count=home)


def limit(found: Limit, words: Words) -> str:
    kind = found.kind.replace(" ", "-")
    if kind in ("host-covered", "host-beneath") and len(found.hosts) != 1:
        kind = "hosts-covered"
    host = found.hosts[0] if found.hosts else None
    suit = Suit(found.card.suit)
    return words(f"limit.{kind}", suit=suit, card=found.card, holder=found.holder, host=host)


def verdict(rounds: Sequence[RoundReview], blamed: Slip | None, outcome: str, words: Words) -> str:
    """One sentence on a whole game, all of whose rounds have been reviewed."""
    first = next((each for review in rounds for each in review.slips), None)
    ended = rounds[:-1] if outcome == "playing" else rounds
    is_short = any(review.home < review.par.least for review in ended)
    is_proven = all(review.par.exact for review in rounds)
    if blamed and (blamed.lost_the_game or outcome == "lost"):
        return slip(blamed, words)
    if first:
        return slip(first, words)
    par, now = rounds[-1].par.least, rounds[-1].points[-1]
    if is_short or now.most < par:
        return words("verdict.no-single-move")
    if now.least < par:  # those cards may be lost, or only not found
        return words("verdict.line-fell", par=par, count=now.least)
    if outcome == "playing":
        return words("verdict.none-so-far" if is_proven else "verdict.none-known")
    if not is_proven:
        return words("verdict.best-found")
    key = "verdict.flawless" if outcome == "won" else "verdict.bad-cards"
    return words(key if len(rounds) > 1 else f"{key}-single")
