"""Compiled Python for the page. Bytecode is tied to a version, so Pyodide itself compiles it.

Each archive is gzipped as a whole. That is smaller than a zip's own compression, and the browser
unpacks it faster than Python would.
"""

import gzip
import json
from pathlib import Path
from typing import Any

from trefoil.engine.errors import TrefoilError
from trefoil.site.node import run_step
from trefoil.site.program import zipped
from trefoil.site.shortcuts.needs import needs_of

_HERE = Path(__file__).parent


def app_archive(modules: dict[str, str]) -> bytes:
    """The game, as a bundle for sitecustomize.py."""
    bundle = _compiled({"sources": modules})["files"]["bundle"]
    return gzip.compress(bytes.fromhex(bundle), mtime=0)


def library_archive(modules: dict[str, str]) -> bytes:
    """The part of the standard library that Pyodide, PyScript and these modules use."""
    files, faults = library_for(modules)
    if faults:
        raise TrefoilError(faults[0])
    return gzip.compress(zipped(files), mtime=0)


def library_for(modules: dict[str, str]) -> tuple[dict[str, bytes], list[str]]:
    """The library's files, and each use in these modules that would fail in the page."""
    needs = needs_of(modules)
    answer = _compiled({"names": sorted(needs.names), "codecs": sorted(needs.codecs)})
    used = needs.names | needs.methods
    faults = [
        f"{used[name]}: the page has no {name}. See LEFT_OUT in sitecustomize.py."
        for name in answer["absent"]
    ] + [
        f"{used[name]}: {name} imports {module} when it is first called, and the page lacks that. "
        f"Import {module} beside the call."
        for name, module in answer["late"].items()
        if name in used
    ]
    return {name: bytes.fromhex(content) for name, content in answer["files"].items()}, faults


def _compiled(job: dict[str, Any]) -> Any:
    importer = (_HERE / "sitecustomize.py").read_text(encoding="utf-8")
    request = json.dumps(job | {"sitecustomize": importer}).encode()
    return json.loads(run_step(_HERE / "compile.mjs", request, "Cannot compile the game"))
