from django.test import Client

from mealplanner.jobs.models import Job
from tests.recipes.importing.web_pages import node, page

URL = "https://soups.example/leek"


def test_another_site_can_open_the_confirmation_but_cannot_import(user):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(user)

    opened = browser.get("/recipes/clip", {"url": URL, "html": page(node())})

    assert URL in opened.text and "Leek soup" not in opened.text
    assert opened["X-Frame-Options"] == "DENY"
    assert browser.post("/recipes/clip", {"url": URL, "html": page(node())}).status_code == 403
    assert not Job.objects.filter(kind="import").exists()


def test_confirming_twice_starts_one_import_of_the_page_that_was_brought(pages):
    for _ in range(2):
        pages.post("/recipes/clip", {"url": URL, "html": page(node()), "form_key": "once"})

    assert Job.objects.get(kind="import").payload["source"] == "html"


def test_a_wrong_address_asks_again_and_keeps_the_page(pages):
    refused = pages.post("/recipes/clip", {"url": "file:///soup", "html": page(node())})

    assert refused.status_code == 400 and "300 g potatoes" in refused.text
