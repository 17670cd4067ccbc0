"""Known-good values from a separate implementation, kept in tests/data."""

import csv
from pathlib import Path

DATA = Path(__file__).parent / "data"


def rows(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def game_moves(game, number):
    """A whole game played to par."""
    (row,) = (r for r in rows("games.tsv") if (r["game"], r["number"]) == (game, str(number)))
    return row["moves"].split()
