import pytest

from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from tests.plans.weeks import MONDAY, ask, reread, slots_of
from tests.recipes.samples import add_recipe
from tests.web.refusals import assert_refused, row_counts


@pytest.mark.parametrize(
    ("field", "asked"),
    [
        ("start_date", {"start_date": "2031-02-30"}),
        ("start_date", {"start_date": "03/03/2031"}),
        ("start_date", {"start_date": "9999-12-31"}),
        ("start_date", {"start_date": 1930262400}),
        ("start_date", {"start_date": "2031-03-03T00:00:00-06:00"}),
        ("end_date", {"end_date": "2031-03-02"}),
        ("end_date", {"end_date": "2031-04-03"}),
        ("meals_per_day", {"meals_per_day": 7}),
        ("meals_per_day", {"meals_per_day": 0}),
        ("meals_per_day", {"meals_per_day": 2.5}),
        ("meals_per_day", {"meals_per_day": True}),
        ("meals_per_day", {"meals_per_day": 2, "meal_types": ["lunch"]}),
        ("meal_types", {"meal_types": ["brunch"]}),
        ("meal_types", {"meal_types": []}),
        ("enabled_days", {"enabled_days": ["funday"]}),
        ("enabled_days", {"enabled_days": []}),
        ("enabled_days", {"enabled_days": ["friday"], "end_date": MONDAY}),
        ("notes", {"notes": "n" * 2001}),
        ("constraints", {"constraints": {"allergens": ["nuts"]}}),
        ("constraints", {"constraints": {"allergies": ["peanuts"]}}),
        ("constraints", {"constraints": {"max_minutes": -5}}),
        ("recipe_ids", {"recipe_ids": [2**62]}),
        ("source", {"source": "internet"}),
        ("planner", {"planner": "chef"}),
        ("meals", {"meals": 3}),
    ],
)
def test_a_bad_request_names_the_field_and_creates_nothing(api, field, asked):
    before = row_counts()

    assert_refused(ask(api, **asked), field=field)
    assert row_counts() == before


def test_another_households_recipe_is_refused_as_a_missing_one_is(api, stranger):
    theirs = add_recipe(stranger)["id"]

    assert f"There is no recipe {theirs}." in assert_refused(
        ask(api, recipe_ids=[theirs]), field="recipe_ids"
    )


def test_nulls_and_an_empty_body_mean_the_defaults(api):
    nulls = ask(api, end_date=None, notes=None, constraints={"diets": None}, ingredient_session_id=None)
    empty = api.post("/api/meal-plans", headers={"Prefer": "wait=0"})

    assert len(slots_of(nulls.json())) == len(slots_of(empty.json())) == 7


def test_notes_of_2000_characters_are_kept_whole(api):
    notes = ("Soup, please. " * 200)[:1999] + "!"

    assert ask(api, notes=notes).json()["plan"]["notes"] == notes


def test_plans_are_listed_newest_first_and_only_at_home(api, stranger):
    ids = [ask(api).json()["plan"]["id"] for _ in range(2)]

    assert [plan["id"] for plan in api.get("/api/meal-plans").json()["results"]] == ids[::-1]
    assert stranger.get("/api/meal-plans").json() == {
        "count": 0,
        "next": None,
        "previous": None,
        "results": [],
    }


def test_a_cancelled_plan_is_finished_by_a_retry(api):
    week = ask(api).json()
    job_id = week["job"]["id"]
    api.post(f"/api/jobs/{job_id}/cancel")
    runner.run(job_id)
    assert reread(api, week)["recipes"] == []

    assert api.post(f"/api/jobs/{job_id}/retry", headers={"Prefer": "wait=0"}).status_code == 202
    runner.run(job_id)
    assert sum(bool(slot["recipe_id"]) for slot in reread(api, week)["plan"]["slots"]) == 7


def test_deleting_a_plan_deletes_its_job(api):
    week = ask(api).json()

    assert api.delete(f"/api/meal-plans/{week['plan']['id']}").status_code == 204
    assert reread(api, week)["error"]["code"] == "not_found"
    assert not Job.objects.filter(id=week["job"]["id"]).exists()
