"""Habits hold when a model plans, too."""

from tests.plans.pipeline.family import drafting
from tests.plans.planning.test_habits import BEEF, ROAST, choose, days_cooked, own, routine


def test_the_model_is_not_asked_about_a_routine_or_their_own_recipes(family, api, model):
    roast, beef = own(api, ROAST), own(api, BEEF)
    routine(api, days=["friday"], recipe_id=roast)

    week = family.plan(notes="")

    assert week.recipe_ids[4] == roast and len(week.slots[4]["dishes"]) > 1
    assert beef in week.recipe_ids and week.notice == ""
    assert len(model.requests("plan_draft")[0].facts["slots"]) == 5


def test_with_only_their_own_recipes_no_model_is_called(family, api, model):
    beef = own(api, BEEF)
    choose(api, own_recipes="only")

    assert family.plan(days=1).recipe_ids == [beef]
    assert not model.requests()


def test_a_main_that_the_model_proposes_gets_a_side(family, api, model):
    roast = own(api, ROAST)
    choose(api, own_recipes="any")
    model.script("plan_draft", drafting(ROAST["title"]))

    (meal,) = family.plan(days=1).slots

    assert meal["recipe_id"] == roast and meal["dishes"][1]["role"] == "side"


def test_a_dish_that_misses_its_theme_gives_way_to_one_that_has_it(family, api, model):
    routine(api, days=["monday"], theme="pizza")

    week = family.plan(days=1, source="new")

    assert model.requests("plan_draft")[0].facts["slots"][0]["theme"] == "pizza"
    assert "pizza" in week.titles[0].lower()


def test_the_model_drafts_only_the_cooking_days(family, model):
    week = family.plan(cook_days=["monday", "thursday"], notes="")

    asked = model.requests("plan_draft")[0].facts["slots"]
    assert [(slot["day"], slot["keeps_days"]) for slot in asked] == [("monday", 2), ("thursday", 3)]
    assert days_cooked(week.body) == {"monday", "thursday"}
