"""`trefoil solve`: par and a line that reaches it, for numbered deals or a typed layout."""

import argparse
import json
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

from trefoil.cli.choices import add_game_option, parse_deals
from trefoil.coach.levels import has_levels, search_level_of_winnable
from trefoil.engine.cards import with_tens
from trefoil.engine.deals import opening
from trefoil.engine.errors import TrefoilError, quoted
from trefoil.engine.layouts import MOST_KB
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant, variant_named
from trefoil.solver import Solution, finish, search_par, solver_for
from trefoil.solver.typed import read_typed_layout
from trefoil.solver.winnable import search_winnable

MOST_BYTES = MOST_KB * 1024


class _Answer(NamedTuple):
    position: Position
    solution: Solution
    deal: int | None = None
    winnable: bool | None = None
    level: str | None = None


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
        print(report(_Answer(position, finish(search_par(position)))))
        return 0
    deals = parse_deals(args.deal)
    for deal in deals:
        if deal != deals.start and not args.json:
            print()
        print(report(_answer_for(variant, deal)), flush=True)
    return 0


def read_layout(name: str, variant: Variant) -> Position:
    """Read the named file, or standard input for "-"."""
    source = "Standard input" if name == "-" else quoted(name, limit=200)
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise TrefoilError(f"{source} cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise TrefoilError(f"{source} is over {MOST_KB} kB, too large to be a layout.")
    return read_typed_layout(data.decode(json.detect_encoding(data), errors="replace"), variant)


def _answer_for(variant: Variant, deal: int) -> _Answer:
    position = opening(variant, deal)
    winnable = finish(search_winnable(variant, deal))
    graded = winnable and has_levels(variant)
    level = finish(search_level_of_winnable(variant, deal)) if graded else None
    return _Answer(position, finish(search_par(position)), deal, winnable, level)


def _as_json(answer: _Answer) -> str:
    position, (par, exact, moves), deal, winnable, level = answer
    record = {"game": position.variant.id, "deal": deal, "par": par, "exact": exact}
    return json.dumps(record | {"moves": [*map(str, moves)], "winnable": winnable, "level": level})


def _as_text(answer: _Answer) -> str:
    position, solution, deal, winnable, level = answer
    variant = position.variant
    par = solution.par if solution.exact else f"at least {solution.par}"
    no_line = "nothing more can go home" if solution.exact else "none found"
    line = with_tens(" ".join(map(str, solution.moves))) or no_line
    lines = [
        variant.name if deal is None else f"{variant.name}, deal {deal}",
        "",
        str(position),
        "",
        f"Par: {par} of 52 cards home ({position.cards_home} now)",
        textwrap.fill(f"Line: {line}", width=79, subsequent_indent=" " * len("Line: ")),
    ]
    if deal is not None:
        lines.append(f"Winnable: {_verdict(variant, winnable)}")
    if level:
        lines.append(f"Level: {level}")
    return "\n".join(lines)


def _verdict(variant: Variant, winnable: bool | None) -> str:
    if winnable is None:
        return "unknown. No win without a redeal was found."
    if not solver_for(variant).always_exact:
        return "yes, with no redeal." if winnable else "not without a redeal."
    if variant.rounds == 1:
        return "yes. The line above wins." if winnable else "no. No line gets every card home."
    if winnable:
        return "yes. Make par each round and you win."
    return "no. Making par each round does not ensure a win."
