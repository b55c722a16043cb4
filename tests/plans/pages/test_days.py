"""Cooking a meal or not, finding it another day, and "Plan it"."""

import pytest

from tests.plans.editing.changes import accepted, address, change, seat
from tests.plans.pages.pressing import buttons_of, follow, press
from tests.plans.pantry.kitchen import day, dinners, stock, texts
from tests.plans.weeks import reread, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import words_of


@pytest.fixture(autouse=True)
def monday(clock):
    clock.set(day(0))


@pytest.fixture
def week(api):
    seat(api, {"name": "Sam", "portion": 2}, {"name": "Ana", "portion": 2})
    stock(api, "6 onions")
    return dinners(api, ["2 onions"], ["2 leeks"])


def calendar(api):
    meals = api.get("/api/meals", {"start_date": day(-1), "end_date": day(30)}).json()["results"]
    return {meal["date"]: [dish["title"] for dish in meal["dishes"]] for meal in meals}


def test_cooked_takes_the_food_once_from_any_of_its_pages(api, pages, week):
    today = pages.get("/")

    for page in (follow(today, "Cook Dinner 0"), follow(today, "Dinner 0"), today):
        press(page, "Cooked")
        assert texts(api) == ["4 onions"]

    press(pages.get("/"), "Not yet")
    assert texts(api) == ["6 onions"]


def test_cooked_from_an_old_page_does_not_mark_another_meal(api, pages, week):
    today = pages.get("/")
    change(api, week, 0, recipe_id=add_recipe(api, ingredients=["3 onions"])["id"])

    assert "has changed since that page was opened" in words_of(press(today, "Cooked"))
    assert texts(api) == ["6 onions"]


def test_yesterdays_meal_gives_its_food_back_and_moves_to_a_free_day(api, pages, clock, week):
    clock.set(day(1))
    assert texts(api) == ["4 onions"]

    offer = press(pages.get("/"), "We didn’t cook it: Dinner 0")

    assert texts(api) == ["6 onions"]
    assert "How was" not in words_of(pages.get("/"))
    assert buttons_of(offer)[0] == "Wed 5 Mar" and buttons_of(offer)[-1] == "Have it then: Tuesday 4 Mar"
    for _ in range(2):
        assert press(offer, "Wed 5 Mar").status_code == 200
    assert calendar(api) == {day(1): ["Dinner 1"], day(2): ["Dinner 0"]}
    clock.set(day(3))
    assert texts(api) == ["4 onions"]


def test_a_meal_that_gives_way_is_offered_a_day_in_its_turn(api, pages, week):
    offer = press(pages.get("/"), "We didn’t cook it")
    in_another_tab = pages.get(offer.wsgi_request.get_full_path())

    assert "Another day for Dinner 1?" in words_of(press(offer, "Have it then"))
    assert "has changed since" in words_of(press(in_another_tab, "Have it then"))
    assert calendar(api) == {day(0): ["Dinner 1"], day(1): ["Dinner 0"]}


def test_a_day_that_is_no_longer_free_keeps_its_meal(api, pages, week):
    offer = press(pages.get("/"), "We didn’t cook it")
    api.post("/api/meals", {"date": day(2), "words": "Out"})

    assert "has changed since" in words_of(press(offer, "Wed 5 Mar"))
    assert calendar(api)[day(0)] == ["Dinner 0"]


def test_a_draft_cannot_be_marked_as_cooked(api, pages):
    draft = dinners(api, ["2 onions"], accept=False)

    page = pages.get(f"/plans/{draft['plan']['id']}/meals/{slots_of(draft)[0]['id']}")

    assert "Dinner 0" in words_of(page) and "Cooked" not in words_of(page)


def plan_it(pages, recipe):
    return follow(pages.get(f"/recipes/{recipe['id']}"), "Plan it")


def test_plan_it_fills_an_empty_day_with_no_plan(api, pages, clock):
    page = plan_it(pages, add_recipe(api, title="Stew"))
    other = plan_it(pages, add_recipe(api, title="Soup"))

    for _ in range(2):
        assert press(page, "Cook it then: Tuesday 4 Mar").status_code == 200
    press(page, "Add it", date=day(25))
    assert "is planned already" in words_of(press(other, "Cook it then: Tuesday 4 Mar"))
    clock.set(day(1))
    assert "That day has passed." in words_of(press(other, "Cook it then: Monday 3 Mar"))

    assert calendar(api) == {day(1): ["Stew"], day(25): ["Stew"]}
    press(follow(other, "Lunch"), "Cook it then: Tuesday 4 Mar")
    assert "lunch Soup" in words_of(pages.get("/"))


def test_plan_it_replaces_a_meal_or_joins_it_as_a_side(api, pages, week):
    page = plan_it(pages, add_recipe(api, title="Stew"))
    other = plan_it(pages, add_recipe(api, title="Soup"))

    for button in ("As a side: Monday", "In its place: Tuesday") * 2:
        assert press(page, button).status_code == 200
    assert "has changed since" in words_of(press(other, "In its place: Tuesday"))

    assert calendar(api) == {day(0): ["Dinner 0", "Stew"], day(1): ["Stew"]}


def test_plan_it_offers_a_draft_and_asks_the_gate(api, pages):
    (mia,) = seat(api, {"name": "Mia"})
    draft = dinners(api, ["2 onions"], accept=False)
    satay = add_recipe(api, title="Satay", ingredients=["50 g peanuts"])
    odd = add_recipe(api, title="Odd salad", ingredients=["1 cup zorblat"])
    page = plan_it(pages, satay)
    accepted(api.patch(f"/api/household/members/{mia['id']}", {"allergens": ["peanuts"]}))

    for button in ("Cook it then", "In its place", "As a side"):
        assert "Satay cannot be served. Mia is allergic to peanuts" in words_of(press(page, button))
    assert buttons_of(plan_it(pages, satay)) == ["Add it"]
    assert press(plan_it(pages, odd), "In its place").status_code == 409
    press(plan_it(pages, odd), "In its place", confirm_unverified="true")

    assert slots_of(reread(api, draft))[0]["recipe_id"] == odd["id"]
    assert calendar(api) == {}


def test_today_shows_every_dish_and_meals_that_are_only_words(api, pages, week):
    beans = add_recipe(api, title="Chickpeas", ingredients=["200 g dried chickpeas"], instructions=["Boil."])
    for place in (0, 1):
        accepted(api.post(f"{address(week, place)}/dishes", {"recipe_id": beans["id"]}))
    api.post("/api/meals", {"date": day(0), "meal_type": "lunch", "words": "Picnic"})
    api.post("/api/meals", {"date": day(4), "words": "At friends’"})

    page = pages.get("/")

    words = words_of(page)
    assert words.index("lunch Picnic") < words.index("dinner Dinner 0, with Chickpeas")
    assert "Soak the dried chickpeas overnight." in words
    assert "Friday At friends’" in words
    assert not [button for button in buttons_of(page) if "Picnic" in button]
