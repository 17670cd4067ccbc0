"""`trefoil survey`: win rates, levels and the spread of par over a range of deals."""

import argparse
import json
import sys
from functools import partial
from math import ceil

from trefoil.cli.choices import add_game_option, parse_deals
from trefoil.cli.counts import Counts, Rate, counts_of
from trefoil.cli.workers import results_of, usable_cores
from trefoil.coach.levels import LEVELS, has_levels
from trefoil.engine.cards import DECK
from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import Variant, variant_named
from trefoil.solver import solver_for

MOST_JOBS = 256
_LABELS = {
    "winnable": "Winnable",
    "par_wins": "Par in every round wins",
    "no_redeal_wins": "Won with no redeal",
    "careless_wins": "Careless play wins",
    "exact": "First par is proven",
}
# With one round, and an exact solver, the other rows would only repeat these.
_ONE_ROUND_EVENTS = ("winnable", "careless_wins")
# Grading a deal costs as much as surveying twenty, so a long range is sampled.
_SAMPLE, _WIDEST_STEP = 300, 40
_PARS_A_ROW = 4
_LONGEST_BAR = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_option(parser)
    parser.add_argument("--deal", required=True, metavar="A-B", help="a range of deal numbers")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one a core)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    variant = variant_named(args.game)
    deals = parse_deals(args.deal)
    if args.jobs is not None and not 1 <= args.jobs <= MOST_JOBS:
        raise TrefoilError(f"--jobs must be from 1 to {MOST_JOBS}, not {args.jobs}.")
    counts = _survey(variant, deals, args.jobs or usable_cores())
    print((_as_json if args.json else _as_text)(variant, deals, counts))
    return 0


def _survey(variant: Variant, deals: range, jobs: int) -> Counts:
    size = 100 if solver_for(variant).always_exact else 1  # A fraction of a second's work.
    work = partial(counts_of, variant, _to_grade(deals))
    starts = range(0, len(deals), size)
    batches = (deals[start : start + size] for start in starts)
    counts = Counts()
    try:
        with results_of(work, batches, min(jobs, len(starts))) as results:
            for result in results:
                counts.add(result)
                done = counts.deals
                _show_progress(f"{done:,} of {len(deals):,} deals ({done * 100 // len(deals)}%)")
    finally:
        _show_progress("")
    return counts


def _to_grade(deals: range) -> range:
    return deals[:: min(ceil(len(deals) / _SAMPLE), _WIDEST_STEP)]


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:50}\r", end="", file=sys.stderr, flush=True)


def _as_json(variant: Variant, deals: range, counts: Counts) -> str:
    asked = {"game": variant.id, "first": deals[0], "last": deals[-1], "deals": counts.deals}
    rates = {key: counts.rate(key)._asdict() if key in counts.events else None for key in _LABELS}
    shares = {level: counts.share(level)._asdict() if counts.levels else None for level in LEVELS}
    levels = {"every": _to_grade(deals).step, "deals": counts.levels.total(), **shares}
    spread = dict(sorted(counts.pars.items()))
    par = {"mean": counts.mean_par, "quartiles": counts.par_quartiles, "deals": spread}
    details = {"levels": levels if has_levels(variant) else None, "par": par}
    return json.dumps(asked | rates | details)


def _as_text(variant: Variant, deals: range, counts: Counts) -> str:
    events = _LABELS if variant.rounds > 1 else _ONE_ROUND_EVENTS
    lines = [
        f"{variant.name}, deals {deals[0]} to {deals[-1]}",
        "",
        f"{'':24}{'Deals':>10}{'Rate':>9}   95% interval",
        *(_row(_LABELS[event], counts.rate(event)) for event in events if event in counts.events),
    ]
    if not solver_for(variant).always_exact:
        lines += ["", "The search has a budget, so win rates and pars are lower bounds."]
    if counts.levels:
        step = _to_grade(deals).step
        sample = f", sampling one deal in {step}" if step > 1 else ""
        lines += ["", f"Levels of the winnable deals{sample}"]
        lines += [_row(level.capitalize(), counts.share(level)) for level in LEVELS]
    lower, median, upper = counts.par_quartiles
    spread = f"mean {counts.mean_par:.1f}, median {median}, middle half {lower} to {upper}"
    heading = "First round's par" if variant.rounds > 1 else "Par"
    return "\n".join([*lines, "", f"{heading}: {spread}", *_histogram(counts)])


def _row(label: str, rate: Rate) -> str:
    return f"{label:24}{rate.deals:>10,}{rate.rate:>9.2%}   {rate.low:.2%} to {rate.high:.2%}"


def _histogram(counts: Counts) -> list[str]:
    rows = {
        f"{low}-{low + _PARS_A_ROW - 1}": sum(counts.pars[low + n] for n in range(_PARS_A_ROW))
        for low in range(0, len(DECK), _PARS_A_ROW)
    }
    rows[str(len(DECK))] = counts.pars[len(DECK)]
    scale = _LONGEST_BAR / max(rows.values())
    return [
        f"{pars:>7}{deals / counts.deals:>8.1%}  {'#' * round(deals * scale)}".rstrip()
        for pars, deals in rows.items()
    ]
