"""Imports point one way, and only `dom` knows about the browser."""

import ast
import sys
from pathlib import Path

import pytest

import trefoil

PACKAGE = Path(trefoil.__file__).parent
LAYERS = [
    "version",
    "engine",
    "solver",
    "library",
    "coach",
    "store",
    "text",
    "app",
    "view",
    "dom",
    "site",
    "cli",
]
BROWSER = {"js", "pyodide", "pyscript"}
MODULES = [
    path for path in sorted(PACKAGE.rglob("*.py")) if path.relative_to(PACKAGE).parts[0][0] != "_"
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - ({"dom"} - {layer})
    for top, *rest in imports(path):
        if top == "trefoil":
            assert rest[0] in allowed
        else:
            assert top in sys.stdlib_module_names or (top in BROWSER and layer == "dom")
