import pytest
from django.urls import reverse

from plans.models import MealPlan
from tests.plans.weeks import ask, make_plan, reread, slots_of
from tests.web.reading import form_of

ONE_DAY = {"enabled_days": ["monday"]}
ONLY_OURS = {"required_tags": ["ours"]}
SWORDFISH = ("Grilled swordfish", "600 g swordfish")
VINDALOO = ("Pork vindaloo", "600 g pork shoulder")
HALIBUT = ("Baked halibut", "700 g halibut")
LENTILS = ("Lentil stew", "300 g red lentils")


def add(api, title, line):
    recipe = {"title": title, "servings": 4, "tags": ["ours"], "meal_types": ["dinner"], "role": "meal"}
    lines = [line, "800 g potatoes", "400 g carrots"]
    return api.post("/api/recipes", recipe | {"ingredients": lines, "instructions": ["Cook."]}).json()


def seat_a_child(api, **fields):
    members = [{"name": "Sam"}, {"name": "Mia", "child": True} | fields]
    return api.patch("/api/household", {"members": members}).json()["members"][1]


def monday(api, **asked):
    week = make_plan(api, **ONE_DAY | {"constraints": ONLY_OURS} | asked)
    slot = slots_of(week)[0]
    return week, slot, f"/api/meal-plans/{week['plan']['id']}/slots/{slot['id']}"


@pytest.mark.parametrize("dish", [SWORDFISH, VINDALOO])
def test_the_planner_keeps_mercury_and_heat_from_a_child_only(api, dish):
    recipe = add(api, *dish)
    assert monday(api)[1]["recipe_id"] == recipe["id"]

    seat_a_child(api)

    assert monday(api)[1]["recipe_id"] is None


def test_a_taste_for_spice_lets_in_heat_and_not_mercury(api):
    seat_a_child(api)
    add(api, *SWORDFISH)
    assert monday(api, notes="we like spicy food")[1]["recipe_id"] is None

    hot = add(api, *VINDALOO)
    assert monday(api, notes="we like spicy food")[1]["recipe_id"] == hot["id"]

    api.patch("/api/household", {"preferences": [{"type": "prefer", "value": "Spicy food"}]})
    assert monday(api)[1]["recipe_id"] == hot["id"]


def test_swordfish_picked_for_a_child_is_served_with_a_caution_and_no_calories(api, pages):
    seat_a_child(api, calories=1400, protein_g=30)
    week, slot, path = monday(api)
    plan = f"/plans/{week['plan']['id']}"

    assert api.patch(path, {"recipe_id": add(api, *SWORDFISH)["id"]}).status_code == 200

    assert "mercury" in slots_of(reread(api, week))[0]["problem"]
    for address in (plan, reverse("meal", args=[week["plan"]["id"], slot["id"]])):
        page = pages.get(address).text
        assert "Give Mia something else" in page
        assert "kcal" not in page
    assert "kcal" not in pages.get("/household").text


def test_the_mercury_caution_shows_before_the_pick_and_at_the_stove(api, pages):
    seat_a_child(api, allergens=["peanuts"])
    add(api, *LENTILS)
    week, slot, path = monday(api)
    fish, meal = add(api, *SWORDFISH)["id"], reverse("meal", args=[week["plan"]["id"], slot["id"]])

    for address in (f"/recipes/{fish}", f"/recipes/{fish}/cook", f"{meal}/change?q=swordfish"):
        page = pages.get(address).text
        assert "Give Mia something else" in page and "Fits everyone" not in page
    api.patch(path, {"recipe_id": fish})
    assert "Give Mia something else" in pages.get(f"{meal}/cook").text


@pytest.mark.parametrize("change", [{"child": True}, {"calories": None}])
def test_a_target_that_goes_takes_its_caveat_and_portions_with_it(api, change):
    mia = seat_a_child(api, child=False, calories=6000)
    add(api, *LENTILS)
    week, slot, _ = monday(api)
    assert "kcal" in slot["problem"] and slot["servings"] > 2

    api.patch(f"/api/household/members/{mia['id']}", change)

    after = slots_of(reread(api, week))[0]
    assert (after["recipe_id"], after["problem"], after["servings"]) == (slot["recipe_id"], None, 2)


def test_the_form_marks_a_child_and_then_asks_for_no_targets(api, pages):
    mia = seat_a_child(api, child=False, calories=1400)
    address, stored = f"/household/members/{mia['id']}", f"/api/household/members/{mia['id']}"

    pages.post(address, form_of(pages.get(address)) | {"child": "true"})
    page = pages.get(address)
    assert "kcal" not in page.text
    pages.post(address, form_of(page) | {"portion": "0.5"})

    assert api.get(stored).json() == mia | {"child": True, "portion": 0.5}


def test_max_cost_binds_the_planner_and_not_a_pick(api, pages):
    dear = add(api, *HALIBUT)
    _, slot, path = monday(api, constraints=ONLY_OURS | {"max_cost": 2})

    assert (dear["cost"], slot["recipe_id"]) == (3, None)
    assert "high cost" in pages.get(f"/recipes/{dear['id']}").text
    assert api.patch(path, {"recipe_id": dear["id"]}).status_code == 200
    assert [ask(api, constraints={"max_cost": cost}).status_code for cost in (0, 4, True)] == [400] * 3


def test_the_plan_form_takes_a_cost_limit(household, pages):
    pages.post("/plans/new", form_of(pages.get("/plans/new")) | {"max_cost": "1"})

    assert MealPlan.objects.get(household=household).constraints["max_cost"] == 1


def test_a_cheaper_swap_costs_less_though_its_list_is_no_shorter(api):
    add(api, *HALIBUT)
    week, _, path = monday(api)
    cheap = add(api, *LENTILS)

    api.post(f"{path}/swap", {"criteria": "cheaper"})

    assert slots_of(reread(api, week))[0]["recipe_id"] == cheap["id"]
