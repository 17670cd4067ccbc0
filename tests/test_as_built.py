"""The game works in the form that the build gives it, with `Row` for each named tuple."""

import copy
import json
import marshal
import operator
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.as_built import compiled, page_start

TESTS = Path(__file__).parent
SOURCE = '''
from typing import NamedTuple

class Fan(NamedTuple):
    """A docstring."""

    name: str
    count: int = 3  # hides a method of tuple
    """Another."""
    cards: tuple = ()

    LONGEST = 5

    def __str__(self):
        return self.name

    @property
    def is_long(self):
        return self.count > self.LONGEST

    @staticmethod
    def of(name):
        return Fan(name, 9)

class Stock(NamedTuple):
    left: int

def matched(value):
    match value:
        case Stock(left):
            return left
        case Fan(name, 3, cards=cards):
            return name, cards

fan = Fan("a")
'''
USES = [
    *("fan", "Fan('a', 1, (2,))", "Fan(cards=(2,), name='b')", "Stock(1)", "Fan.of('b').is_long"),
    *("fan.name, fan.count, fan.cards", "fan[1], fan[:2], len(fan), [*fan]", "fan.index(3)"),
    *("fan == ('a', 3, ())", "fan < Fan('b')", "hash(fan) == hash((*fan,))", "fan + (1,)"),
    *("str(fan)", "f'{fan}'", "repr(fan)", "str(Stock(1))", "json.dumps(fan)"),
    *("Fan._fields", "[*Fan._field_defaults.items()]", "Stock._field_defaults", "Fan.__name__"),
    *("[*fan._asdict().items()]", "fan._replace(count=1)", "Fan._make(iter(['a', 1, ()]))"),
    *("matched(fan), matched(Stock(1)), matched((*fan,))", "isinstance(fan, Stock)"),
    *("copy.copy(fan)", "copy.deepcopy(Stock([1]))", "sorted([fan], key=operator.itemgetter(1))"),
]
MISUSES = [
    *("Fan()", "Fan('a', 1, (), 2)", "Fan('a', size=1)", "fan._replace(size=1)", "fan.size"),
    *("Fan._make(['a'])", "setattr(fan, 'name', 'b')", "setattr(fan, 'size', 1)"),
]


@pytest.fixture(scope="module")
def forms():
    """The names in SOURCE, as it is written and as it is built."""
    written, built = ({"copy": copy, "json": json, "operator": operator} for _ in range(2))
    exec(SOURCE, written)
    with pytest.MonkeyPatch.context() as patch:
        start = page_start()
        patch.setitem(sys.modules, "sitecustomize", start)
        exec(marshal.loads(compiled({"fans.py": SOURCE})["fans"][1]), built)
    assert issubclass(built["Fan"], start.Row)
    return written, built


@pytest.mark.parametrize("use", USES)
def test_a_row_does_what_a_named_tuple_does(forms, use):
    written, built = (eval(use, names) for names in forms)
    assert (built, type(built).__name__) == (written, type(written).__name__)


@pytest.mark.parametrize("misuse", MISUSES)
def test_a_row_refuses_what_a_named_tuple_refuses(forms, misuse):
    for names in forms:
        with pytest.raises((AttributeError, TypeError, ValueError)):
            eval(misuse, names)


def test_the_game_is_played_and_kept_as_built():
    """Random play reaches most of the game, and the store asks the most of a named tuple."""
    keeping = [
        path
        for path in sorted(TESTS.glob("test_*.py"))
        if re.search(r"^from tests\.keeping ", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert keeping
    options = ["-p", "tests.as_built", "-p", "no:cacheprovider", "-x", "-m", "not hypothesis"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options, TESTS / "test_any_hands.py", *keeping],
        cwd=TESTS.parent,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
