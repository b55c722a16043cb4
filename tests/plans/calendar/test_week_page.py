"""The Week page: seven dates of the calendar, whichever plan or hand filled them."""

import datetime as dt
import re

import pytest
from lxml import html

from mealplanner.jobs import runner
from plans.models import MealPlan, Message, Slot
from tests.plans.calendar.test_one_calendar import accept, add_meal, calendar, planned
from tests.plans.editing.changes import accepted, address
from tests.plans.weeks import MONDAY, ask, make_plan, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, words_of

TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = (f"2031-03-0{day}" for day in range(4, 10))
WEEK = f"/week?start={MONDAY}"
HTMX = {"HX-Request": "true"}


def days_of(page):
    """The titles under each date."""
    days = html.fromstring(page.text).xpath("//section[h2/time]")
    return {day.xpath("h2/time/@datetime")[0]: day.xpath(".//h3/a/text()") for day in days}


def link(page, name):
    return html.fromstring(page.text).xpath("//a[normalize-space()=$n or @aria-label=$n]/@href", n=name)[0]


def press(pages, page, name, headers=None, **typed):
    form = html.fromstring(page.text).xpath("//button[normalize-space()=$n or @aria-label=$n]", n=name)[0]
    own = {form.get("name"): form.get("value")} if form.get("name") else {}
    action = form.get("formaction")
    form = next(form.iterancestors("form"))
    return pages.post(action or form.action, dict(form.form_values()) | own | typed, headers=headers)


@pytest.fixture
def two_plans(api):
    """Monday and Tuesday from one, Thursday and Friday from another."""
    return planned(api, end_date=TUESDAY), planned(api, start_date=THURSDAY, end_date=FRIDAY)


def test_the_week_shows_every_accepted_meal_and_no_draft(pages, api, two_plans):
    add_meal(api, SUNDAY, words="Dinner at friends'")
    draft = make_plan(api, start_date=WEDNESDAY, end_date=WEDNESDAY)
    page = pages.get(WEEK)

    assert [len(titles) for titles in days_of(page).values()] == [1, 1, 0, 1, 1, 0, 1]
    assert days_of(page)[SUNDAY] == ["Dinner at friends'"]
    assert link(page, "A draft is waiting for 5 Mar to 5 Mar") == f"/plans/{draft['plan']['id']}"
    later = pages.get(link(page, "Later week"))
    assert min(days_of(later)) == "2031-03-10" and "draft" not in words_of(later)
    assert link(later, "Earlier week") == WEEK


def test_a_running_plan_is_linked_and_a_draft_that_was_passed_over_is_not(pages, api):
    make_plan(api, end_date=MONDAY)
    planned(api, end_date=MONDAY)
    ask(api, start_date=FRIDAY)

    assert re.findall(r"A \w+ is [\w ]+? for", words_of(pages.get(WEEK))) == ["A plan is being made for"]


def test_the_week_opens_today_unless_the_next_meal_is_further_off(pages, api, household):
    today = str(household.today)
    assert min(days_of(pages.get("/week"))) == today
    add_meal(api, FRIDAY, words="Out")
    assert min(days_of(pages.get("/week"))) == FRIDAY
    add_meal(api, str(household.today + dt.timedelta(days=6)), words="Out")
    assert min(days_of(pages.get("/week"))) == today
    assert pages.get("/week?start=soon").status_code == 400


def test_planning_the_empty_days_leaves_the_meals_between_them(pages, api, two_plans):
    before = calendar(api)
    form = form_of(pages.get(link(pages.get(WEEK), "Plan these days")))
    assert (form["start_date"], form["end_date"]) == ([WEDNESDAY], [SUNDAY])

    path = pages.post("/plans/new", form).url
    runner.run(MealPlan.objects.latest("id").job_id)
    assert "replaces" not in words_of(pages.get(path))
    assert pages.post(f"{path}/accept").url == f"/week?start={WEDNESDAY}"

    assert len(calendar(api)) == 7 and before.items() <= calendar(api).items()
    assert "Plan these days" not in words_of(pages.get(WEEK))


def test_the_form_starts_on_the_first_unplanned_day(pages, api, household):
    today, tomorrow = household.today, household.today + dt.timedelta(days=1)
    planned(api, start_date=str(today + dt.timedelta(days=20)))
    add_meal(api, str(today), words="Out")
    add_meal(api, str(tomorrow), words="Brunch", meal_type="lunch")

    form = form_of(pages.get("/plans/new"))

    assert (form["start_date"], form["end_date"], len(form["enabled_days"])) == ([str(tomorrow)], [""], 7)


def test_buttons_chat_and_undo_work_across_plans_and_come_back(pages, api, two_plans, monkeypatch):
    monkeypatch.setattr("plans.pages.changing.CHAT_WAIT_SECONDS", 0)
    first, thursday = calendar(api), slots_of(two_plans[1])[0]["id"]
    shown = list(days_of(pages.get(WEEK)))

    assert press(pages, pages.get(WEEK), "Swap Thursday dinner").url == f"{WEEK}#meal-{thursday}"
    assert list(days_of(press(pages, pages.get(WEEK), "Lock Thursday dinner", HTMX))) == shown
    second = calendar(api)
    assert press(pages, pages.get(WEEK), "Plan again").url == WEEK
    assert [calendar(api)[date] == second[date] for date in second] == [False, False, True, False]
    assert press(pages, pages.get(WEEK), "Send", message="we're out on Friday").url == WEEK
    runner.run(Message.objects.last().job_id)
    assert FRIDAY not in calendar(api)

    for _ in range(4):
        assert press(pages, pages.get(WEEK), "Undo the last change").url == WEEK
    assert calendar(api) == first


def test_a_button_on_a_meal_that_was_replaced_since_changes_nothing(pages, api, two_plans):
    stale = pages.get(WEEK)
    planned(api, end_date=MONDAY)
    before = calendar(api)

    answer = press(pages, stale, "Swap Monday dinner", HTMX)

    assert answer.status_code == 409 and "replaced" in answer.text and calendar(api) == before


def test_an_empty_day_takes_words_and_is_emptied_again(pages, api):
    form = pages.get(link(pages.get(WEEK), "Add a meal on Friday"))
    assert "Choose" in words_of(form) and not MealPlan.objects.exists()
    assert press(pages, form, "Add just these words").status_code == 400

    for _ in range(2):
        assert press(pages, form, "Add just these words", words="Dinner at friends'").url.startswith(WEEK)
    assert calendar(api, "words") == {FRIDAY: "Dinner at friends'"}
    assert "planned already" in words_of(press(pages, form, "Add just these words", words="Pizza"))

    Slot.objects.update(note="Bring wine")
    assert "Add a meal on Friday" in words_of(press(pages, pages.get(WEEK), "Remove Friday dinner", HTMX))
    press(pages, pages.get(WEEK), "Undo the last change")
    assert calendar(api, "note") == {FRIDAY: "Bring wine"}


def test_a_recipe_for_an_empty_day_is_found_and_passes_the_gate(pages, api):
    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["peanuts"]}]})
    satay = add_recipe(api, title="Quokka satay", ingredients=["50 g peanuts"])
    stew = add_recipe(api, title="Quokka stew", ingredients=["1 cup zorble"])
    form = pages.get(link(pages.get(WEEK), "Add a meal on Friday"))

    found = pages.get(press(pages, form, "Find a recipe", words="quokka").url)

    assert "Mia is allergic to peanuts" in words_of(found)
    for recipe in (satay, stew):
        assert pages.post("/week/add", {"date": FRIDAY, "recipe_id": recipe["id"]}).status_code == 409
    assert not MealPlan.objects.exists()
    assert press(pages, found, "I have checked it: choose Quokka stew").url.startswith(WEEK)
    assert calendar(api) == {FRIDAY: stew["id"]}


@pytest.mark.parametrize("path", [WEEK, f"/week/print?start={MONDAY}"])
def test_a_meal_shows_all_its_dishes_and_who_has_no_main(pages, api, path):
    people = api.patch("/api/household", {"members": [{"name": name} for name in ("Ana", "Bo", "Cy")]})
    ana, bo, _ = (member["id"] for member in people.json()["members"])
    week = planned(api, end_date=MONDAY)
    slot = slots_of(week)[0]
    dishes = f"{address(week)}/slots/{slot['id']}/dishes"
    accepted(api.post(dishes, {"recipe_id": add_recipe(api, title="Rice")["id"]}))
    accepted(
        api.post(dishes, {"recipe_id": add_recipe(api, title="Dal")["id"], "role": "main", "eaters": [bo]})
    )
    accepted(api.patch(f"{dishes}/{slot['dishes'][0]['id']}", {"eaters": [ana]}))
    add_meal(api, TUESDAY, words="Picnic", meal_type="lunch")

    words = words_of(pages.get(path))

    for expected in ("for Ana and Dal for Bo with Rice", "Cy has no main dish.", "Picnic"):
        assert expected in words


def test_print_keeps_each_meal_in_its_column(pages, api):
    add_meal(api, MONDAY, words="Out")
    add_meal(api, TUESDAY, words="Picnic", meal_type="lunch")

    rows = html.fromstring(pages.get(link(pages.get(WEEK), "Print")).text).xpath("//tbody/tr")

    cells = [[cell.text_content().strip() for cell in row.xpath("td")] for row in rows]
    assert cells == [["", "Out"], ["Picnic", ""], *[["", ""]] * 5]


def test_calories_appear_only_for_someone_with_a_target(pages, api):
    planned(api, end_date=MONDAY)
    assert "kcal" not in words_of(pages.get(WEEK))
    api.patch("/api/household", {"members": [{"name": "Ana", "calories": 2000}, {"name": "Bo"}]})

    assert re.findall(r"(Ana|Bo) [a-z ]*\d+ kcal", words_of(pages.get(WEEK))) == ["Ana"]


def test_a_draft_names_what_it_replaces_and_deleting_it_says_what_comes_back(pages, api):
    add_meal(api, TUESDAY, words="Dinner at friends'")
    draft = make_plan(api, end_date=TUESDAY)
    path = f"/plans/{draft['plan']['id']}"

    assert "replaces 1 meal on your calendar Tue 4 Mar, dinner: Dinner at friends'" in words_of(
        pages.get(path)
    )
    accept(api, draft)
    assert "earlier meals that it replaced come back" in pages.get("/plans").text
    assert "are back" in words_of(pages.post(f"{path}/discard", follow=True))
    assert days_of(pages.get(WEEK))[TUESDAY] == ["Dinner at friends'"]


def test_the_shopping_list_is_for_the_dates_shown(pages, api, household, two_plans):
    opened = press(pages, pages.get(WEEK), "Shopping list")

    shopping = api.get(f"/api/grocery-lists/{opened.url.split('/')[-1]}").json()
    assert (shopping["start_date"], shopping["end_date"]) == (MONDAY, SUNDAY) and shopping["items"]
