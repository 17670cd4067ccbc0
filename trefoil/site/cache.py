"""The user's cache: the pinned npm packages, and the results of the build's slow steps."""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trefoil.engine.errors import TrefoilError
from trefoil.site import sources

_RESULTS_KEPT = 40
_STAMP = "node_modules/.installed"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def node_tool(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise TrefoilError(f"{name} was not found. Install Node.js 20 or newer, which includes it.")
    return path


def node_modules() -> Path:
    """The folder of the pinned packages, which are installed the first time."""
    folder = _folder() / "packages"
    if not (folder / _STAMP).exists():
        with _scratch() as scratch:
            fresh = scratch / "fresh"
            _install(fresh)
            if not (folder / _STAMP).exists():  # else another build got there first
                with suppress(FileNotFoundError):
                    folder.rename(scratch / "stale")
                fresh.rename(folder)
    return folder / "node_modules"


def cached(kind: str, inputs: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which must depend only on `inputs` and the pinned packages."""
    path = _folder() / f"{kind}-{digest(inputs)}.gz"
    with suppress(OSError, EOFError, zlib.error):
        return zlib.decompress(path.read_bytes(), wbits=31)  # gzip, with its checksum
    result = make()
    with _scratch() as scratch:
        with suppress(FileNotFoundError):  # another build is pruning too
            by_age = sorted(path.parent.glob(f"{kind}-*.gz"), key=lambda each: each.stat().st_mtime)
            for stale in by_age[:-_RESULTS_KEPT]:
                stale.unlink()
        (scratch / kind).write_bytes(gzip.compress(result, 1))
        (scratch / kind).replace(path)
    return result


def _folder() -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "trefoil"
    return base / digest(sources.read("package-lock.json").encode())


@contextmanager
def _scratch() -> Iterator[Path]:
    """A folder to work in. Results are moved into place, so that no build sees half of one."""
    base = _folder().parent
    try:
        base.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=base) as scratch:
            _folder().mkdir(exist_ok=True)
            yield Path(scratch)
    except OSError as error:
        remedy = "Set XDG_CACHE_HOME to a folder that you can write to."
        raise TrefoilError(f"Cannot write to {base} ({error.strerror}). {remedy}") from None


def _install(folder: Path) -> None:
    # esbuild's program comes in an optional package for each platform, and needs no script.
    options = ["--omit=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"]
    command = [node_tool("npm"), "ci", *options]
    if sys.stderr.isatty():
        print("Fetching PyScript, Pyodide and the build's tools with npm...", file=sys.stderr)
    folder.mkdir()
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(sources.ROOT / name, folder / name)
    npm = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if npm.returncode:
        lines = npm.stderr.decode(errors="replace").strip().splitlines()
        errors = (line for line in lines if not line.lower().startswith("npm warn"))
        cause = next(errors, f"status {npm.returncode}")
        remedy = "Make room on the disk" if "ENOSPC" in cause else "Check the network"
        failure = f"npm could not download the runtime ({cause})."
        raise TrefoilError(f"{failure} {remedy}, then try again.")
    (folder / _STAMP).touch()
