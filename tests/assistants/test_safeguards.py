"""No tool lifts a rule, confirms a doubt, or leaves out someone who has a rule."""

import pytest

from mealplanner.assistants.safeguards import keeping_rules
from mealplanner.errors import Forbidden
from tests.plans.editing.changes import accepted, address, people
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import STEW, add_recipe

TUESDAY, NEXT_MONDAY = "2031-03-04", "2031-03-10"
SATAY = STEW | {"title": "Harbour noodles", "ingredients": ["200 g rice noodles", "3 tbsp peanut butter"]}
MYSTERY = STEW | {"title": "Harbour surprise", "ingredients": ["200 g rice", "1 cup zorble"]}
SAM_STAYS = "Sam has an allergy, diet or avoid, so an assistant cannot leave them out of "


def add_meal(api, recipe, date=MONDAY, **fields):
    """By a person. Returns the meal's address."""
    answer = api.post("/api/meals", {"date": date, "recipe_id": add_recipe(api, **recipe)["id"], **fields})
    assert answer.status_code == 201, answer.content
    meal = meal_on(api, date)
    return f"/api/meal-plans/{meal['plan_id']}/slots/{meal['id']}"


def meal_on(api, date=MONDAY):
    return api.get("/api/meals", {"start_date": date, "end_date": date}).json()["results"][0]


def test_the_gate_reads_an_added_recipe_and_ignores_its_claims(assistant, family):
    claims = {"allergens": [], "unrecognized": [], "absent": ["peanuts"], "profile": {}, "tags": ["nut-free"]}
    satay, mystery = (assistant.call("add_recipe", **recipe, **claims) for recipe in (SATAY, MYSTERY))

    assert (satay["verdict"], mystery["verdict"]) == ("blocked", "unverified")
    for recipe in (satay, mystery):
        assert recipe["reasons"][0] in assistant.refusal("set_meal", date=MONDAY, recipe_id=recipe["id"])
    refusal = assistant.refusal("set_meal", date=MONDAY, recipe_id=mystery["id"], confirm_unverified=True)
    assert refusal == "confirm_unverified: There is no such field."
    found = assistant.call("search_recipes", q="harbour", own=True)["results"]
    assert {each["verdict"] for each in found} == {"blocked", "unverified"}


def test_a_meal_that_was_confirmed_for_another_table_cannot_move_to_sams(assistant, api, family):
    accepted(api.patch(f"/api/household/members/{family['Tom']}", {"allergens": ["sesame"]}))
    add_meal(api, MYSTERY, eaters=[family["Tom"]], confirm_unverified=True)

    assert "cannot be served" in assistant.refusal("move_meal", day="monday", to_day="tuesday")


def test_undo_keeps_every_rule_and_still_takes_back_a_like(assistant, api, family):
    assistant.call("add_preference", type="avoid", value="mushrooms")
    assistant.call("add_preference", type="avoid", value="olives", member="Tom")
    assistant.call("add_diet", diet="vegetarian", member="Tom")
    assistant.call("add_preference", type="prefer", value="mushrooms")

    replies = [assistant.call("undo")["response"] for _ in range(4)]

    assert "Still saved: Tom’s diet is vegetarian." in replies[1]
    assert api.get("/api/household").json()["preferences"] == [{"type": "avoid", "value": "mushrooms"}]
    assert (people(api)["Tom"]["diets"], people(api)["Tom"]["avoid"]) == (["vegetarian"], ["olives"])


def test_never_again_outlasts_undo_and_stars_and_binds_an_assistants_picks(assistant, api):
    add_meal(api, STEW)
    stew = {"recipe_id": meal_on(api)["recipe_id"]}
    assistant.call("rate_meal", day="monday", never_again=True)

    assert "Still saved: “never again”" in assistant.call("undo")["response"]
    assistant.call("rate_meal", dish="harbour", stars=5, never_again=False)

    assert assistant.call("get_recipe", **stew)["rating"]["never_again"]
    assert "“never again”" in assistant.refusal("set_meal", date=TUESDAY, **stew)
    assert "“never again”" in assistant.refusal("add_dish", day="tuesday", dish=STEW["title"], role="main")


def test_tom_can_be_left_out_and_sam_cannot(assistant, api, family):
    add_meal(api, STEW)
    satay = add_recipe(api, **SATAY)["title"]
    monday = {"day": "monday"}
    ways = [
        ("set_eaters", monday | {"away": ["Sam"]}),
        ("set_eaters", monday | {"eaters": ["Alex", "Tom"]}),
        ("set_eaters", monday | {"away": ["everyone"]}),
        ("add_routine", {"days": ["friday"], "away": ["Sam"]}),
        ("add_dish", monday | {"dish": satay, "eaters": ["Tom"]}),
        ("add_dish", {"day": "tuesday", "dish": satay, "role": "main", "eaters": ["Tom"]}),
    ]
    before = api.get("/api/meals").json()

    for name, arguments in ways:
        assert assistant.refusal(name, **arguments).startswith(SAM_STAYS), arguments

    assert api.get("/api/meals").json() == before and api.get("/api/routines").json()["results"] == []
    assistant.call("set_eaters", day="monday", away=["Tom"])
    assert meal_on(api)["eaters"] == [family["Alex"], family["Sam"]]


def test_a_skipped_meal_does_not_come_back_without_sam(assistant, api, family):
    add_meal(api, STEW)
    assistant.call("disable_day", day="monday", reason="everyone is away")

    assert assistant.refusal("set_eaters", day="monday", back=["Tom"]).startswith(SAM_STAYS)


def test_a_person_can_undo_an_assistants_avoid_unless_it_is_medical(assistant, api, pages):
    assistant.call("add_preference", type="avoid", value="kiwi", medical=True)
    assistant.call("add_preference", type="avoid", value="olives")
    assert pages.get("/week").context["talk"].messages[-1].saved

    for _ in range(2):
        pages.post("/week/undo")

    assert api.get("/api/household").json()["preferences"] == [{"type": "avoid", "value": "kiwi"}]


def test_undo_cannot_send_sam_away_again_or_take_his_dish(assistant, api, family):
    meal = add_meal(api, STEW, eaters=[family["Alex"]])
    accepted(api.patch(meal, {"eaters": list(family.values())}))
    assert assistant.refusal("undo").startswith(f"{SAM_STAYS}dinner on Monday 3 March.")

    dish = f"{meal}/dishes/{meal_on(api)['dishes'][0]['id']}"
    accepted(api.patch(dish, {"eaters": [family["Alex"]]}))
    accepted(api.patch(dish, {"eaters": list(family.values())}))
    assert assistant.refusal("undo").startswith(SAM_STAYS)
    assert family["Sam"] in meal_on(api)["dishes"][0]["eaters"]


def test_a_copy_cannot_carry_sams_absence_into_another_week(assistant, api, family):
    add_meal(api, SATAY, eaters=[family["Alex"]])

    refusal = assistant.refusal("start_plan", start_date=NEXT_MONDAY, copy_from=MONDAY)

    assert refusal.startswith(f"{SAM_STAYS}dinner on Monday 10 March.")
    assert assistant.call("get_meals")["drafts"] == []
    assert "no longer fits" in assistant.call("copy_week", start_date=NEXT_MONDAY)["response"]
    assert assistant.call("get_meals", start_date=NEXT_MONDAY)["results"] == []


def test_a_households_own_routine_applies_but_not_over_a_meal_that_sam_is_at(assistant, api, family):
    assert api.post("/api/routines", {"days": ["monday"], "away": [family["Sam"]]}).status_code == 201
    plan = assistant.call("start_plan", start_date=MONDAY, end_date=MONDAY)["plan"]
    assert family["Sam"] not in plan["slots"][0]["eaters"]
    add_meal(api, STEW, eaters=list(family.values()))

    assert assistant.refusal("accept_plan", plan_id=plan["id"]).startswith(SAM_STAYS)

    accepted(
        api.patch(
            f"/api/meal-plans/{meal_on(api)['plan_id']}/slots/{meal_on(api)['id']}",
            {"eaters": [family["Tom"]]},
        )
    )
    assert assistant.call("accept_plan", plan_id=plan["id"])["plan"]["status"] == "active"


def test_a_new_plan_cannot_shed_the_rules_of_the_plan_that_it_replaces(assistant, api):
    guests = {"allergens": ["sesame"]}
    accepted(api.post(f"{address(make_plan(api, end_date=MONDAY, constraints=guests))}/accept"))
    lax, strict = (
        assistant.call("start_plan", start_date=MONDAY, end_date=MONDAY, constraints=constraints)["plan"][
            "id"
        ]
        for constraints in ({}, guests)
    )

    assert "lacks: allergen sesame" in assistant.refusal("accept_plan", plan_id=lax)
    assert assistant.call("accept_plan", plan_id=strict)["plan"]["status"] == "active"


def test_any_change_that_loses_a_rule_is_taken_back(api, household, family):
    household.preferences.create(type="avoid", value="olives")
    household.ratings.create(recipe_id=add_recipe(api)["id"], never_again=True)

    with (
        pytest.raises(Forbidden, match=r"Sam’s rule “peanuts”.*avoid olives.*never again"),
        keeping_rules(household),
    ):
        household.members.update(allergens=[])
        household.preferences.update(type="prefer")
        household.ratings.update(never_again=False)

    assert people(api)["Sam"]["allergens"] == ["peanuts"]
