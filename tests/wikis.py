"""Wikis on loopback: a real MediaWiki, and a front that records requests and spoils them on demand."""

import json
import os
import shutil
import socket
import subprocess
import threading
import time
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

import httpx
from sqlalchemy import select

from conceptsum.store import schema

CONTACT = "operator@example.org"
MEDIAWIKI_HOME = Path(os.environ.get("MEDIAWIKI_HOME", "/usr/share/mediawiki"))

# Anyone may edit, move and delete. Nothing is cached, so that putting the database back resets the wiki.
OPEN_TO_ALL = """
foreach ( [ 'move', 'delete', 'suppressredirect', 'noratelimit' ] as $right ) {
    $wgGroupPermissions['*'][$right] = true;
}
$wgMainCacheType = $wgParserCacheType = CACHE_NONE;
if ( isset( $_SERVER['HTTP_SMALL_RESULTS'] ) ) {
    $wgAPIMaxResultSize = 4000;
}
"""


@dataclass
class Reply:
    """`cut` sends only that many bytes of the body. `stall` is the seconds of silence before it."""

    body: bytes | str | dict = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: int | None = None
    stall: float = 0


@dataclass
class Request:
    method: str
    path: str
    parameters: dict
    headers: dict
    time: float


class Front(ThreadingHTTPServer):
    """Answers with the next of `faults` while there are any, and otherwise with `answer(request)`.

    A fault is a Reply, a function like `answer`, or None to let one request through.
    """

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.faults = deque()
        self.requests = []
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.root}/api.php"

    def titles(self):
        """Every title that was asked for, with repeats."""
        asked = [request.parameters.get("titles") for request in self.requests]
        return [title for titles in asked if titles for title in titles.split("|")]

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = url.query or self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        parameters = dict(parse_qsl(query, keep_blank_values=True))
        request = Request(self.command, url.path, parameters, dict(self.headers), time.monotonic())
        self.server.requests.append(request)
        reply = (self.server.faults and self.server.faults.popleft()) or self.server.answer
        reply = reply(request) if callable(reply) else reply
        body = json.dumps(reply.body) if isinstance(reply.body, dict) else reply.body
        body = body.encode() if isinstance(body, str) else body
        time.sleep(reply.stall)
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: reply.cut])

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(answer):
    with Front(answer) as front:
        threading.Thread(target=front.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield front
        finally:
            front.shutdown()


@contextmanager
def closed_port():
    """The URL of a port that we hold and never listen on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def write_dump(path, pages, base=None, first_id=1):
    """Write {title: wikitext} as a MediaWiki export. Its ids are made up."""
    site = f"<siteinfo><base>{base}Main_Page</base><case>first-letter</case></siteinfo>" if base else ""
    entries = [
        f"<page><title>{escape(title)}</title><ns>0</ns><id>{number}</id><revision><id>{number}</id>"
        "<timestamp>2020-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>"
        f"<model>wikitext</model><format>text/x-wiki</format><text>{escape(text)}</text></revision></page>"
        for number, (title, text) in enumerate(pages.items(), first_id)
    ]
    head = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">'
    path.write_text("\n".join([head, site, *entries, "</mediawiki>"]), encoding="utf-8")
    return path


class MediaWiki:
    """A running MediaWiki, and an editor's hands."""

    def __init__(self, folder, root, client):
        self.folder, self.root, self._client = folder, root, client

    def answer(self, request, small_results=False):
        """With `small_results`, the wiki splits a reply at 4 kB, as it otherwise does at 8 MiB."""
        headers = {"Small-Results": "1"} if small_results else {}
        reply = self._client.post(self.root + request.path, data=request.parameters, headers=headers)
        return Reply(reply.content, reply.status_code)

    def edit(self, title, text):
        self.ask(action="edit", title=title, text=text)

    def move(self, old, new, redirect=True):
        self.ask(action="move", to=new, **{"from": old}, **({} if redirect else {"noredirect": 1}))

    def delete(self, title):
        self.ask(action="delete", title=title)

    def reset(self):
        shutil.rmtree(self.folder / "data")
        shutil.copytree(self.folder / "pristine", self.folder / "data")

    def ask(self, **parameters):
        query = {"action": "query", "format": "json", "token": "+\\", **parameters}
        reply = self._client.post(f"{self.root}/api.php", data=query).json()
        assert "error" not in reply, reply
        return reply


@contextmanager
def mediawiki(setup_script, folder, dump):
    """Install a MediaWiki in a new folder, load a dump into it, and serve it."""
    with closed_port() as root:
        port = root.rpartition(":")[2]
        done = subprocess.run(["bash", setup_script, folder, port, dump], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write(OPEN_TO_ALL)
    shutil.copytree(folder / "data", folder / "pristine")
    server = subprocess.Popen(
        ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI_HOME],
        env={**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        # The retries wait for the server to listen.
        with httpx.Client(transport=httpx.HTTPTransport(retries=6), timeout=120) as client:
            client.get(f"{root}/api.php?action=query&format=json").raise_for_status()
            yield MediaWiki(folder, root, client)
    finally:
        server.terminate()
        server.wait()


def contents(kb):
    """What a store holds of its wiki: {title: (kind, target or paragraph)}."""
    with kb.reading() as connection:
        rows = connection.execute(select(schema.pages).where(schema.IN_FORCE))
        return {row.title: (row.kind, row.target or row.paragraph) for row in rows}
