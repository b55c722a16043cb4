"""Recipes are read again after a teaching or an upgrade: only as needed, and safely meanwhile."""

import datetime as dt
import json

import pytest
from django.utils import timezone

from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from recipes.library import cards, computed, reanalysis
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe
from tests.plans.editing.changes import address
from tests.plans.weeks import make_plan, reread, slots_of
from tests.recipes.samples import add_recipe

RICE = "200 g rice"
WAYS_TO_NAME = {
    "Plain": {"ingredients": [RICE, "2 tbsp zorble"]},
    "Plural": {"ingredients": [RICE, "3 ZÓRBLES, chopped"]},
    "Zorble pilaf": {},
    "Method": {"instructions": [{"instruction": "Boil, then stir in the zorble."}]},
    "Note": {"notes": "Serve with zorbles."},
    "Heading": {"ingredients": [{"text": RICE, "section": "For the zorble"}]},
    "Misspelt": {"ingredients": [RICE, "50 g quux mozzarrella"]},
    "Parted": {"ingredients": [RICE, "1 tbsp corn starch blend-x"]},
    "Bracket": {"ingredients": [RICE, "1 frob (wibble) mix"]},
    "Known words": {"ingredients": [RICE, "1 lemon tart"]},
    "Prawn supper": {"ingredients": [RICE, "1 cup glarp"]},
    "Bystander": {},
}
LESSONS = [
    ("zorble", ["tahini"]),
    ("quux mozzarella", ["tofu"]),
    ("cornstarch blend-x", ["milk"]),
    ("frob (wibble) mix", ["peanuts"]),
    ("lemon tart", ["egg"]),
    ("zorble", []),
    ("glarp", ["prawns"]),
]


def run_job():
    for job in Job.objects.filter(kind="reanalyse", status="queued"):
        runner.run(job.id)


def analyses(recipes):
    fields = {recipe.title: {name: getattr(recipe, name) for name in computed.FIELDS} for recipe in recipes}
    return json.loads(json.dumps(fields))


def assert_as_if_all_were_read_again(household):
    run_job()
    stored, afresh = list(household.recipes.all()), list(household.recipes.all())
    for recipe in afresh:
        computed.compute(recipe, catalogue_for(household.id))
    assert analyses(stored) == analyses(afresh)


def as_before_an_upgrade(recipes):
    """The older catalogue saw nothing but rice in them."""
    profile = {"read": [[RICE, [["rice", "", ""]], True, "line"]]}
    recipes.update(analysed_with="older", profile=profile, allergens=[], updated_at=timezone.now())


def fitting(api, query=""):
    found = api.get(f"/api/recipes?fits=true&own=true{query}").json()
    return found["count"], [recipe["title"] for recipe in found["results"]]


def test_teaching_and_forgetting_give_what_reading_everything_again_would(api, household, monkeypatch):
    monkeypatch.setattr("recipes.teaching.AT_ONCE", 0)
    for title, content in WAYS_TO_NAME.items():
        add_recipe(api, **{"title": title, "ingredients": [RICE]} | content)

    for phrase, foods in LESSONS:
        assert api.post("/api/teachings/names", {"phrase": phrase, "foods": foods}).status_code < 300
        assert_as_if_all_were_read_again(household)
    for teaching in household.teachings.all():
        api.delete(f"/api/teachings/{teaching.id}")
        assert_as_if_all_were_read_again(household)


def test_a_teaching_reads_only_the_recipes_that_have_its_words(api, household):
    add_recipe(api, title="Touched", ingredients=[RICE, "2 zorbles"])
    add_recipe(api, title="Another unknown", ingredients=[RICE, "1 cup glarp"])
    before = timezone.now()

    api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["tahini"]})
    run_job()

    assert [recipe.title for recipe in Recipe.objects.filter(updated_at__gt=before)] == ["Touched"]


def test_the_job_makes_way_for_another_and_carries_on_where_it_stopped(api, household, monkeypatch):
    monkeypatch.setattr(reanalysis, "BATCH", 1)
    monkeypatch.setattr(reanalysis, "PAUSE_SECONDS", 0)
    for title in ("One", "Two", "Three"):
        add_recipe(api, title=title)
    as_before_an_upgrade(household.recipes)
    job = Job.objects.create(kind="reanalyse", household=household)
    other = Job.objects.create(kind="plan", status="running", due_at=timezone.now() + dt.timedelta(hours=1))

    run_job()
    assert household.recipes.filter(analysed_with="older").count() == 2

    other.delete()
    run_job()
    job.refresh_from_db()
    assert job.message == "Read 3 recipes again"


@pytest.fixture
def satay(api, household):
    household.members.update(allergens=["peanuts"])
    add_recipe(api, title="Rice", ingredients=[RICE], meal_types=["dinner"])
    return add_recipe(api, title="Supper", ingredients=[RICE, "50 g peanuts"], meal_types=["dinner"])


def test_the_gate_never_sees_an_older_catalogues_reading(api, pages, household, satay):
    week = make_plan(api, enabled_days=["monday"], meal_types=["dinner"])
    as_before_an_upgrade(household.recipes)

    assert fitting(api) == (1, ["Rice"])
    assert api.get(f"/api/recipes/{satay['id']}").json()["allergens"] == ["peanuts"]
    assert "allergic to peanuts" in pages.get(f"/recipes/{satay['id']}").text
    assert api.patch(address(week, 0), {"recipe_id": satay["id"]}).json()["error"]["code"] == "blocked"


def test_waiting_recipes_are_not_offered_and_planned_ones_stay(api, pages, household, satay, monkeypatch):
    rice = household.recipes.get(title="Rice")
    week = make_plan(api, recipe_ids=[rice.id], enabled_days=["monday"], meal_types=["dinner"])
    api.post(f"{address(week)}/accept")
    as_before_an_upgrade(household.recipes)
    monkeypatch.setattr(cards, "ALWAYS_ON_OFFER", 0)

    assert fitting(api) == (0, [])
    assert rice.id not in [card.id for card in cards.library_cards(household)]
    assert "being checked again, with 2 to go" in pages.get("/recipes").text
    later = make_plan(api, start_date="2031-04-07", enabled_days=["monday"], meal_types=["dinner"])
    assert "still being checked" in later["plan"]["notice"]
    monday = slots_of(reread(api, week))[0]
    assert (monday["recipe_id"], monday["problem"]) == (rice.id, None)

    Job.objects.create(kind="reanalyse", household=household)
    run_job()
    assert fitting(api) == (1, ["Rice"])
    assert "being checked again" not in pages.get("/recipes").text


def test_what_fits_follows_edits_rules_and_teachings_at_once(api, household, satay):
    assert fitting(api) == (1, ["Rice"])
    api.patch(f"/api/recipes/{satay['id']}", {"ingredients": [RICE, "1 zorble"]})
    assert fitting(api) == (1, ["Rice"])
    api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["milk"]})
    assert fitting(api, "&page_size=1&page=2") == (2, ["Rice"])
    api.patch(f"/api/recipes/{satay['id']}", {"ingredients": [RICE, "50 g peanuts"]})
    assert fitting(api) == (1, ["Rice"])
    household.members.update(allergens=["milk"])
    assert fitting(api) == (2, ["Supper", "Rice"])
