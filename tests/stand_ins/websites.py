"""Loopback web servers that answer as a test tells them to, and a resolver that asks nobody."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mealplanner.outbound import guard


class Visit(BaseHTTPRequestHandler):
    def serve(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.visits.append(self)
        with suppress(OSError):
            self.server.answer(self)

    do_GET = do_PUT = do_DELETE = do_PROPFIND = do_REPORT = do_MKCALENDAR = serve

    def reply(self, status=200, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def website(settings):
    """Starts a server that calls `answer(visit)`. It has `url`, `server_port` and `visits`."""
    settings.ALLOW_PRIVATE_HOSTS = ["127.0.0.1"]
    servers = []

    def start(answer, tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Visit)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.answer, server.visits, server.url = answer, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


class Names(dict):
    def __init__(self):
        self.asked = []

    def resolve(self, host):
        self.asked.append(host)
        return self.get(host, [])


@pytest.fixture
def names(monkeypatch, settings):
    """Host names and their IPs. No other name resolves."""
    known = Names()
    monkeypatch.setattr(guard, "resolve", known.resolve)
    settings.OFFLINE = False
    return known
