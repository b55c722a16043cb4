"""A recipe or a member is deleted between two statements of something that uses it."""

import logging

import pytest

from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from recipes.models import Recipe
from tests.fixtures.people import api_client
from tests.groceries.shopping import Shopping
from tests.plans.weeks import MONDAY, ask, reread, slots_of
from tests.racing import racing
from tests.recipes.samples import add_recipe


@pytest.fixture
def deleting(user, caplog):
    """Gives what deletes an address from another client. Nothing may log an error meanwhile."""
    other = api_client(user)
    yield lambda address: lambda: other.delete(address).status_code
    assert [each.message for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


def test_a_recipe_that_is_being_put_in_a_meal_is_archived_afterwards(api, deleting):
    id = add_recipe(api)["id"]
    with racing(deleting(f"/api/recipes/{id}"), before='INSERT INTO "plans_dish"') as race:
        answer = api.post("/api/meals", {"date": MONDAY, "recipe_id": id})

    assert (answer.status_code, race.answer) == (201, 204)
    assert Recipe.objects.get(id=id).archived


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "first"}])
def test_listing_a_recipe_as_it_is_deleted_is_refused_and_changes_nothing(api, deleting, headers):
    id, shopping = add_recipe(api)["id"], Shopping(api)
    with racing(deleting(f"/api/recipes/{id}"), before='INSERT INTO "groceries_listedrecipe"') as race:
        answer = api.post(f"{shopping.address}/recipes", {"recipe_id": id}, headers=headers)

    assert (answer.status_code, race.answer, shopping.items) == (409, 204, {})
    assert "deleted" in answer.json()["error"]["message"]


def test_a_page_says_so_too(api, pages, deleting):
    id = add_recipe(api)["id"]
    with racing(deleting(f"/api/recipes/{id}"), before='INSERT INTO "recipes_rating"'):
        answer = pages.post(f"/recipes/{id}/rating", {"stars": 4})

    assert answer.status_code == 409 and "deleted" in answer.text


def test_a_plan_that_chose_a_deleted_recipe_chooses_again_at_once(api, deleting):
    id = add_recipe(api, title="Quillon stew")["id"]
    week = ask(api, end_date=MONDAY, meal_types=["dinner"], notes="Quillon stew").json()
    with racing(deleting(f"/api/recipes/{id}"), before='INSERT INTO "plans_dish"') as race:
        runner.run(week["job"]["id"])
    assert reread(api, week)["job"]["status"] == "queued"
    runner.run(week["job"]["id"])
    week = reread(api, week)

    assert (week["job"]["status"], race.answer) == ("done", 204)
    assert slots_of(week)[0]["recipe_id"] not in (id, None)


def test_a_plan_that_gave_a_deleted_member_a_dish_goes_on_without_them(api, deleting):
    api.patch("/api/household", {"two_mains": True})
    id = api.post("/api/household/members", {"name": "Kit", "diets": ["vegan"]}).json()["id"]
    job_id = ask(api, end_date="2031-03-05", meal_types=["dinner"]).json()["job"]["id"]
    with racing(deleting(f"/api/household/members/{id}"), before='INSERT INTO "plans_disheater"') as race:
        runner.run(job_id)
    runner.run(job_id)

    assert (Job.objects.get(id=job_id).status, race.answer) == ("done", 204)
