"""`trefoil solve`: par and a line that reaches it, for numbered deals or a typed layout."""

import argparse
import json
import textwrap

from trefoil.cli.choices import add_game_option, parse_deals
from trefoil.cli.layout_files import read_layout
from trefoil.engine.deals import opening
from trefoil.engine.errors import TrefoilError
from trefoil.engine.layouts import layout_text, with_tens
from trefoil.engine.rules import Position
from trefoil.engine.variants import variant_named
from trefoil.solver import Solution, finish, search_par, search_winnable

_SAME_SUIT_VERDICTS: dict[bool | None, str] = {
    True: "yes. Make par each round and you win.",
    False: "no. Making par each round does not ensure a win.",
}
_ANY_SUIT_VERDICTS = {
    True: "yes, with no redeal.",
    False: "not without a redeal.",
    None: "unknown. No win without a redeal was found.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_option(parser)
    parser.add_argument("--deal", metavar="N|A-B", help="a deal number, or a range of them")
    parser.add_argument("file", nargs="?", metavar="FILE", help="a layout; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> int:
    variant = variant_named(args.game)
    if (args.deal is None) == (args.file is None):
        raise TrefoilError("Give either --deal N or a layout file (see 'trefoil solve --help').")
    report = _as_json if args.json else _as_text
    if args.file is not None:
        position = read_layout(args.file, variant)
        print(report(position, finish(search_par(position)), None, None))
        return 0
    deals = parse_deals(args.deal)
    for deal in deals:
        position = opening(variant, deal)
        solution = finish(search_par(position))
        if deal != deals.start and not args.json:
            print()
        print(report(position, solution, deal, finish(search_winnable(variant, deal))), flush=True)
    return 0


def _as_json(
    position: Position, solution: Solution, deal: int | None, winnable: bool | None
) -> str:
    return json.dumps(
        {
            "game": position.variant.id,
            "deal": deal,
            "par": solution.par,
            "exact": solution.exact,
            "moves": [str(move) for move in solution.moves],
            "winnable": winnable,
        }
    )


def _as_text(
    position: Position, solution: Solution, deal: int | None, winnable: bool | None
) -> str:
    variant = position.variant
    par = solution.par if solution.exact else f"at least {solution.par}"
    no_line = "nothing more can go home" if solution.exact else "none found"
    line = with_tens(" ".join(map(str, solution.moves))) or no_line
    lines = [
        variant.name if deal is None else f"{variant.name}, deal {deal}",
        "",
        layout_text(position),
        "",
        f"Par: {par} of 52 cards home ({position.cards_home} now)",
        textwrap.fill(f"Line: {line}", width=79, subsequent_indent=" " * len("Line: ")),
    ]
    if deal is not None:
        verdicts = _ANY_SUIT_VERDICTS if variant.building == "any suit" else _SAME_SUIT_VERDICTS
        lines.append(f"Winnable: {verdicts[winnable]}")
    return "\n".join(lines)
