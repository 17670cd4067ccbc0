"""`trefoil survey`: win rates and the spread of par over a range of deals."""

import argparse
import json
import sys
from functools import partial

from trefoil.cli.choices import add_game_option, parse_deals
from trefoil.cli.tally import Tally, tally_of
from trefoil.cli.workers import results_of, usable_cores
from trefoil.engine.cards import DECK
from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import Variant, variant_named

MOST_JOBS = 256
_LABELS = {
    "winnable": "Winnable",
    "par_wins": "Par in every round wins",
    "no_redeal_wins": "Won with no redeal",
    "careless_wins": "Careless play wins",
    "exact": "First par is proven",
}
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
    tally = _survey(variant, deals, args.jobs or usable_cores())
    print((_as_json if args.json else _as_text)(variant, deals, tally))
    return 0


def _survey(variant: Variant, deals: range, jobs: int) -> Tally:
    size = 1 if variant.building == "any suit" else 100  # A fraction of a second's work either way.
    starts = range(0, len(deals), size)
    batches = (deals[start : start + size] for start in starts)
    tally = Tally()
    try:
        with results_of(partial(tally_of, variant), batches, min(jobs, len(starts))) as results:
            for result in results:
                tally.add(result)
                _show_progress(
                    f"{tally.deals:,} of {len(deals):,} deals ({tally.deals * 100 // len(deals)}%)"
                )
    finally:
        _show_progress("")
    return tally


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:50}\r", end="", file=sys.stderr, flush=True)


def _as_json(variant: Variant, deals: range, tally: Tally) -> str:
    return json.dumps(
        {
            "game": variant.id,
            "first": deals[0],
            "last": deals[-1],
            "deals": tally.deals,
            **{key: tally.rate(key)._asdict() if key in tally.events else None for key in _LABELS},
            "par": {
                "mean": tally.mean_par,
                "quartiles": [tally.par_percentile(percent) for percent in (25, 50, 75)],
                "deals": dict(sorted(tally.pars.items())),
            },
        }
    )


def _as_text(variant: Variant, deals: range, tally: Tally) -> str:
    lines = [
        f"{variant.name}, deals {deals[0]} to {deals[-1]}",
        "",
        f"{'':24}{'Deals':>10}{'Rate':>9}   95% interval",
    ]
    for event, label in _LABELS.items():
        if event in tally.events:
            count, rate, low, high = tally.rate(event)
            lines.append(f"{label:24}{count:>10,}{rate:>9.2%}   {low:.2%} to {high:.2%}")
    if variant.building == "any suit":
        lines += ["", "The search has a budget, so win rates and pars are lower bounds."]
    lower, median, upper = (tally.par_percentile(percent) for percent in (25, 50, 75))
    spread = f"mean {tally.mean_par:.1f}, median {median}, middle half {lower} to {upper}"
    return "\n".join([*lines, "", f"First round's par: {spread}", *_histogram(tally)])


def _histogram(tally: Tally) -> list[str]:
    rows = {
        f"{low}-{low + _PARS_A_ROW - 1}": sum(tally.pars[low + n] for n in range(_PARS_A_ROW))
        for low in range(0, len(DECK), _PARS_A_ROW)
    }
    rows[str(len(DECK))] = tally.pars[len(DECK)]
    scale = _LONGEST_BAR / max(rows.values())
    return [
        f"{pars:>7}{deals / tally.deals:>8.1%}  {'#' * round(deals * scale)}".rstrip()
        for pars, deals in rows.items()
    ]
