"""A loopback SearXNG, DuckDuckGo and recipe site in one server."""

import io
import json
import threading
import time
from dataclasses import dataclass
from html import escape
from http.server import ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from PIL import Image

from tests.stand_ins.websites import Visit

LINES = (
    "400 g chicken thighs",
    "500 ml chicken stock",
    "2 tbsp olive oil",
    "1 tsp salt",
    "30 g unsalted butter",
    "1 onion, sliced",
    "100 ml water",
)


@dataclass
class Page:
    body: bytes = b""
    status: int = 200
    seconds: float = 0
    content_type: str = "text/html; charset=utf-8"


def recipe_page(title, lines=LINES, *, image=None):
    data = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": title,
        "description": "Made in one pan.",
        "recipeIngredient": list(lines),
        "recipeInstructions": ["Put everything into a pan.", "Simmer until done."],
        "recipeYield": "4",
        "recipeCategory": "Dinner",
        "totalTime": "PT35M",
        "image": image,
    }
    script = json.dumps(data).replace("<", "\\u003c")
    head = f'<title>{escape(title)}</title><script type="application/ld+json">{script}</script>'
    return f"<!doctype html><html><head>{head}</head><body><h1>{escape(title)}</h1></body></html>".encode()


def picture(size=(60, 40)):
    Image.radial_gradient("L").resize(size).convert("RGB").save(written := io.BytesIO(), "JPEG")
    return Page(written.getvalue(), content_type="image/jpeg")


class _Visit(Visit):
    do_POST = Visit.serve


class RecipeWeb(ThreadingHTTPServer):
    """`results(query)` gives the addresses that a search finds, or a Page to answer with."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Visit)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.visits, self.queries = {}, [], []
        self.results, self.search_seconds = lambda query: [], 0.0
        self.before_page = lambda path: None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, page):
        path = f"/page/{len(self.pages)}"
        self.pages[path] = page
        return self.url + path

    def recipe(self, title, lines=LINES, *, image=None, seconds=0.0):
        return self.add(Page(recipe_page(title, lines, image=image), seconds=seconds))

    def finds(self, *urls):
        self.results = lambda query: list(urls)

    @property
    def fetched(self):
        return [self.url + visit.path for visit in self.visits if visit.path.startswith("/page/")]

    def answer(self, visit):
        address = urlsplit(visit.path)
        if address.path.startswith("/page/"):
            self.before_page(address.path)
            page = self.pages.get(address.path, Page(status=404))
        else:
            sent = parse_qs(address.query or visit.body.decode())
            page = self._search(address.path, (sent.get("q") or sent.get("p") or sent.get("query", [""]))[0])
        time.sleep(page.seconds)
        visit.reply(page.status, page.body, Content_Type=page.content_type)

    def _search(self, path, query):
        self.queries.append(query)
        found = self.results(query)
        if isinstance(found, Page):
            return found
        if path == "/search":
            rows = [
                {"url": url, "title": f"Result {n}", "content": "Tasty"} for n, url in enumerate(found, 1)
            ]
            body = json.dumps({"results": rows})
        else:
            rows = [f'<div class="body"><h2>Result</h2><a href="{url}">Tasty</a></div>' for url in found]
            body = f"<html><body>{''.join(rows)}</body></html>"
        return Page(body.encode(), seconds=self.search_seconds)
