import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models.functions import Now
from django.urls import reverse
from django.utils.html import escape

from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from recipes.importing import job as import_job
from recipes.importing import starting, uploads
from recipes.importing.found import Found
from recipes.importing.saving import keep_found
from recipes.models import ImportOutcome, Recipe, UploadChunk
from tests.recipes.importing import files
from tests.web.refusals import assert_refused

IMPORT = "/api/recipes/import"
AT_ONCE = {"Prefer": "wait=0"}


def upload(content, name="export"):
    return {"file": SimpleUploadedFile(name, files.as_bytes(content))}


def start(api, content):
    answer = api.post(IMPORT, upload(content), format="multipart", headers=AT_ONCE)
    assert answer.status_code == 202, answer.content
    return answer.json()["job"]["id"]


def finish(api, job_id):
    runner.run(job_id)
    return api.get(f"/api/jobs/{job_id}").json()


def imported(api, content):
    job = finish(api, start(api, content))
    return [api.get(f"/api/recipes/{recipe_id}").json() for recipe_id in job["result"]["recipe_ids"]]


def test_an_upload_is_imported_analysed_reported_and_deleted(api, worker, household):
    export = files.paprika(files.PAPRIKA, {"name": None, "directions": "Stir."}, files.PAPRIKA)
    answer = api.post(IMPORT, upload(export), format="multipart", headers={"Prefer": "wait=60"})

    job = answer.json()["job"]
    recipe = Recipe.objects.get(household=household)
    assert (answer.status_code, job["status"], job["done"], job["total"]) == (200, "done", 3, 3)
    assert job["result"] == {
        "recipe_ids": [recipe.id],
        "skipped": 1,
        "skipped_ids": [recipe.id],
        "failed": [{"name": "1.paprikarecipe", "reason": "The recipe has no name."}],
        "doubts": [],
    }
    assert (recipe.allergens, recipe.meal_types, recipe.origin) == (["milk"], ["lunch", "dinner"], "imported")
    assert recipe.photo_digest and recipe.ratings.get().stars == 4
    assert not UploadChunk.objects.exists() and not ImportOutcome.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        {"text": files.MARKDOWN},
        {"text": files.COOKLANG},
        {"text": files.as_bytes(files.MEALIE_BACKUP).decode()},
        {"url": "https://soup.example/leek", "html": files.HTML},
    ],
)
def test_text_and_pages_are_imported_once_for_one_key(api, body):
    headers = AT_ONCE | {"Idempotency-Key": "once"}
    first, second = (api.post(IMPORT, body, headers=headers).json()["job"]["id"] for _ in range(2))

    recipe = Recipe.objects.get(id__in=finish(api, first)["result"]["recipe_ids"])
    assert first == second
    assert (tuple(recipe.lines), recipe.source_url) == (files.LINES, body.get("url", ""))


def test_bad_requests_start_nothing(api, monkeypatch):
    for body in ({}, {"url": "file:///soup"}, {"text": 3}, {"text": " "}, {"link": "x"}, []):
        assert_refused(api.post(IMPORT, body), status=400)
    for form in ({"other": "x"}, upload(b"")):
        assert_refused(api.post(IMPORT, form, format="multipart"), status=400)
    assert_refused(api.post(IMPORT, {"text": "x" * (5 * 2**20 + 1)}), status=413)
    monkeypatch.setattr(starting, "LARGEST_UPLOAD", 10)
    assert_refused(api.post(IMPORT, upload(files.PLAIN), format="multipart"), status=413)
    assert not Job.objects.exists()


def test_an_archive_past_a_limit_adds_nothing(api, household):
    deep = files.zipped({"b.zip": files.zipped({"c.zip": files.zipped({"d.md": files.MARKDOWN})})})
    job = finish(api, start(api, files.zipped({"good.json": files.numbered(30), "a.zip": deep})))

    assert job["status"] == "failed" and "nested" in job["result"]["failed"][0]["reason"]
    assert not household.recipes.exists() and not UploadChunk.objects.exists()


def test_an_import_that_is_interrupted_goes_on_where_it_stopped(api, household, monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK", 100)
    monkeypatch.setattr(import_job, "BATCH", 2)
    tried = []

    def keep_until_the_fourth(**arguments):
        tried.append(arguments["found"].title[-1])
        if len(tried) == 4:
            raise ConnectionError
        return keep_found(**arguments)

    monkeypatch.setattr(import_job, "keep_found", keep_until_the_fourth)
    job_id = start(api, files.zipped({"all.json": files.numbered(5)}))
    assert finish(api, job_id)["done"] == household.recipes.count() == 2
    Job.objects.update(due_at=Now())
    result = finish(api, job_id)["result"]

    assert "".join(tried) == "0123234"
    assert (len(result["recipe_ids"]), result["skipped"], household.recipes.count()) == (5, 0, 5)


def test_a_cancelled_import_loses_its_upload_and_says_so_on_a_retry(api):
    job_id = start(api, files.MARKDOWN)
    api.post(f"/api/jobs/{job_id}/cancel")
    assert not UploadChunk.objects.exists()

    api.post(f"/api/jobs/{job_id}/retry", headers=AT_ONCE)
    assert "Send it again" in finish(api, job_id)["message"]


def test_a_recipe_is_known_again_after_an_edit_but_not_after_deletion(api, stranger):
    (recipe,) = imported(api, files.MARKDOWN)
    api.patch(f"/api/recipes/{recipe['id']}", {"title": "Ours", "ingredients": ["3 leeks"]})
    assert imported(api, files.TANDOOR) == []
    assert imported(stranger, files.MARKDOWN)
    assert imported(api, files.MARKDOWN.replace("2 leeks", "2 onions"))

    api.delete(f"/api/recipes/{recipe['id']}")
    assert imported(api, files.MARKDOWN)


def test_imports_at_once_make_one_recipe(household):
    def keep(_):
        try:
            return keep_found(household=household, found=Found("Toast", ("1 slice bread",)))[1]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(keep, range(4))) == household.recipes.count() == 1


def test_long_descriptions_are_trimmed_but_ingredients_never(api):
    wordy = files.SCHEMA_ORG | {"name": "Soup " * 200, "url": "https://[", "recipeYield": 10**9}
    overlong = files.SCHEMA_ORG | {"recipeIngredient": ["rice " * 300 + "and peanuts"]}
    result = finish(api, start(api, [wordy, overlong]))["result"]

    assert len(result["recipe_ids"]) == 1
    assert "1,000 characters" in result["failed"][0]["reason"]


def test_paprika_keeps_its_servings_and_a_total_time_given_alone(api):
    times = {"prep_time": "", "cook_time": "", "total_time": "50 min"}
    stew = {"name": "Bean stew", "servings": "3", "ingredients": "400 g beans", "directions": "Simmer."}
    (recipe,) = imported(api, files.paprika(stew | times))

    assert (recipe["servings"], recipe["total_time_minutes"]) == (3, 50)


def test_a_null_description_does_not_stop_a_mealie_backup(api):
    rows = [
        {"id": "a1", "name": "Flatbread", "description": None},
        {"id": "a2", "name": "Dal", "description": "Mild."},
    ]
    recipes = imported(api, files.zipped({"database.json": {"recipes": rows}}))

    assert [recipe["title"] for recipe in recipes] == ["Flatbread", "Dal"]


def test_an_older_mealie_backup_needs_no_newer_nutrition_columns(api):
    backup = {
        "recipes": [{"id": "a1", "name": "Dal"}],
        "recipe_nutrition": [{"recipe_id": "a1", "calories": "310"}],
    }
    (dal,) = imported(api, files.zipped({"database.json": backup}))

    assert (dal["title"], dal["nutrition"]["calories"], dal["nutrition"]["fat_g"]) == ("Dal", 310, None)
    assert dal["diets"] == dal["meal_types"] == []


def test_an_export_imports_back_unchanged(api, stranger, household):
    imported(api, files.paprika(files.PAPRIKA))
    awkward = {
        "title": "Fish &amp; <b>chips</b> / 魚",
        "description": "One.\n\n  Two.",
        "notes": "1. Eat <hot>.\n\n  2. Or &amp; cold.",
        "servings": 2.5,
        "meal_types": ["late_snack"],
        "role": "side",
        "cuisine": "British; seaside",
        "tags": ["salt, vinegar", "Quick", "quick"],
        "prep_time_minutes": 0,
        "cook_time_minutes": 135,
        "ingredients": ["Batter:", "1  cup zorbleflour"],
        "instructions": ["1. Whisk.\nRest.", {"instruction": "Fry:", "section": "Pan"}, "Eat."],
        "nutrition": {"calories": 512.25},
        "source_url": "https://chips.example/?a=1&amp;b",
    }
    added = api.post("/api/recipes", awkward).json()
    api.patch(f"/api/recipes/{added['id']}/rating", {"favourite": True, "never_again": True})
    export = b"".join(api.get("/api/recipes/export").streaming_content)

    assert len(imported(stranger, export)) == 2
    same = [f.name for f in Recipe._meta.concrete_fields if not f.name.endswith(("id", "_at", "_digest"))]
    same = [name for name in same if name not in ("household", "origin")]
    same += ["ratings__stars", "ratings__favourite", "ratings__never_again"]
    theirs = Recipe.objects.filter(household__isnull=False).exclude(household=household).order_by("id")
    assert list(theirs.values(*same)) == list(household.recipes.order_by("id").values(*same))
    assert [bool(recipe.photo_digest) for recipe in theirs] == [True, False]
    assert imported(api, export) == []
    assert len(zipfile.ZipFile(io.BytesIO(export)).namelist()) == 3


def test_the_page_imports_a_file_and_shows_progress_then_the_report(pages):
    assert "/recipes/import" in pages.get("/recipes").text
    archive = files.zipped({"soup.md": files.MARKDOWN, "<i>notes.pdf": "%PDF"})
    waiting = pages.post("/recipes/import", upload(archive) | {"form_key": "k"}, follow=True)
    assert "<progress" in waiting.text

    runner.run(waiting.context["job"].id)
    report = pages.get(waiting.redirect_chain[0][0]).text
    assert "Added 1 recipe. 1 could not be read." in report
    assert files.TITLE in report and "&lt;i&gt;notes.pdf" in report


def test_the_page_keeps_a_bad_link_in_its_box(pages):
    page = pages.post("/recipes/import", {"url": "leek soup"})

    assert page.status_code == 400 and 'value="leek soup"' in page.text


def test_the_report_names_each_recipe_and_text_that_could_not_be_placed(api, pages):
    text = "Unlisted ingredient: Peanuts <3 suit it."
    job = finish(api, start(api, files.paprika(files.PAPRIKA | {"extra": "Peanuts <3 suit it."})))
    recipe = Recipe.objects.get(id__in=job["result"]["recipe_ids"])
    report = reverse("import-report", args=[job["id"]])

    assert job["result"]["doubts"] == [{"recipe_id": recipe.id, "name": files.TITLE, "text": text}]
    assert job["message"] == "Added 1 recipe. 1 has text that could not be placed."
    assert (recipe.unrecognized, recipe.allergens) == ([text], ["milk", "peanuts"])
    assert escape(text) in pages.get(report).text

    api.patch(f"/api/recipes/{recipe.id}", {"ingredients": list(files.LINES)})
    assert escape(text) not in pages.get(report).text
