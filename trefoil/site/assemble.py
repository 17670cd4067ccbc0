"""Puts the whole site together, in memory.

Whatever the page loads is named by its content, so one index.html can only ever meet the files of
its own release, whatever a cache has kept.
"""

import json
import re
from collections.abc import Callable
from functools import partial
from html import escape

from trefoil.engine.errors import TrefoilError
from trefoil.site import catalogues, guides, page, sources
from trefoil.site.cache import digest, node_modules
from trefoil.site.catalogues import Catalogue
from trefoil.site.licences import licences_text
from trefoil.site.markup import canonical, filled, html, integrity, with_texts
from trefoil.site.options import Options
from trefoil.site.program import Program, plain_program, runtime_files
from trefoil.site.shell import inlined
from trefoil.site.shortcuts import PACKED, quick_program
from trefoil.text.words import Words
from trefoil.version import VERSION

Site = dict[str, bytes]

# The page never shows these. A system keeps its own copy of an installed app's icon.
_NOT_FOR_OFFLINE = ("preview.png", "icons/icon-512.png", "icons/maskable-512.png")


def assemble(options: Options) -> Site:
    home = options.site_url.removesuffix("index.html")
    options = options._replace(site_url=options.site_url and home.rstrip("/") + "/")
    modules = node_modules()
    site: Site = {"licences.txt": licences_text(modules).encode()}
    # Only those that are named: a stray file that the host refused would end offline play.
    naming = sources.read("index.html") + sources.read("static/manifest.webmanifest")
    for name in ("preview.png", *re.findall(r'"(icons/[^"]+)"', naming)):
        site[name] = (sources.STATIC / name).read_bytes()

    every = [*map(catalogues.compiled, catalogues.languages()), *options.extra_catalogues]
    words = {each["language"]: guides.words_for(each | {"site": options.title}) for each in every}
    shipped = {e["language"]: _for_page(e, words[e["language"]], options) for e in every}
    files = {code: _add(site, f"text/{code}.json", _json(shipped[code])) for code in shipped}
    text_of = partial(_text, shipped[options.language])
    site["manifest.webmanifest"] = _manifest(options, text_of)

    make_program = plain_program if options.plain else quick_program
    program = make_program(runtime_files(modules), sources.browser_modules())
    names = _add_program(site, program) | {"catalogues": json.dumps(files)}
    site["index.html"] = _index(names, program, text_of, options).encode()
    site["sw.js"] = _service_worker(site, words, options).encode()
    return site | guides.guides([*words.values()], options)


def _for_page(catalogue: Catalogue, words: Words, options: Options) -> Catalogue:
    """A catalogue without the guides' sentences, and with those that scripts use filled in."""
    messages, game = catalogue["messages"].items(), words(f"game.{options.game.id}")
    kept = {key: text for key, text in messages if not key.startswith("guides.")}
    kept |= {key: words(key, game=game) for key in kept if key.startswith("page.")}
    kept["page.title"] = guides.titled("page.title", options.game, words)
    return catalogue | {"site": options.title, "messages": kept}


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
        "site_url": options.site_url,
        "title": options.title,
    }
    values = {name: escape(text) for name, text in (names | settings).items()}
    values |= {f"{name}_hash": integrity(text.encode()) for name, text in shell.items()}
    values["canonical"] = html(*canonical(options.site_url)) if options.site_url else ""
    values |= shell | {"script_policy": program.script_policy} | page.welcome_table(options.game)
    return with_texts(filled(template, values), text_of)


def _text(catalogue: Catalogue, key: str) -> str:
    text = catalogue["messages"].get(key)
    if not isinstance(text, str):
        raise TrefoilError(f"The page needs {key} in trefoil.pot, with no plural.")
    return text


def _manifest(options: Options, text_of: Callable[[str], str]) -> bytes:
    manifest = json.loads(sources.read("static/manifest.webmanifest"))
    manifest |= dict.fromkeys(("name", "short_name"), options.title)
    return _json(manifest | {"lang": options.language, "description": text_of("page.summary")})


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _add_program(site: Site, program: Program) -> dict[str, str]:
    folder = f"runtime-{digest(b''.join(program.runtime.values()))}"
    runtime = {f"{folder}/{name}": content for name, content in program.runtime.items()}
    site |= runtime
    app = _add(site, program.app_name, program.app)
    names = {"runtime": folder, "app": app.removesuffix(PACKED), "target": program.app_target}
    config = _add(site, "pyscript.toml", filled(sources.read("pyscript.toml"), names).encode())

    modules = [name for name in runtime if name.endswith((".js", ".mjs"))]
    downloads = {
        "runtime": folder,
        "modules": modules,
        "sizes": {name: len(site[name]) for name in (*runtime, app, config) if name not in modules},
        "wasmHash": integrity(program.runtime["pyodide.asm.wasm"]),
    }
    return {"config": config, "downloads": json.dumps(downloads)}


def _add(site: Site, name: str, content: bytes) -> str:
    name = name.replace(".", f"-{digest(content)}.", 1)
    site[name] = content
    return name


def _service_worker(site: Site, words: dict[str, Words], options: Options) -> str:
    files = {name: integrity(site[name]) for name in site if name not in _NOT_FOR_OFFLINE}
    offline = {code: guides.offline_page(each) for code, each in words.items()}
    release = {"files": files, "offline": offline, "networkFirst": options.network_first}
    return f"const RELEASE = {json.dumps(release)};\n{sources.read('static/sw.js')}"
