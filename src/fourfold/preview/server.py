"""Serves the last good build from memory, on 127.0.0.1 only. It reads no file, so it can leak none."""

import json
import mimetypes
import threading
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from uuid import uuid4

from fourfold.files import nfc

HOST = "127.0.0.1"
WAIT = 20.0  # seconds that a browser's question is held open
PATIENCE = 1.0  # seconds that a request waits for a build under way, before it gets the last one
_OWN = "/.fourfold/"
_SCRIPT = Path(__file__).with_name("live.js")
_BLANK = b'<!doctype html><meta charset="utf-8"><title>Fourfold</title><body></body>'


class State(NamedTuple):
    files: Mapping[str, bytes]
    problems: list[str]
    site: str  # changes with the files
    stamp: str  # changes with the files or the problems


class Server(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), Handler)
        self.script = _SCRIPT.read_bytes()
        self.changed = threading.Condition()
        self.idle = threading.Event()
        self.state = State({}, [], "", "")

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would wait on a name lookup

    def show(self, files: Mapping[str, bytes] | None, problems: list[str]) -> bool:
        """Without `files`, the last good ones stay. Says whether anything changed."""
        old = self.state
        files = old.files if files is None else files
        site = old.site if files == old.files else uuid4().hex
        if (site, problems) == (old.site, old.problems):
            return False
        with self.changed:
            self.state = State(files, problems, site, uuid4().hex)
            self.changed.notify_all()
        return True


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        url = urlsplit("/" + self.path.lstrip("/"))
        # Another site could point its own name at this address, and read the draft.
        if self.headers.get("Host", HOST).rsplit(":", 1)[0] not in (HOST, "localhost"):
            self._send(HTTPStatus.FORBIDDEN, b"", "")
        elif url.path == f"{_OWN}live.js":
            self._send(HTTPStatus.OK, self.server.script, url.path)
        elif url.path == f"{_OWN}state.json":
            with self.server.changed:
                self.server.changed.wait_for(lambda: self.server.state.stamp != url.query, WAIT)
            _, problems, site, stamp = self.server.state
            self._send(
                HTTPStatus.OK, json.dumps({"problems": problems, "site": site, "stamp": stamp}).encode(), url.path
            )
        else:
            self._send_file(url.path)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the build's messages."""

    def _send_file(self, path: str) -> None:
        self.server.idle.wait(PATIENCE)
        files, _, site, _ = self.server.state
        name = nfc(unquote(path[1:])) + "index.html" * path.endswith("/")
        if f"{name}/index.html" in files:
            self._send(HTTPStatus.FOUND, b"", "", {"Location": f"{path}/"})
            return
        found = next((one for one in (name, f"{name}.html") if one in files), "")
        name = found or "404.html"
        data = files.get(name, _BLANK)
        if name.endswith(".html"):
            data += f'<script src="{_OWN}live.js" data-site="{site}"></script>'.encode()
        self._send(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND, data, name)

    def _send(self, status: HTTPStatus, data: bytes, name: str, headers: Mapping[str, str] | None = None) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        usual = {
            "Content-Type": kind + "; charset=utf-8" * kind.startswith("text/"),
            "Content-Length": str(len(data)),
            "Cache-Control": "no-store",
        }
        with suppress(ConnectionError):  # the tab was closed
            self.send_response(status)
            for header in {**usual, **(headers or {})}.items():
                self.send_header(*header)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(data)
