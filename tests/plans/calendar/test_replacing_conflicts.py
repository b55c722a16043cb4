"""One press replaces every accepted meal that no longer fits."""

from mealplanner.jobs.models import Job
from recipes.models import Recipe
from tests.plans.calendar.unfit import (
    NEXT_MONDAY,
    REPLACE,
    accept,
    add_dish,
    add_mia,
    conflicts,
    dinners_of,
    give,
    ids_of,
    satay,
    slot_ids,
    stew_with,
)
from tests.plans.editing.changes import accepted, address, change, dishes, people, say, undo
from tests.plans.weeks import MONDAY, allergens_of, foods_of, make_plan, reread, slots_of
from tests.recipes.samples import add_recipe


def replace(api):
    return accepted(api.post(REPLACE))


def plates(api, week, place=0):
    return [(dish["title"], dish["eaters"]) for dish in slots_of(reread(api, week))[place]["dishes"]]


def without_starters(api, household):
    for recipe_id in Recipe.objects.library_of(household).filter(household=None).values_list("id", flat=True):
        household.ratings.create(recipe_id=recipe_id, never_again=True)


def test_every_week_is_replaced_under_its_own_plans_rules_locks_and_all(api):
    recipe_id = satay(api)
    first = dinners_of(api, recipe_id, add_recipe(api)["id"])
    vegan = dinners_of(api, recipe_id, start=NEXT_MONDAY, constraints={"diets": ["vegan"]})
    change(api, first, 0, locked=True)
    add_mia(api, allergens=["peanuts"])

    done = replace(api)
    assert done["changed"] == [slot_ids(first)[0], *slot_ids(vegan)]
    assert "conflicts" not in done and conflicts(api) == []
    assert slots_of(reread(api, first))[0]["locked"]
    assert dishes(reread(api, first))[1] == dishes(first)[1]
    assert "vegan" in reread(api, vegan)["recipes"][0]["diets"]
    assert replace(api) == {"response": "Nothing needed changing.", "changed": []}


def test_two_plans_in_one_week_get_different_dishes(api, household):
    without_starters(api, household)
    recipe_id = satay(api)
    weeks = [dinners_of(api, recipe_id, start=f"2031-03-0{day}") for day in (3, 4, 5)]
    safe = {stew_with(api, f"1 {food}", f"Pot of {food}") for food in ("leek", "potato", "parsnip")}
    api.patch(f"/api/recipes/{min(safe)}/rating", {"stars": 5})
    add_mia(api, allergens=["peanuts"])
    replace(api)

    assert {dishes(reread(api, week))[0] for week in weeks} == safe


def test_a_second_main_is_not_repeated(api, household):
    without_starters(api, household)
    mia = add_mia(api)
    loved, plain, first = (
        stew_with(api, f"1 {food}", f"Pot of {food}") for food in ("leek", "potato", "onion")
    )
    api.patch(f"/api/recipes/{loved}/rating", {"stars": 5})
    week = dinners_of(api, first, satay(api))
    add_dish(api, week, 0, loved, role="main", eaters=[mia["id"]])
    give(api, "Mia", allergens=["peanuts"])
    replace(api)

    assert dishes(reread(api, week)) == [first, plain]


def test_leftovers_go_with_their_meal(api):
    week = accept(api, make_plan(api, leftovers=True, meal_types=["lunch", "dinner"], source="library"))
    again = next(slot for slot in slots_of(week) if slot["leftovers_of"])
    api.patch(f"/api/recipes/{again['recipe_id']}", {"ingredients": ["200 g peanuts", "1 leek"]})
    assert {again["id"], again["leftovers_of"]} <= set(
        ids_of(add_mia(api, allergens=["peanuts"])["conflicts"])
    )

    assert replace(api).get("conflicts") is None
    after = reread(api, week)
    by_id = {slot["id"]: slot["recipe_id"] for slot in slots_of(after)}
    assert "peanuts" not in allergens_of(after)
    assert all(by_id.values())
    assert all(by_id[slot["leftovers_of"] or slot["id"]] == slot["recipe_id"] for slot in slots_of(after))


def test_a_side_stays_for_the_others_and_a_second_main_is_replaced(api):
    (alex,) = people(api).values()
    mia = add_mia(api)
    week = dinners_of(api, add_recipe(api, title="Plain pot")["id"])
    add_dish(api, week, 0, satay(api), role="main", eaters=[mia["id"]])
    add_dish(api, week, 0, satay(api, "Nutty relish"), role="side")
    give(api, "Mia", allergens=["peanuts"])

    assert replace(api).get("conflicts") is None
    first, second, side = plates(api, week)
    assert (first, side) == (("Plain pot", [alex["id"]]), ("Nutty relish", [alex["id"]]))
    assert second[0] != "Satay stew"
    assert second[1] == [mia["id"]]


def test_diners_with_no_main_share_one_or_get_their_own(api):
    (alex,) = people(api).values()
    mia = add_mia(api)
    week = dinners_of(api, satay(api))
    add_dish(api, week, 0, satay(api, "Nutty pot"), role="main", eaters=[mia["id"]])
    accepted(
        api.patch(
            f"{address(week, 0)}/dishes/{slots_of(week)[0]['dishes'][0]['id']}", {"eaters": [alex["id"]]}
        )
    )
    kit, sam = add_mia(api, name="Kit"), add_mia(api, name="Sam", allergens=["peanuts"])

    assert replace(api).get("conflicts") is None
    assert [eaters for _, eaters in plates(api, week)] == [[alex["id"], kit["id"]], [mia["id"]], [sam["id"]]]


def test_a_meal_that_nothing_fits_is_left_open(api, household):
    without_starters(api, household)
    week = dinners_of(api, satay(api))
    add_mia(api, allergens=["peanuts"])

    done = replace(api)
    assert "is now open, in place of Satay stew" in done["response"]
    assert (dishes(reread(api, week)), done.get("conflicts")) == ([None], None)


def test_past_meals_are_left_alone(api, clock):
    recipe_id = satay(api)
    past, coming = dinners_of(api, recipe_id), dinners_of(api, recipe_id, start=NEXT_MONDAY)
    clock.set("2031-03-05")
    assert ids_of(add_mia(api, allergens=["peanuts"])["conflicts"]) == slot_ids(coming)

    assert replace(api)["changed"] == slot_ids(coming)
    assert dishes(reread(api, past)) == [recipe_id]


def test_undo_brings_the_meal_back_only_once_it_fits_again(api):
    week = dinners_of(api, satay(api))
    add_mia(api, allergens=["peanuts"])
    replace(api)
    give(api, "Mia", allergens=[])
    assert "peanuts" in allergens_of(undo(api, week))

    give(api, "Mia", allergens=["peanuts"])
    replace(api)
    undone = undo(api, week)
    assert "was not put back" in undone["response"]
    assert "peanuts" not in allergens_of(undone)


def test_a_plan_that_is_being_retried_does_not_hold_up_the_others(api):
    recipe_id = satay(api)
    busy, other = dinners_of(api, recipe_id, start=MONDAY), dinners_of(api, recipe_id, start="2031-03-04")
    Job.objects.filter(id=busy["job"]["id"]).update(status=Job.Status.QUEUED, finished_at=None)
    add_mia(api, allergens=["peanuts"])

    done = replace(api)
    assert (done["changed"], ids_of(done["conflicts"])) == (slot_ids(other), slot_ids(busy))
    assert "its plan is still being made" in done["response"]
    assert "Saved: Mia is allergic to milk" in say(api, busy, "Mia is allergic to milk")["response"]
    assert "peanut" in " ".join(foods_of(reread(api, busy)))
