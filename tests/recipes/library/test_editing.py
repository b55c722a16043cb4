from functools import partial

import pytest

from recipes.models import Recipe
from tests.fixtures.people import api_client
from tests.jobs.handlers import at_once
from tests.plans.weeks import ask, make_plan, reread
from tests.recipes.samples import STEW, add_recipe, titles_found
from tests.web.refusals import assert_refused


@pytest.fixture
def shared(database):
    return Recipe.objects.get(title="Mushroom risotto")


def path_of(recipe):
    return f"/api/recipes/{recipe['id']}"


def test_a_change_keeps_the_other_fields_and_computes_afresh(api):
    recipe = add_recipe(api)
    changed = api.patch(path_of(recipe), {"ingredients": [*STEW["ingredients"], "30 g peanuts"]}).json()

    assert changed["allergens"] == ["peanuts"]
    assert changed["nutrition"]["calories"] > recipe["nutrition"]["calories"]
    assert all(changed[name] == recipe[name] for name in ("id", "title", "servings", "instructions"))


def test_a_recipe_that_was_read_can_be_sent_back_unchanged(api):
    recipe = add_recipe(api, instructions=[{"instruction": "Simmer.", "section": "The pot"}])

    assert api.patch(path_of(recipe), recipe).json() == recipe


def test_the_total_time_follows_its_parts_unless_it_was_given(api):
    summed, given = add_recipe(api), add_recipe(api, total_time_minutes=90)

    assert api.patch(path_of(summed), {"cook_time_minutes": 40}).json()["total_time_minutes"] == 50
    assert api.patch(path_of(given), {"cook_time_minutes": 40}).json()["total_time_minutes"] == 90


def test_editing_a_shared_recipe_makes_a_copy_that_stands_in_for_it_at_home_only(api, stranger, shared):
    before = stranger.get(f"/api/recipes/{shared.id}").json()
    copy = api.patch(f"/api/recipes/{shared.id}", {"title": "Our mushroom risotto"}).json()

    assert (copy["id"] != shared.id, copy["shared"]) == (True, False)
    assert copy["ingredients"] == before["ingredients"]
    assert stranger.get(f"/api/recipes/{shared.id}").json() == before
    ours, theirs = titles_found(api, "risotto"), titles_found(stranger, "risotto")
    assert copy["title"] in ours and shared.title not in ours
    assert shared.title in theirs and copy["title"] not in theirs


def test_the_copy_of_a_shared_recipe_keeps_the_households_own_rating(api, stranger, shared):
    opinion = {"stars": 2, "favourite": True, "never_again": True}
    api.patch(f"/api/recipes/{shared.id}/rating", opinion)
    ours, theirs = (
        client.patch(f"/api/recipes/{shared.id}", {"servings": 3}).json() for client in (api, stranger)
    )

    assert api.get(f"{path_of(ours)}/rating").json() == opinion
    assert api.get(f"/api/recipes/{shared.id}/rating").json() == opinion
    assert not any(stranger.get(f"{path_of(theirs)}/rating").json().values())


def test_edits_of_a_shared_recipe_at_once_make_one_copy(user, shared):
    at_once(
        *[partial(api_client(user).patch, f"/api/recipes/{shared.id}", {"servings": n}) for n in (2, 3, 5)]
    )

    assert user.household.recipes.count() == 1


def test_a_shared_recipe_cannot_be_deleted_and_returns_when_its_copy_is(api, shared):
    assert_refused(api.delete(f"/api/recipes/{shared.id}"), status=403)
    copy = api.patch(f"/api/recipes/{shared.id}", {"title": "Our risotto"}).json()

    assert api.delete(path_of(copy)).status_code == 204
    assert_refused(api.get(path_of(copy)), status=404)
    assert shared.title in titles_found(api, "risotto")


def test_a_recipe_that_a_plan_uses_is_archived_and_stays_in_that_plan(api):
    recipe = add_recipe(api)
    week = make_plan(api, recipe_ids=[recipe["id"]])

    assert api.delete(path_of(recipe)).status_code == 204
    assert reread(api, week)["recipes"] == [recipe | {"archived": True}]
    assert recipe["title"] not in titles_found(api, recipe["title"])
    assert_refused(ask(api, recipe_ids=[recipe["id"]]), field="recipe_ids")


def test_the_form_and_the_rating_of_a_shared_recipe_reach_the_households_copy(api, pages):
    shared = Recipe.objects.filter(household=None).first()
    copy = api.patch(f"/api/recipes/{shared.id}", {"description": "Our own way."}).json()

    api.patch(f"/api/recipes/{shared.id}/rating", {"never_again": True})

    assert "Our own way." in pages.get(f"/recipes/{shared.id}/edit").text
    assert api.get(f"/api/recipes/{copy['id']}/rating").json()["never_again"]
