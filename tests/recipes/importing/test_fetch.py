import gzip
import time

import pytest
from django.test import RequestFactory

from mealplanner.errors import Refusal, TooLarge
from mealplanner.outbound.guard import Barred, Unreachable
from recipes.importing.decoding import page_text
from recipes.importing.web.bot_walls import is_a_bot_wall
from recipes.importing.web.fetch import SiteRefused, fetch_page, fetch_photo
from recipes.importing.web.user_agent import OURS, user_agent_of

HTML = "<html><p>½ pot of crème fraîche"
RUSSIAN = "<html><p>Щи"


@pytest.mark.parametrize(
    ("text", "encoding", "content_type"),
    [
        (HTML, "utf-8", "text/html"),
        (HTML, "cp1252", "text/html"),
        (HTML + " – “hot”", "cp1252", "text/html; charset=ISO-8859-1"),
        (HTML, "utf-8-sig", "text/html; charset=koi8-r"),
        (HTML, "utf-16", "text/html"),
        (HTML, "utf-8", "text/html; charset=zlib"),
        ('<meta charset="utf-16">' + HTML, "utf-8", ""),
        ('<meta charset="koi8-r">' + RUSSIAN, "cp1251", 'text/html; charset="windows-1251"'),
        ('<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">' + RUSSIAN, "koi8-r", ""),
    ],
)
def test_the_charset_comes_from_the_mark_the_header_or_the_page(text, encoding, content_type):
    assert page_text(text.encode(encoding), content_type) == text


def test_a_wrong_label_is_believed_as_a_browser_believes_it():
    assert page_text("crème".encode(), "text/html; charset=ISO-8859-1") == "crÃ¨me"
    assert page_text("crème".encode("cp1252"), "text/html; charset=utf-8") == "cr\ufffdme"


def test_a_page_is_followed_to_its_last_address(website):
    body = gzip.compress(RUSSIAN.encode("koi8-r"))
    new = website(
        lambda v: v.reply(200, body, Content_Type="text/html;charset=koi8-r", Content_Encoding="gzip")
    )
    old = website(lambda visit: visit.reply(301, Location=f"{new.url}/soup"))

    page = fetch_page(old.url)

    assert (page.url, page.html) == (f"{new.url}/soup", RUSSIAN)


@pytest.mark.parametrize(
    ("status", "kind", "words"),
    [(403, SiteRefused, "bookmarklet"), (429, SiteRefused, "refused"), (404, Refusal, "no page"),
     (500, Unreachable, "HTTP 500"), (200, Refusal, "application/pdf")],
)  # fmt: skip
def test_a_refusal_names_its_cause(website, status, kind, words):
    site = website(lambda visit: visit.reply(status, b"%PDF-1.4", Content_Type="application/pdf"))

    with pytest.raises(kind, match=words):
        fetch_page(site.url)


@pytest.mark.parametrize(
    ("status", "body", "headers"),
    [
        (503, "<html><title>Just a moment...</title>", {}),
        (200, "<html><h1>Pardon Our Interruption</h1>", {}),
        (200, '<html><script src="https://ct.captcha-delivery.com/c.js"></script>', {}),
        (200, "<html><p>Please verify you are a human.", {}),
        (202, "", {"X_Amzn_Waf_Action": "challenge"}),
    ],
)
def test_a_bot_wall_is_a_refusal_whatever_its_status(website, status, body, headers):
    site = website(lambda visit: visit.reply(status, body.encode(), Content_Type="text/html", **headers))

    with pytest.raises(SiteRefused, match="bookmarklet or paste"):
        fetch_page(site.url)


@pytest.mark.parametrize("words", ["Ingredients", "Zutaten und mehr " * 100], ids=["short", "long"])
def test_a_recipe_page_with_a_captcha_by_its_comments_is_no_wall(words):
    assert not is_a_bot_wall({}, f"<html><p>{words}<p>Confirm you are human")


@pytest.mark.parametrize(
    "sent",
    ["", "curl/8.5.0", "python-requests/2.32", "Firefox\r\nCookie: a=b", "Fire\0fox", "Füchse", "x" * 501],
)
def test_a_librarys_or_a_malformed_user_agent_is_not_passed_on(sent):
    assert user_agent_of(RequestFactory().get("/", headers={"User-Agent": sent})) == OURS


def test_the_size_limit_counts_after_decompression(website):
    body = gzip.compress(b" " * 6_000_000)
    site = website(lambda visit: visit.reply(200, body, Content_Type="text/html", Content_Encoding="gzip"))

    with pytest.raises(TooLarge, match="5 MB"):
        fetch_page(site.url)


def test_a_page_that_trickles_runs_out_of_time(website):
    def trickle(visit):
        visit.reply(200, Content_Length=100, Content_Type="text/html")
        for _ in range(100):
            visit.wfile.write(b" ")
            time.sleep(0.05)

    with pytest.raises(Unreachable, match=r"did not answer within 0\.3 seconds.*paste"):
        fetch_page(website(trickle).url, seconds=0.3)


def test_pages_and_photos_pass_the_guard(website, names):
    private = website(lambda visit: visit.reply(200, b"secret"))
    names["inside.example"] = ["127.0.0.1"]
    site = website(lambda visit: visit.reply(302, Location=f"http://inside.example:{private.server_port}/"))

    with pytest.raises(Barred):
        fetch_page(site.url)
    assert fetch_photo(site.url) is None
    assert not private.visits


def test_offline_no_photo_is_even_looked_up(names, settings):
    settings.OFFLINE = True

    assert fetch_photo("https://soups.example/leek.jpg") is None
    assert not names.asked
