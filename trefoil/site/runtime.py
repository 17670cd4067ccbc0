"""What the site ships of the pinned PyScript and Pyodide."""

import json
from pathlib import Path

_PYSCRIPT_FILES = ("core.js", "core-*.js", "toml-*.js", "error-*.js")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def runtime_files(modules: Path) -> dict[str, bytes]:
    """What the page needs of both, apart from Python's standard library."""
    paths = [modules / "pyodide" / name for name in _PYODIDE_FILES]
    for pattern in _PYSCRIPT_FILES:
        paths += sorted((modules / "@pyscript/core/dist").glob(pattern))
    files = {path.name: path.read_bytes() for path in paths}
    # PyScript comes with two TOML parsers, and uses one.
    core = b"".join(content for name, content in files.items() if name.startswith("core"))
    files = {name: files[name] for name in files if "toml" not in name or name.encode() in core}
    # Pyodide insists on its package index, but the game installs no package.
    index = json.loads((modules / "pyodide/pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps({"info": index["info"], "packages": {}}).encode()
    return files
