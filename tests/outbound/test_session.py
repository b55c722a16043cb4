import datetime as dt
import gzip
import ssl
import time

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mealplanner.errors import TooLarge
from mealplanner.outbound.guard import Barred, Unreachable
from mealplanner.outbound.session import Login, Session
from tests.stand_ins.digest_server import DigestGate


def get(url, *, seconds=20, login=None, **options):
    with Session(seconds=seconds, login=login) as session:
        return session.request("GET", url, **options)


def soup(visit):
    visit.reply(body=b"soup")


def test_it_connects_to_the_checked_ip_after_one_look_up_and_past_any_proxy(
    website, names, settings, monkeypatch, tmp_path
):
    site, proxy = website(soup), website(soup)
    settings.ALLOW_PRIVATE_HOSTS, names["nas.example"] = ["nas.example"], ["127.0.0.1"]
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url)

    assert get(f"http://nas.example:{site.server_port}/").body == b"soup"
    assert names.asked == ["nas.example"] and not proxy.visits
    assert site.visits[0].headers["Host"] == f"nas.example:{site.server_port}"
    assert "Authorization" not in site.visits[0].headers


def test_a_redirect_is_checked_again(website, names):
    inner, names["inner.example"] = website(soup), ["127.0.0.1"]
    outer = website(lambda visit: visit.reply(302, Location=f"http://inner.example:{inner.server_port}/"))

    with pytest.raises(Barred, match="private address"):
        get(outer.url)
    assert not inner.visits


def test_a_password_follows_a_redirect_only_on_its_own_server(website, names, settings):
    other, names["other.example"] = website(soup), ["127.0.0.1"]
    onward = {"/": "/host", "/host": f"http://other.example:{other.server_port}/", "/port": other.url}
    own = website(lambda visit: visit.reply(307, Location=onward[visit.path]))
    settings.ALLOW_PRIVATE_HOSTS = ["127.0.0.1", "other.example"]

    for path in ("/", "/port"):
        assert get(own.url + path, login=Login(own.url, "me", "secret")).body == b"soup"
    assert ["Authorization" in visit.headers for visit in own.visits] == [True] * 3
    assert ["Authorization" in visit.headers for visit in other.visits] == [False] * 2


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_headers_or_a_body_that_trickle_meet_the_deadline(website, start):
    def drip(visit):
        visit.wfile.write(start)
        for _ in range(200):
            visit.wfile.write(b"x")
            time.sleep(0.02)

    with pytest.raises(Unreachable, match="did not answer within"):
        get(website(drip).url, seconds=0.2)


def test_a_body_is_limited_after_decompression(website):
    site = website(lambda visit: visit.reply(body=gzip.compress(b"x" * 100_000), Content_Encoding="gzip"))

    assert len(get(site.url).body) == 100_000
    with pytest.raises(TooLarge):
        get(site.url, most_bytes=99_999)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda visit: visit.reply(302, Location="/"), "redirects more than"),
        (lambda visit: visit.wfile.write(b"soup\r\n\r\n"), "could not be read"),
        (lambda visit: visit.reply(body=b"soup", Content_Encoding="gzip"), "could not be read"),
    ],
)
def test_a_broken_server_is_explained(website, answer, words):
    with pytest.raises(Unreachable, match=words):
        get(website(answer).url)


def test_https_verifies_the_certificate_against_the_name(website, names, settings, monkeypatch, tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), dt.datetime.now(dt.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=nas.example"), dt.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("nas.example")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, both = serialization.Encoding.PEM, tmp_path / "nas.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    both.write_bytes(certificate.public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(both)
    port = website(soup, tls).server_port
    settings.ALLOW_PRIVATE_HOSTS = ["nas.example", "other.example"]
    names.update(dict.fromkeys(settings.ALLOW_PRIVATE_HOSTS, ("127.0.0.1",)))
    monkeypatch.setenv("SSL_CERT_FILE", str(both))

    assert get(f"https://nas.example:{port}").body == b"soup"
    with pytest.raises(Unreachable, match="certificate"):
        get(f"https://other.example:{port}")


def test_a_digest_challenge_is_answered_once_and_again_when_it_goes_stale(website):
    gate = DigestGate("me", "secret", soup)
    site = website(gate)
    with Session(seconds=20, login=Login(site.url, "me", "secret")) as session:
        for gate.nonce in ("first", "first", "second"):
            assert session.request("PUT", f"{site.url}/a%20b?c=d", body=b"x").body == b"soup"

    assert [visit.headers["Authorization"].split()[0] for visit in site.visits] == ["Basic"] + ["Digest"] * 4


def test_only_its_own_server_has_a_digest_challenge_answered(website):
    other = website(DigestGate("me", "secret", soup))
    own = website(DigestGate("me", "secret", lambda visit: visit.reply(307, Location=other.url)))

    assert get(own.url, login=Login(own.url, "me", "secret")).status == 401
    assert ["Authorization" in visit.headers for visit in other.visits] == [False]


@pytest.mark.parametrize(
    "fields",
    ["nonsense", 'realm="a"', 'realm="a",nonce="b",qop="auth-int"', 'realm="a",nonce="b",algorithm=X'],
)
def test_a_digest_challenge_that_cannot_be_answered_is_explained(website, fields):
    site = website(lambda visit: visit.reply(401, WWW_Authenticate=f"Digest {fields}"))

    with pytest.raises(Unreachable, match="kind of Digest"):
        get(site.url, login=Login(site.url, "me", "secret"))
