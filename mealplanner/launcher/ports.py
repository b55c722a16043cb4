"""Which ports can be listened on."""

import errno
import socket

from mealplanner.launcher.terminal import LaunchError


def check_port(host: str, port: int) -> None:
    try:
        _try_listening(host, port)
    except (OSError, TypeError) as error:  # TypeError is how `bind` refuses a malformed name
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise LaunchError(f"Port {port} is already in use; choose another with --port.") from None
        if code == errno.EACCES:
            raise LaunchError(f"This user may not use port {port}; choose another with --port.") from None
        raise LaunchError(f"{host} is not an address of this machine; choose another with --host.") from None


def free_port(preferred: int | None = None) -> int:
    """The preferred loopback port if it is free, else any that is."""
    try:
        return _try_listening("127.0.0.1", preferred or 0)
    except OSError:
        return _try_listening("127.0.0.1", 0)


def _try_listening(host: str, port: int) -> int:
    """Listen as a server would, so that a port in TIME_WAIT counts as free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as listener:
        return listener.getsockname()[1]
