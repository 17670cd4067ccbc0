"""`trefoil serve`: the game on this computer, rebuilt whenever its sources change."""

import argparse
import errno
import mimetypes
import re
import sys
import threading
import webbrowser
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer
from typing import Any

from trefoil.engine.errors import TrefoilError
from trefoil.site.assemble import Site, assemble
from trefoil.site.options import Options
from trefoil.site.sources import fingerprint

# The system's own table may lack these, or be wrong, and browsers insist on them.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".toml": "text/plain",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def content_type(name: str) -> str:
    known = _TYPES.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
    return known or "application/octet-stream"


class _LiveSite:
    def __init__(self) -> None:
        self.files: Site = {}
        self._built_from: object = None
        self._lock = threading.Lock()

    def refresh(self) -> None:
        with self._lock:
            sources = fingerprint()
            if sources != self._built_from:
                self.files = assemble(Options(network_first=True))
                self._built_from = sources


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, site: _LiveSite, *args: Any) -> None:
        self.site = site
        super().__init__(*args)

    def do_GET(self) -> None:
        name = re.sub("/$", "/index.html", self.path.partition("?")[0]).lstrip("/")
        try:
            if name.endswith("index.html"):
                self.site.refresh()
        except TrefoilError as error:
            print(f"trefoil: {error}", file=sys.stderr)
            self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
            return
        if f"{name}/index.html" in self.site.files:
            self._send(HTTPStatus.MOVED_PERMANENTLY, "Location", f"/{name}/", b"")
        elif (body := self.site.files.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._send(HTTPStatus.OK, "Content-Type", content_type(name), body)

    do_HEAD = do_GET

    def _send(self, status: HTTPStatus, header: str, value: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header(header, value)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: the address should remain the last thing on the terminal."""


class Server(ThreadingHTTPServer):
    """An HTTP server that starts at once, and is quiet about dropped connections."""

    request_queue_size = 64

    def server_bind(self) -> None:
        # On Windows, reusing an address means sharing it with whoever is listening there.
        self.allow_reuse_address = sys.platform != "win32"
        # HTTPServer's own also looks up the host's name, which stalls where DNS is slow.
        TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()[:2]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reload drops its downloads
            super().handle_error(request, client_address)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _listen(host: str, port: int, site: _LiveSite) -> Server:
    if not 0 <= port <= 65535:
        raise TrefoilError(f"There is no port {port}. Give --port a number up to 65535.")
    try:
        return Server((host, port), partial(_Handler, site))
    except (OSError, TypeError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise TrefoilError(f"Port {port} is busy. Choose another with --port.") from None
        failure = f"Cannot serve on {host!r}, port {port} ({error})."
        raise TrefoilError(f"{failure} Check --host and --port.") from None


def run(args: argparse.Namespace) -> int:
    site = _LiveSite()
    with _listen(args.host, args.port, site) as server:
        site.refresh()
        host = "127.0.0.1" if args.host in ("", "0.0.0.0") else args.host
        address = f"http://{host}:{server.server_port}/"
        print(f"Trefoil is at {address} (Ctrl-C stops it)", flush=True)
        if not args.no_browser:
            # Some browsers hold the call until they exit.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
    return 0
