"""The files that run the game's Python, and the plain way to make them."""

import zipfile
from typing import NamedTuple

from trefoil.site.archives import zipped


class Program(NamedTuple):
    runtime: dict[str, bytes]
    app_name: str
    app: bytes
    app_target: str
    """Where PyScript puts the game."""
    scripts: dict[str, str]
    """What the page runs before boot.js."""
    script_policy: str


def plain_program(runtime: dict[str, bytes], modules: dict[str, str]) -> Program:
    """The game's source on the untouched runtime, which needs `eval` to start."""
    app = zipped({path: text.encode() for path, text in modules.items()}, zipfile.ZIP_DEFLATED)
    return Program(runtime, "app.zip", app, "./*", {}, "'unsafe-eval' 'wasm-unsafe-eval'")
