import pytest

from recipes.models import Recipe
from tests.launcher.installation import wait_for
from tests.plans.pipeline.family import drafting
from tests.stand_ins.openai_answers import TITLES, recipe
from tests.stand_ins.openai_replies import GOOD, Held, tool_calls


def writing(**changes):
    return lambda request: recipe(request.facts, **changes)


def holds(week, allergen):
    return any(allergen in r["allergens"] + r["may_contain"] for r in week.recipes.values())


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"extra_item": "peanut butter", "tags": ["peanut-free"]}, "peanut butter"),
        ({"extra_step": "Scatter with chopped peanuts."}, "in the method"),
        ({"extra_item": "zorblat paste"}, "zorblat paste"),
        ({"title": "Peanut rice"}, "The title names peanut"),
    ],
    ids=["line", "method", "unknown", "title"],
)
def test_an_unsafe_recipe_reaches_neither_a_slot_nor_the_library(family, model, household, changes, named):
    family.is_one(allergens=["peanuts"])
    model.always("recipe", writing(**changes))

    week = family.plan(days=1, source="new")

    assert week.outcomes("recipe") == ["rejected"] * 3
    assert named in model.requests("recipe")[1].facts["feedback"]
    assert week.sources == ["library"]
    assert not holds(week, "peanuts")
    assert not Recipe.objects.filter(household=household).exists()


@pytest.mark.parametrize(
    "asked",
    [
        {"notes": "No dairy please, we have a guest"},
        {"constraints": {"diets": ["vegan"]}},
        {"constraints": {"blocked_ingredients": ["cheese"]}},
        {"constraints": {"required_tags": ["dairy-free"]}},
        {"constraints": {"blocked_tags": ["rich"]}},
    ],
)
def test_a_plans_own_rules_bind_the_model(family, model, asked):
    model.script("recipe", writing(extra_item="cheddar", tags=["dairy-free", "rich"]))

    assert family.plan(days=1, source="new", **asked).outcomes("recipe") == ["rejected", "used"]


def test_a_description_that_suggests_an_allergen_is_dropped(family, model):
    family.is_one(allergens=["peanuts"])
    model.script("recipe", writing(description="Lovely with a spoonful of peanut butter."))

    week = family.plan(days=2, source="new")

    assert sorted(r["description"] for r in week.recipes.values()) == ["", "One pan, and little to wash up."]


def test_a_library_recipe_that_the_gate_refuses_is_no_match(family, model):
    family.is_one(allergens=["milk"])
    model.script("plan_draft", drafting("Moussaka"))

    week = family.plan(days=1)

    assert week.sources == ["generated"]
    assert not holds(week, "milk")


def test_a_title_that_only_sounds_unsafe_keeps_its_safe_library_recipe(family, model):
    family.is_one(allergens=["gluten"])
    model.script("plan_draft", drafting("Spanish tortilla with tomato salad", "Spaghetti carbonara"))

    week = family.plan(days=2)

    assert week.titles[0] == "Spanish tortilla with tomato salad"
    assert len(model.requests("plan_draft")[1].facts["slots"]) == 1


def test_a_slot_stays_open_with_a_reason_when_nothing_is_safe(family, model):
    model.always("recipe", writing(tags=[]))

    week = family.plan(days=1, constraints={"required_tags": ["lunar"]})

    assert week.recipe_ids == [None]
    assert "lunar" in week.slots[0]["problem"]
    assert "came from your recipe library" not in week.notice
    assert "comes from your recipe library" not in week.notice


def test_two_chunks_that_write_the_same_dish_put_it_in_the_plan_once(family, model):
    together = Held(writing(title="House rice"))
    model.always("recipe", lambda r: together if r.facts["title"] in (TITLES[0], TITLES[7]) else GOOD)

    week = family.start(days=8, source="new")
    wait_for(lambda: len(model.requests("recipe")) == 8, 20)
    together.release.set()
    week = family.finished(week)

    assert week.titles.count("House rice") == 1
    assert len(set(week.titles) - {None}) == 8


def test_an_allergy_added_while_the_model_writes_binds_that_very_answer(family, model, household):
    held = Held(writing(extra_item="tahini"))
    model.script("recipe", held)

    week = family.start(days=1, source="new")
    wait_for(lambda: model.requests("recipe"), 20)
    family.is_one(allergens=["sesame"])
    held.release.set()
    week = family.finished(week)

    assert week.outcomes("recipe") == ["rejected", "used"]
    assert "Wilhelmina" not in model.requests("recipe")[1].facts["feedback"]
    assert not Recipe.objects.filter(household=household, allergens__contains=["sesame"]).exists()


@pytest.mark.parametrize("planner", ["auto", "agent"])
def test_an_allergy_added_in_mid_plan_clears_meals_that_were_already_chosen(family, model, planner):
    held = Held()
    model.script("plan_draft", drafting("Fish pie"))
    model.script("recipe", held)
    if planner == "agent":
        model.script("planner", GOOD, GOOD, GOOD, tool_calls("validate_plan"))

    week = family.start(days=2, planner=planner)
    wait_for(lambda: model.requests("recipe"), 20)
    assert family.look(week).titles[0] == "Fish pie"
    family.is_one(allergens=["fish"])
    held.release.set()
    week = family.finished(week)

    assert None not in week.recipe_ids
    assert not holds(week, "fish")
