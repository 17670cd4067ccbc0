"""What the site ships of the pinned PyScript and Pyodide."""

from pathlib import Path

from trefoil.engine.errors import TrefoilError

_PYSCRIPT_FILES = ("core.js", "core-*.js", "toml-*.js", "error-*.js")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")


def runtime_files(modules: Path) -> dict[str, bytes]:
    """What the page needs of both, as their makers wrote it."""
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
