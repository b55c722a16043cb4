"""From the upload to a confirmed recipe. A PDF with its own text stands for all paper, since it is quick."""

import io
import sys
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from mealplanner.errors import Conflict
from mealplanner.jobs import runner
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Event, Job
from recipes.curation.offers import check_publishable
from recipes.foods import Eater, analyse, check, load_catalogue, open_doubts
from recipes.importing import starting
from recipes.importing.found import Found, FoundStep
from recipes.importing.paper import scanning
from recipes.importing.saving import keep_found
from recipes.library.reanalysis import reanalyse
from recipes.models import Recipe, Scan, UploadChunk
from tests.plans.weeks import MONDAY, make_plan, slots_of
from tests.recipes.importing.paper.sheets import LINES, STEPS, STEW, pdf, picture, saved
from tests.recipes.importing.test_job import AT_ONCE, IMPORT, finish, imported, start
from tests.recipes.samples import titles_found
from tests.web.reading import form_of
from tests.web.refusals import assert_refused

WHY = "read from a photo or PDF"


def uploads(*contents):
    return {"file": [SimpleUploadedFile("image.jpg", content) for content in contents]}


@pytest.fixture
def stew(household):
    steps = tuple(map(FoundStep, STEPS))
    found = Found("Harbour stew", LINES, steps, unconfirmed=True, scans=(saved(picture()),))
    return keep_found(household=household, found=found)[0]


@pytest.mark.parametrize("eater", [Eater("Sam"), Eater("Mia", frozenset({"milk"}), avoid=('"photo"',))])
def test_the_gate_passes_it_for_nobody_and_no_question_would_help(eater):
    catalogue = load_catalogue()
    profile = analyse(lines=LINES, steps=STEPS, servings=2, catalogue=catalogue, unconfirmed=True).profile

    verdict = check(profile, [eater], catalogue)

    assert verdict.status == "unverified" and [WHY in reason.message for reason in verdict.reasons] == [True]
    assert not open_doubts(profile, [eater], catalogue).phrases
    assert check(profile, [eater, Eater("Jo", avoid=("carrot",))], catalogue).status == "blocked"


def test_files_sent_together_are_the_pages_of_one_unconfirmed_recipe(api, stranger):
    pages = pdf("#Harbour stew\n\n" + "\n".join(LINES)), pdf("\n\n".join(STEPS))

    def send():
        return finish(
            api, api.post(IMPORT, uploads(*pages), format="multipart", headers=AT_ONCE).json()["job"]["id"]
        )

    job = send()

    [recipe] = [api.get(f"/api/recipes/{id}").json() for id in job["result"]["recipe_ids"]]
    assert tuple(line["text"] for line in recipe["ingredients"]) == LINES and len(recipe["instructions"]) == 2
    assert (recipe["unconfirmed"], recipe["diets"], recipe["photo_url"]) == (True, [], None)
    assert recipe["unrecognized"] == ["Read from a photo or PDF, and not yet confirmed"]
    first, second = (api.get(url).content for url in recipe["scan_urls"])
    assert Image.open(io.BytesIO(first)).height > Image.open(io.BytesIO(second)).height
    assert stranger.get(recipe["scan_urls"][0]).status_code == 404
    assert api.get(f"/api/recipes/{recipe['id']}/scan?page=3").status_code == 404
    assert Event.objects.filter(data={"message": "Reading page 2", "done": 1, "total": 2}).exists()
    assert send()["result"]["skipped_ids"] == [recipe["id"]]
    assert Scan.objects.count() == 2 and not UploadChunk.objects.exists()
    assert api.delete(f"/api/recipes/{recipe['id']}").status_code == 204 and not Scan.objects.exists()


def test_what_cannot_be_pages_is_refused_before_a_job_starts(api, monkeypatch):
    assert_refused(api.post(IMPORT, uploads(pdf(STEW), b"Toast"), format="multipart"), status=400)
    assert_refused(api.post(IMPORT, uploads(*[pdf(STEW)] * 61), format="multipart"), status=413)
    monkeypatch.setattr(starting, "LARGEST_PAPER", 10)
    assert_refused(api.post(IMPORT, uploads(pdf(STEW)), format="multipart"), status=413)
    assert not Job.objects.exists()


def test_it_is_planned_only_once_it_is_confirmed(api, stew):
    address, meal = f"/api/recipes/{stew.id}", {"date": "2031-06-02", "recipe_id": stew.id}
    asked = {"recipe_ids": [stew.id], "end_date": MONDAY, "meal_types": ["dinner"], "source": "library"}

    assert api.patch(address, {"servings": 2, "unconfirmed": False}).json()["unconfirmed"]
    reanalyse(Recipe.objects.filter(id=stew.id), load_catalogue())
    [slot] = slots_of(make_plan(api, **asked))
    assert slot["recipe_id"] is None and "confirm" in slot["problem"]
    refusal = api.post("/api/meals", meal)
    assert refusal.status_code == 409 and WHY in refusal.text
    assert (titles_found(api, own=True, fits=True), titles_found(api, own=True)) == ([], ["Harbour stew"])
    with pytest.raises(Conflict, match=WHY):
        check_publishable(stew)

    first, second = (api.post(f"{address}/confirm").json() for _ in range(2))

    assert first == second and (first["unconfirmed"], first["unrecognized"]) == (False, [])
    assert "vegan" in first["diets"] and len(first["scan_urls"]) == 1
    assert slots_of(make_plan(api, **asked))[0]["recipe_id"] == stew.id


def test_an_export_brings_back_its_pages_and_whether_it_was_confirmed(api, stranger, stew):
    def exported():
        return b"".join(api.get("/api/recipes/export").streaming_content)

    [copy] = imported(stranger, exported())
    assert copy["unconfirmed"] and copy["photo_url"] is None
    assert Image.open(io.BytesIO(stranger.get(copy["scan_urls"][0]).content)).size == picture().size

    stranger.delete(f"/api/recipes/{copy['id']}")
    api.post(f"/api/recipes/{stew.id}/confirm")
    assert not imported(stranger, exported())[0]["unconfirmed"]


def test_the_form_confirms_only_what_the_person_saw(api, pages, stew):
    path = f"/recipes/{stew.id}/edit"
    assert WHY in pages.get(stew.get_absolute_url()).text

    def is_unconfirmed():
        return Recipe.objects.get(id=stew.id).unconfirmed

    pages.post(path, form_of(pages.get(path)) | {"servings": "3"})
    assert is_unconfirmed()

    stale = form_of(pages.get(path)) | {"title": "Quay stew", "confirm": ""}
    api.patch(f"/api/recipes/{stew.id}", {"ingredients": [*LINES, "1 leek"]})
    again = pages.post(path, stale)
    assert again.status_code == 409 and is_unconfirmed()

    seen = form_of(again) | {"confirm": ""}
    assert [pages.post(path, seen).status_code for _ in range(2)] == [302, 302]
    stew.refresh_from_db()
    assert (stew.unconfirmed, stew.title, stew.lines[-1]) == (False, "Quay stew", "1 leek")


def test_a_cancel_ends_the_scanner_and_adds_nothing(api, household, settings, monkeypatch):
    settings.JOB_LEASE_SECONDS = 1
    waiting = "import time; print('{\"pages\": 1}', flush=True); time.sleep(60)"
    monkeypatch.setattr(scanning, "COMMAND", [sys.executable, "-c", waiting])
    job_id, is_reading, progress = start(api, pdf(STEW)), threading.Event(), Lease.progress

    def tell(lease, message, **counts):
        progress(lease, message, **counts)
        if counts:
            is_reading.set()

    monkeypatch.setattr(Lease, "progress", tell)
    worker = threading.Thread(target=lambda: (runner.run(job_id), connection.close()))
    worker.start()
    assert is_reading.wait(30)
    api.post(f"/api/jobs/{job_id}/cancel")
    worker.join(30)

    assert not worker.is_alive() and Job.objects.get(id=job_id).status == "cancelled"
    assert not household.recipes.exists() and not UploadChunk.objects.exists()
