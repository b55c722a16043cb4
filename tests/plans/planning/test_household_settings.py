"""A new plan starts from the household's settings."""

from plans.models import MealPlan
from tests.plans.weeks import ask, slots_of
from tests.web.reading import form_of, submit

HABITS = {"meal_types": ["lunch", "dinner"], "cook_days": ["wednesday", "sunday"]}


def meals_of(answer):
    return {slot["meal_type"] for slot in slots_of(answer.json())}


def test_the_settings_have_defaults_and_what_is_read_can_be_sent_back(api):
    read = api.get("/api/household").json()
    defaults = {"own_recipes": "mostly", "two_mains": False, "meal_types": [], "cook_days": []}
    assert defaults.items() <= read.items()

    changed = read | HABITS | {"own_recipes": "only", "two_mains": True}
    assert api.patch("/api/household", changed).json() == changed
    for bad in ({"own_recipes": "some"}, {"cook_days": ["someday"]}, {"meal_types": ["brunch"]}):
        assert api.patch("/api/household", bad).status_code == 400


def test_the_household_page_sets_and_clears_them(pages, household):
    submit(pages, "/household", **HABITS, own_recipes="any")
    pages.post("/household", form_of(pages.get("/household")) | {"two_mains": "true"})
    household.refresh_from_db()
    assert (household.meal_types, household.cook_days) == tuple(HABITS.values())
    assert (household.own_recipes, household.two_mains) == ("any", True)

    submit(pages, "/household", cook_days=[], two_mains=[])
    household.refresh_from_db()
    assert (household.cook_days, household.two_mains) == ([], False)


def test_a_plan_takes_them_unless_it_says_otherwise(api):
    api.patch("/api/household", HABITS)

    usual, other = ask(api), ask(api, meals_per_day=1, cook_days=[])

    assert (meals_of(usual), usual.json()["plan"]["cook_days"]) == ({"lunch", "dinner"}, HABITS["cook_days"])
    assert (meals_of(other), other.json()["plan"]["cook_days"]) == ({"dinner"}, [])
    assert not usual.json()["plan"]["leftovers"]


def test_the_form_starts_from_them_and_unticking_the_days_means_any_day(api, pages):
    api.patch("/api/household", HABITS)
    assert HABITS.items() <= form_of(pages.get("/plans/new")).items()

    submit(pages, "/plans/new", cook_days=[])

    assert MealPlan.objects.get().cook_days == []


def test_the_form_ticks_leftovers_only_for_one_person(api, pages):
    assert form_of(pages.get("/plans/new"))["leftovers"] == ["true"]
    api.post("/api/household/members", {"name": "Mia"})
    assert not form_of(pages.get("/plans/new")).get("leftovers")
