"""Swaps from the pick to the pages, the list and the stock."""

import pytest

from plans.calendar.conflicts import conflicts_of, replace_all_conflicts
from plans.calendar.feed import write_feed
from plans.meals.storage import load_slots
from plans.meals.table import Refused, Table
from plans.models import Dish, Slot
from recipes.library.cards import cards
from recipes.models import Recipe
from tests.plans.calendar.test_week_page import press
from tests.plans.editing.changes import accepted, address, change, people, recipe_at, seat, undo
from tests.plans.weeks import MONDAY, make_plan, reread, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import words_of

LINES = ["200 g spaghetti", "2 tbsp soy sauce", "2 carrots", "20 g peanuts, to serve"]
STEPS = ["Boil the spaghetti.", "Toss with the carrots and soy sauce.", "Scatter with the peanuts."]
SWAPS = [
    {"line": "20 g peanuts, to serve", "use": ""},
    {"line": "200 g spaghetti", "use": "200 g gluten-free spaghetti"},
    {"line": "2 tbsp soy sauce", "use": "2 tbsp tamari"},
]
BRIEF = "with gluten-free spaghetti and tamari, without peanuts"
RULES = {"diets": ["gluten_free"], "allergens": ["peanuts"]}


@pytest.fixture
def recipe(api):
    return add_recipe(api, title="Harbour spaghetti", ingredients=LINES, instructions=STEPS)


@pytest.fixture
def week(api):
    seat(api, {"name": "Cy"} | RULES, {"name": "Al"})
    return make_plan(api, end_date="2031-03-04")


@pytest.fixture
def swapped(api, week, recipe):
    return change(api, week, 0, recipe_id=recipe["id"], use_swaps=True)


def swaps_at(week, place):
    return slots_of(week)[place]["dishes"][0]["swaps"]


def slot_at(week, place):
    return load_slots(Slot.objects.filter(id=slots_of(week)[place]["id"]))[0]


def to_buy(api, list_id):
    items = api.get(f"/api/grocery-lists/{list_id}").json()["items"]
    return {item["food"] for item in items if not item["on_hand"]}


def test_a_blocked_pick_is_refused_with_the_offer_until_swaps_are_asked_for(api, week, recipe):
    refusal = api.patch(address(week, 0), {"recipe_id": recipe["id"]})
    assert refusal.status_code == 409 and '"blocked"' in refusal.text and "2 tbsp tamari" in refusal.text

    after = change(api, week, 0, recipe_id=recipe["id"], use_swaps=True)
    cooked = recipe_at(after, 0)
    assert swaps_at(after, 0) == SWAPS and BRIEF in after["response"]
    assert [line["text"] for line in cooked["ingredients"]] == [SWAPS[1]["use"], SWAPS[2]["use"], "2 carrots"]
    assert [step["instruction"] for step in cooked["instructions"]] == [
        "Boil the gluten-free spaghetti.",
        "Toss with the carrots and tamari.",
    ]
    assert cooked["allergens"] == ["soy"] and cooked["nutrition"] != recipe["nutrition"]
    assert api.get(f"/api/recipes/{recipe['id']}").json() == recipe


def test_asking_for_swaps_passes_nothing_that_they_cannot_mend(api, week):
    satay = add_recipe(api, ingredients=["200 g spaghetti", "3 tbsp peanut butter"], instructions=["Mix."])
    assert api.patch(address(week, 0), {"recipe_id": satay["id"], "use_swaps": True}).status_code == 409


def test_the_planner_uses_swaps_by_itself_but_not_for_what_is_cooked_already(household, week, recipe):
    table, slot = Table(household), slot_at(week, 0)
    [card] = cards(Recipe.objects.filter(id=recipe["id"]))

    assert table.allowed([slot], [card]) == {slot.id: {card.id}} and not table.objections(slot, card)
    assert table.serve(slot, card, source=Dish.Source.LIBRARY).swaps == SWAPS
    assert table.objections_as_cooked(slot, card)
    with pytest.raises(Refused):
        table.serve(slot, card, source=Dish.Source.LEFTOVERS)
    with pytest.raises(ValueError, match="overwrite"):
        table.fitted(slot, card).recipe.save()


def test_leftovers_are_checked_with_the_swaps_of_their_pot(api, swapped, recipe):
    change(api, swapped, 1, recipe_id=recipe["id"], use_swaps=True)
    pot, later = slot_at(swapped, 0), slot_at(swapped, 1)
    Dish.objects.filter(id=later.main.id).update(cooked_at=pot)
    Dish.objects.filter(id=pot.main.id).update(swaps=[])

    assert "contains" in slots_of(reread(api, swapped))[1]["problem"]
    mended = change(api, swapped, 1, use_swaps=True)
    assert swaps_at(mended, 0) == swaps_at(mended, 1) == SWAPS


def test_undo_and_moving_keep_the_swaps(api, swapped):
    change(api, swapped, 0, words="Out")
    assert swaps_at(undo(api, swapped), 0) == SWAPS
    moved = accepted(api.post(f"{address(swapped, 0)}/move", {"to_slot": slots_of(swapped)[1]["id"]}))
    assert swaps_at(moved, 1) == SWAPS


@pytest.mark.parametrize("line", ["300 g spaghetti", "200 g rice noodles"])
def test_a_meal_is_flagged_when_its_swapped_line_is_edited_away(api, swapped, recipe, line):
    edit = {"title": "Harbour bowl", "ingredients": [line, *LINES[1:]], "instructions": ["Cook it all."]}
    accepted(api.patch(f"/api/recipes/{recipe['id']}", edit))
    assert "has changed since “200 g spaghetti” was swapped" in slots_of(reread(api, swapped))[0]["problem"]


def test_replacing_conflicts_keeps_a_dish_that_swaps_can_mend(api, household, recipe):
    seat(api, {"name": "Cy"})
    week = change(api, make_plan(api, end_date=MONDAY), 0, recipe_id=recipe["id"])
    api.post(f"{address(week)}/accept")
    seat(api, {"id": people(api)["Cy"]["id"]} | RULES)
    assert conflicts_of(household)

    assert BRIEF in replace_all_conflicts(household=household).content
    assert swaps_at(reread(api, week), 0) == SWAPS and not conflicts_of(household)


def test_the_list_buys_the_swap_whatever_the_pantry_has_and_after_the_plan_is_deleted(api, swapped):
    change(api, swapped, 1, enabled=False)
    assert api.post("/api/pantry", {"lines": ["1 kg spaghetti", "500 ml soy sauce"]}).status_code < 300
    list_id = api.post("/api/grocery-lists", {"plan_id": swapped["plan"]["id"]}).json()["id"]

    assert to_buy(api, list_id) == {"gluten-free pasta", "tamari", "carrot"}
    assert api.delete(address(swapped)).status_code == 204
    assert to_buy(api, list_id) == {"gluten-free pasta", "tamari", "carrot"}


def test_every_page_of_a_meal_shows_its_swaps(api, pages, household, swapped, recipe):
    meal = {"date": str(household.today), "recipe_id": recipe["id"], "use_swaps": True}
    slot = api.post("/api/meals", meal).json()
    page = f"/plans/{slot['plan_id']}/meals/{slot['id']}"

    for summary in ("/", "/week", f"/plans/{swapped['plan']['id']}"):
        assert BRIEF in words_of(pages.get(summary)).lower(), summary
    for written_out in (page, f"{page}/cook"):
        words = words_of(pages.get(written_out))
        assert "Use tamari in place of soy sauce." in words and "Leave off the peanuts." in words
        assert "Boil the gluten-free spaghetti" in words and "Scatter" not in words
    assert b"gluten-free spaghetti" in write_feed(household=household, site="").replace(b"\r\n ", b"")


def test_a_blocked_recipes_page_offers_shows_lists_and_plans_the_swaps(api, pages, week, recipe):
    page = f"/recipes/{recipe['id']}"
    as_written, with_swaps = words_of(pages.get(page)), words_of(pages.get(f"{page}?use_swaps=true"))
    assert "Not for everyone" in as_written and "It fits everyone with swaps" in as_written
    assert "Fits everyone eating" in with_swaps and "2 tbsp tamari" in with_swaps

    shopping = pages.post(f"{page}/list?use_swaps=true", {"servings": 2}).url
    assert "gluten-free pasta" in words_of(pages.get(shopping)).lower()
    press(pages, pages.get(f"{page}/plan"), "In its place: Monday 3 Mar")
    assert swaps_at(reread(api, week), 0) == SWAPS


def test_the_pickers_offer_a_recipe_with_its_swaps(api, pages, week, recipe):
    meal = f"/plans/{week['plan']['id']}/meals/{slots_of(week)[0]['id']}"
    found = pages.get(f"{meal}/change?q=harbour+spaghetti")

    assert f"Fits {BRIEF}" in words_of(found)
    press(pages, found, "Choose with swaps Harbour spaghetti")
    assert swaps_at(reread(api, week), 0) == SWAPS
    side = {"recipe_id": recipe["id"], "use_swaps": True}
    assert slots_of(accepted(api.post(f"{address(week, 1)}/dishes", side)))[1]["dishes"][-1]["swaps"] == SWAPS
