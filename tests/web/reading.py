"""Reading pages as a person would."""

import re
from html import unescape
from html.parser import HTMLParser


def words_of(page):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page.text)).split())


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.name, self.in_textarea = {}, None, False

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("input", "select", "textarea"):
            self.name = given.get("name")
            self.values.setdefault(self.name, [])
        ticked = given.get("type") not in ("checkbox", "radio") or "checked" in given
        if (tag == "input" and ticked) or (tag == "option" and "selected" in given):
            self.values[self.name].append(given.get("value") or "")
        self.in_textarea = tag == "textarea"

    def handle_endtag(self, tag):
        self.in_textarea = False

    def handle_data(self, text):
        if self.in_textarea:
            self.values[self.name].append(text)


def form_of(page):
    """What a browser would send from the page's controls, by name."""
    controls = _Controls()
    controls.feed(page.text)
    return {name: values for name, values in controls.values.items() if name}


def submit(client, path, **typed):
    """Opens the page, changes some of its controls and sends it."""
    shown = form_of(client.get(path))
    assert set(typed) <= set(shown)
    return client.post(path, shown | typed)
