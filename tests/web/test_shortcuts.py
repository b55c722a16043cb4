"""Each quicker way of reading or answering gives what the ordinary way gives."""

import datetime as dt
import json
from decimal import Decimal

import pytest
from django.db.models import F
from rest_framework.renderers import JSONRenderer
from rest_framework.serializers import Serializer

from groceries.lists.making import contents_of
from groceries.serializers import ItemSerializer
from mealplanner.database.statements import Blank, Statement
from mealplanner.jobs.api import JobSerializer
from mealplanner.web.api import JsonAnswer
from plans.meals.week import Week
from plans.models import MealPlan
from plans.serializers import PlanSerializer, SlotSerializer
from recipes.models import Recipe
from recipes.serializers import RecipeSerializer
from tests.plans.weeks import make_plan, reread, slots_of


@pytest.fixture
def week(api):
    soup = {"title": "Leek soup", "meal_types": ["dinner"], "servings": 2, "ingredients": ["2 leeks"]}
    return make_plan(api, recipe_ids=[api.post("/api/recipes", soup).json()["id"]])


def test_a_statement_gives_the_rows_of_its_queryset_for_each_value(week, household):
    def plans(owner):
        rows = MealPlan.objects.filter(household_id=owner).select_related("job").defer("notes")
        return rows.annotate(owner=F("household__name"))

    def fields(row):
        return vars(row) | {"_state": (row._state.db, row._state.adding)}

    statement = Statement(lambda: plans(Blank("owner")))
    [quick], [usual] = statement.all(owner=household.id), plans(household.id)
    assert (fields(quick), fields(quick.job)) == (fields(usual), fields(usual.job))
    assert statement.first(owner=household.id + 1) is None


def test_fields_that_are_worked_out_once_show_what_drf_shows(week, api, household):
    api.post("/api/grocery-lists", {"plan_id": week["plan"]["id"]})
    read = Week(household.plans.get())
    for serializer, things in (
        (PlanSerializer, [read]),
        (SlotSerializer, read.meals),
        (RecipeSerializer, read.recipes),
        (JobSerializer, [read.job]),
        (ItemSerializer, contents_of(household.grocery_lists.get()).items),
    ):
        assert things
        for thing in things:
            assert serializer(thing).data == Serializer.to_representation(serializer(), thing)


def test_a_week_shows_a_recipe_that_was_changed_without_its_timestamp(week, api):
    [recipe] = week["recipes"]
    for title in ("Leek broth", "Leek pottage"):
        Recipe.objects.filter(id=recipe["id"]).update(title=title, profile={})
        again = reread(api, week)
        assert again["recipes"][0]["title"] == title
        assert recipe["id"] in [slot["recipe_id"] for slot in slots_of(again)]


@pytest.mark.parametrize(
    "value",
    [Decimal("1.50"), dt.datetime(2031, 3, 3, tzinfo=dt.UTC), {7: (1.0, None)}, {"é"}, 10**30, "a\u2028b"],
)
def test_answers_hold_the_values_that_drf_would_write(value):
    assert json.loads(JsonAnswer().render([value])) == json.loads(JSONRenderer().render([value]))
