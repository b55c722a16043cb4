"""A phone's signal: a relay on loopback that can be cut.

A browser's own offline switch lets some requests through once a service worker has served a page.
"""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Call(socketserver.BaseRequestHandler):
    def handle(self):
        relay, phone, losing = self.server, self.request, False
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.product_port)) as product:
            while True:
                source = select.select([phone, product], [], [])[0][0]
                data = source.recv(65536)
                if not data or not relay.up:
                    return
                if source is product and losing:
                    relay.lost.append(int(data.split()[1]))
                    return
                if source is phone and data.startswith(b"POST /api/"):
                    losing = len(relay.lost) < relay.answers_to_lose
                (product if source is phone else phone).sendall(data)


@contextmanager
def signal_to(port):
    """Set `up` to cut it, and `answers_to_lose` to let additions arrive unacknowledged."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Call) as relay:
        relay.daemon_threads = True
        relay.product_port, relay.up, relay.answers_to_lose, relay.lost = port, True, 0, []
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()
