"""Imports point one way, and only `dom` knows about the browser."""

import ast
import sys
from graphlib import TopologicalSorter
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


def name_of(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


def test_no_imports_form_a_circle():
    """Those inside functions and those only for types count too."""
    names = {name_of(path): path for path in MODULES}
    graph = {}
    for name, path in names.items():
        wanted = (".".join(parts) for parts in imports(path))
        graph[name] = {each if each in names else each.rpartition(".")[0] for each in wanted}
    assert "trefoil.app.app" in graph["trefoil.app.loop"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the circle


def test_the_view_knows_the_app_only_by_its_plain_data():
    paths = (PACKAGE / "view").rglob("*.py")
    used = {tuple(parts[1:3]) for path in paths for parts in imports(path) if parts[0] == "trefoil"}
    app, store = ({name for top, name in used if top == layer} for layer in ("app", "store"))
    assert app == {"dialogs", "intents", "links", "piles", "queries", "response", "snapshot"}
    assert store == {"accuracy", "fields", "progress", "results", "saves", "settings"}


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - ({"dom"} - {layer})
    for top, *rest in imports(path):
        if top == "trefoil":
            assert rest[0] in allowed
        else:
            assert top in sys.stdlib_module_names or (top in BROWSER and layer == "dom")
