"""Library plans that follow a household's own recipes and habits."""

import datetime as dt
from collections import defaultdict

import pytest

from tests.plans.editing.changes import accepted, address, change, seat, swap
from tests.plans.weeks import MONDAY, make_plan, slots_of
from tests.recipes.samples import add_recipe

COUPLE = ({"name": "Ana"}, {"name": "Ben"})
ROAST = {"title": "Roast chicken thighs", "ingredients": ["800 g chicken thighs", "1 tbsp olive oil"]}
BEEF = {"title": "Beef and potato pot", "ingredients": ["500 g beef mince", "800 g potatoes", "3 carrots"]}
TOFU = {"title": "Tofu and rice pan", "ingredients": ["400 g tofu", "300 g rice", "3 carrots"]}
VEGETABLES = ["leeks", "carrots", "parsnips", "courgettes", "aubergines", "mushrooms", "peas", "swede"]


def own(api, recipe, **more):
    return add_recipe(api, servings=4, instructions=["Cook it all."], **recipe | more)["id"]


def live(api, weeks, **asked):
    """Accepted weeks, one after another."""
    lived = []
    for number in range(weeks):
        start = dt.date.fromisoformat(MONDAY) + dt.timedelta(weeks=number)
        lived.append(accepted(api.post(f"{address(make_plan(api, start_date=start, **asked))}/accept")))
    return lived


def recipes_at(week, slot, role):
    by_id = {recipe["id"]: recipe for recipe in week["recipes"]}
    return [by_id[dish["recipe_id"]] for dish in slot["dishes"] if dish["role"] == role]


def choose(api, **settings):
    accepted(api.patch("/api/household", settings))


def routine(api, **fields):
    assert api.post("/api/routines", {"meal_type": "dinner"} | fields).status_code == 201


@pytest.fixture
def ours(api):
    seat(api, *COUPLE)
    pairs = [(food, starch) for food in VEGETABLES for starch in ("rice", "potatoes")]
    return {
        own(api, {"title": f"Supper {n}", "ingredients": [f"500 g {food}", f"600 g {starch}", "6 eggs"]})
        for n, (food, starch) in enumerate(pairs)
    }


def test_most_dinners_are_their_own_and_untried_ones_come_first(api, ours):
    first, second = ([slot["recipe_id"] for slot in slots_of(week)] for week in live(api, 2))

    assert len(ours.intersection(first)) >= 4 and len(ours.intersection(second)) >= 4
    assert not set(first) & set(second)


def test_a_household_can_have_only_its_own_recipes_or_any(api, ours):
    choose(api, own_recipes="only")
    week = make_plan(api, meals_per_day=2)
    assert {recipe["id"] for recipe in week["recipes"]} <= ours
    assert "allow recipes other than your own" in slots_of(week)[0]["problem"]

    choose(api, own_recipes="any")
    assert len(ours.intersection(slot["recipe_id"] for slot in slots_of(make_plan(api)))) <= 3


def test_a_bare_main_gets_sides_in_time_and_a_whole_plate_gets_none(api):
    seat(api, {"name": "Ana", "allergens": ["milk"]})
    routine(api, days=["monday"], recipe_id=own(api, ROAST))
    routine(api, days=["tuesday"], recipe_id=own(api, BEEF))

    week = make_plan(api, constraints={"max_minutes": 30})

    sides = recipes_at(week, slots_of(week)[0], "side")
    assert sides and all(side["role"] == "side" and side["total_time_minutes"] <= 30 for side in sides)
    assert not any("milk" in side["allergens"] for side in sides)
    assert not recipes_at(week, slots_of(week)[1], "side")
    assert all(recipes_at(week, slot, "main")[0]["role"] != "side" for slot in slots_of(week))


def test_a_side_suits_the_mains_cuisine_and_their_own_is_preferred(api):
    tikka = own(api, ROAST, title="Chicken tikka", cuisine="Indian")
    mash = own(api, {"title": "Mashed potatoes", "ingredients": ["1 kg potatoes", "30 g butter"]})
    routine(api, days=["monday"], recipe_id=tikka)
    routine(api, days=["thursday"], recipe_id=own(api, ROAST))

    week = make_plan(api)

    assert {side["cuisine"] for side in recipes_at(week, slots_of(week)[0], "side")} <= {"Indian", ""}
    assert mash in [side["id"] for side in recipes_at(week, slots_of(week)[3], "side")]


def test_the_planners_sides_go_with_their_main_and_a_persons_stay(api):
    routine(api, days=["monday"], recipe_id=own(api, ROAST))
    week = make_plan(api, enabled_days=["monday"])
    picked, side = own(api, BEEF), own(api, {"title": "Peas", "ingredients": ["400 g peas"]})
    accepted(api.post(f"{address(week, 0)}/dishes", {"recipe_id": side}))

    changed = change(api, week, 0, recipe_id=picked)
    assert [dish["recipe_id"] for dish in slots_of(changed)[0]["dishes"]] == [picked, side]

    swapped = swap(api, week, 0, "roast chicken thighs")
    assert len(recipes_at(swapped, slots_of(swapped)[0], "side")) == 2


def test_routines_are_kept_every_week_and_may_repeat(api):
    seat(api, {"name": "Kit", "child": True, "allergens": ["eggs", "peanuts"]}, {"name": "Ana"})
    beef = own(api, BEEF)
    routine(api, days=["tuesday"], theme="tacos")
    routine(api, days=["wednesday", "thursday"], recipe_id=beef)

    for week in live(api, 3, notes="pizza on Friday"):
        titles = [recipes_at(week, slot, "main")[0]["title"].lower() for slot in slots_of(week)]
        assert (
            "taco" in titles[1] and "pizza" in titles[4] and titles[2] == titles[3] == BEEF["title"].lower()
        )
        assert slots_of(week)[1]["reasoning"].startswith("Your Tuesday routine: tacos")
        assert "Repeats" not in (slots_of(week)[3]["problem"] or "")


def test_a_routine_that_cannot_be_kept_says_why(api):
    routine(api, days=["monday"], recipe_id=own(api, BEEF))
    seat(api, {"name": "Ana", "diets": ["vegetarian"]})

    monday = slots_of(make_plan(api))[0]

    assert monday["recipe_id"]
    assert "but Beef and potato pot is ruled out: Ana is vegetarian" in monday["problem"]


def test_two_mains_feed_a_table_that_no_one_dish_suits(api):
    ana, ben = seat(api, {"name": "Ana", "allergens": ["soy"]}, {"name": "Ben", "diets": ["vegan"]})
    beef, tofu = own(api, BEEF), own(api, TOFU)
    choose(api, own_recipes="only")

    monday, tuesday = slots_of(make_plan(api, enabled_days=["monday", "tuesday"]))[:2]

    assert {dish["recipe_id"]: dish["eaters"] for dish in monday["dishes"]} == {
        beef: [ana["id"]],
        tofu: [ben["id"]],
    }
    assert not tuesday["dishes"]


def test_a_household_that_prefers_two_mains_gets_them_without_anyones_allergen(api):
    vegan, *_ = seat(api, {"name": "Vi", "diets": ["vegan"], "allergens": ["sesame"]}, *COUPLE)
    assert all(len(slot["dishes"][0]["eaters"]) == 3 for slot in slots_of(make_plan(api)))
    choose(api, two_mains=True)

    week = make_plan(api)

    for slot in slots_of(week):
        common, hers = recipes_at(week, slot, "main")
        assert "vegan" in hers["diets"] and "vegan" not in common["diets"]
        assert slot["dishes"][1]["eaters"] == [vegan["id"]]
    assert not any("sesame" in recipe["allergens"] for recipe in week["recipes"])


def test_a_routine_that_suits_everyone_is_not_split_between_two_mains(api):
    seat(api, {"name": "Cy", "diets": ["gluten_free"]}, *COUPLE)
    choose(api, two_mains=True)
    routine(api, days=["monday"], theme="pasta")

    week = make_plan(api, enabled_days=["monday"])

    assert len(recipes_at(week, slots_of(week)[0], "main")) == 1


def test_with_only_their_own_a_routines_starter_stays_on_its_day(api):
    starter = slots_of(make_plan(api))[0]["recipe_id"]
    choose(api, own_recipes="only")
    routine(api, days=["friday"], recipe_id=starter)

    planned = [slot["recipe_id"] for slot in slots_of(make_plan(api))]

    assert planned == [None, None, None, None, starter, None, None]


def test_an_open_meal_names_the_rule_that_removed_the_most(api):
    own(api, BEEF, title="Beef pasta", ingredients=["500 g beef mince", "400 g couscous"])
    own(api, BEEF), own(api, ROAST)
    seat(api, {"name": "Ana", "diets": ["gluten_free", "vegan"]})
    choose(api, own_recipes="only")

    problem = slots_of(make_plan(api))[0]["problem"]

    assert "is Ana’s vegan diet, which rules out 3 of 3. It would help to add dinner recipes" in problem


def days_cooked(week):
    return {
        slot["day"] for slot in slots_of(week) if any(not dish["leftovers_of"] for dish in slot["dishes"])
    }


def test_fourteen_meals_are_cooked_on_the_two_days_asked_for(api):
    week = make_plan(api, meals_per_day=2, cook_days=["monday", "thursday"])

    assert all(slot["recipe_id"] for slot in slots_of(week))
    assert days_cooked(week) == {"monday", "thursday"}


def test_sundays_cooking_feeds_the_start_of_the_next_week(api):
    first, second = live(api, 2, meals_per_day=2, cook_days=["sunday", "wednesday"])

    assert days_cooked(first) == {"monday", "wednesday", "sunday"}
    assert "not one of your cooking days" in slots_of(first)[0]["problem"]
    assert days_cooked(second) == {"wednesday", "sunday"}


def test_each_day_meets_a_calorie_and_a_protein_target(api):
    (member,) = seat(api, {"name": "Ana", "calories": 1700, "protein_g": 130})

    week = make_plan(api, meals_per_day=3)

    days = defaultdict(list)
    for slot in slots_of(week):
        for recipe in recipes_at(week, slot, "main") + recipes_at(week, slot, "side"):
            days[slot["date"]].append((slot["portions"][str(member["id"])], recipe["nutrition"]))
    for eaten in days.values():
        assert 1530 <= sum(portion * each["calories"] for portion, each in eaten) <= 1785
        assert sum(portion * each["protein_g"] for portion, each in eaten) >= 0.95 * 130


def test_dinners_are_remembered_for_months_and_a_week_has_few_dear_ones(api):
    seat(api, *COUPLE)

    weeks = live(api, 8)

    assert len({slot["recipe_id"] for week in weeks for slot in slots_of(week)}) >= 50
    assert max(sum(recipe["cost"] == 3 for recipe in week["recipes"]) for week in weeks) <= 1


def test_five_poor_seafood_dinners_mean_no_seafood_when_there_is_other_food(api):
    fish = ["cod", "salmon", "prawns", "haddock", "tuna", "mackerel", "trout", "squid"]
    ids = [
        own(
            api, {"title": f"Supper {name}", "ingredients": [f"600 g {name}", "800 g potatoes", "400 g peas"]}
        )
        for name in fish
    ]
    assert set(ids) & {slot["recipe_id"] for slot in slots_of(make_plan(api))}
    for id in ids[:5]:
        accepted(api.patch(f"/api/recipes/{id}/rating", {"stars": 1}))

    week = make_plan(api, start_date="2031-06-02")

    assert (
        sum(bool({"fish", "crustaceans", "molluscs"} & set(each["allergens"])) for each in week["recipes"])
        <= 1
    )
