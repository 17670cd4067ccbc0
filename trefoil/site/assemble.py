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
from typing import NamedTuple

from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.site import catalogues, page, sources
from trefoil.site.cache import digest, node_modules
from trefoil.site.catalogues import Catalogue
from trefoil.site.licences import licences_text
from trefoil.site.markup import with_texts
from trefoil.site.program import Program, plain_program
from trefoil.site.runtime import runtime_files
from trefoil.site.shell import inlined
from trefoil.site.shortcuts import PACKED, quick_program
from trefoil.version import VERSION

Site = dict[str, bytes]

# The page never shows these. A system keeps its own copy of an installed app's icon.
_NOT_FOR_OFFLINE = ("preview.png", "icons/icon-512.png", "icons/maskable-512.png")


class Options(NamedTuple):
    issues_url: str = ""
    site_url: str = ""
    language: str = catalogues.ENGLISH
    game: Variant = TREFOIL
    plain: bool = False
    network_first: bool = False
    extra_catalogues: tuple[Catalogue, ...] = ()
    """Languages that have no file, such as a test's."""


def assemble(options: Options) -> Site:
    modules = node_modules()
    site: Site = {"licences.txt": licences_text(modules).encode()}
    # Only those that are named: a stray file that the host refused would end offline play.
    naming = sources.read("index.html") + sources.read("static/manifest.webmanifest")
    for name in ("preview.png", *re.findall(r'"(icons/[^"]+)"', naming)):
        site[name] = (sources.STATIC / name).read_bytes()

    every = [*map(catalogues.compiled, catalogues.languages()), *options.extra_catalogues]
    by_language = {each["language"]: each for each in every}
    files = {
        code: _add(site, f"text/{code}.json", _json(by_language[code])) for code in by_language
    }
    text_of = partial(_text, by_language[options.language])
    site["manifest.webmanifest"] = _manifest(options.language, text_of)

    make_program = plain_program if options.plain else quick_program
    program = make_program(runtime_files(modules), sources.browser_modules())
    names = _add_program(site, program) | {"catalogues": json.dumps(files)}
    site["index.html"] = _index(names, program, text_of, options).encode()
    site["sw.js"] = _service_worker(site, options).encode()
    return site


def _index(
    names: dict[str, str], program: Program, text_of: Callable[[str], str], options: Options
) -> str:
    template, shell = sources.read("index.html"), inlined(program.scripts)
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
    values |= shell | {"script_policy": program.script_policy} | page.welcome_table(options.game)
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


def _add_program(site: Site, program: Program) -> dict[str, str]:
    folder = f"runtime-{digest(b''.join(program.runtime.values()))}"
    runtime = {f"{folder}/{name}": content for name, content in program.runtime.items()}
    site |= runtime
    app = _add(site, program.app_name, program.app)
    names = {"runtime": folder, "app": app.removesuffix(PACKED), "target": program.app_target}
    config = _add(site, "pyscript.toml", _filled(sources.read("pyscript.toml"), names).encode())

    modules = [name for name in runtime if name.endswith((".js", ".mjs"))]
    downloads = {
        "runtime": folder,
        "modules": modules,
        "sizes": {name: len(site[name]) for name in (*runtime, app, config) if name not in modules},
        "wasmHash": _integrity(program.runtime["pyodide.asm.wasm"]),
    }
    return {"config": config, "downloads": json.dumps(downloads)}


def _add(site: Site, name: str, content: bytes) -> str:
    name = name.replace(".", f"-{digest(content)}.", 1)
    site[name] = content
    return name


def _filled(template: str, values: dict[str, str]) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda match: values[match[1]], template)


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _service_worker(site: Site, options: Options) -> str:
    files = {
        name: _integrity(content) for name, content in site.items() if name not in _NOT_FOR_OFFLINE
    }
    release = {"files": files, "networkFirst": options.network_first}
    return f"const RELEASE = {json.dumps(release)};\n{sources.read('static/sw.js')}"
