"""Editing a starter recipe moves the household's coming meals and lists to its copy."""

import pytest

from tests.plans.calendar.unfit import NEXT_MONDAY, accept, add_mia, dinners_of, draft_of, ids_of, slot_ids
from tests.plans.editing.changes import accepted, dishes, swap, undo
from tests.plans.weeks import make_plan, reread, slots_of


@pytest.fixture
def starter(api):
    found = api.get("/api/recipes", {"q": "chicken", "meal_type": "dinner"}).json()["results"]
    return next(
        recipe["id"] for recipe in found if "peanuts" not in recipe["allergens"] + recipe["may_contain"]
    )


def edit(api, recipe_id, *lines):
    changes = {"title": "Our pot", "ingredients": ["2 parsnips", *lines], "instructions": ["Boil."]}
    return accepted(api.patch(f"/api/recipes/{recipe_id}", changes))


def test_coming_meals_and_drafts_follow_but_not_past_meals_or_other_households(api, stranger, starter, clock):
    past, coming = dinners_of(api, starter), dinners_of(api, starter, start=NEXT_MONDAY)
    draft, theirs = (
        draft_of(api, starter, start="2031-03-17"),
        dinners_of(stranger, starter, start=NEXT_MONDAY),
    )
    clock.set("2031-03-05")
    copy = edit(api, starter)["id"]

    assert copy != starter
    assert [dishes(reread(api, week)) for week in (past, coming, draft)] == [[starter], [copy], [copy]]
    assert dishes(reread(stranger, theirs)) == [starter]


def test_the_list_stops_buying_what_was_edited_out(api, starter):
    made = api.post("/api/grocery-lists", {"plan_id": dinners_of(api, starter)["plan"]["id"]}).json()
    assert "chicken" in str(made["items"])
    edit(api, starter)

    assert [item["food"] for item in api.get(f"/api/grocery-lists/{made['id']}").json()["items"]] == [
        "parsnip"
    ]


def test_a_copy_that_does_not_fit_is_listed(api, starter):
    week = dinners_of(api, starter)
    assert add_mia(api, allergens=["peanuts"]).get("conflicts") is None

    assert ids_of(edit(api, starter, "50 g peanuts")["conflicts"]) == slot_ids(week)


def test_undo_brings_back_the_copy(api, starter):
    week = dinners_of(api, starter)
    swap(api, week, 0)
    copy = edit(api, starter)["id"]

    assert dishes(undo(api, week)) == [copy]


@pytest.mark.parametrize("is_cooked", [False, True])
def test_leftovers_follow_unless_they_were_cooked_the_old_way(api, is_cooked):
    week = accept(api, make_plan(api, leftovers=True, meal_types=["lunch", "dinner"], source="library"))
    again = next(slot for slot in slots_of(week) if slot["leftovers_of"])
    if is_cooked:
        accepted(
            api.patch(f"/api/meal-plans/{again['plan_id']}/slots/{again['leftovers_of']}", {"cooked": True})
        )
    copy = edit(api, again["recipe_id"])["id"]

    after = {slot["id"]: slot for slot in slots_of(reread(api, week))}
    pair = {after[id]["recipe_id"] for id in (again["id"], again["leftovers_of"])}
    assert pair == {again["recipe_id"] if is_cooked else copy}
    assert after[again["id"]]["leftovers_of"] == again["leftovers_of"]
