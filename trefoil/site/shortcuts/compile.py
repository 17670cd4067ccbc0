"""Runs inside Pyodide, under Node: compiles the game, or the library modules that it needs.

Whatever this file imports is counted as needed, so it uses only what Pyodide loads anyway.
"""

import ast
import codecs
import importlib.util
import json
import marshal
import sys
import traceback
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

# `json` picks one of these for a file by its first bytes.
_CODECS = ("ascii", "latin_1", "utf_8_sig", "utf_16_be", "utf_16_le", "utf_32_be", "utf_32_le")
_BEFORE_BUNDLES = ("encodings/", "sitecustomize.py")
# The flag says that there is no source to check against.
_PYC_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# An entry of a line table: the next 16 bytes of code have no columns, and start no new line.
_SAME_LINE = b"\xef\x00"
# Methods written in C that import a module when they are first called.
_FIRST_USE_IN_C = {".strptime": "_strptime"}
_importer: Any = sys.modules["sitecustomize"]


def run(request: str) -> str:
    """Do a job from bytecode.py: give `files` in hexadecimal, and what the library lacks."""
    job = json.loads(request)
    if "sources" in job:
        return json.dumps({"files": _files(job["sources"], is_game=True)})
    absent = [name for name in job["names"] if not _load(name)]
    for codec in (*_CODECS, *job["codecs"]):
        with suppress(LookupError):  # it only looked like the name of one
            codecs.lookup(codec)
    try:
        ast.parse("(")
    except SyntaxError:
        traceback.format_exc()  # loads what a traceback needs
    sources = _loaded_sources()
    files = _files(sources, is_game=False)
    return json.dumps({"files": files, "absent": absent, "late": _late_imports(sources)})


def _files(sources: dict[str, str], *, is_game: bool) -> dict[str, str]:
    files, bundle = {}, {}
    for path, text in sorted(sources.items()):
        tree = _without_signature_types(text)
        if is_game:
            _drop_columns(tree)
        code = compile(tree, path, "exec", dont_inherit=True, optimize=2)
        code = code if is_game else _without_lines(code)
        if path.startswith(_BEFORE_BUNDLES):
            files[path + "c"] = _PYC_HEADER + marshal.dumps(code)
        else:
            bundle[_module_name(path)] = (path.endswith("/__init__.py"), code)
    files["bundle"] = marshal.dumps(bundle)
    return {name: content.hex() for name, content in files.items()}


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _without_lines(code: CodeType) -> CodeType:
    """Code without line numbers, which are a sixth of its size. Each function keeps its first."""
    inner = (_without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    table = _SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=tuple(inner), co_linetable=table)


def _drop_columns(tree: ast.Module) -> None:
    """Remove column numbers: a traceback in the page has no source in which to underline."""
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(end_lineno=node.lineno, col_offset=-1, end_col_offset=-1)


def _without_signature_types(source: str) -> ast.Module:
    """A tree without functions' annotations, whose code nothing in the page would call."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _load(name: str) -> bool:
    """Import what a dotted name needs. False if it does not exist, or is only faked."""
    found: object = None
    path = []
    for part in name.split("."):
        path.append(part)
        if found and not isinstance(found, ModuleType):
            break
        try:
            has_it = found and hasattr(found, part)
            found = getattr(found, part) if has_it else importlib.import_module(".".join(path))
        except ModuleNotFoundError:
            return False
        if _importer.is_faked(found):
            return False
    return True


def _late_imports(sources: dict[str, str]) -> dict[str, str]:
    """Each `module.function` or `.method` that imports what the page lacks, and what that is."""
    late = list(_FIRST_USE_IN_C.items())
    for path, text in sources.items():
        for top in ast.parse(text).body:
            owner = "" if isinstance(top, ast.ClassDef) else _module_name(path)
            for function in top.body if isinstance(top, ast.ClassDef) else [top]:
                if isinstance(function, ast.FunctionDef) and not function.name.startswith("_"):
                    late += [(f"{owner}.{function.name}", each) for each in _imports_in(function)]
    there = {*sys.modules, *sys.builtin_module_names}
    return {name: module for name, module in late if module not in there}


def _imports_in(node: ast.AST) -> list[str]:
    """The modules that a node imports, apart from those whose failure is caught."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module]
    if isinstance(node, ast.Try) and "ImportError" in str([*map(ast.dump, node.handlers)]):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in _imports_in(child)]


def _loaded_sources() -> dict[str, str]:
    modules = {}
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.has_location and spec.name == name:  # frozen modules have none
            is_package = spec.origin.endswith("__init__.py")
            path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
            modules[path] = spec.loader.get_data(spec.origin).decode()
    return modules
