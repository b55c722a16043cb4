"""A page's links and buttons, used as a browser without JavaScript would use them."""

from urllib.parse import urljoin

from lxml import html


def _named(page, tags, name):
    found = [each for each in html.fromstring(page.text).xpath(tags) if _words(each).startswith(name)]
    assert found, f"The page has no {name!r}."
    return found[0]


def _words(element):
    return " ".join(element.text_content().split())


def _address(page):
    return page.wsgi_request.get_full_path()


def follow(page, name):
    return page.client.get(urljoin(_address(page), _named(page, "//main//a", name).get("href")), follow=True)


def press(page, name, **typed):
    """The page may be an old one, and may be pressed again."""
    button = _named(page, "//button", name)
    form = next(button.iterancestors("form"))
    sent = {}
    for field, value in form.form_values():
        sent.setdefault(field, []).append(value)
    if button.get("name"):
        sent[button.get("name")] = button.get("value")
    address = urljoin(_address(page), button.get("formaction") or form.get("action") or "")
    send = page.client.post if form.method == "POST" else page.client.get
    return send(address, sent | typed, follow=True)


def buttons_of(page):
    return [_words(button) for button in html.fromstring(page.text).xpath("//button")]
