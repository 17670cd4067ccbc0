"""Compiled Python for the page. Bytecode is tied to a version, so Pyodide itself compiles it.

Each archive is gzipped as a whole. That is smaller than a zip's own compression, and the browser
unpacks it faster than Python would.
"""

import ast
import gzip
import io
import json
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from typing import Any

from trefoil.engine.errors import TrefoilError
from trefoil.site import sources
from trefoil.site.runtime import cache_folder, digest, node_tool

_HERE = Path(__file__).parent
_RECIPE = ("bytecode.py", "in_pyodide.mjs", "in_pyodide.py", "sitecustomize.py")
_ARCHIVES_KEPT = 20

_Files = dict[str, bytes]


def app_archive() -> bytes:
    """The game, as a bundle for `sitecustomize.add_bundle`."""
    return _compiled("app", {"sources": sources.browser_modules()}, itemgetter("bundle"))


def library_archive() -> bytes:
    """The part of the standard library that Pyodide, PyScript and the game import."""
    imported = set()
    for path, source in sources.browser_modules().items():
        imported |= _imports(path, source)
    wanted = [name for name in imported if name.partition(".")[0] != "trefoil"]
    return _compiled("library", {"imports": sorted(wanted)}, _zipped)


def _imports(path: str, source: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(source, path)))
    except SyntaxError as error:
        raise TrefoilError(f"{path}, line {error.lineno}: {error.msg}") from None
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module}


def _compiled(kind: str, job: dict[str, Any], pack: Callable[[_Files], bytes]) -> bytes:
    request = json.dumps(job).encode()
    cache = cache_folder()
    recipe = b"".join((_HERE / name).read_bytes() for name in _RECIPE)
    archive = cache / f"{kind}-{digest(request + recipe)}.packed"
    if not archive.exists():
        by_age = sorted(cache.glob(f"{kind}-*.packed"), key=lambda path: path.stat().st_mtime)
        for stale in by_age[:-_ARCHIVES_KEPT]:
            stale.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            result = Path(scratch) / "result"
            _run_pyodide(request, result)
            answer = json.loads(result.read_bytes())
            files = {name: bytes.fromhex(content) for name, content in answer.items()}
            result.write_bytes(gzip.compress(pack(files), mtime=0))
            result.replace(archive)
    return archive.read_bytes()


def _zipped(files: _Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, file in files.items():
            # A fixed date and system keep equal content equal, byte for byte.
            entry = zipfile.ZipInfo(path)
            entry.create_system = 0
            archive.writestr(entry, file)
    return content.getvalue()


def _run_pyodide(request: bytes, result: Path) -> None:
    command = [node_tool("node"), str(_HERE / "in_pyodide.mjs"), str(cache_folder()), str(result)]
    node = subprocess.run(command, input=request, capture_output=True, check=False)
    if node.returncode:
        cause = (node.stderr.decode(errors="replace").strip() or "no message").splitlines()[-1]
        raise TrefoilError(f"Pyodide could not compile the game ({cause}). It needs Node.js 20+.")
