"""HTTP to addresses that users give.

    with Session(seconds=15) as session:
        answer = session.request("GET", url)

Every request and redirect passes the guard, and connects to the IPs that it checked. Proxy variables
and .netrc are not read. Any failure is a Refusal with a sentence to show.
"""

import ssl
import time
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urljoin

import httpcore2
import httpx2

from mealplanner.errors import TooLarge
from mealplanner.outbound.guard import Address, Barred, Unreachable, checked_address, read_address

MOST_REDIRECTS = 5
MOST_BYTES = 5 * 1024 * 1024
_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {"user-agent": "Mealplanner", "accept": "*/*", "accept-encoding": "gzip"}
_FAULTS = (httpcore2.NetworkError, httpcore2.ProtocolError, httpx2.HTTPError, httpx2.InvalidURL)


@dataclass(frozen=True)
class HttpAnswer:
    url: str  # After redirects.
    status: int
    headers: Mapping[str, str]  # Names match in any case.
    body: bytes


@dataclass(frozen=True)
class Login:
    """Sent only to the server at `url`, wherever redirects and links lead."""

    url: str
    username: str
    password: str = field(repr=False)

    def is_for(self, address: Address) -> bool:
        own = read_address(self.url)
        there, here = (address.scheme, address.port), (own.scheme, own.port)
        upgraded = (here, there) == (("http", 80), ("https", 443))
        return address.host == own.host and (there == here or upgraded)


class _BasicOrDigest(httpx2.Auth):
    """Basic, until the server asks for Digest."""

    def __init__(self, login: Login) -> None:
        self._basic = httpx2.BasicAuth(login.username, login.password)
        self._digest = httpx2.DigestAuth(login.username, login.password)

    def auth_flow(self, request: httpx2.Request) -> Generator[httpx2.Request, httpx2.Response, None]:
        # Once Digest has a challenge to answer, it replaces the header.
        yield from self._digest.auth_flow(next(self._basic.auth_flow(request)))


class Session:
    """For one thread. `seconds` covers all its requests: look-ups, redirects and bodies that trickle."""

    def __init__(self, *, seconds: float, login: Login | None = None) -> None:
        self._login, self._seconds = login, seconds
        self._auth = _BasicOrDigest(login) if login else httpx2.Auth()
        self._network = _Network()
        self._pool = httpcore2.ConnectionPool(network_backend=self._network)
        self.renew()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.close()

    def renew(self) -> None:
        """Starts the clock again, for the next piece of a long piece of work."""
        self._network.ends_at = time.monotonic() + self._seconds

    def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        body: bytes = b"",
        most_bytes: int = MOST_BYTES,
    ) -> HttpAnswer:
        """Any status is an answer. `most_bytes` limits the body after it is decompressed."""
        sent = _HEADERS | {name.lower(): value for name, value in (headers or {}).items()}
        host = read_address(url).host
        for _ in range(MOST_REDIRECTS + 1):
            try:
                answer = self._signed(method, url, sent, body, most_bytes)
            except httpcore2.TimeoutException:
                raise Unreachable(f"{host} did not answer within {self._seconds:g} seconds.") from None
            except _FAULTS as fault:
                raise Unreachable(_explain(fault, host)) from None
            if not _redirects(answer.status, answer.headers):
                return answer
            try:
                url = urljoin(answer.url, answer.headers["location"])
            except ValueError:
                raise Barred(f"{host} redirects to something that is not a web address.") from None
            host = read_address(url).host
            if answer.status == 303:
                method, body = "GET", b""
        raise Unreachable(f"{host} redirects more than {MOST_REDIRECTS} times.")

    def _signed(
        self, method: str, url: str, headers: dict[str, str], body: bytes, most_bytes: int
    ) -> HttpAnswer:
        """One request, with the login if it is this server's. A Digest challenge makes it two."""
        address = read_address(url)
        lines = list(({"host": address.url.split("/")[2]} | headers).items())
        if not (self._login and self._login.is_for(address)):
            return self._once(method, address, lines, body, most_bytes)
        request = httpx2.Request(method, address.url)
        request.headers.encoding = "utf-8"  # Digest puts the user's name in a header as it is.
        flow = self._auth.sync_auth_flow(request)
        request = next(flow)
        while True:
            signature = ("authorization", request.headers["authorization"].encode())
            answer = self._once(method, address, [*lines, signature], body, most_bytes)
            try:
                request = flow.send(httpx2.Response(answer.status, headers=answer.headers, request=request))
            except StopIteration:
                return answer
            except (ValueError, NotImplementedError, httpx2.ProtocolError):
                message = f"{address.host} asks for a kind of Digest sign-in that Mealplanner cannot do."
                raise Unreachable(message) from None

    def _once(
        self,
        method: str,
        address: Address,
        headers: Sequence[tuple[str, str | bytes]],
        body: bytes,
        most_bytes: int,
    ) -> HttpAnswer:
        if address.host not in self._network.ips:
            self._network.ips[address.host] = checked_address(address.url, seconds=self._network.left()).ips
        with self._pool.stream(method, address.url, headers=headers, content=body or None) as raw:
            response = httpx2.Response(raw.status, headers=raw.headers, content=raw.iter_stream())
            received = bytearray()
            for chunk in () if _redirects(raw.status, response.headers) else response.iter_bytes():
                self._network.left()
                received += chunk
                if len(received) > most_bytes:
                    raise TooLarge(f"{address.host} sent more than {most_bytes / 2**20:.3g} MB.")
            return HttpAnswer(address.url, raw.status, response.headers, bytes(received))


def _redirects(status: int, headers: Mapping[str, str]) -> bool:
    return status in _REDIRECTS and "location" in headers


def _explain(fault: Exception, host: str) -> str:
    if "certificate" in str(fault).lower():
        return f"The certificate of {host} is not trusted. It may have expired, or be self-signed."
    if isinstance(fault, httpcore2.ConnectError):
        return f"Could not connect to {host}. It may be down, or the address may be wrong."
    return f"{host} broke off, or sent an answer that could not be read."


class _Network(httpcore2.NetworkBackend):
    """Connects to checked IPs only. TLS still verifies the host's name."""

    def __init__(self) -> None:
        self.ips: dict[str, tuple[str, ...]] = {}
        self.ends_at = 0.0

    def left(self) -> float:
        if (seconds := self.ends_at - time.monotonic()) <= 0:
            raise httpcore2.ReadTimeout
        return seconds

    def connect_tcp(self, host: str, port: int, *args: Any, **options: Any) -> httpcore2.NetworkStream:
        *others, last = self.ips[host.strip("[]")]
        for ip in others:
            try:
                return _Stream(httpcore2.SyncBackend().connect_tcp(ip, port, min(3, self.left() / 2)), self)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return _Stream(httpcore2.SyncBackend().connect_tcp(last, port, self.left()), self)


class _Stream(httpcore2.NetworkStream):
    """Each wait gets only the time that is left. A timeout per read would let a server drip for ever."""

    def __init__(self, stream: httpcore2.NetworkStream, network: _Network) -> None:
        self._stream, self._network = stream, network

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._network.left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        for start in range(0, len(buffer), 4096):
            self._stream.write(buffer[start : start + 4096], self._network.left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        return _Stream(
            self._stream.start_tls(ssl_context, server_hostname, self._network.left()), self._network
        )

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
