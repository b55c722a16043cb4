from collections import defaultdict
from datetime import date
from itertools import pairwise

import pytest

from plans.models import Slot
from tests.plans.weeks import MONDAY, allergens_of, foods_of, make_plan, reread, slots_of
from tests.recipes.samples import STEW, add_recipe


def set_members(api, *members):
    return api.patch("/api/household", {"members": members}).json()["members"]


def assert_full(week):
    assert [slot for slot in slots_of(week) if slot["enabled"] and not slot["recipe_id"]] == []


def test_with_no_model_the_default_plan_is_seven_dinners_from_the_library(api, worker):
    answer = api.post("/api/meal-plans", {}, headers={"Prefer": "wait=60"})

    assert answer.status_code == 201, answer.content
    week = answer.json()
    assert [(slot["meal_type"], slot["source"]) for slot in slots_of(week)] == [("dinner", "library")] * 7
    assert len({slot["recipe_id"] for slot in slots_of(week)}) == 7
    assert all(slot["reasoning"] and slot["assigned_at"] for slot in slots_of(week))
    assert all(recipe["ingredients"] and recipe["instructions"] for recipe in week["recipes"])
    assert (week["job"]["done"], week["job"]["total"], week["job"]["usage"]["calls"]) == (7, 7, 0)
    assert "No language model is set up" in week["plan"]["notice"]


@pytest.mark.parametrize(
    "meals",
    [
        "dinner",
        "lunch dinner",
        "breakfast lunch dinner",
        "breakfast lunch dinner snack",
        "breakfast lunch dinner snack dessert",
        "breakfast lunch dinner snack dessert late_snack",
    ],
)
def test_each_meal_of_the_day_gets_its_own_suitable_recipe(api, meals):
    week = make_plan(api, meals_per_day=len(meals.split()))
    recipes = {recipe["id"]: recipe for recipe in week["recipes"]}

    assert [slot["meal_type"] for slot in slots_of(week)] == meals.split() * 7
    assert len({slot["recipe_id"] for slot in slots_of(week)}) == len(slots_of(week))
    assert all(slot["meal_type"] in recipes[slot["recipe_id"]]["meal_types"] for slot in slots_of(week))


def test_only_the_chosen_days_and_meals_are_planned(api):
    week = make_plan(api, enabled_days=["friday", "tuesday"], meal_types=["lunch"])
    on = [(slot["day"], slot["meal_type"]) for slot in slots_of(week) if slot["recipe_id"]]

    assert on == [("tuesday", "lunch"), ("friday", "lunch")]
    assert [slot["enabled"] for slot in slots_of(week)] == [False, True, False, False, True, False, False]
    assert not any(slot["problem"] for slot in slots_of(week))


@pytest.mark.parametrize("diets", [[], ["vegan", "gluten_free"]])
def test_31_days_repeat_nothing_within_a_week(api, diets):
    week = make_plan(api, end_date="2031-04-02", meals_per_day=2, constraints={"diets": diets})
    days = defaultdict(list)
    for slot in slots_of(week):
        days[slot["recipe_id"]].append(date.fromisoformat(slot["date"]))

    assert_full(week)
    assert len(slots_of(week)) == 62
    assert all((later - earlier).days >= 7 for dates in days.values() for earlier, later in pairwise(dates))
    assert diets or len(days) == 62


def test_every_members_rules_hold_and_servings_add_up_their_portions(api):
    members = set_members(
        api,
        {"name": "Mia", "allergens": ["milk", "peanuts"], "portion": 0.5},
        {"name": "Tom", "diets": ["vegetarian"], "avoid": ["tomato"], "portion": 1.25},
    )
    api.patch("/api/household", {"preferences": [{"type": "avoid", "value": "cumin"}]})
    week = make_plan(api, meals_per_day=2, constraints={"allergens": [], "diets": ["pescatarian"]})

    assert_full(week)
    assert not allergens_of(week) & {"milk", "peanuts", "fish"}
    assert all("vegetarian" in recipe["diets"] for recipe in week["recipes"])
    assert not [food for food in foods_of(week) if "tomato" in food or "cumin" in food]
    assert {(slot["servings"], *slot["eaters"]) for slot in slots_of(week)} == {
        (1.75, *(member["id"] for member in members))
    }


@pytest.mark.parametrize(
    ("constraints", "holds"),
    [
        ({"allergens": ["gluten"]}, lambda r: "gluten" not in r["allergens"] + r["may_contain"]),
        ({"diets": ["vegan"]}, lambda r: "vegan" in r["diets"]),
        ({"blocked_ingredients": ["garlic"]}, lambda r: "garlic" not in str(r["ingredients"])),
        ({"required_tags": ["One Pot"]}, lambda r: "one-pot" in r["tags"]),
        ({"required_tags": ["dairy_free"]}, lambda r: "dairy_free" in r["diets"]),
        ({"required_tags": ["no_mammal"]}, lambda r: "no_mammal" in r["diets"]),
        ({"blocked_ingredients": ["non-kosher"]}, lambda r: "kosher" in r["diets"]),
        ({"blocked_tags": ["kid-friendly", "spicy"]}, lambda r: not {"kid-friendly", "spicy"} & {*r["tags"]}),
        ({"max_prep_minutes": 10}, lambda r: r["prep_time_minutes"] <= 10),
        ({"max_cook_minutes": 15}, lambda r: r["cook_time_minutes"] <= 15),
        ({"max_minutes": 30}, lambda r: r["total_time_minutes"] <= 30),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_constraint_holds_for_every_recipe(api, constraints, holds):
    week = make_plan(api, constraints=constraints)

    assert_full(week)
    assert [recipe["title"] for recipe in week["recipes"] if not holds(recipe)] == []


def test_a_time_limit_that_nothing_meets_gives_way_and_says_so(api):
    week = make_plan(api, constraints={"max_minutes": 1})

    assert_full(week)
    assert all("minute" in slot["problem"] for slot in slots_of(week))


def test_exclusions_in_the_notes_are_rules_and_what_was_not_understood_is_shown(api):
    week = make_plan(api, meals_per_day=3, notes="No eggs or garlic, we have a guest. Frobnicate the wibble.")

    assert_full(week)
    assert "eggs" not in allergens_of(week) and "garlic" not in foods_of(week)
    assert "garlic" in " ".join(week["plan"]["understood"]).lower()
    assert "wibble" in " ".join(week["plan"]["not_understood"])


def test_when_nothing_fits_the_slots_stay_open_and_say_why(api):
    week = make_plan(api, constraints={"required_tags": ["moon-cooked"]})

    assert week["recipes"] == []
    assert all("moon-cooked" in slot["problem"] for slot in slots_of(week))
    assert "7 meals open" in week["job"]["message"]


def test_a_tag_is_only_a_claim_and_an_unverified_recipe_is_never_planned_for_an_allergy(api):
    set_members(api, {"name": "Mia", "allergens": ["peanuts"]})
    tags = ["ours", "peanut-free"]
    safe = add_recipe(api, tags=tags)
    add_recipe(api, title="Nutty stew", tags=tags, ingredients=[*STEW["ingredients"], "2 tbsp peanut butter"])
    add_recipe(api, title="Odd stew", tags=tags, ingredients=[*STEW["ingredients"], "2 tbsp zorblat"])
    week = make_plan(api, constraints={"required_tags": tags})

    assert week["recipes"] == [safe]
    assert sum(slot["recipe_id"] is None and bool(slot["problem"]) for slot in slots_of(week)) == 6


def test_another_households_recipes_are_never_planned(api, stranger):
    add_recipe(stranger, tags=["theirs"])

    assert make_plan(api, constraints={"required_tags": ["theirs"]})["recipes"] == []


def test_given_recipes_are_used_once_each_and_a_refused_one_is_explained(api):
    set_members(api, {"name": "Mia", "allergens": ["eggs"]})
    ids = [add_recipe(api, title=title)["id"] for title in ("Red stew", "Amber soup")]
    eggy = add_recipe(api, title="Omelette", ingredients=["3 eggs"], instructions=[])
    week = make_plan(api, recipe_ids=[*ids, eggy["id"]])

    assert sorted(slot["recipe_id"] for slot in slots_of(week) if slot["recipe_id"]) == ids
    assert "Omelette was left out" in week["plan"]["notice"]


def test_leftovers_follow_the_meal_that_makes_them(api):
    slots = {slot["id"]: slot for slot in slots_of(make_plan(api, meals_per_day=2, leftovers=True))}
    pairs = [(slots[slot["leftovers_of"]], slot) for slot in slots.values() if slot["source"] == "leftovers"]

    assert pairs
    assert all(made["recipe_id"] == eaten["recipe_id"] and made["id"] < eaten["id"] for made, eaten in pairs)


@pytest.mark.parametrize("change", ["member", "new member", "recipe"])
def test_a_later_change_flags_the_conflict_even_on_a_locked_slot_until_it_is_undone(api, change):
    (mia,) = set_members(api, {"name": "Mia", "allergens": ["sesame"]})
    recipe = add_recipe(api)
    week = make_plan(api, end_date=MONDAY, recipe_ids=[recipe["id"]])
    Slot.objects.update(locked=True)
    path = f"/api/recipes/{recipe['id']}"
    if change == "recipe":
        api.patch(path, {"ingredients": [*STEW["ingredients"], "1 tbsp tahini"]})
    elif change == "member":
        set_members(api, mia | {"avoid": ["carrot"]})
    else:
        set_members(api, mia, {"name": "Tom", "avoid": ["carrot"]})

    (slot,) = slots_of(reread(api, week))
    assert ("Tom" if change == "new member" else "Mia") in slot["problem"]
    assert ("tahini" if change == "recipe" else "carrot") in slot["problem"]

    api.patch(path, STEW)
    for added in api.get("/api/household").json()["members"][1:]:
        api.delete(f"/api/household/members/{added['id']}")
    set_members(api, mia)
    assert slots_of(reread(api, week))[0]["problem"] is None
