"""The charts. Each is drawn in its own units, stretched to fit, and has a text beside it."""

from collections.abc import Sequence
from itertools import groupby

from trefoil.app.snapshot import Review, Table
from trefoil.coach.luck import Luck
from trefoil.store.accuracy import Accuracy
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.nodes import Node, node

GAMES_CHARTED = 20


def of_reach(table: Table, review: Review, words: Words) -> tuple[Node, ...]:
    """The cards within reach at each turn, under a slider that steps through the game."""
    area, pars, dots = [], [], dict[int, str]()
    top = 1 + max((each.par.least for each in table.advice.rounds), default=0)
    for each in table.advice.rounds:
        start, end = each.points[0].cursor, each.points[-1].cursor + 1
        levels = (next(run) for _, run in groupby(each.points, lambda point: point.least))
        steps = "".join(f"H{point.cursor}V{top - point.least}" for point in levels)
        area.append(f"M{start} {top}{steps}H{end}V{top}Z")
        pars.append(f"M{start} {top - each.par.least}H{end}")
        dots |= {at: f"M{at + 0.5} {top - least}h0" for at, least, _ in each.points}
    here = review.history.cursor
    paths = {"reach": area, "par": pars, "here": [f"M{here + 0.5} 0V{top}"]}
    paths["traps"] = [dots[trap.cursor] for trap in review.traps if trap.cursor in dots]
    paths["slips"] = [dots[slip.cursor] for each in table.advice.rounds for slip in each.slips]
    drawing = _drawing(review.history.last_cursor + 1, top, reach_in_words(table, words), paths)
    slider = node(
        "input",
        type="range",
        max=str(review.history.last_cursor),
        value=str(here),
        aria_label=words("chart.slider"),
        aria_valuetext=words("status.moves", count=review.history.moves_before(here)),
    )
    key = words("chart.key-traps" if review.traps else "chart.key")
    return drawing, node("small", key, aria_hidden="true"), slider


def reach_in_words(table: Table, words: Words) -> str:
    lines, has_rounds = [words("chart.title")], table.game.has_rounds
    for each in table.advice.rounds:
        line = words("chart.start", count=each.par.least)
        name = words("review.round", number=each.round)
        lines.append(words("summary.of-round", round=name, line=line) if has_rounds else line)
        lines += (coaching.slip(slip, words) for slip in each.slips)
    return " ".join(lines)


def of_luck(luck: Luck) -> Node:
    """A scale from unlucky to lucky, with a clover where the shuffle stands."""
    parts = ("M2 14h22", "M26 14h48", "M76 14h22")
    clover = node("use", href="#clover", x=f"{luck.share * 80:.0f}", y="4", width="20", height="20")
    scale = (node("path", d=part) for part in parts)
    return node("svg", *scale, clover, viewBox="0 0 100 28", class_="luck", aria_hidden="true")


def of_rating(ratings: Sequence[int], label: str) -> Node:
    """A line through the ratings, oldest first. A lone one is a level line."""
    low, high = min(ratings), max(ratings)
    height = max(high - low, 100)
    heights = [(height + high + low) / 2 - each for each in ratings] * (1 if ratings[1:] else 2)
    line, end = "L".join(f"{at} {y}" for at, y in enumerate(heights)), len(heights) - 1
    paths = {
        "under": [f"M0 {height}L{line}V{height}Z"],
        "line": [f"M{line}"],
        "now": [f"M{end} {heights[-1]}h0"],
    }
    return node("div", _drawing(end, height, label, paths), class_="trend")


def of_accuracy(games: Sequence[tuple[Accuracy, bool]], label: str) -> Node:
    """A bar for each game, oldest first, as high as its share of traps avoided. A win is solid."""
    width, height = GAMES_CHARTED, 20
    slots = [f"M{place + 0.15} 0h.7V{height}h-.7Z" for place in range(width)]
    paths = {"slots": slots, "won": [], "lost": []}
    for place, (accuracy, is_won) in enumerate(games):
        top = round((height - 1) * (1 - accuracy.avoided / accuracy.met), 1)
        paths["won" if is_won else "lost"].append(f"M{place + 0.15} {top}h.7V{height}h-.7Z")
    return node("div", _drawing(width, height, label, paths), class_="trend")


def _drawing(width: int, height: int, label: str, paths: dict[str, list[str]]) -> Node:
    drawn = (node("path", class_=name, d="".join(parts)) for name, parts in paths.items())
    stretched = {"viewBox": f"0 0 {width} {height}", "preserveAspectRatio": "none"}
    return node("svg", *drawn, **stretched, role="img", aria_label=label)
