"""Runs inside Pyodide, under Node: compiles the game, or the library modules that it needs.

Whatever this file imports is counted as needed, so it uses only what Pyodide loads anyway.
"""

import ast
import importlib.util
import json
import marshal
import sys
import traceback

# Imported only when first used, where no reading of import statements would find them.
_LOADED_LATE = ("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig")
_UNCHECKED_HASH = (1).to_bytes(4, "little")


def run(request: str) -> str:
    """The content of each .pyc file, in hexadecimal, by its path."""
    job = json.loads(request)
    if "sources" in job:
        modules = {path: _without_signature_types(text) for path, text in job["sources"].items()}
    else:
        modules = _library(job["imports"])
    header = importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + bytes(8)
    compiled = {
        path + "c": header + marshal.dumps(compile(tree, path, "exec", 0, True, optimize=2))
        for path, tree in modules.items()
    }
    return json.dumps({path: content.hex() for path, content in compiled.items()})


def _without_signature_types(source: str) -> ast.Module:
    """Each annotated function would carry a second one, which nothing in the page calls."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _library(imports: list[str]) -> dict[str, ast.Module]:
    if refused := sys.modules["sitecustomize"].LEFT_OUT.intersection(imports):
        raise ImportError(f"{min(refused)} is imported, but is in LEFT_OUT in sitecustomize.py")
    for name in [*imports, *_LOADED_LATE]:
        importlib.import_module(name)
    try:
        ast.parse("(")
    except SyntaxError:
        traceback.format_exc()  # loads what a traceback needs

    modules = {}
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.has_location and spec.name == name:  # frozen modules have none
            is_package = spec.origin.endswith("__init__.py")
            path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
            modules[path] = _without_signature_types(spec.loader.get_data(spec.origin).decode())
    return modules
