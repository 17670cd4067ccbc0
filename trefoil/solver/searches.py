"""A search is a generator that pauses often, so that a page can run it in slices or drop it."""

from collections.abc import Generator
from typing import NamedTuple, TypeAlias, TypeVar

from trefoil.engine.moves import Move

T = TypeVar("T")
Search: TypeAlias = Generator[None, None, T]


class Solution(NamedTuple):
    """A line of `moves` that ends with `par` cards home. Unless `exact`, more may be possible."""

    par: int
    exact: bool
    moves: tuple[Move, ...]


def finish(search: Search[T]) -> T:
    """Run a search to its end."""
    try:
        while True:
            next(search)
    except StopIteration as stop:
        result: T = stop.value
        return result
