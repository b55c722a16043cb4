"""Decides whether an address that a user gave may be reached. To reach it, use `session.Session`."""

import ipaddress
import re
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import quote, urlsplit

from django.conf import settings

from mealplanner.errors import Refusal

LONGEST_URL = 2000
_PORTS = {"http": 80, "https": 443}
_KEPT_IN_PATHS = "/%:@!$&'()*+,;=?~"
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# Older Pythons take parts of these for public.
_SPECIAL = [ipaddress.ip_network(block) for block in ("192.0.0.0/24", "2001::/23", "2002::/16", "3fff::/20")]


class Barred(Refusal):
    """The address is malformed or not allowed. Trying again will not help."""

    code = "address_refused"


class Unreachable(Refusal):
    """The address is allowed, but no usable answer came. Trying again may help."""

    code = "unreachable"


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str  # ASCII, in lower case, without brackets.
    port: int
    target: str  # The path and the query.

    @property
    def url(self) -> str:
        """Rebuilt from the checked parts, so that no other parser can read another host in it."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}{self.target}"


@dataclass(frozen=True)
class CheckedAddress(Address):
    ips: tuple[str, ...]


def checked_address(url: str, *, seconds: float = 10) -> CheckedAddress:
    """The address with the IPs that may be connected to. Raises Barred or Unreachable."""
    address = read_address(url)
    host, literal = address.host, _literal(address.host)
    allowed = is_allowed(host)
    if not allowed:
        if (literal and not is_public(literal)) or f".{host}".endswith(".localhost"):
            raise _private(host)
        if settings.OFFLINE:
            raise Barred(
                f"Mealplanner is set to stay offline (MEALPLANNER_OFFLINE), so {host} was not contacted. "
                "A host on your own network can be listed in MEALPLANNER_ALLOW_PRIVATE_HOSTS."
            )
    ips = (str(literal),) if literal else _resolve_within(host, seconds)
    if not allowed and not all(is_public(ipaddress.ip_address(ip)) for ip in ips):
        raise _private(host)
    return CheckedAddress(address.scheme, host, address.port, address.target, ips)


def read_address(url: str) -> Address:
    """Checks the form alone, and looks nothing up."""
    url = url.strip()
    if len(url) > LONGEST_URL:
        raise Barred(f"An address can have at most {LONGEST_URL:,} characters.")
    try:
        parts = urlsplit(url)
        if parts.scheme not in _PORTS:
            raise Barred("The address must start with https:// or http://.")
        if "@" in parts.netloc:
            raise Barred("Leave the user name and password out of the address.")
        host = _plain(parts.hostname or "").encode("idna").decode()
        well_formed = _literal(host) if ":" in host else re.fullmatch(r"[a-z0-9_.-]{1,253}", host)
        if not well_formed or "%" in host or parts.port == 0 or re.search(r"[\x00-\x1f\x7f]", url):
            raise ValueError
        target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), _KEPT_IN_PATHS)
        return Address(parts.scheme, host, parts.port or _PORTS[parts.scheme], target)
    except ValueError:
        raise Barred("That is not a web address. Check it for typing mistakes.") from None


def is_allowed(host: str) -> bool:
    return host in map(_plain, settings.ALLOW_PRIVATE_HOSTS)


def is_public(ip: IPv4Address | IPv6Address) -> bool:
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in _NAT64:
            return is_public(IPv4Address(ip.packed[-4:]))
        if ip not in _GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in block for block in _SPECIAL)


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _resolve_within(host: str, seconds: float) -> tuple[str, ...]:
    # The system's resolver takes no timeout, so it is left behind on a thread if it hangs.
    answer: Future[list[str]] = Future()

    def ask() -> None:
        try:
            answer.set_result(resolve(host))
        except (OSError, ValueError):
            answer.set_result([])

    threading.Thread(target=ask, daemon=True).start()
    try:
        ips = answer.result(seconds)
    except TimeoutError:
        raise Unreachable(f"Looking up {host} took too long.") from None
    if not ips:
        raise Unreachable(f"No server called {host} was found. Check the address.")
    return tuple(dict.fromkeys(ips))


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))  # Such as 127.1, 0x7f000001 and 2130706433.
    return None


def _plain(host: str) -> str:
    return host.lower().strip("[]").removesuffix(".")


def _private(host: str) -> Barred:
    return Barred(
        f"{host} is a private address, so it was not contacted. "
        "Whoever runs this Mealplanner can allow it in MEALPLANNER_ALLOW_PRIVATE_HOSTS."
    )
