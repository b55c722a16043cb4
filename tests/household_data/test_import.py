import datetime as dt
import io
import zipfile
from dataclasses import fields

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.functions import Now

from mealplanner.errors import Busy
from mealplanner.household_data.contents import PARTS
from mealplanner.household_data.importing import job, parts
from mealplanner.household_data.importing.parts import HOUSEHOLD, RECIPES, STAYS_BEHIND, TAKEN
from mealplanner.household_data.importing.saving import is_new
from mealplanner.households import accounts
from mealplanner.households.models import Household, User
from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from plans.language import Wishes
from plans.models import Dish, ForgottenTaste, Slot, StockStart
from recipes.library import photos, scans
from recipes.library.editing import store
from recipes.models import Recipe, Teaching, UploadChunk
from tests.fixtures.people import api_client
from tests.household_data.moving import Export, move_in, send
from tests.plans.editing.changes import address, change, people, seat
from tests.plans.weeks import make_plan, reread, slots_of
from tests.recipes.importing.test_job import finish, start
from tests.recipes.samples import add_recipe
from tests.stand_ins.recipe_web import picture


def made(api, path, body=None, method="post"):
    answer = getattr(api, method)(path, body)
    assert answer.status_code < 300, (path, answer.content)
    return answer.json()


def lived_in(api, household, clock):
    """Gives the household a row in every file that an import takes."""
    clock.set("2031-03-03")
    made(api, "/api/teachings/names", {"phrase": "house blend", "foods": ["peanut"]})
    made(api, "/api/teachings/brands", {"food": "dark chocolate", "free_of": ["milk"]})
    likes = [{"type": "avoid", "value": '"quibbet"'}, {"type": "prefer", "value": "Thai"}]
    made(api, "/api/household", {"name": "Quay", "units": "us", "preferences": likes}, "patch")
    ada, mia = seat(api, {"name": "Ada"}, {"name": "Mia", "allergens": ["peanuts"], "child": True})
    soup = add_recipe(api, title="Carrot soup", ingredients=["400 g carrots", "1 leek"], notes="Gran's")["id"]
    odd = add_recipe(api, title="Odd stew", ingredients=["2 tbsp glimmet", "2 onions"])["id"]
    photos.set_photo(Recipe.objects.get(id=soup), picture().body)
    scans.keep_scans(Recipe.objects.get(id=soup), [picture().body])
    made(api, f"/api/recipes/{soup}/rating", {"stars": 5}, "patch")
    made(api, "/api/pantry", {"lines": ["2 kg carrots"]})
    made(api, "/api/ingredient-sessions", {"ingredients": ["3 leeks"]})
    frozen = made(api, "/api/frozen-portions", {"recipe_id": soup, "servings": 8})["id"]
    made(api, "/api/routines", {"days": ["sunday"], "away": [mia["id"]]})
    made(api, "/api/aisles", {"aisles": ["Dairy"]}, "put")
    week = make_plan(api, end_date="2031-03-07", source="library", notes="No mushrooms")
    made(api, f"{address(week)}/slots/{slots_of(week)[4]['id']}/swap")
    change(api, week, 0, recipe_id=soup)
    change(api, week, 1, frozen_id=frozen, eaters=[ada["id"]])
    change(api, week, 2, recipe_id=odd, confirm_unverified=True)
    Dish.objects.filter(slot=slots_of(week)[3]["id"]).delete()
    leftovers = {"recipe_id": soup, "source": "leftovers", "cooked_at_id": slots_of(week)[0]["id"]}
    Dish.objects.create(slot_id=slots_of(week)[3]["id"], **leftovers)
    made(api, f"{address(week, 4)}/dishes", {"recipe_id": soup, "role": "main", "eaters": [mia["id"]]})
    made(api, f"{address(week)}/accept")
    made(api, "/api/meals", {"date": "2031-03-20", "words": "Out"})
    Slot.objects.filter(id=slots_of(week)[4]["id"]).update(portions={str(ada["id"]): 1.5})
    shopping = f"/api/grocery-lists/{made(api, '/api/grocery-lists', {'plan_id': week['plan']['id']})['id']}"
    made(api, f"{shopping}/recipes", {"recipe_id": soup})
    made(api, f"{shopping}/items", {"text": "soap"})
    items = {item["food"]: item["id"] for item in api.get(shopping).json()["items"]}
    made(api, f"{shopping}/items/{items['leek']}", {"checked": True}, "patch")
    made(api, f"{shopping}/items/{items['onion']}", {"text": "9 onions"}, "patch")
    api.delete(f"/api/recipes/{odd}")
    StockStart.objects.create(household=household, date=dt.date(2031, 1, 1))
    ForgottenTaste.objects.create(household=household, subject="fish", forgotten_at=clock.now())
    clock.set("2031-03-05")
    api.get(shopping)


@pytest.fixture
def small(stranger):
    """Another household's export: two people, a recipe of their own and a meal of it."""
    seat(stranger, {"name": "Ada"}, {"name": "Mia", "allergens": ["peanuts"]})
    recipe = add_recipe(stranger, title="Carrot soup", ingredients=["4 carrots"])
    made(stranger, "/api/meals", {"date": "2031-03-03", "recipe_id": recipe["id"]})
    return Export.of(stranger)


def titles_on_calendar(household):
    return list(Dish.objects.filter(slot__household=household).values_list("recipe__title", flat=True))


def test_every_exported_file_is_taken_or_stays_behind_for_a_reason():
    listed = [part.name for part in TAKEN] + " ".join(STAYS_BEHIND.values()).split()

    assert sorted(listed) == sorted(part.name for part in PARTS), "Update household_data/importing/parts.py"


def test_every_field_that_is_taken_has_a_shape_and_names_only_rows_that_are_taken():
    models = {part.model for part in TAKEN}
    for part in TAKEN:
        assert part.shape.model_fields.keys() == {column.attname for column in part.columns}
        assert {column.related_model for column in part.columns if column.is_relation} <= models, part.name
    assert parts._Wishes.model_fields.keys() == {field.name for field in fields(Wishes)}


def test_a_new_field_of_a_household_or_a_recipe_is_not_taken_unasked():
    def without_a_shape(part):
        return " ".join(sorted({column.name for column in part.columns} - part.shapes.keys()))

    advice = "If it is a right, a status or computed, add it to `dropped` in importing/parts.py."
    assert without_a_shape(HOUSEHOLD) == "explained_words", advice
    assert without_a_shape(RECIPES) == (
        "absent archived copied_from created_at edited id merged_into origin stated_role unconfirmed"
    ), advice


def test_a_household_comes_back_the_same_but_for_ids_and_carries_on(api, household, stranger, clock):
    lived_in(stranger, User.objects.get(username="stranger").household, clock)
    before = Export.of(stranger)
    assert [part.name for part in TAKEN if not before[part.name]] == []

    done = move_in(api, before.zipped())

    assert done["message"] == "Imported 2 people, 1 recipe, 1 plan and 1 shopping list."
    after = Export.of(api)
    assert after.but_for_ids() == before.but_for_ids()
    assert sorted(name.split("/")[-1] for name in after.files) == sorted(
        n.split("/")[-1] for n in before.files
    )
    assert Export.of(stranger).tables == before.tables
    assert [row["username"] for row in after["accounts"]] == ["alex"]

    def shown(api):
        (shopping,) = api.get("/api/grocery-lists").json()["results"]
        items = api.get(f"/api/grocery-lists/{shopping['id']}").json()["items"]
        return [(item["display"], item["checked"], item["on_hand"], item["extra"]) for item in items]

    assert shown(api) == shown(stranger)
    week = reread(api, {"plan": after["plans"][0]})
    assert week["job"]["status"] == "done"
    change(api, week, 4, note="An edit has every eaten meal looked at again.")
    later = Export.of(api)
    for name in ("pantry", "eaten-meals", "taken-food", "frozen-portions"):
        assert later[name] == after[name]
    assert send(api, before.zipped()).status_code == 409


def test_shared_recipes_and_lessons_that_this_server_lacks_come_along(api, household, stranger):
    Teaching.objects.create(kind="name", subject="vrell paste", values=["peanut"])
    Teaching.objects.create(kind="name", subject="unused", values=["leek"])
    seat(stranger, {"name": "Ada", "avoid": ["vrell paste"]})
    kept, lost = (store(Recipe(title=title, listed=[{"text": "1 leek", "section": ""}])) for title in "AB")
    photos.set_photo(lost, picture().body)
    for day, recipe in enumerate([kept, lost], 1):
        made(stranger, "/api/meals", {"date": f"2031-03-0{day}", "recipe_id": recipe.id})
    export = Export.of(stranger)
    Recipe.objects.filter(id=lost.id).update(title="Another dish")
    Teaching.objects.all().delete()

    assert move_in(api, export.zipped())["result"]["missing_recipes"] == []

    first, second = (dish.recipe for dish in Dish.objects.filter(slot__household=household).order_by("id"))
    assert first == kept
    assert (second.title, second.household, bool(second.photo_digest)) == ("B", household, True)
    assert list(Teaching.objects.values_list("household", "subject")) == [(household.id, "vrell paste")]


def test_an_imported_meal_that_breaks_a_rule_is_a_conflict(api, small, clock):
    clock.set("2031-03-03")
    assert small["members"][1]["name"] == "Mia"
    small["recipes"][0]["listed"] = [{"text": "100 g peanuts", "section": ""}]

    assert move_in(api, small.zipped())["status"] == "done"

    (conflict,) = api.get("/api/household/conflicts").json()["results"]
    assert conflict["date"] == "2031-03-03"
    assert "Mia" in conflict["problem"] and "peanuts" in conflict["problem"]


def test_an_import_that_finds_the_household_locked_is_tried_again(api, household, small, monkeypatch):
    def stays_locked(_):
        raise Busy

    job_id = send(api, small.zipped()).json()["job"]["id"]
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(Household, "lock", stays_locked)
        runner.run(job_id)
    assert Job.objects.get(id=job_id).status == "queued"

    Job.objects.filter(id=job_id).update(due_at=Now())
    runner.run(job_id)
    assert titles_on_calendar(household) == ["Carrot soup"]


def test_a_file_sets_no_owner_status_budget_or_claim(api, household, small):
    theirs = small["recipes"][0]["household_id"]
    small["household"][0]["monthly_budget_usd"] = "999"
    small["accounts"][0] |= {"is_superuser": True, "username": "intruder"}
    small["recipes"][0] |= {
        "household_id": None,
        "slug": "ours",
        "reviewed": True,
        "offered": True,
        "listed": [{"text": "100 g peanuts", "section": ""}],
        "allergens": [],
        "profile": {},
        "nutrition": {"calories": 1, "basis": "computed"},
        "stated_nutrition": {"calories": 1},
    }
    lesson = {"id": 1, "household_id": None, "kind": "name", "subject": "peanuts", "values": []}
    small["taught-foods"].append(lesson)

    assert move_in(api, small.zipped())["status"] == "done"

    recipe = household.recipes.get()
    assert (recipe.slug, recipe.reviewed, recipe.offered, recipe.allergens) == ("", False, False, ["peanuts"])
    assert recipe.nutrition["calories"] > 100
    refusal = api.post("/api/meals", {"date": "2031-03-09", "recipe_id": recipe.id}).json()
    assert refusal["error"]["code"] == "blocked"
    household.refresh_from_db()
    assert household.monthly_budget_usd is None and not User.objects.filter(is_superuser=True).exists()
    assert Teaching.objects.get().household == household
    assert Recipe.objects.get(household=theirs).lines == ["4 carrots"]


def test_an_id_in_a_file_never_names_a_row_of_this_server(api, household, small):
    small["recipes"].clear()  # Its dish still has the id of the other household's recipe.

    assert move_in(api, small.zipped())["result"]["missing_recipes"] == ["Carrot soup"]

    assert titles_on_calendar(household) == []
    assert Slot.objects.get(household=household).words == "Carrot soup"


def test_a_bad_row_is_named_and_nothing_is_imported(api, household, small):
    whole = small.zipped()
    for name, fault, words in [
        ("members", {"allergens": ["penuts"]}, "members.json, row 1, allergens: Item 1: 'penuts' is not"),
        ("members", {"alergens": ["peanuts"]}, "alergens: There is no such field"),
        ("recipes", {"source_url": "javascript:alert(1)"}, "must be an address"),
        ("recipes", {"servings": float("nan")}, "servings"),
        ("meals", {"plan_id": 10**9}, "plan_id: The export has no row"),
        ("plans", {"end_date": "2090-01-01"}, "at most 31 days"),
        ("plans", {"end_date": "2001-01-01"}, "do not fit together"),
        ("dishes", {"id": []}, "cannot be read"),
    ]:
        export = Export(whole)
        export[name][0] |= fault

        ended = move_in(api, export.zipped())

        assert ended["status"] == "failed" and words in ended["message"], ended["message"]
        assert is_new(household) and list(people(api)) == ["alex"]


def test_what_is_no_export_for_this_server_is_refused_at_once(api, small):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w") as archive:
        archive.writestr("data/taught-foods.json", "[]")
        archive.filelist[0].file_size = 2**30
    recipes_only = b"".join(api.get("/api/recipes/export").streaming_content)
    cut_short = small.zipped()[:-100]
    small["version"][0]["version"] = "10.0.0"

    for content, status, words in [
        (b"Toast", 400, "not a household’s export"),
        (recipes_only, 400, "not a household’s export"),
        (cut_short, 400, "damaged"),
        (bomb.getvalue(), 413, "unpacks to more than"),
        (small.zipped(), 400, "from Mealplanner 10.0.0"),
    ]:
        answer = send(api, content)
        assert answer.status_code == status and words in answer.json()["error"]["message"], answer.content
    assert not Job.objects.filter(kind=job.KIND).exists()


def test_a_worker_that_dies_while_saving_leaves_nothing_and_the_next_does_all(
    api, household, small, monkeypatch
):
    content, key = small.zipped("My export/", "utf-8-sig"), {"Idempotency-Key": "once"}
    job_id = send(api, content, key).json()["job"]["id"]
    assert send(api, content, key).json()["job"]["id"] == job_id
    assert send(api, content).status_code == 409

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(job, "_finish", lambda *_: exit())
        runner.run(job_id)
    assert is_new(household)
    Job.objects.filter(id=job_id).update(due_at=Now())
    runner.run(job_id)

    assert (list(people(api)), titles_on_calendar(household)) == (["Ada", "Mia"], ["Carrot soup"])
    assert not UploadChunk.objects.exists()


def test_a_rule_that_is_added_while_an_import_waits_is_not_lost(api, small):
    job_id = send(api, small.zipped()).json()["job"]["id"]
    seat(api, {"name": "Noa", "allergens": ["fish"]})

    assert "has data of its own" in finish(api, job_id)["message"]
    assert list(people(api)) == ["Noa"]


def test_the_page_imports_and_then_says_what_came(pages, small):
    for path in ("/settings", "/welcome"):
        assert 'href="/settings/import"' in pages.get(path).text
    assert "Choose the zip" in pages.post("/settings/import").text

    for _ in range(2):
        upload = {"file": SimpleUploadedFile("household.zip", small.zipped())}
        assert "Waiting to start" in pages.post("/settings/import", upload, follow=True).text
    runner.run(Job.objects.get(kind=job.KIND).id)

    assert "Imported 2 people and 1 recipe." in pages.get("/settings/import").text


def test_the_recipe_importer_leaves_deleted_recipes_and_points_to_the_page(stranger, small):
    add_recipe(stranger, title="Leek pie")
    stranger.delete(f"/api/recipes/{small['recipes'][0]['id']}")
    user = accounts.add_user(username="cook")
    cook = api_client(user)

    ended = finish(cook, start(cook, Export.of(stranger).zipped("Export/")))

    assert [recipe.title for recipe in user.household.recipes.all()] == ["Leek pie"]
    assert ended["status"] == "done" and "Settings, Import a household" in ended["message"]
