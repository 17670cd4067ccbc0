"""The pinned PyScript and Pyodide: fetched once with npm, then kept in the user's cache."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from trefoil.engine.errors import TrefoilError
from trefoil.site import sources

_PYSCRIPT_FILES = ("core.js", "core-*.js", "toml-*.js", "error-*.js")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def node_tool(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise TrefoilError(f"{name} was not found. Install Node.js 20 or newer, which includes it.")
    return path


def cache_folder() -> Path:
    """The cache of this pinned runtime; its `node_modules` is complete when this returns."""
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "trefoil"
    folder = base / digest(sources.read("package-lock.json").encode())
    if not folder.is_dir():
        try:
            _fetch(folder)
        except OSError as error:
            if not folder.is_dir():  # else another build got there first
                raise TrefoilError(
                    f"Cannot write to {base} ({error.strerror}). Set XDG_CACHE_HOME to a folder "
                    "that you can write to."
                ) from None
    return folder


def _fetch(folder: Path) -> None:
    command = [node_tool("npm"), "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    folder.parent.mkdir(parents=True, exist_ok=True)
    if sys.stderr.isatty():
        print("Fetching PyScript and Pyodide with npm (only this once)...", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        download = Path(scratch) / "runtime"
        download.mkdir()
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(sources.ROOT / name, download / name)
        npm = subprocess.run(command, cwd=download, capture_output=True, text=True, check=False)
        if npm.returncode:
            lines = npm.stderr.strip().splitlines()
            errors = (line for line in lines if not line.lower().startswith("npm warn"))
            cause = next(errors, f"status {npm.returncode}")
            raise TrefoilError(
                f"npm could not download the runtime ({cause}). Check the network, then try again."
            )
        download.rename(folder)


def runtime_files() -> dict[str, bytes]:
    """What the page needs of both, apart from Python's standard library."""
    modules = cache_folder() / "node_modules"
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
