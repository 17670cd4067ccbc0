"""Every trick that makes the page start sooner than the runtime would by itself.

They lean on the insides of the pinned PyScript and Pyodide. `trefoil build --plain` uses nothing in
this folder, and docs/start-up.md lists the tricks.
"""

import json
from pathlib import Path

from trefoil.site.program import Program
from trefoil.site.shortcuts.bytecode import app_archive, library_archive

# in_page.js unpacks these. Named ".gz", some hosts would unpack them first.
PACKED = ".packed"


def quick_program(runtime: dict[str, bytes], modules: dict[str, str]) -> Program:
    runtime = dict(runtime)
    del runtime["python_stdlib.zip"]
    runtime[f"python_stdlib.zip{PACKED}"] = library_archive(modules)
    # Pyodide insists on its package index, but the game installs no package.
    index = json.loads(runtime["pyodide-lock.json"]) | {"packages": {}}
    runtime["pyodide-lock.json"] = json.dumps(index).encode()
    return Program(
        runtime=runtime,
        app_name=f"app.bundle{PACKED}",
        app=app_archive(modules),
        app_target="./app.bundle",
        scripts={"in_page.js": Path(__file__).with_name("in_page.js").read_text(encoding="utf-8")},
        script_policy="'wasm-unsafe-eval'",
    )
