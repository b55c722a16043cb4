"""What holds for every page."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from mealplanner.households import accounts
from mealplanner.jobs import runner
from plans.models import MealPlan
from tests.groceries.destinations.steps import unchecked_destination
from tests.groceries.discovery.walking import start_discovery
from tests.plans.editing.changes import change, say
from tests.plans.weeks import MONDAY, make_plan, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, submit, words_of
from tests.web.refusals import row_counts

PUBLIC = {"/setup", "/login", "/healthz"}
MARKUP = "<b id=injected>"


@pytest.fixture
def ids(api):
    """A household in which everything that can be named holds markup."""
    person = {"name": MARKUP, "avoid": [MARKUP]}
    (member,) = api.patch("/api/household", {"name": MARKUP, "members": [person]}).json()["members"]
    texts = {"title": MARKUP, "description": MARKUP, "cuisine": MARKUP, "tags": [MARKUP]}
    recipe = add_recipe(api, **texts)
    week = make_plan(api, end_date=MONDAY, recipe_ids=[recipe["id"]], notes=MARKUP)
    api.patch(f"/api/recipes/{recipe['id']}", {"ingredients": [MARKUP], "instructions": [MARKUP]})
    item = api.post("/api/pantry", {"lines": [MARKUP, "2 carrots"]}).json()["results"][0]
    session = api.post("/api/ingredient-sessions", {"ingredients": [MARKUP, "carrots"]}).json()
    say(api, week, MARKUP)
    change(api, week, 0, note=MARKUP)
    shopping = api.post("/api/grocery-lists", {"name": MARKUP, "plan_id": week["plan"]["id"]}).json()
    api.post(f"/api/grocery-lists/{shopping['id']}/recipes", {"recipe_id": recipe["id"]})
    line = api.post(f"/api/grocery-lists/{shopping['id']}/items", {"text": MARKUP}).json()
    pasted = {"text": f"{MARKUP}\nIngredients\n2 leeks"}
    return {
        "list_id": shopping["id"],
        "line_id": line["id"],
        "item_id": item["id"],
        "session_id": session["id"],
        "discovery_id": start_discovery(api, MARKUP),
        "destination_id": unchecked_destination(api, MARKUP)["id"],
        "member_id": member["id"],
        "recipe_id": recipe["id"],
        "plan_id": week["plan"]["id"],
        "job_id": week["job"]["id"],
        "import_id": api.post("/api/recipes/import", pasted, headers={"Prefer": "wait=0"}).json()["job"][
            "id"
        ],
        "slot_id": slots_of(week)[0]["id"],
    }


def page_paths(ids):
    """The address of every page whose ids are all in `ids`."""
    apps = [app for app in get_resolver().url_patterns if not getattr(app, "namespace", None)]
    routes = [str(route.pattern) for app in apps for route in getattr(app, "url_patterns", ())]
    shapes = [
        "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route) for route in routes if not route.startswith("api/")
    ]
    return [shape.format(**ids) for shape in shapes if set(re.findall(r"\{(\w+)\}", shape)) <= set(ids)]


def test_every_page_opens_and_shows_typed_markup_as_text(pages, ids):
    for path in set(page_paths(ids)) - {"/healthz"}:
        page = pages.get(path, follow=True)
        assert page.status_code in (200, 405), path
        assert MARKUP not in page.text or page["Content-Type"].startswith("text/csv"), path


def test_every_page_needs_a_login(ids):
    for path in set(page_paths(ids)) - PUBLIC - {"/logout"}:
        assert Client().get(path).url.startswith("/login"), path
    assert Client().get("/plans", headers={"HX-Request": "true"})["HX-Redirect"] == "/login"


def test_every_form_needs_its_csrf_token(user, ids):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(user)

    assert {browser.post(path).status_code for path in page_paths(ids)} == {403}


def test_another_households_pages_are_not_found_and_change_nothing(ids):
    outsider = Client()
    outsider.force_login(accounts.add_user(username="outsider"))
    before = row_counts()

    for path in set(page_paths(ids)) - set(page_paths({})):
        assert outsider.get(path).status_code in (404, 405), path
        assert outsider.post(path, {"name": "Taken"}).status_code == 404, path
    assert row_counts() == before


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

    for name in form.keys() - {"csrfmiddlewaretoken", "key"}:
        for bad in ("a\x00b", "9" * 10_001):
            answer = pages.post(path, form | {name: bad})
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
    assert form_of(pages.get(meals[0]))["servings"] == ["3"]

    pages.post(f"{path}/accept")
    assert "Accepted" in words_of(pages.get("/plans"))
    assert pages.get("/week").url == path


def test_a_plan_form_with_no_meals_ticked_is_refused(pages):
    assert submit(pages, "/plans/new", meal_types=[]).status_code == 400
    assert not MealPlan.objects.exists()


def test_a_refused_pick_shows_the_gates_reason(pages, api):
    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["peanuts"]}]})
    week, satay = make_plan(api, end_date=MONDAY), add_recipe(api, ingredients=["50 g peanuts"])
    path = f"/plans/{week['plan']['id']}/meals/{slots_of(week)[0]['id']}/change"

    assert "Mia is allergic to peanuts" in words_of(pages.post(path, {"recipe_id": satay["id"]}))
