from types import SimpleNamespace

import pytest

from plans.editing.actions import act
from plans.meals.freezer import sensible_spare, serve_frozen
from tests.plans.editing.changes import accepted, address, change, dishes, move, seat, undo
from tests.plans.meals.pots import (
    accept,
    add_chili,
    add_salad,
    beef_to_buy,
    id_of,
    open_lunches,
    page_of,
    pick,
    scope_of,
)
from tests.plans.pantry.kitchen import day, stock, texts
from tests.plans.weeks import reread, slots_of

PORTIONS = "/api/frozen-portions"


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.set(day(0))


@pytest.fixture
def chili(api):
    return add_chili(api)


def freeze(api, recipe_id, servings, days_ago=10):
    answer = api.post(PORTIONS, {"recipe_id": recipe_id, "servings": servings, "frozen_on": day(-days_ago)})
    assert answer.status_code == 201, answer.content
    return answer.json()["id"]


def freezer(api):
    return [(each["servings"], each["reserved_servings"]) for each in api.get(PORTIONS).json()["results"]]


def cook_extra(api, week, place, spare):
    dish_id = slots_of(reread(api, week))[place]["dishes"][0]["id"]
    return api.patch(f"{address(week, place)}/dishes/{dish_id}", {"spare": spare})


def sources(api, week):
    return [slot["source"] for slot in slots_of(reread(api, week))]


def plan_frozen(api, week, most=7):
    act(scope_of(week), lambda editor: serve_frozen(editor.table, editor.slots, most=most))
    return dishes(reread(api, week))


@pytest.mark.parametrize(
    ("serves", "eaten", "spare"),
    [(4, 1, 0), (6, 1, 1), (12, 1, 2), (12, 2.5, 0.5), (12, 3, 0), (2, 0.75, 1.25), (4, 0, 0)],
)
def test_a_silly_fraction_of_a_recipe_is_rounded_up_to_a_batch(serves, eaten, spare):
    assert sensible_spare(SimpleNamespace(servings=serves), eaten) == spare


def test_extra_is_bought_and_is_frozen_once_when_the_meal_is_eaten(api, pages, clock, chili):
    week = accept(api, pick(api, open_lunches(api, 2), chili, 0))
    assert "Cook extra to freeze" in page_of(pages, week, 0)
    pages.post(f"/plans/{week['plan']['id']}/meals/{id_of(week, 0)}/dishes/{chili}/extra", {"spare": 3})
    assert beef_to_buy(api, week) == 4 and freezer(api) == []
    assert "Freeze 3 servings" in page_of(pages, week, 0, "/cook")

    change(api, week, 0, cooked=True)
    change(api, week, 0, servings=2)
    assert freezer(api) == [(3, 0)] and cook_extra(api, week, 0, 5).status_code == 409
    change(api, week, 0, cooked=False)
    assert freezer(api) == []

    change(api, week, 0, cooked=None)
    clock.set(day(1))
    (portions,) = api.get(PORTIONS).json()["results"]
    assert (portions["servings"], portions["frozen_on"]) == (3, day(0))
    api.delete(f"{PORTIONS}/{portions['id']}")
    change(api, week, 0, note="Good")
    assert freezer(api) == []


def test_frozen_extra_outlives_a_move_and_its_plan(api, chili):
    week = accept(api, pick(api, open_lunches(api, 2), chili, 0))
    cook_extra(api, week, 0, 3)
    change(api, week, 0, cooked=True)
    api.patch(f"{PORTIONS}/{api.get(PORTIONS).json()['results'][0]['id']}", {"servings": 2})

    accepted(move(api, week, 0, 1))
    assert freezer(api) == [(2, 0)]
    api.delete(address(week))
    assert freezer(api) == [(2, 0)]


def test_extra_is_undone_and_goes_with_its_recipe_and_a_salad_makes_no_stock(api, chili):
    week = accept(api, pick(api, open_lunches(api, 1), chili, 0))
    cook_extra(api, week, 0, 3)
    assert slots_of(pick(api, week, add_salad(api), 0))[0]["dishes"][0]["spare"] == 0

    cook_extra(api, week, 0, 1)
    change(api, week, 0, cooked=True)
    assert freezer(api) == []
    for _ in range(3):
        week = undo(api, week)
    assert slots_of(week)[0]["dishes"][0]["spare"] == 3


def test_a_frozen_dish_buys_nothing_reserves_its_servings_and_uses_them_when_eaten(api, pages, chili):
    portions, week = freeze(api, chili, 3), open_lunches(api, 2)
    assert f'name="frozen_id" value="{portions}"' in page_of(pages, week, 0, "/change")
    assert "from the freezer" in change(api, week, 0, frozen_id=portions)["response"]
    assert freezer(api) == [(3, 0)]

    accept(api, week)
    assert freezer(api) == [(3, 1)] and beef_to_buy(api, week) == 0
    assert "Beef chili, 1 serving" in pages.get("/").text

    change(api, week, 0, cooked=True)
    assert freezer(api) == [(2, 0)]
    change(api, week, 0, servings=3)
    assert freezer(api) == [] and sources(api, week)[0] == "freezer"
    change(api, week, 0, cooked=False)
    assert freezer(api) == [(3, 0)]


def test_the_later_meal_is_cooked_while_there_are_too_few_portions(api, pages, clock, chili):
    portions, week = freeze(api, chili, 2), open_lunches(api, 3)
    for place in (1, 0):
        change(api, week, place, frozen_id=portions)
    accept(api, week)
    assert api.patch(address(week, 2), {"frozen_id": portions}).status_code == 409

    api.patch(f"{PORTIONS}/{portions}", {"servings": 1})
    assert sources(api, week)[:2] == ["freezer", "library"] and beef_to_buy(api, week) == 1
    assert "too little of this" in page_of(pages, week, 1)

    stock(api, "500 g minced beef")
    clock.set(day(2))
    assert freezer(api) == [] and texts(api) == ["400 g minced beef"]


def test_frozen_portions_pass_the_gate(api, chili):
    portions, week = freeze(api, chili, 4), open_lunches(api, 1)
    seat(api, {"name": "Sam", "diets": ["vegetarian"]})

    assert api.patch(address(week, 0), {"frozen_id": portions}).json()["error"]["code"] == "blocked"
    assert plan_frozen(api, week) == [None]


def test_the_planner_serves_the_oldest_free_portions_and_spaces_them_out(api, chili):
    stew, unwanted = add_chili(api, "Beef stew"), add_chili(api, "Beef hash")
    api.patch(f"/api/recipes/{unwanted}/rating", {"never_again": True})
    freeze(api, unwanted, 9, days_ago=40)
    freeze(api, stew, 9, days_ago=4)
    freeze(api, chili, 2, days_ago=20)

    week = open_lunches(api, 7)
    assert plan_frozen(api, week) == [chili, None, None, stew, chili, None, None]

    accept(api, week)
    assert plan_frozen(api, open_lunches(api, 7, start=14), most=1) == [stew, *[None] * 6]
    assert plan_frozen(api, open_lunches(api, 7))[0] == chili


def test_the_pantry_page_adds_changes_and_removes_portions(api, pages, chili):
    assert f'value="{chili}"' in pages.get("/pantry/portions/new", {"q": "Beef chili"}).text
    late = pages.post(
        "/pantry/portions/new?q=Beef+chili", {"recipe_id": chili, "servings": 4, "frozen_on": day(1)}
    )
    assert "still to come" in late.text
    pages.post("/pantry/portions/new", {"recipe_id": chili, "servings": 4, "frozen_on": ""})
    assert "4 servings" in pages.get("/pantry").text

    page = f"/pantry/portions/{api.get(PORTIONS).json()['results'][0]['id']}"
    assert "Beef chili" in pages.get(page).text
    pages.post(page, {"servings": 2, "frozen_on": day(-1)})
    assert freezer(api) == [(2, 0)]
    pages.post(f"{page}/remove")
    assert freezer(api) == [] and pages.get(page).status_code == 404
