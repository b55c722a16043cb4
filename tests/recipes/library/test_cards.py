"""Recipes are kept between readings, and no way of changing one leaves the old one showing."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from recipes.curation.review import archive
from recipes.library import seeding
from recipes.library.cards import library_cards
from recipes.library.photos import set_photo
from recipes.models import Recipe
from tests.plans.weeks import make_plan, reread
from tests.recipes.samples import add_recipe, run_queued_jobs


@pytest.fixture
def week(api):
    soup = add_recipe(api, title="Leek soup", meal_types=["dinner"], ingredients=["2 leeks", "1 cup zorble"])
    return make_plan(api, recipe_ids=[soup["id"]], enabled_days=["monday"], meal_types=["dinner"])


def shown(api, week):
    [recipe] = reread(api, week)["recipes"]
    assert recipe == api.get(f"/api/recipes/{recipe['id']}").json()
    found = api.get("/api/recipes?own=true").json()["results"]
    assert found == ([] if recipe["archived"] else [recipe])
    return recipe


def test_a_second_reading_does_not_fetch_the_recipes_again(api, week, household):
    library_cards(household)
    with CaptureQueriesContext(connection) as queries:
        reread(api, week)
    assert queries
    assert not [query for query in queries if 'FROM "recipes_recipe"' in query["sql"]]


def test_an_edit_shows_at_once(api, week):
    api.patch(f"/api/recipes/{shown(api, week)['id']}", {"ingredients": ["2 leeks", "1 cup milk"]})
    assert shown(api, week)["allergens"] == ["milk"]


def test_a_taught_name_shows_once_the_recipe_is_read_again(api, week):
    assert shown(api, week)["unrecognized"]
    api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["milk"]})
    run_queued_jobs()
    assert shown(api, week)["allergens"] == ["milk"]


def test_a_new_photo_shows_at_once(api, week):
    picture = io.BytesIO()
    Image.new("RGB", (400, 300), "green").save(picture, "JPEG")
    set_photo(Recipe.objects.get(id=shown(api, week)["id"]), picture.getvalue())
    assert shown(api, week)["photo_url"]


@pytest.mark.parametrize("by", ["household", "curator"])
def test_archiving_shows_at_once(api, week, by):
    recipe_id = shown(api, week)["id"]
    if by == "household":
        api.delete(f"/api/recipes/{recipe_id}")
    else:
        Recipe.objects.filter(id=recipe_id).update(household=None)
        archive(recipe_ids=[recipe_id])
    assert shown(api, week)["archived"]


def test_a_starter_recipe_that_is_dropped_shows_as_archived(api, week):
    Recipe.objects.filter(id=shown(api, week)["id"]).update(slug="dropped", starter_digest="any")
    seeding.load_starter_library()
    Recipe.objects.filter(slug="dropped").update(slug="")  # Or it would outlast the test.
    assert shown(api, week)["archived"]


def test_a_second_search_does_not_fetch_the_recipes_again(api, week):
    first = api.get("/api/recipes?own=true").json()
    with CaptureQueriesContext(connection) as queries:
        assert api.get("/api/recipes?own=true").json() == first
    assert first["results"]
    assert not [query for query in queries if '"ingredients"' in query["sql"]]
