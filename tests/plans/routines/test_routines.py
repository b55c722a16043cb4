import pytest

from mealplanner.household_data.deletion import erase
from plans.meals.table import Table
from plans.models import Routine, Slot
from plans.routines.wishes import MealWishes
from recipes.curation.merging import merge
from recipes.library.cards import library_cards
from recipes.models import Recipe
from tests.plans.editing.changes import accepted, address, change, seat
from tests.plans.weeks import MONDAY, ask, make_plan, slots_of
from tests.recipes.curation.desk import shared
from tests.recipes.samples import add_recipe
from tests.web.refusals import assert_refused


def add(api, *days, **fields):
    answer = api.post("/api/routines", {"days": list(days), "meal_type": "dinner"} | fields)
    assert answer.status_code == 201, answer.content
    return answer.json()


def listed(api):
    return api.get("/api/routines").json()["results"]


def wishes_of(api, household, **asked):
    slots = Slot.objects.filter(plan=ask(api, **asked).json()["plan"]["id"]).select_related("plan")
    wishes = MealWishes(Table(household))
    return {slot.day: wishes.at(slot) for slot in slots}


def test_a_routine_is_kept_once_changed_and_removed(api):
    routine = add(api, "friday", "tuesday", theme="tacos")
    assert add(api, "tuesday", "friday", theme="Tacos")["id"] == routine["id"]
    here = f"/api/routines/{routine['id']}"

    changed = accepted(api.patch(here, {"skip": True, "note": "Takeaway"}))

    assert listed(api) == [changed] == [routine | {"theme": "", "skip": True, "note": "Takeaway"}]
    assert_refused(api.patch(here, {"skip": False}))
    assert api.delete(here).status_code == 204
    assert listed(api) == []


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "body"),
        ({"theme": "soup", "skip": True}, "body"),
        ({"theme": "?"}, "theme"),
        ({"theme": "soup", "days": []}, "days"),
        ({"recipe_id": 2**40}, "recipe_id"),
        ({"away": [2**40]}, "away"),
    ],
)
def test_a_routine_that_says_nothing_usable_is_refused(api, fields, field):
    assert_refused(api.post("/api/routines", {"days": ["monday"]} | fields), field=field)


def test_the_newer_routine_wins_and_a_note_beats_both(api, household, django_assert_num_queries):
    add(api, "monday", "tuesday", "friday", theme="soup")
    add(api, "tuesday", theme="tacos")

    wishes = wishes_of(api, household, notes="pizza on Friday")

    assert {day: wish.reason for day, wish in wishes.items() if wish} == {
        "monday": "Your Monday routine: soup",
        "tuesday": "Your Tuesday routine: tacos",
        "friday": "You asked for pizza on Friday",
    }
    add(api, "monday", "tuesday", "friday", theme="soup")
    slots, asked = list(Slot.objects.select_related("plan")), MealWishes(Table(household))
    with django_assert_num_queries(1):
        assert [wish.words for wish in map(asked.at, slots) if wish] == ["soup", "soup", "pizza"]
    assert len(listed(api)) == 2


def test_a_diet_as_a_theme_goes_by_the_gate(api, household):
    add_recipe(api, title="Vegetarian rice", ingredients=["200 g rice", "500 ml chicken stock"])
    add_recipe(api, title="Pea rice", ingredients=["200 g rice", "200 g peas"], instructions=["Boil."])
    add(api, "monday", theme="meat-free")

    wish = wishes_of(api, household)["monday"]

    titles = {card.title for card in library_cards(household) if wish.matches(card)}
    assert titles & {"Vegetarian rice", "Pea rice"} == {"Pea rice"}


def test_skips_and_absences_shape_a_new_plan(api):
    sam, kit, ana = (member["id"] for member in seat(api, {"name": "Sam"}, {"name": "Kit"}, {"name": "Ana"}))
    add(api, "monday", "tuesday", away=[sam])
    add(api, "tuesday", away=[kit, ana])
    add(api, "wednesday", "thursday", skip=True, note="Takeaway")

    week = make_plan(api, end_date="2031-03-06", notes="soup on Thursday")

    monday, tuesday, wednesday, thursday = slots_of(week)
    assert monday["eaters"] == [kit, ana]
    assert (tuesday["enabled"], tuesday["dishes"]) == (False, [])
    assert (wednesday["enabled"], wednesday["note"]) == (False, "Takeaway")
    assert thursday["enabled"] and thursday["recipe_id"]
    assert slots_of(change(api, week, 2, enabled=True))[2]["note"] == ""


def test_a_note_skips_a_meal_as_a_routine_does(api):
    week = make_plan(api, end_date="2031-03-04", notes="Eating out on Monday")

    monday, tuesday = slots_of(week)
    assert (monday["enabled"], monday["note"], monday["dishes"]) == (False, "Eating out", [])
    assert tuesday["recipe_id"]
    assert slots_of(change(api, week, 0, enabled=True))[0]["note"] == ""


def test_a_takeaway_shows_on_the_week_and_today(api, pages, clock, user):
    add(api, "monday", skip=True, note="Chip van")
    week = make_plan(api, end_date=MONDAY, meal_types=["lunch", "dinner"])
    assert not slots_of(make_plan(api, end_date=MONDAY))[0]["enabled"]
    api.post(f"{address(week)}/accept")
    clock.set(MONDAY)
    pages.force_login(user)

    assert all("Chip van" in pages.get(path).text for path in ("/", "/week"))


def test_a_routine_follows_its_recipe_until_that_is_deleted(api, household):
    starter = Recipe.objects.filter(household=None).first()
    add(api, "monday", recipe_id=starter.id)
    copy = accepted(api.patch(f"/api/recipes/{starter.id}", {"title": "Ours"}))
    assert add(api, "monday", recipe_id=starter.id)["recipe_id"] == copy["id"]
    api.delete(f"/api/recipes/{copy['id']}")
    assert [routine["recipe_id"] for routine in listed(api)] == [starter.id]

    keep, drop = shared(api), shared(api)
    add(api, "friday", recipe_id=drop)
    merge(keep_id=keep, drop_id=drop)
    assert wishes_of(api, household)["friday"].recipe_id == keep
    add(api, "sunday", recipe_id=(ours := add_recipe(api)["id"]))
    api.delete(f"/api/recipes/{ours}")
    assert len(listed(api)) == 2


def test_routines_go_with_their_member_and_their_household(api, household):
    _, kit = seat(api, {"name": "Sam"}, {"name": "Kit"})
    add(api, "monday", recipe_id=add_recipe(api)["id"])
    add(api, "monday", away=[kit["id"]])

    api.delete(f"/api/household/members/{kit['id']}")
    assert len(listed(api)) == 1
    erase(household)
    assert not Routine.objects.exists()


def test_routines_are_kept_from_the_household_page(api, pages):
    for kind in ("theme", "recipe_id", "skip", "away"):
        assert f'name="{kind}"' in pages.get(f"/household/routines/new?kind={kind}").text
    assert pages.post("/household/routines/new", {"theme": "tacos"}).status_code == 400
    made = pages.post("/household/routines/new", {"theme": "zorble", "days": "tuesday"}, follow=True)
    assert "No recipe in your library matches" in made.text
    here = f"/household/routines/{listed(api)[0]['id']}"

    changed = pages.post(here, {"theme": "soup", "days": ["monday"]}, follow=True)

    assert "Soup" in changed.text and "Dinner on Monday and Tuesday" in changed.text
    pages.post(f"{here}/remove")
    assert listed(api) == []


def test_a_breakfast_offers_itself_for_its_weekday_or_every_day(api, pages):
    (slot,) = slots_of(make_plan(api, end_date=MONDAY, meal_types=["breakfast"]))
    page = pages.get(f"/plans/{slot['plan_id']}/meals/{slot['id']}").text
    assert "Every Monday" in page and page.count('name="days"') == 8
