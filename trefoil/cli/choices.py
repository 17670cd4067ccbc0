"""The --game and --deal options that the commands share."""

import argparse
import re

from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import NotationError
from trefoil.engine.variants import TREFOIL, VARIANTS

# A dash with no digit on one side is left for parse_deal_number to refuse.
_RANGE = re.compile(r"(.*?\d\s*)(?:[-–—]|\.\.)(.*\d\s*)")


def add_game_option(parser: argparse.ArgumentParser, purpose: str = "") -> None:
    games = f"{purpose}{', '.join(VARIANTS)} (default: %(default)s)"
    parser.add_argument("--game", default=TREFOIL.id, metavar="ID", help=games)


def parse_deals(text: str) -> range:
    """Read one deal, "9", or a range with both its ends, "1-100"."""
    match = _RANGE.fullmatch(text) if len(text) < 100 else None
    first, last = map(parse_deal_number, match.groups() if match else (text, text))
    if first > last:
        raise NotationError(f"The range {first}-{last} runs backwards. Write {last}-{first}.")
    return range(first, last + 1)
