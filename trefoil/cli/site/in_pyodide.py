"""Runs inside Pyodide, under Node: compiles the game, or the library modules that it needs.

Whatever this file imports is counted as needed, so it uses only what Pyodide loads anyway.
"""

import ast
import importlib.util
import json
import marshal
import sys
import traceback
import zipfile

# Imported only when first used, where no reading of import statements would find them.
_LOADED_LATE = ("encodings.ascii", "encodings.cp437", "encodings.latin_1", "encodings.utf_8_sig")
# Start-up makes many objects and drops few. The game turns collection on again when it is ready.
_FIRST_OF_ALL = b"import gc; gc.disable()"
_UNCHECKED_HASH = (1).to_bytes(4, "little")


def run(request: str, result: str) -> None:
    job = json.loads(request)
    modules = job.get("sources") or _library(job["imports"], job["pyscript"])
    with zipfile.ZipFile(result, "w") as archive:
        for path, source in sorted(modules.items()):
            tree = _without_signature_types(source) if "sources" in job else source
            code = compile(tree, path, "exec", dont_inherit=True, optimize=2)
            header = importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + bytes(8)
            # ZipInfo's fixed date keeps equal content equal, byte for byte.
            archive.writestr(zipfile.ZipInfo(path + "c"), header + marshal.dumps(code))


def _without_signature_types(source: str | bytes) -> ast.Module:
    """Each annotated function would carry a second one, which nothing in the page calls."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _library(imports: list[str], pyscript: dict[str, str]) -> dict[str, bytes]:
    for name in [*imports, *_pyscript_imports(pyscript), *_LOADED_LATE]:
        importlib.import_module(name)
    try:
        ast.parse("(")
    except SyntaxError:
        traceback.format_exc()  # loads what a traceback needs

    library = next(path for path in sys.path if path.endswith(".zip"))
    # Frozen modules are in the interpreter already; their origin is not the archive.
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    origins = {spec.origin for spec in specs if spec}
    with zipfile.ZipFile(library) as archive:
        names = [name for name in archive.namelist() if f"{library}/{name}" in origins]
        modules = {name: archive.read(name) for name in names}
    modules |= {f"pyscript/{name}": source.encode() for name, source in pyscript.items()}
    return modules | {"sitecustomize.py": _FIRST_OF_ALL}


def _pyscript_imports(files: dict[str, str]) -> list[str]:
    names = ["os", "pathlib"]  # its start-up code writes these files with them
    for source in files.values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return [name for name in names if name.partition(".")[0] in sys.stdlib_module_names]
