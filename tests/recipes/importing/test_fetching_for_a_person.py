"""Pages and linked photos are fetched as the person who asked, politely, and never over their own work."""

import base64

import pytest

from mealplanner.jobs.models import Job
from recipes.importing import linked_photos
from recipes.library.photos import keep_prints, longer_side, prints_of
from recipes.models import WantedPhoto
from tests.recipes.importing import files
from tests.recipes.importing.test_job import IMPORT, upload
from tests.recipes.importing.web_pages import picture
from tests.recipes.samples import run_queued_jobs
from tests.stand_ins.recipe_web import recipe_page
from tests.web.reading import form_of

FIREFOX = "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"
ASKING = {"Prefer": "wait=0", "User-Agent": FIREFOX}


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(linked_photos, "sleep", slept.append)
    return slept


def import_with_photos(api, *urls):
    soup = files.PAPRIKA | {"photo_data": base64.b64encode(picture((40, 40))).decode()}
    rows = [soup | {"name": f"Soup {number}", "image_url": url} for number, url in enumerate(urls)]
    api.post(IMPORT, upload(files.paprika(*rows)), format="multipart", headers=ASKING)
    run_queued_jobs()


def sides(household):
    return [longer_side(prints_of(recipe)) for recipe in household.recipes.order_by("id")]


def agents(site):
    return [visit.headers["User-Agent"] for visit in site.visits]


def test_a_linked_photo_comes_after_the_import_and_only_if_it_is_better(api, household, website, pauses):
    bodies = {"/large": picture((90, 60)), "/small": picture((20, 20)), "/junk": b"<html>"}
    site = website(
        lambda visit: visit.reply(200 if visit.path in bodies else 404, bodies.get(visit.path, b""))
    )
    import_with_photos(api, *(site.url + path for path in (*bodies, "/gone")), "file:///soup.jpg")
    assert Job.objects.get(kind="import").status == "done" and not site.visits

    run_queued_jobs()

    assert sides(household) == [90, 40, 40, 40, 40]
    assert agents(site) == [FIREFOX] * 4
    assert [seconds > 0 for seconds in pauses[1:]] == [True] * 3 and not WantedPhoto.objects.exists()


def test_a_photo_that_is_changed_during_the_fetch_stays_changed(api, household, website, monkeypatch):
    def fetched_while_it_is_removed(url, user_agent):
        keep_prints(household.recipes.get(), None)
        return picture((90, 60))

    import_with_photos(api, website(None).url)
    monkeypatch.setattr(linked_photos, "request_photo", fetched_while_it_is_removed)
    run_queued_jobs()

    assert household.recipes.get().photo_url is None


def test_a_host_that_keeps_refusing_is_left_alone(api, website, monkeypatch):
    monkeypatch.setattr(linked_photos, "MOST_FAILURES", 2)
    site = website(lambda visit: visit.reply(429))
    import_with_photos(api, *[site.url] * 4)
    run_queued_jobs()

    assert len(site.visits) == 2 and not WantedPhoto.objects.exists()


@pytest.mark.parametrize("offline", [True, False])
def test_a_linked_photo_passes_the_guard(api, household, website, names, settings, offline):
    site = website(lambda visit: visit.reply(200, picture((90, 60))))
    names["inside.example"], settings.OFFLINE = ["127.0.0.1"], offline
    import_with_photos(api, f"http://inside.example:{site.server_port}/")
    run_queued_jobs()

    assert (sides(household), site.visits, bool(names.asked)) == ([40], [], not offline)


@pytest.mark.parametrize(("path", "field"), [(IMPORT, "url"), ("/api/discoveries", "direct_url")])
def test_a_link_and_its_photo_are_fetched_with_the_persons_user_agent(api, website, path, field):
    page = recipe_page("Hotpot", image="/photo")
    site = website(lambda visit: visit.reply(200, picture() if visit.path == "/photo" else page))

    api.post(path, {field: site.url}, headers=ASKING)
    run_queued_jobs()

    assert agents(site) == [FIREFOX] * 2 and not WantedPhoto.objects.exists()


def test_a_refused_link_leads_to_pasting_and_stays_the_source(pages, household, website):
    site = website(lambda visit: visit.reply(403))
    report = pages.post("/recipes/import", {"url": f"{site.url}/soup"}).url
    run_queued_jobs()
    assert "/recipes/bookmarklet" in pages.get(report).text

    pages.post("/recipes/import", form_of(pages.get(report)) | {"text": files.MARKDOWN})
    run_queued_jobs()

    assert household.recipes.get().source_url == f"{site.url}/soup"
