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
_CODECS = ("ascii", "latin_1", "utf_8_sig", "utf_16_be", "utf_16_le", "utf_32_be", "utf_32_le")
_LOADED_LATE = [f"encodings.{codec}" for codec in _CODECS]
_BEFORE_BUNDLES = ("encodings/", "sitecustomize.py")
# The flag says that there is no source to check against.
_PYC_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def run(request: str) -> str:
    """The content of each file, in hexadecimal, by its name."""
    job = json.loads(request)
    sources = job.get("sources") or _library(job["imports"])
    compiled = {
        path: compile(_without_signature_types(text), path, "exec", dont_inherit=True, optimize=2)
        for path, text in sorted(sources.items())
    }
    files, bundle = {}, {}
    for path, code in compiled.items():
        if path.startswith(_BEFORE_BUNDLES):
            files[path + "c"] = _PYC_HEADER + marshal.dumps(code)
        else:
            bundle[path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")] = code
    files["bundle"] = marshal.dumps(bundle)
    return json.dumps({name: content.hex() for name, content in files.items()})


def _without_signature_types(source: str) -> ast.Module:
    """Each annotated function would carry a second one, which nothing in the page calls."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _library(imports: list[str]) -> dict[str, str]:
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
            modules[path] = spec.loader.get_data(spec.origin).decode()
    return modules
