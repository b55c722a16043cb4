"""Plans, ideas and the Pantry page all see the stock through the accepted meals."""

import pytest

from plans.planning import briefing
from tests.plans.editing.changes import address, seat
from tests.plans.pantry.kitchen import day, dinners, rows, stock, texts
from tests.plans.pantry.test_pantry import ideas_from
from tests.plans.weeks import make_plan, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, words_of


@pytest.fixture(autouse=True)
def monday(clock):
    clock.set(day(0))


def larder(api, week):
    return api.get(f"{address(week)}/pantry").json()


def reasons(week):
    return " ".join(slot["reasoning"] for slot in slots_of(week))


def test_a_plan_counts_on_reserved_food_only_if_it_replaces_the_meal_that_reserved_it(api, household):
    stock(api, "2 leeks", "200 g spinach", use_by=day(6))
    dinners(api, ["2 leeks"])

    later, instead = make_plan(api, start_date=day(1)), make_plan(api)

    assert "spinach, due" in reasons(later) and "leek, due" not in reasons(later)
    assert "leek, due" in reasons(instead)
    told = briefing.pantry(household.plans.get(id=later["plan"]["id"]))
    assert [each["food"] for each in told] == ["spinach"]


def test_a_plan_names_what_it_buys_uses_and_lets_spoil(api, pages):
    stock(api, "6 eggs", "500 g mince", "2 leeks", "200 g feta", use_by=day(1))
    stock(api, "1 cabbage", use_by=day(9))

    week = dinners(api, ["2 eggs", "480 g beef mince", "3 leeks", "1 onion"], ["1 carrot"], accept=False)

    said = larder(api, week)
    assert said["to_buy"] == ["carrot", "leek", "onion"]
    assert said["pantry_used"] == ["egg", "leek", "minced meat"]
    assert [item["text"] for item in said["spoiling"]] == ["4 eggs", "200 g feta"]
    assert "2 will spoil unused 4 eggs (by Tue 4 Mar), 200 g feta" in words_of(
        pages.get(f"/plans/{week['plan']['id']}")
    )


def test_a_draft_that_starts_too_late_names_the_food_that_will_be_gone(api):
    stock(api, "2 leeks", use_by=day(1))

    said = larder(api, dinners(api, ["2 leeks"], start=3, accept=False))

    assert (said["to_buy"], [item["food"] for item in said["spoiling"]]) == (["leek"], ["leek"])


@pytest.mark.parametrize(
    ("have", "line", "rule"),
    [
        ("500 g mince", "500 g beef mince", {"avoid": ["pork"]}),
        ("100 g Grana Padano", "100 g Parmesan", {"allergens": ["eggs"]}),
        ("300 g cod", "300 g haddock", {"avoid": ["cod"]}),
    ],
)
def test_a_stand_in_is_not_used_once_it_breaks_a_rule_that_the_recipe_keeps(api, have, line, rule):
    stock(api, have)
    week = dinners(api, [line])
    assert larder(api, week)["to_buy"] == []

    seat(api, {"name": "Sam", **rule})

    assert len(larder(api, week)["to_buy"]) == 1 and rows(api)[0]["reserved_grams"] == 0


def test_a_plans_own_rule_also_stops_a_stand_in(api):
    stock(api, "100 g Grana Padano")

    week = dinners(api, ["100 g Parmesan"], constraints={"allergens": ["eggs"]})

    assert larder(api, week)["to_buy"] == ["Parmesan"]


@pytest.mark.parametrize(
    ("have", "line"), [("pesto", "100 g nut-free pesto"), ("milk", "1 l lactose-free milk")]
)
def test_the_plain_food_is_never_offered_for_a_line_that_asks_for_a_special_one(api, have, line):
    stock(api, have, use_by=day(2))
    recipe = add_recipe(api, title="Careful supper", ingredients=[line])

    week = make_plan(api, end_date=day(0), recipe_ids=[recipe["id"]])

    assert slots_of(week)[0]["recipe_id"] == recipe["id"] and have not in reasons(week)
    assert recipe["id"] not in [idea["recipe"]["id"] for idea in ideas_from(api)]


def test_ideas_count_free_amounts_for_the_households_servings(api, pages):
    seat(api, *({"name": name} for name in ("Ann", "Bo", "Cy", "Di")))
    recipe = add_recipe(api, title="Plain omelette", servings=2, ingredients=["3 duck eggs"])

    def omelette():
        return next(idea for idea in ideas_from(api) if idea["recipe"]["id"] == recipe["id"])

    stock(api, "6 duck eggs")
    assert (omelette()["missing"], omelette()["score"]) == ([], 1)

    dinners(api, ["4 duck eggs"])
    assert (omelette()["missing"], omelette()["short"]) == (["duck egg"], {"duck egg": "4 duck eggs"})
    assert omelette()["score"] == pytest.approx(1 / 3, abs=0.01)
    assert "Needs another 4 duck eggs" in words_of(pages.get("/pantry/ideas"))


def test_a_week_planned_around_the_pantry_starts_before_its_date_and_uses_it(api, pages):
    dinners(api, ["1 carrot"], start=6)
    for number in range(6):
        api.post("/api/meals", {"date": day(number), "words": "Out"})
    stock(api, "500 g mince", use_by=day(4))
    link = f"/plans/new?start_by={day(2)}"
    assert link in pages.get("/pantry/ideas").text

    (start,) = form_of(pages.get(link))["start_date"]

    assert start == day(2) and form_of(pages.get("/plans/new?start_by=soon"))["start_date"] == [day(7)]
    assert "minced meat" in larder(api, make_plan(api, start_date=start))["pantry_used"]


def test_the_pantry_page_says_what_is_reserved_and_what_can_run_out(api, pages):
    stock(api, "6 eggs", "2 leeks", "ground cumin", use_by=day(2))
    dinners(api, ["4 eggs"], ["2 leeks", "1 tsp ground cumin"])

    words, today = words_of(pages.get("/pantry")), words_of(pages.get("/"))

    assert "4 eggs reserved for Mon 3 Mar" in words and "All reserved for Tue 4 Mar" in words
    assert words.count("Ran out") == 1 and "Ran out of ground cumin" in words
    assert "Use it up 2 eggs By Wednesday" in today and "2 leeks By" not in today


def test_expired_rows_crowd_out_nothing_and_a_stale_press_clears_only_what_it_showed(api, pages):
    old = [stock(api, "spinach", use_by=day(-number)) for number in range(1, 11)]
    stock(api, "feta", use_by=day(1))
    today = pages.get("/")
    assert "Feta By Tuesday" in words_of(today) and "Clear all 10" in words_of(today)
    api.patch(f"/api/pantry/{old[0]['id']}", {"use_by": day(3)})
    stock(api, "cream", use_by=day(-1))

    for _ in range(2):
        answer = pages.post("/pantry/clear", {"item_ids": form_of(today)["item_ids"], "next": "/"})
        assert answer.url == "/" and texts(api) == ["cream", "feta", "spinach"]
