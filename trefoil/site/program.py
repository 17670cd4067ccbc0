"""The files that run the game's Python, and the plain way to make them."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

from trefoil.engine.errors import TrefoilError

_PYSCRIPT_FILES = ("core.js", "core-*.js", "toml-*.js", "error-*.js")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")


class Program(NamedTuple):
    runtime: dict[str, bytes]
    app_name: str
    app: bytes
    app_target: str  # where PyScript puts the game
    scripts: dict[str, str]  # what the page runs before boot.js
    script_policy: str


def runtime_files(modules: Path) -> dict[str, bytes]:
    """What the page needs of PyScript and Pyodide, as their makers wrote it."""
    patterns = [f"pyodide/{name}" for name in _PYODIDE_FILES]
    patterns += [f"@pyscript/core/dist/{name}" for name in _PYSCRIPT_FILES]
    files: dict[str, bytes] = {}
    for pattern in patterns:
        paths = sorted(modules.glob(pattern))
        if not paths:
            raise TrefoilError(f"The runtime has no {pattern}. Delete {modules} to fetch it again.")
        files |= {path.name: path.read_bytes() for path in paths}
    # PyScript comes with two TOML parsers, and uses one.
    core = b"".join(content for name, content in files.items() if name.startswith("core"))
    return {name: files[name] for name in files if "toml" not in name or name.encode() in core}


def zipped(files: dict[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """A zip file that is the same, byte for byte, wherever and whenever it is made."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, file in files.items():
            entry = zipfile.ZipInfo(path)  # with no date
            entry.create_system = 0
            archive.writestr(entry, file, compression)
    return content.getvalue()


def plain_program(runtime: dict[str, bytes], modules: dict[str, str]) -> Program:
    """The game's source on the untouched runtime, which needs `eval` to start."""
    app = zipped({path: text.encode() for path, text in modules.items()}, zipfile.ZIP_DEFLATED)
    return Program(runtime, "app.zip", app, "./*", {}, "'unsafe-eval' 'wasm-unsafe-eval'")
