import datetime as dt
import json
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import Client

from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from recipes.importing import shares, uploads
from recipes.models import Share, SharedChunk
from tests.recipes.importing import files
from tests.recipes.importing.web_pages import picture
from tests.web.reading import form_of

TARGET = json.loads(Path(finders.find("app/manifest.json")).read_text())["share_target"]
LINK = "https://soups.example/leek_(thick)?a=1"


def share(*contents, **words):
    """As a phone sends it: with no token and no cookie."""
    sent = {TARGET["params"][name]: text for name, text in words.items()}
    attached = [SimpleUploadedFile(f"{number}.bin", data) for number, data in enumerate(contents)]
    sent[TARGET["params"]["files"][0]["name"]] = attached
    return Client(enforce_csrf_checks=True).post(TARGET["action"], sent)


@pytest.mark.parametrize(
    ("sent", "url", "text", "is_a_recipe"),
    [
        ({"url": LINK, "title": "Soup"}, LINK, "", False),
        ({"text": LINK, "title": "Soup"}, LINK, "", False),
        ({"title": LINK}, LINK, "", False),
        ({"text": f"Try this ({LINK})."}, LINK, f"Try this ({LINK}).", False),
        ({"text": f"So good: {LINK}!"}, LINK, f"So good: {LINK}!", False),
        ({"text": "2 leeks\nBoil.", "title": "Soup"}, "", "Soup\n2 leeks\nBoil.", True),
        ({"title": "Soup"}, "", "Soup", True),
        ({"text": f"A\nb\nc\nd\n {LINK}#:~:text=A", "title": "A"}, LINK, "A\nb\nc\nd", True),
    ],
)
def test_the_link_is_found_wherever_an_app_puts_it(sent, url, text, is_a_recipe):
    words = shares.words_in(Share(**sent))

    assert (words.url, words.text, words.is_a_recipe) == (url, text, is_a_recipe)


def test_a_share_waits_for_a_sign_in_and_a_press_on_our_own_page(user, household):
    user.set_password("a long enough phrase")
    user.save()
    phone = Client(enforce_csrf_checks=True)
    held = share(text=f"{files.MARKDOWN}\0\n{LINK}")
    assert held.status_code == 303 and not held.cookies

    login = form_of(phone.get(held.url, follow=True))
    page = phone.post("/login", login | {"username": "alex", "password": "a long enough phrase"}, follow=True)
    forged = phone.post(held.url, {"take": "link", "url": LINK})
    assert forged.status_code == 403 and not Job.objects.filter(kind="import").exists()

    first, second = (phone.post(held.url, form_of(page) | {"take": "text"}) for _ in range(2))
    runner.run(Job.objects.get(kind="import").id)

    assert first.url == second.url and not Share.objects.exists()
    assert list(household.recipes.values_list("title", "source_url")) == [(files.TITLE, LINK)]


@pytest.mark.parametrize("contents", [[files.paprika(files.PAPRIKA)], [picture((30, 20)), picture((20, 30))]])
def test_shared_files_go_where_uploaded_ones_go(pages, monkeypatch, contents):
    monkeypatch.setattr(shares, "CHUNK", 200)
    uploaded = [SimpleUploadedFile(f"{number}.bin", data) for number, data in enumerate(contents)]
    pages.post("/recipes/import", {"file": uploaded})

    pages.post(share(*contents).url, {"take": "files"})

    one, other = Job.objects.filter(kind="import")
    assert one.payload | {"share": ""} == other.payload | {"share": ""} and not SharedChunk.objects.exists()
    assert all(data in uploads.held(other).read() for data in contents)


def test_shares_are_limited_in_size_and_life(pages, monkeypatch):
    monkeypatch.setattr(shares, "LARGEST_SHARE", 10)
    monkeypatch.setattr(shares, "MOST_WAITING", 15)
    first = share(b"x" * 10)

    assert [share(*sent).status_code for sent in ([], [b"x" * 11], [b"x" * 10])] == [400, 413, 413]
    assert pages.post(TARGET["action"], {"text": "x" * 10}).status_code == 303

    Share.objects.update(created_at=F("created_at") - dt.timedelta(days=1))
    assert pages.get(first.url).status_code == 404
    assert share(b"x" * 10).status_code == 303 and Share.objects.count() == 1
