"""Reading a layout from a file or from standard input."""

import json
import sys
from pathlib import Path

from trefoil.engine.errors import TrefoilError, quoted
from trefoil.engine.layouts import MOST_KB
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant
from trefoil.solver.typed import read_typed_layout

MOST_BYTES = MOST_KB * 1024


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
