"""The guard only reads addresses and asks the stand-in resolver. Nothing here opens a socket."""

import threading

import pytest

from mealplanner.outbound import guard
from mealplanner.outbound.guard import Barred, Unreachable, checked_address

PUBLIC = "93.184.216.34"
PRIVATE_V4 = ["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.5", "169.254.7.7", "100.64.0.1"]
PRIVATE_V6 = ["::1", "::", "fe80::1", "fd12::1", "fec0::1", "ff02::1"]
WRAPPED = ["::ffff:127.0.0.1", "::ffff:a01:203", "::10.1.2.3", "64:ff9b::a01:203", "2002:7f00:1::"]


@pytest.mark.parametrize("ip", [*PRIVATE_V4, "224.0.0.1", *PRIVATE_V6, *WRAPPED])
def test_a_private_ip_is_refused_written_out_or_among_a_names_answers(names, ip):
    names["tasks.example"] = [PUBLIC, ip]
    for host in ("tasks.example", f"[{ip}]" if ":" in ip else ip):
        with pytest.raises(Barred, match="private address"):
            checked_address(f"http://{host}/")


@pytest.mark.parametrize(
    "host",
    ["127.1", "2130706433", "0x7f000001", "0177.0.0.1", "LOCALHOST.", "a.localhost", "１２７。0。0。1"],
)
def test_other_spellings_of_loopback_are_refused(names, host):
    with pytest.raises(Barred, match="private address"):
        checked_address(f"http://{host}/")
    assert not names.asked


@pytest.mark.parametrize(
    "url",
    [
        *("", "soup", "ftp://a.example", "file:///soup", "http://", "http://[::1", "http://a b.example"),
        *("http://a.example:0", "http://a.example:99999", "http://me:pw@a.example", "http://a..example"),
        *("http://a.example\\.b.example", "http://a.example/\r\nX: y", "http://a.example/\ud800"),
        "http://a.example/" + "x" * 2000,
    ],
    ids=lambda url: ascii(url[:30]),
)
def test_a_malformed_address_is_refused_without_a_look_up(names, url):
    with pytest.raises(Barred):
        checked_address(url)
    assert not names.asked


def test_a_public_address_comes_back_tidied_with_its_ips(names):
    names["xn--caf-dma.example"] = [PUBLIC, f"::ffff:{PUBLIC}"]
    address = checked_address(" HTTPS://Café.example:443/crème brûlée?a=1%202#top ")

    assert address.url == "https://xn--caf-dma.example/cr%C3%A8me%20br%C3%BBl%C3%A9e?a=1%202"
    assert address.ips == (PUBLIC, f"::ffff:{PUBLIC}")


def test_offline_looks_up_allowed_hosts_and_no_others(names, settings):
    settings.OFFLINE, settings.ALLOW_PRIVATE_HOSTS = True, ["nas.example"]
    names.update({"nas.example": ["192.168.1.5"], "a.nas.example": [PUBLIC]})

    assert checked_address("http://NAS.example:5232").ips == ("192.168.1.5",)
    for host in ("a.nas.example", PUBLIC):
        with pytest.raises(Barred, match="offline"):
            checked_address(f"https://{host}")
    assert names.asked == ["nas.example"]


def test_an_unknown_name_and_a_hanging_resolver_are_explained(names, monkeypatch):
    with pytest.raises(Unreachable, match="No server called"):
        checked_address("https://nowhere.example")
    monkeypatch.setattr(guard, "resolve", lambda host: threading.Event().wait(2))
    with pytest.raises(Unreachable, match="took too long"):
        checked_address("https://nowhere.example", seconds=0.05)
