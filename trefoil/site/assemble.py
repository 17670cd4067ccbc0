"""Puts the whole site together, in memory.

Whatever the page loads is named by its content, so one index.html can only ever meet the files of
its own release, whatever a cache has kept.
"""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.site import catalogues, page, sources
from trefoil.site.bytecode import app_archive, library_archive
from trefoil.site.cache import digest, node_modules
from trefoil.site.catalogues import Catalogue
from trefoil.site.licences import licences_text
from trefoil.site.markup import with_texts
from trefoil.site.runtime import runtime_files
from trefoil.site.shell import inlined
from trefoil.version import VERSION

Site = dict[str, bytes]

# boot.js unpacks these. Named ".gz", some hosts would unpack them first.
_PACKED = ".packed"
_NOT_FOR_OFFLINE = ("preview.png",)


class Options(NamedTuple):
    issues_url: str = ""
    site_url: str = ""
    language: str = catalogues.ENGLISH
    game: Variant = TREFOIL
    network_first: bool = False
    extra_catalogues: tuple[Catalogue, ...] = ()
    """Languages that have no file, such as a test's."""


def assemble(options: Options) -> Site:
    modules = node_modules()
    site: Site = {
        "licences.txt": licences_text(modules).encode(),
        "preview.png": (sources.STATIC / "preview.png").read_bytes(),
    }
    # Only pictures: a file manager leaves files of its own, which a host may refuse to serve.
    for path in sorted((sources.STATIC / "icons").glob("[!.]*")):
        if path.suffix in (".png", ".svg"):
            site[f"icons/{path.name}"] = path.read_bytes()

    every = [*map(catalogues.compiled, catalogues.languages()), *options.extra_catalogues]
    by_language = {each["language"]: each for each in every}
    files = {
        code: _add(site, f"text/{code}.json", _json(by_language[code])) for code in by_language
    }
    text_of = partial(_text, by_language[options.language])
    site["manifest.webmanifest"] = _manifest(options.language, text_of)

    names = _add_program(site, modules) | {"catalogues": json.dumps(files)}
    site["index.html"] = _index(names, text_of, options).encode()
    site["sw.js"] = _service_worker(site, files, options).encode()
    return site


def _index(names: dict[str, str], text_of: Callable[[str], str], options: Options) -> str:
    template, shell = sources.read("index.html"), inlined()
    release = digest(_json([names, shell, template]))
    settings = {
        "version": f"{VERSION} ({release[:7]})",
        "language": options.language,
        "first_game": options.game.id,
        "issues_url": options.issues_url,
        "site_url": options.site_url and options.site_url.rstrip("/") + "/",
    }
    values = {name: escape(text) for name, text in (names | settings).items()}
    values |= {f"{name}_hash": _integrity(text.encode()) for name, text in shell.items()}
    values |= shell | page.welcome_table(options.game)
    return with_texts(_filled(template, values), text_of)


def _text(catalogue: Catalogue, key: str) -> str:
    text = catalogue["messages"].get(key)
    if not isinstance(text, str) or "{" in text:
        raise TrefoilError(f"The page needs {key} in trefoil.pot, with no plural or placeholder.")
    return text


def _manifest(language: str, text_of: Callable[[str], str]) -> bytes:
    manifest = json.loads(sources.read("static/manifest.webmanifest"))
    return _json(manifest | {"lang": language, "description": text_of("page.summary")})


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _add_program(site: Site, packages: Path) -> dict[str, str]:
    runtime = runtime_files(packages) | {f"python_stdlib.zip{_PACKED}": library_archive()}
    folder = f"runtime-{digest(b''.join(runtime.values()))}"
    site.update({f"{folder}/{name}": content for name, content in runtime.items()})
    app = _add(site, f"app.bundle{_PACKED}", app_archive())
    names = {"runtime": folder, "app": app.removesuffix(_PACKED)}
    config = _filled(sources.read("pyscript.toml"), names)
    names["config"] = _add(site, "pyscript.toml", config.encode())

    modules = [f"{folder}/{name}" for name in runtime if name.endswith((".js", ".mjs"))]
    data = [f"{folder}/{name}" for name in runtime if name.endswith((".wasm", ".json", _PACKED))]
    sizes = {name: len(site[name]) for name in [*data, app, names["config"]]}
    names["downloads"] = json.dumps({"modules": modules, "sizes": sizes})
    return names


def _add(site: Site, name: str, content: bytes) -> str:
    name = name.replace(".", f"-{digest(content)}.", 1)
    site[name] = content
    return name


def _filled(template: str, values: dict[str, str]) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda match: values[match[1]], template)


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _service_worker(site: Site, by_language: dict[str, str], options: Options) -> str:
    files = {
        name: _integrity(content) for name, content in site.items() if name not in _NOT_FOR_OFFLINE
    }
    release = {
        "files": files,
        "catalogues": {name: language for language, name in by_language.items()},
        "builtIn": options.language,
        "networkFirst": options.network_first,
    }
    return f"const RELEASE = {json.dumps(release)};\n{sources.read('static/sw.js')}"
