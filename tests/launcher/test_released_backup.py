"""What the first release stored opens whole. `released/README.md` says how it was made."""

import io
import json
import zipfile
from html import unescape
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db.models.functions import Now
from django.test import Client
from rest_framework.test import APIClient

from groceries.destinations.passwords import unseal
from groceries.models import Destination
from mealplanner.jobs.models import Job
from mealplanner.launcher.backups import archive
from recipes.models import Recipe
from tests.launcher.installation import Installation
from tests.launcher.test_backups import sql, succeeded
from tests.plans.editing.changes import address, change, dishes, move, people, undo
from tests.plans.weeks import make_plan
from tests.recipes.importing.test_job import finish, imported
from tests.recipes.samples import add_recipe
from tests.spare_databases import connected_to, spare_database
from tests.stand_ins.radicale_server import PASSWORD as CALDAV_PASSWORD

RELEASED = Path(__file__).with_name("released")
ANSWERS = json.loads((RELEASED / "answers.json").read_text(encoding="utf-8"))
PASSWORD = "a long enough phrase"
TOKEN = "mp_Tw14rzke131iTbEk7LjmQW6tCHc9TfKFxd6O67kr03w"
FEED = "/calendar/ODZlIW-Y4U1rvWyTdAkvfWNrj5slypl6UdkE-U69s4o.ics"
BAKE, DOUBTFUL_STEW, CURATED_STARTER, CUT_OFF_IMPORT = 321, 322, 79, 18

# A rule may be stored in other words now, and a heading as a section. Tests below check their meaning.
REWORDED = {"avoid", "diets", "preferences", "ingredients"}


@pytest.fixture(scope="module")
def saved():
    with (RELEASED / "meals.backup").open("rb") as file:
        yield archive.read(file, name="The released backup")


@pytest.fixture(scope="module")
def restored(django_db_setup, servers, tmp_path_factory):
    """The address of a database that was restored, and then prepared as at any start."""
    with spare_database("restored") as name:
        url = f"{servers.database_url.rpartition('/')[0]}/{name}"
        checkout = Path(__file__).parents[2]
        installation = Installation(tmp_path_factory.mktemp(name), DATABASE_URL=url, PYTHONPATH=str(checkout))
        succeeded(installation.run("restore", RELEASED / "meals.backup"))
        with connected_to(name):
            call_command("prepare", stdout=io.StringIO())
        yield url


@pytest.fixture
def alex(restored, saved, settings):
    """The household's API client, with its old token, on a copy of the restored database."""
    settings.SECRET_KEY = saved.secret_key
    settings.OPENAI_API_KEY = settings.OPENAI_BASE_URL = ""
    client = APIClient()
    client.default_format = "json"
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {TOKEN}")
    with spare_database("restored_copy", like="restored") as name, connected_to(name):
        yield client


def within(now, then):
    """`now`, cut down to what `then` has: an answer may have gained fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: then[key] if key in REWORDED else within(now.get(key), then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [within(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_has_every_line(recipe, lines):
    """In their order, each as a line or as the name of a section."""
    read = []
    for ingredient in recipe["ingredients"]:
        section = ingredient.get("section")
        read += [section] if section and section not in read else []
        read.append(ingredient["text"])
    assert [text.strip("#: ") for text in read] == [text.strip("#: ") for text in lines]


def released_file(name, ending):
    with zipfile.ZipFile(RELEASED / name) as zipped:
        return zipped.read(next(member for member in zipped.namelist() if member.endswith(ending)))


def saved_rows(saved, name):
    (columns,) = (table.columns for table in saved.manifest.tables if table.name == name)
    lines = released_file("meals.backup", f"tables/{name}.tsv").splitlines()
    return [dict(zip(columns, line.decode().split("\t"), strict=True)) for line in lines]


def test_no_table_has_lost_a_row(restored, saved):
    tables = [table for table in saved.manifest.tables if table.name != "recipes_embedding"]
    counts = {table.name: sql(restored, f"SELECT count(*) FROM {table.name}")[0][0] for table in tables}

    assert [table.name for table in tables if counts[table.name] < table.rows] == []


def test_only_reworded_starters_lose_their_vectors_and_a_job_is_queued_to_make_them_again(restored, saved):
    had_vectors = {row["recipe_id"] for row in saved_rows(saved, "recipes_embedding")}
    has_vectors = {id for (id,) in sql(restored, "SELECT recipe_id::text FROM recipes_embedding")}
    digests = dict(sql(restored, "SELECT id::text, starter_digest FROM recipes_recipe"))
    recipes = saved_rows(saved, "recipes_recipe")
    unchanged = {row["id"] for row in recipes if row["starter_digest"] == digests[row["id"]]}

    assert str(BAKE) in had_vectors & unchanged
    assert had_vectors & unchanged <= has_vectors
    assert (None,) in sql(
        restored, "SELECT household_id FROM jobs_job WHERE kind = 'embed' AND status = 'queued'"
    )


def test_the_api_still_says_all_that_it_said(alex):
    for path, then in ANSWERS.items():
        now = alex.get(path).json()
        assert within(now, then) == then, path
        if "instructions" in then:
            assert_has_every_line(now, then["ingredients"])


def test_the_password_opens_the_pages_and_the_other_secrets_work(alex):
    pages = Client()
    assert pages.post("/login", {"username": "alex", "password": PASSWORD}).status_code == 302

    for path, words in {
        "/household": ["Mia", "zorble", "egs", "quibbet", "olives", "Thai"],
        f"/recipes/{BAKE}": ["Ragù", "For the sauce", "Peanuts", "Whisk in the milk."],
        f"/recipes/{DOUBTFUL_STEW}": ["glimmet", "420"],
        f"/recipes/{CURATED_STARTER}": ["A curator's own words."],
        "/plans/1": ["Market stew", "Sunday bake", "Guests"],
        "/lists/1": ["washing-up liquid"],
        "/recipes/find/1": ["Saturday shop"],
    }.items():
        shown = unescape(pages.get(path).text)
        assert [word for word in words if word not in shown] == [], path
    assert "Market stew" in Client().get(FEED).text
    assert unseal(Destination.objects.get().sealed_password) == CALDAV_PASSWORD
    assert pages.post("/login", {"username": "curator", "password": PASSWORD}).status_code == 302
    assert pages.get("/admin/recipes/recipe/").status_code == 200


# Who eats, a line, and the code of the refusal.
RULES = [
    ("Alex", "200 g chicken breast", "blocked"),
    ("Alex", "100 g mushrooms", "blocked"),
    ("Mia", "2 eggs", "blocked"),
    ("Mia", "1 tbsp tahini", "blocked"),
    ("Mia", "1 tsp vrell paste", "blocked"),  # A curator taught that it has peanuts.
    ("Mia", "2 slices bread", None),  # The household's brand has no egg or sesame.
    ("Mia", "1 tbsp harbour mix", None),
    ("Mia", "1 snurfle", None),  # Taught to be no food.
    ("Mia", "100 g zorba sesame yoghurt", "blocked"),  # Taught to be plain yogurt.
    ("Mia", "1 tbsp glimmet", "unverified"),
    ("Zoë", "1 tbsp zorble", "blocked"),
    ("Zoë", "2 egs", "blocked"),
    ("Zoë", "200 g pork loin", None),
    ("Idris", "200 g pork loin", "blocked"),  # These three rules were typed as things to avoid.
    ("Gale", "200 g lamb mince", "blocked"),
    ("Noa", "200 g prawns", "blocked"),
    ("Noa", "100 g spaghetti", "blocked"),
    ("Gale", "50 g olives", "blocked"),  # The whole household avoids these two.
    ("Gale", "1 tbsp quibbet", "blocked"),
    ("Gale", "1 aubergine", "blocked"),  # The plan's notes and constraints.
    ("Gale", "50 g lupin flour", "blocked"),
]


def test_every_rule_and_teaching_is_still_enforced(alex):
    week, members = ANSWERS["/api/meal-plans/1"], people(alex)

    def refusal(name, line):
        recipe = add_recipe(alex, title="Supper", ingredients=["2 carrots", line], instructions=["Simmer."])
        answer = alex.patch(address(week, 2), {"recipe_id": recipe["id"], "eaters": [members[name]["id"]]})
        return answer.json()["error"]["code"] if answer.status_code != 200 else None

    assert [(name, line, refusal(name, line)) for name, line, _ in RULES] == RULES
    assert "high_protein" in members["Alex"]["diets"]
    assert set(members["Noa"]["diets"]) == {"gluten_free", "kosher"}
    assert members["Zoë"]["avoid"] == ['"zorble"', '"egs"']
    assert "peanuts" in alex.get(f"/api/recipes/{BAKE}").json()["allergens"]


def test_a_confirmed_doubt_is_still_confirmed_in_its_meal_and_in_the_undo_history(alex):
    week = ANSWERS["/api/meal-plans/1"]

    assert dishes(undo(alex, week))[:2] == [DOUBTFUL_STEW, DOUBTFUL_STEW]
    assert move(alex, week, 0, 2).status_code == 200
    assert alex.patch(address(week, 0), {"recipe_id": DOUBTFUL_STEW}).json()["error"]["code"] == "unverified"


def test_all_of_the_history_can_be_undone(alex):
    week = ANSWERS["/api/meal-plans/1"]

    replies = [undo(alex, week)["response"] for _ in range(7)]

    assert all(reply.startswith("Undone.") for reply in replies[:6]), replies
    assert "Still saved: Mia is allergic to sesame" in replies[6]


def test_the_list_keeps_what_people_typed_and_ticked_and_follows_its_plan(alex):
    change(alex, ANSWERS["/api/meal-plans/1"], 3, servings=12)

    items = {item["food"]: item for item in alex.get("/api/grocery-lists/1").json()["items"]}

    assert {food for food in items if items[food]["checked"]} == {"washing-up liquid", "red lentils"}
    assert items["butter"]["on_hand"] and items["lemon"]["display"] == "3 lemons"
    assert items["spaghetti"]["sources"] == ["Our spaghetti bolognese"]
    assert items["red lentils"]["extra"]
    assert "Bolognese sauce" not in items  # The heading "# Ragù" was once read as that.


def test_the_household_carries_on_where_it_was(alex):
    Job.objects.filter(id=CUT_OFF_IMPORT).update(due_at=Now())

    added = finish(alex, CUT_OFF_IMPORT)["result"]["recipe_ids"]

    assert [Recipe.objects.get(id=id).title for id in added] == ["Carrot salad", "Tomato salad"]
    assert all(dishes(make_plan(alex, start_date="2031-04-07", end_date="2031-04-08")))
    photo = alex.get(f"/api/recipes/{BAKE}/photo").content
    assert photo == released_file("recipes.zip", f"{BAKE}/full.jpg")


@pytest.mark.parametrize("export", ["recipes.zip", "household.zip"])
def test_an_exports_recipes_import_whole(api, export):
    recipes = {recipe["title"]: recipe for recipe in imported(api, (RELEASED / export).read_bytes())}

    exported = [then for then in ANSWERS.values() if "instructions" in then]
    assert len(recipes) == len(exported) == 8
    for then in exported:
        now = recipes[then["title"]]
        kept = {key: then[key] for key in then.keys() - {"id", "origin", "photo_url"}}
        assert within(now, kept) == kept
        assert bool(now["photo_url"]) == bool(then["photo_url"])
        assert_has_every_line(now, then["ingredients"])
    rating = api.get(f"/api/recipes/{recipes['Sunday bake']['id']}/rating").json()
    assert (rating["stars"], rating["favourite"]) == (5, True)
