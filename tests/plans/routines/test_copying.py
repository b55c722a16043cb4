import pytest

from mealplanner.jobs import runner
from plans.models import Dish, MealPlan
from tests.plans.editing.changes import accepted, address, change, dishes, seat
from tests.plans.weeks import MONDAY, ask, make_plan, reread, slots_of
from tests.recipes.samples import add_recipe
from tests.web.refusals import assert_refused

RECIPES = {
    "Beef pot": ["400 g beef mince", "2 carrots"],
    "Lentil soup": ["200 g red lentils", "2 carrots"],
    "Cheese bake": ["400 g cheddar", "500 g potatoes"],
    "Pea purée": ["400 g frozen peas"],
}
LATER = "2031-03-17"


@pytest.fixture
def week(api):
    """Monday to Friday: beef and soup with a side, its leftovers, cheese, words, and a skip."""
    _, ana = seat(api, {"name": "Sam"}, {"name": "Ana"})
    ids = [add_recipe(api, title=t, ingredients=i, instructions=["Cook."])["id"] for t, i in RECIPES.items()]
    week = make_plan(api, end_date="2031-03-07")
    for place in range(5):
        change(api, week, place, recipe_id=None)
    for place, fields in enumerate([{"recipe_id": ids[0]}] * 2 + [{"recipe_id": ids[2]}, {"words": "Out"}]):
        change(api, week, place, **fields)
    accepted(
        api.post(f"{address(week, 0)}/dishes", {"recipe_id": ids[1], "role": "main", "eaters": [ana["id"]]})
    )
    accepted(api.post(f"{address(week, 0)}/dishes", {"recipe_id": ids[3], "role": "side"}))
    change(api, week, 4, enabled=False, note="Takeaway")
    monday, tuesday, *_ = slots_of(week)
    Dish.objects.filter(slot=tuesday["id"]).update(cooked_at=monday["id"], source="leftovers")
    return reread(api, week)


def copy(api, week, **asked):
    answer = ask(api, **{"start_date": LATER, "copy_of": week["plan"]["id"]} | asked)
    assert answer.status_code == 202, answer.content
    return answer.json()


def menus(week):
    return {
        slot["day"]: (
            slot["words"] or slot["note"],
            [
                (dish["title"], dish["role"], dish["eaters"], bool(dish["leftovers_of"]))
                for dish in slot["dishes"]
            ],
        )
        for slot in slots_of(week)
        if slot["enabled"] or slot["note"]
    }


def test_a_copy_has_every_dish_word_skip_and_leftover_on_its_weekday(api, week):
    again = copy(api, week)

    assert (again["plan"]["end_date"], menus(again)) == ("2031-03-21", menus(week))
    assert slots_of(again)[1]["leftovers_of"] == slots_of(again)[0]["id"]


def test_a_copy_that_starts_midweek_cooks_what_would_be_eaten_before_its_pot(api, week):
    again = copy(api, week, start_date="2031-03-18")

    assert menus(again).keys() == menus(week).keys()
    assert (dishes(again)[0], slots_of(again)[0]["leftovers_of"]) == (dishes(week)[1], None)


def test_what_no_longer_fits_is_left_to_the_planner(api, week):
    accepted(api.patch(f"/api/household/members/{slots_of(week)[0]['eaters'][0]}", {"allergens": ["milk"]}))

    again = copy(api, week)

    assert "Wednesday dinner is planned afresh. Cheese bake no longer fits" in again["plan"]["notice"]
    runner.run(again["job"]["id"])
    assert dishes(reread(api, again))[2] not in (None, dishes(week)[2])


def test_a_deleted_recipe_is_not_brought_back(api, week):
    api.delete(f"/api/recipes/{dishes(week)[2]}")
    again = copy(api, week)
    assert dishes(again)[2] is None and "no longer in your library" in again["plan"]["notice"]


def test_routines_shape_a_copy_where_they_can_be_met(api, week):
    for day, fields in {
        "monday": {"skip": True},
        "tuesday": {"theme": "zorble"},
        "wednesday": {"theme": "soup"},
    }.items():
        api.post("/api/routines", {"days": [day]} | fields)

    again = copy(api, week)

    assert dishes(again)[:3] == [None, dishes(week)[1], None]
    assert "Your Wednesday routine: soup." in again["plan"]["notice"]


def test_an_earlier_week_is_copied_from_its_page_once(api, pages, week):
    api.post(f"{address(week)}/accept")
    page = pages.get("/plans/copy?start=2031-03-10").text
    assert "Copy last week" in page and "Beef pot" in page

    sent = {"start_date": "2031-03-10", "copy_from": MONDAY, "form_key": "once"}
    assert pages.post("/plans/copy", sent).url == pages.post("/plans/copy", sent).url

    assert menus(reread(api, {"plan": {"id": MealPlan.objects.latest("id").id}})) == menus(week)


def test_last_week_is_the_seven_days_before_the_new_one(api, pages, week):
    api.post(f"{address(week)}/accept")

    assert 'primary" name="copy_from" value="2031-03-06"' in pages.get("/plans/copy?start=2031-03-13").text


def test_the_plan_form_names_the_routines_and_offers_no_copy_of_nothing(api, pages):
    for theme in ("soup", "tacos"):
        api.post("/api/routines", {"days": ["tuesday"], "theme": theme})

    page = pages.get("/plans/new").text

    assert "Tacos: dinner on Tuesday" in page
    assert "Soup" not in page and "Copy last week" not in page


def test_there_must_be_something_to_copy(api):
    unfinished = ask(api).json()["plan"]["id"]
    assert_refused(ask(api, copy_of=unfinished), field="copy_of")
    assert_refused(ask(api, copy_of=2**40), field="copy_of")
    assert_refused(ask(api, copy_from="2030-01-07"), field="copy_from")
