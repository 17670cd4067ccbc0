"""What the game's source uses of the standard library, which the page has only a part of."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from trefoil.engine.errors import TrefoilError

_NOT_THE_LIBRARY = ("trefoil", "js")
_CODEC = re.compile(r"(utf|cp|iso|latin|windows|koi)[-_]?\d[-\w]*", re.IGNORECASE)


class Needs(NamedTuple):
    """What is used, each with the file and line of a use."""

    names: dict[str, str]  # modules and what is taken from them: `asyncio`, `asyncio.sleep`
    methods: dict[str, str]  # whatever follows a dot, whoever it belongs to: `.most_common`
    codecs: dict[str, str]


def needs_of(modules: dict[str, str]) -> Needs:
    needs = Needs({}, {}, {})
    for path, source in modules.items():
        try:
            nodes = list(ast.walk(ast.parse(source, path)))
        except SyntaxError as error:
            raise TrefoilError(f"{path}, line {error.lineno}: {error.msg}") from None
        bound = {local: whole for node in nodes for local, whole, _ in _imports(node)}
        for node in nodes:
            place = f"{path}, line {getattr(node, 'lineno', 0)}"
            for name in _names(node, bound):
                if name.partition(".")[0] not in _NOT_THE_LIBRARY:
                    needs.names.setdefault(name, place)
            match node:
                case ast.Attribute(attr=method):
                    needs.methods.setdefault(f".{method}", place)
                case ast.Constant(value=str(text)) if _CODEC.fullmatch(text):
                    needs.codecs.setdefault(text, place)
    return needs


def _imports(node: ast.AST) -> Iterator[tuple[str, str, str]]:
    """For each name that is imported: what it is called here, what that is, and what is loaded."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, alias.name if alias.asname else top, alias.name
    elif isinstance(node, ast.ImportFrom) and not node.level:
        for alias in node.names:
            whole = f"{node.module}.{alias.name}"
            yield alias.asname or alias.name, whole, whole


def _names(node: ast.AST, bound: dict[str, str]) -> Iterator[str]:
    yield from (loaded for _, _, loaded in _imports(node))
    match node:
        case ast.Attribute():
            first, _, rest = ast.unparse(node).partition(".")
            if first in bound and rest.replace(".", "").isidentifier():
                yield f"{bound[first]}.{rest}"
        case ast.Call(
            func=ast.Name(id="__import__" | "import_module") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name)), *_],
        ):
            yield name
