"""Reading a typed layout whose blank lines may or may not be empty fans."""

from trefoil.engine.errors import NotationError
from trefoil.engine.layouts import parse_layout, with_blanks_as_fans
from trefoil.engine.rules import Position
from trefoil.engine.variants import Variant
from trefoil.solver.choice import search_par
from trefoil.solver.searches import finish


def read_typed_layout(text: str, variant: Variant) -> Position:
    """As `parse_layout`, but a text whose two readings differ in par is refused."""
    position, other = parse_layout(text, variant), with_blanks_as_fans(text, variant)
    if other and finish(search_par(other)).par != finish(search_par(position)).par:
        raise NotationError.because("layout-blank-lines")
    return position
