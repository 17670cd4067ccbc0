"""A loopback server that behaves like GitHub Pages: a sub-path, gzip and a ten-minute cache."""

import gzip
import hashlib
import socket
import threading
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, NamedTuple, Self

from trefoil.cli.serve import Server, content_type

SUB_PATH = "/someone/trefoil/"
_COMPRESSED_TYPES = ("text/", "json", "svg", "wasm")


class Sent(NamedTuple):
    name: str
    status: int
    size: int


@lru_cache(maxsize=256)
def encoded(name: str, content: bytes) -> tuple[bytes, bool, str]:
    """The body as sent, whether it is gzipped, and its ETag."""
    compress = any(kind in content_type(name) for kind in _COMPRESSED_TYPES)
    body = gzip.compress(content, 6) if compress else content
    return body, compress, f'"{hashlib.sha256(content).hexdigest()[:16]}"'


class PagesServer:
    """Assign `files` to deploy a release. A name in `broken` is cut off halfway.

    Set `moved_to` to a path, and the site is there, with its old addresses leading to it.
    """

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        self.broken: set[str] = set()
        self.moved_to = ""
        self.sent: list[Sent] = []
        self.connections: list[socket.socket] = []
        self._port = 0
        self._server: Server | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}{SUB_PATH}"

    def start(self) -> None:
        """After a stop, it comes back at the same address."""
        for name, content in self.files.items():
            encoded(name, content)  # so that no request waits for gzip
        self._server = Server(("127.0.0.1", self._port), partial(_Handler, self))
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        """Also ends keep-alive connections, which would go on serving."""
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
        while self.connections:
            with suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, pages: PagesServer, connection: socket.socket, *args: Any) -> None:
        self.pages = pages
        pages.connections.append(connection)
        with suppress(ConnectionError):
            super().__init__(connection, *args)

    def do_GET(self) -> None:
        home = self.pages.moved_to or SUB_PATH
        if home != SUB_PATH and self.path.startswith(SUB_PATH):
            self.send_response(HTTPStatus.MOVED_PERMANENTLY)
            self.send_header("Location", self.path.replace(SUB_PATH, home, 1))
            self.send_header("Content-Length", "0")
            self.end_headers()
            return
        path = self.path.partition("?")[0]
        name = path.removeprefix(home) + "index.html" * path.endswith("/")
        if name not in self.pages.files:
            self.pages.sent.append(Sent(name, HTTPStatus.NOT_FOUND, 0))
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body, compressed, etag = encoded(name, self.pages.files[name])
        fresh = self.headers["If-None-Match"] == etag
        status = HTTPStatus.NOT_MODIFIED if fresh else HTTPStatus.OK
        self.pages.sent.append(Sent(name, status, 0 if fresh else len(body)))
        self.send_response(status)
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", etag)
        self.send_header("Vary", "Accept-Encoding")
        if fresh:
            self.end_headers()
            return
        self.send_header("Content-Type", content_type(name))
        self.send_header("Content-Length", str(len(body)))
        if compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        if name in self.pages.broken:
            body, self.close_connection = body[: len(body) // 2], True
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """`PagesServer.sent` is the log."""
