"""Which ports can be listened on."""

import socket


def listen(host: str, port: int) -> socket.socket:
    """Listen as a server would, so that a port in TIME_WAIT counts as free. Raises OSError."""
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def free_port(preferred: int | None = None) -> int:
    """The preferred loopback port if it is free, else any that is."""
    try:
        listener = listen("127.0.0.1", preferred or 0)
    except OSError:
        listener = listen("127.0.0.1", 0)
    with listener:
        return listener.getsockname()[1]
