"""Compiled Python for the page. Bytecode is tied to a version, so Pyodide itself compiles it.

Each archive is gzipped as a whole. That is smaller than a zip's own compression, and the browser
unpacks it faster than Python would.
"""

import ast
import gzip
import io
import json
import zipfile
from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from typing import Any

from trefoil.engine.errors import TrefoilError
from trefoil.site import sources
from trefoil.site.node import run_step

_Files = dict[str, bytes]


def app_archive() -> bytes:
    """The game, as a bundle for `sitecustomize.add_bundle`."""
    return _compiled({"sources": sources.browser_modules()}, itemgetter("bundle"))


def library_archive() -> bytes:
    """The part of the standard library that Pyodide, PyScript and the game import."""
    imported = set()
    for path, source in sources.browser_modules().items():
        imported |= _imports(path, source)
    wanted = [name for name in imported if name.partition(".")[0] != "trefoil"]
    return _compiled({"imports": sorted(wanted)}, _zipped)


def _imports(path: str, source: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(source, path)))
    except SyntaxError as error:
        raise TrefoilError(f"{path}, line {error.lineno}: {error.msg}") from None
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module}


def _compiled(job: dict[str, Any], pack: Callable[[_Files], bytes]) -> bytes:
    importer = Path(__file__).with_name("sitecustomize.py").read_text(encoding="utf-8")
    request = json.dumps(job | {"sitecustomize": importer}).encode()
    answer = json.loads(run_step("compile", request, "Cannot compile the game"))
    files = {name: bytes.fromhex(content) for name, content in answer.items()}
    return gzip.compress(pack(files), mtime=0)


def _zipped(files: _Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, file in files.items():
            # A fixed date and system keep equal content equal, byte for byte.
            entry = zipfile.ZipInfo(path)
            entry.create_system = 0
            archive.writestr(entry, file)
    return content.getvalue()
