import json
from urllib.parse import urlsplit

import pytest
from ddgs.http_client import HttpClient

from groceries.discovery import search
from groceries.discovery.search import SearchFailed, find_recipes
from tests.stand_ins.recipe_web import Page


@pytest.fixture
def duckduckgo(web, settings, monkeypatch):
    """The real `ddgs`, with every request sent to the stand-in. Some engines ignore their `search_url`."""
    send = HttpClient.request

    def to_the_stand_in(client, method, url, **options):
        engine = urlsplit(url).hostname.split(".")[-2]
        return send(client, method, f"{web.url}/{engine}", **options)

    monkeypatch.setattr(HttpClient, "request", to_the_stand_in)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    settings.SEARXNG_URL, settings.OFFLINE = "", False
    return web


def test_duckduckgo_results_are_read(duckduckgo):
    duckduckgo.finds("https://a.example/soup", "javascript:alert(1)")

    assert [(hit.url, hit.title) for hit in search.search("soup")] == [("https://a.example/soup", "Result")]
    assert len(duckduckgo.visits) == 1


UNREADABLE = [b" \n", b"<!-- -->", b'<?xml version="1.0" encoding="utf-8"?><error/>']


@pytest.mark.parametrize(
    "block",
    [Page(status=202), Page(status=403), Page(b"<html><p>Are you human?</p>"), *map(Page, UNREADABLE)],
)
def test_a_block_is_reported_once_every_engine_has_been_tried(duckduckgo, block):
    duckduckgo.results = lambda query: block

    with pytest.raises(SearchFailed, match="blocking"):
        search.search("soup")
    assert {visit.path[1:].split("?")[0] for visit in duckduckgo.visits} == set(search.ENGINES)


def test_a_later_engine_answers_when_the_first_send_blank_pages(duckduckgo):
    found = '<div class="relsrch"><div class="Title"><a href="https://a.example/soup"><h3>Soup</h3></a></div></div>'
    duckduckgo.results = lambda query: Page(found.encode() if "yahoo" in duckduckgo.visits[-1].path else b" ")

    assert [hit.title for hit in search.search("soup")] == ["Soup"]


def test_an_engine_that_finds_other_things_has_really_found_nothing(duckduckgo):
    duckduckgo.results = lambda query: [] if "zzz" in query else ["https://a.example/soup"]

    assert search.search("zzz") == []


def test_offline_no_engine_is_asked(duckduckgo, settings):
    settings.OFFLINE = True

    with pytest.raises(SearchFailed, match="MEALPLANNER_OFFLINE"):
        search.search("soup")
    assert not duckduckgo.visits


def test_offline_a_named_searxng_is_not_even_looked_up(settings, monkeypatch):
    monkeypatch.setattr("httpx2.get", lambda *args, **options: pytest.fail("A request was made."))
    settings.SEARXNG_URL = "https://search.example"

    with pytest.raises(SearchFailed, match="MEALPLANNER_OFFLINE"):
        search.search("soup")


def test_the_operators_searxng_need_not_be_an_allowed_host(web, settings):
    settings.ALLOW_PRIVATE_HOSTS = []
    web.finds("https://a.example/soup")

    assert len(search.search("soup")) == 1


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Page(status=429), "HTTP 429.*limiter"),
        (Page(status=403), "json format"),
        (Page(b"<html>"), "not a list"),
        (Page(b"[]"), "not a list"),
        (Page(json.dumps({"results": [], "unresponsive_engines": [["x", "CAPTCHA"]]}).encode()), "blocking"),
    ],
)
def test_searxngs_troubles_are_named(web, page, cause):
    web.results = lambda query: page

    with pytest.raises(SearchFailed, match=cause):
        search.search("soup")


def test_preferred_sites_come_first_and_no_page_comes_twice(web):
    urls = ["https://notgood.example/a", "https://www.good.example/b", "https://uk.good.example/c"]
    web.finds(*urls, "http://good.example/b/?utm_source=x")

    hits, trouble = find_recipes(["soup"], sites=["good.example"])

    assert ([hit.url for hit in hits], trouble) == ([urls[1], urls[2], urls[0]], "")
    assert sorted(web.queries) == ["soup recipe", "soup recipe site:good.example"]
