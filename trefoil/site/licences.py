"""One file with the licence of the game and of everything that the site ships with it."""

import json
from pathlib import Path
from typing import Any

from trefoil.site import sources

# PyScript has its dependencies built in. Pyodide's are for Node, as are the build's own tools.
_BUNDLED = "node_modules/@pyscript/core"


def licences_text(modules: Path) -> str:
    sections = [f"Trefoil\n\n{sources.read('LICENSE')}"]
    # These come in npm packages that carry no licence file.
    written_out = sorted((sources.STATIC / "licences").glob("[!.]*.txt"))
    sections += [path.read_text(encoding="utf-8") for path in written_out]

    packages = json.loads(sources.read("package-lock.json"))["packages"]
    names_by_text: dict[str, list[str]] = {}
    for folder in sorted(_with_dependencies(_BUNDLED, packages)):
        name = f"{folder.rpartition('node_modules/')[2]} {packages[folder]['version']}"
        for path in sorted((modules.parent / folder).glob("LICENSE*")):
            names_by_text.setdefault(path.read_text(encoding="utf-8"), []).append(name)
    sections += [f"{', '.join(names)}\n\n{text}" for text, names in names_by_text.items()]
    return f"\n{'=' * 78}\n\n".join(sections)


def _with_dependencies(folder: str, packages: dict[str, Any]) -> set[str]:
    found = {folder}
    for name in packages[folder].get("dependencies", ()):
        nested = f"{folder}/node_modules/{name}"
        place = nested if nested in packages else f"node_modules/{name}"
        found |= _with_dependencies(place, packages)
    return found
