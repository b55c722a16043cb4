"""What holds for every page."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from mealplanner.jobs import runner
from plans.models import Dish, MealPlan
from recipes.inputs import LONGEST_NOTES
from tests.plans.weeks import MONDAY, make_plan, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, submit, words_of
from tests.web.refusals import row_counts
from tests.web.routes import ROUTES

MARKUP = "<b id=injected>"
TICKS = ("two_mains", "child")  # Any value is a tick.


@pytest.fixture
def marked_up(furnish):
    """A household in which everything that can be named holds markup."""
    home = furnish("alex", MARKUP)
    unknown = {"ingredients": [MARKUP], "instructions": [MARKUP]}
    assert home.api.patch(f"/api/recipes/{home.ids['recipe_id']}", unknown).status_code == 200
    return home


def page_paths(home):
    return [route.path(home.ids) for route in ROUTES if not route.is_api and route.shape != "/healthz"]


def test_every_page_opens_and_shows_typed_markup_as_text(marked_up):
    for path in page_paths(marked_up):
        page = marked_up.pages.get(path, follow=True)
        assert page.status_code in (200, 405), path
        assert not page["Content-Type"].startswith("text/html") or MARKUP not in page.text, path


def test_a_fragment_asked_for_with_no_login_sends_the_browser_to_sign_in(database):
    assert Client().get("/plans", headers={"HX-Request": "true"})["HX-Redirect"] == "/login"


def test_every_form_needs_its_csrf_token(marked_up):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(marked_up.user)

    answered = [path for path in page_paths(marked_up) if browser.post(path).status_code != 403]

    # A phone's share sheet has no token. What it sends only waits for a press on our own page.
    assert answered == ["/recipes/share"]


@pytest.mark.parametrize(
    ("path", "good"),
    [
        ("/household", {}),
        ("/household/members/new", {"name": "Mia"}),
        ("/recipes/new", {"title": "Toast", "ingredients": "1 egg"}),
        ("/plans/new", {}),
        ("/lists", {}),
        ("/recipes/find", {"cuisine_type": "thai"}),
        ("/pantry", {"lines": "2 leeks"}),
        ("/pantry/ideas", {"ingredients": "2 leeks"}),
    ],
)
def test_a_bad_value_in_any_box_is_shown_on_the_form_and_creates_nothing(pages, path, good):
    form = form_of(pages.get(path)) | good
    before = row_counts()

    for name in form.keys() - {"csrfmiddlewaretoken", "form_key", *TICKS}:
        for bad in ("a\x00b", "9" * (LONGEST_NOTES + 1)):
            value = SimpleUploadedFile("photo.jpg", bad.encode()) if name == "photo" else bad
            answer = pages.post(path, form | {name: value})
            assert answer.status_code == 400, name
            assert 'role="alert"' in answer.text, name
    assert row_counts() == before
    assert pages.post(path, form).status_code == 302


def test_an_oversized_form_is_refused_as_too_large(pages):
    assert pages.post("/recipes/new", {"title": "x" * 9_000_000}).status_code == 413


@pytest.mark.parametrize("path", ["/recipes", "/plans"])
def test_an_impossible_page_number_shows_the_nearest_page(pages, path):
    assert {pages.get(path, {"page": page}).status_code for page in ("0", "x", "9" * 5000, "\x00")} == {200}


def test_a_plan_is_asked_for_once_polls_until_done_and_is_accepted(pages, api):
    api.patch("/api/household", {"members": [{"name": "Mia", "portion": 3}]})
    form = form_of(pages.get("/plans/new")) | {"meal_types": ["lunch"], "allergens": ["gluten"]}
    (path,) = {pages.post("/plans/new", form).url for _ in range(2)}
    assert "hx-trigger" in pages.get(path, headers={"HX-Request": "true"}).text

    plan = MealPlan.objects.get()
    runner.run(plan.job_id)
    week = pages.get(path, headers={"HX-Request": "true"})
    meals = re.findall(rf'href="({path}/meals/\d+)"', week.text)
    assert "hx-trigger" not in week.text and "No language model" in words_of(week)
    assert len(meals) == 7 and plan.constraints["allergens"] == ["gluten"]
    # The box counts the whole batch, and on some weekdays the first lunch is cooked for a later one too.
    first = plan.slots.order_by("date").first()
    lunches = 1 + Dish.objects.filter(cooked_at=first, role="main").count()
    has_a_side = Dish.objects.filter(slot=first).count() > 1
    assert form_of(pages.get(meals[0]))["servings"] == [str(3 if has_a_side else 3 * lunches)]

    pages.post(f"{path}/accept")
    assert "Accepted" in words_of(pages.get("/plans"))
    assert len(re.findall(rf'href="{path}/meals/\d+\?start', pages.get("/week").text)) == 7


def test_a_plan_form_with_no_meals_ticked_is_refused(pages):
    assert submit(pages, "/plans/new", meal_types=[]).status_code == 400
    assert not MealPlan.objects.exists()


def test_a_refused_pick_shows_the_gates_reason(pages, api):
    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["peanuts"]}]})
    week, satay = make_plan(api, end_date=MONDAY), add_recipe(api, ingredients=["50 g peanuts"])
    path = f"/plans/{week['plan']['id']}/meals/{slots_of(week)[0]['id']}/change"

    assert "Mia is allergic to peanuts" in words_of(pages.post(path, {"recipe_id": satay["id"]}))
