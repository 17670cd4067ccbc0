"""Puts the whole site together, in memory.

Whatever the page loads is named by its content, so one index.html can only ever meet the files of
its own release, whatever a cache has kept.
"""

import base64
import hashlib
import json
import re
from html import escape
from typing import NamedTuple

from trefoil.site import page, sources
from trefoil.site.bytecode import app_archive, library_archive
from trefoil.site.licences import licences_text
from trefoil.site.runtime import digest, runtime_files
from trefoil.site.shell import inlined, without_comments
from trefoil.version import VERSION

Site = dict[str, bytes]

# boot.js unpacks these. Named ".gz", some hosts would unpack them first.
_PACKED = ".packed"
_NOT_FOR_OFFLINE = ("preview.png",)


class Options(NamedTuple):
    issues_url: str = ""
    site_url: str = ""
    network_first: bool = False


def assemble(options: Options) -> Site:
    site: Site = {"licences.txt": licences_text().encode()}
    for path in sorted((sources.STATIC / "icons").iterdir()):
        site[f"icons/{path.name}"] = path.read_bytes()
    for name in ("manifest.webmanifest", "preview.png"):
        site[name] = (sources.STATIC / name).read_bytes()

    names, shell = _add_program(site), inlined()
    release = digest(json.dumps([names, shell]).encode() + sources.read("index.html").encode())
    settings = {
        "version": f"{VERSION} ({release[:7]})",
        "issues_url": options.issues_url,
        "site_url": options.site_url and options.site_url.rstrip("/") + "/",
    }
    values = {name: escape(text) for name, text in (names | settings).items()}
    values |= {f"{name}_hash": _integrity(text.encode()) for name, text in shell.items()}
    template = without_comments(sources.read("index.html"))
    site["index.html"] = _filled(template, values | shell | page.welcome_table()).encode()
    site["sw.js"] = _service_worker(site, options).encode()
    return site


def _add_program(site: Site) -> dict[str, str]:
    runtime = runtime_files() | {f"python_stdlib.zip{_PACKED}": library_archive()}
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


def _service_worker(site: Site, options: Options) -> str:
    files = {
        name: _integrity(content) for name, content in site.items() if name not in _NOT_FOR_OFFLINE
    }
    release = {
        "id": digest(json.dumps(files).encode()),
        "files": files,
        "networkFirst": options.network_first,
    }
    return f"const RELEASE = {json.dumps(release)};\n{sources.read('static/sw.js')}"
