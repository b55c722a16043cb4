"""A household's meals and stock, used through the API."""

import datetime as dt

from recipes.models import Recipe
from tests.plans.editing.changes import address, change
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import add_recipe


def day(number):
    """Counted from the Monday on which these tests begin."""
    return str(dt.date.fromisoformat(MONDAY) + dt.timedelta(days=number))


def dinners(api, *meals, start=0, accept=True, **asked):
    """One a day, each given as its lines, and cooked as written."""
    # Every dish is replaced below, so the planner is spared the library.
    any_dish = Recipe.objects.filter(household=None).order_by("slug").values_list("id", flat=True)[0]
    days = {"start_date": day(start), "end_date": day(start + len(meals) - 1)}
    week = make_plan(api, recipe_ids=[any_dish], **days, **asked)
    recipes = [
        add_recipe(api, title=f"Dinner {start + n}", servings=4, ingredients=list(lines))
        for n, lines in enumerate(meals)
    ]
    for place, recipe in enumerate(recipes):
        week = change(api, week, place, recipe_id=recipe["id"], servings=4)
    if accept:
        assert api.post(f"{address(week)}/accept").status_code == 200
    return week


def stock(api, *lines, **fields):
    answer = api.post("/api/pantry", {"lines": list(lines), **fields})
    assert answer.status_code == 201, answer.content
    return answer.json()["results"][0]


def rows(api):
    return [item for item in api.get("/api/pantry?limit=100").json()["results"] if not item["staple"]]


def texts(api):
    return sorted(item["text"] for item in rows(api))
