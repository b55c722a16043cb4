"""What a page's HTML holds: its structured data, its text and its own description of itself."""

import json
import re
from contextlib import suppress
from typing import Any

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

from recipes.importing.found import Unreadable
from recipes.importing.values import one_line

LONGEST_REPAIR = 100_000
_BLOCKS = frozenset(
    [
        "p",
        "div",
        "li",
        "ul",
        "ol",
        "br",
        "tr",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "section",
        "article",
        "header",
        "table",
        "dt",
        "dd",
        "blockquote",
        "figcaption",
    ]
)
_ADVERT = re.compile(r"ads?|advert\w*|adsbygoogle|adthrive-ad|(?:\w+-)?ad-(?:slot|unit|box|wrapper)", re.I)
_NOT_TEXT = frozenset(["script", "style", "noscript", "template", "svg", "iframe", "select", "head", "nav"])


def parsed(html: str) -> HtmlElement:
    # As bytes with the encoding fixed, so that a charset named in the page cannot decode it twice.
    source = html.replace("\x00", "").encode(errors="replace")
    source = re.sub(rb"</(?:html|body)\s*>", b"", source, flags=re.I)  # Browsers read on after these.
    try:
        return lxml.html.document_fromstring(source, lxml.html.HTMLParser(encoding="utf-8", huge_tree=False))
    except lxml.etree.LxmlError:
        raise Unreadable("The page is empty.") from None


def json_ld(page: HtmlElement) -> list[Any]:
    scripts = (script for script in page.iter("script") if "ld+json" in script.get("type", "").lower())
    return [_loaded(script.text or "") for script in scripts]


def _loaded(source: str) -> Any:
    start = re.search(r"\{|\[(?!CDATA)", source)
    source = source[start.start() :] if start else ""
    if source.count("&quot;") > source.count('"'):
        source = source.replace("&quot;", '"')
    source = re.sub(r"(?:/\*|//)?\s?(?:\]\]>|-->)\s?(?:\*/)?$", "", source.strip()).rstrip("; \r\n\t")
    with suppress(ValueError, RecursionError):
        return json.loads(source, strict=False)
    if len(source) > LONGEST_REPAIR or "recipe" not in source.lower():
        return None
    if not source.endswith(("}", "]")):
        return None  # It was cut short, and a repair would pass off some of the ingredients as all.
    from json_repair import repair_json

    with suppress(ValueError, RecursionError):
        return repair_json(source, return_objects=True, skip_json_loads=True)
    return None


def microdata(page: HtmlElement) -> list[dict[str, Any]]:
    """Recipes marked up with microdata or RDFa, in the shape of JSON-LD."""
    scopes = page.xpath("(/descendant::*/@itemtype | /descendant::*/@typeof)/..")
    return [_item(scope) for scope in scopes if re.search(r"\brecipe\b", _type(scope), re.I)][:100]


def _type(element: HtmlElement) -> str:
    return str(element.get("itemtype") or element.get("typeof") or "")


def _is_scope(element: HtmlElement) -> bool:
    return "itemscope" in element.attrib or bool(_type(element))


def _item(scope: HtmlElement) -> dict[str, Any]:
    found: dict[str, list[Any]] = {}
    waiting = list(reversed(scope))
    while waiting:
        element = waiting.pop()
        if not isinstance(element.tag, str):
            continue
        names = (element.get("itemprop") or element.get("property") or "").split()
        value = names and (_item(element) if _is_scope(element) else _value(element, names))
        for name in names:
            found.setdefault(name, []).append(value)
        if not _is_scope(element):
            waiting.extend(reversed(element))
    item = {name: values[0] if len(values) == 1 else values for name, values in found.items()}
    return (item or {"text": text_of(scope)}) | {"@type": _type(scope).split()}


def _value(element: HtmlElement, names: list[str]) -> str:
    sources = ["content", "datetime"]
    if {"image", "url", "contentUrl", "thumbnailUrl"} & set(names):
        sources += ["data-src", "src", "href"]
    return next(filter(None, map(element.get, sources)), None) or text_of(element)


def text_of(element: HtmlElement) -> str:
    """The words that a reader sees, a block to a line."""
    pieces: list[str] = []
    waiting: list[HtmlElement | str] = [element]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            pieces.append(item)
        elif isinstance(item.tag, str) and item.tag not in _NOT_TEXT:
            gap = "\n" if item.tag in _BLOCKS else " " if item.tag in ("td", "th") else ""
            pieces += [gap, _flat(item.text)]
            waiting.append(gap)
            for child in reversed(item):
                waiting += [_flat(child.tail), child]
    return "\n".join(line for part in "".join(pieces).split("\n") if (line := " ".join(part.split())))


def is_an_advert(element: HtmlElement) -> bool:
    return any(map(_ADVERT.fullmatch, element.get("class", "").split()))


def _flat(text: str | None) -> str:
    return (text or "").replace("\n", " ")


def meta(page: HtmlElement, name: str) -> str:
    return one_line(
        page.xpath("string(/descendant::meta[@property=$name or @name=$name]/@content)", name=name)
    )


def headline(page: HtmlElement) -> str:
    return one_line(page.xpath("normalize-space(//h1)")) or tab_title(page)


def tab_title(page: HtmlElement) -> str:
    title = meta(page, "og:title") or one_line(page.xpath("string(//title)"))
    # The last part of a tab's title names the site.
    return re.sub(r" [-–—|·] [^-–—|·]+$", "", title)
