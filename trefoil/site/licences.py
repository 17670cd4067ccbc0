"""One file with the licence of the game and of everything that the site ships with it."""

import json

from trefoil.site import sources
from trefoil.site.runtime import cache_folder

_NODE_ONLY = ("node_modules/ws", "node_modules/@types/emscripten")


def licences_text() -> str:
    sections = [f"Trefoil\n\n{sources.read('LICENSE')}"]
    # These come in npm packages that carry no licence file.
    written_out = sorted((sources.STATIC / "licences").glob("*.txt"))
    sections += [path.read_text(encoding="utf-8") for path in written_out]

    names_by_text: dict[str, list[str]] = {}
    for folder, package in json.loads(sources.read("package-lock.json"))["packages"].items():
        if folder and folder not in _NODE_ONLY and not package.get("dev"):
            name = f"{folder.rpartition('node_modules/')[2]} {package['version']}"
            for path in sorted((cache_folder() / folder).glob("LICENSE*")):
                names_by_text.setdefault(path.read_text(encoding="utf-8"), []).append(name)
    sections += [f"{', '.join(names)}\n\n{text}" for text, names in names_by_text.items()]
    return f"\n{'=' * 78}\n\n".join(sections)
