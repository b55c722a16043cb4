"""No page is heavy, and none asks the database more as it shows more."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from lxml import html

from mealplanner.households import credentials
from mealplanner.households.models import Credential
from mealplanner.vocabulary import MEAL_TYPES
from tests.groceries.discovery.walking import AT_ONCE, Walk
from tests.plans.editing.changes import say
from tests.plans.weeks import make_plan, slots_of
from tests.recipes.samples import STEW, add_recipe, run_queued_jobs
from tests.web.routes import ROUTES, Route

MOST_BYTES = 150_000
# The whole library always fills its page, so only a part of it can grow.
RATED = Route("/recipes?min_stars=4")
FOODS = ["leek", "carrot", "onion", "potato", "lemon", "tomato", "courgette", "parsnip", "apple", "pear"]


def pages_of(client, ids):
    """Each route that answers with a page: its markup, and how many queries it took."""
    pages = {}
    for route in [*ROUTES, RATED]:
        # A sign-in link would change who is looking.
        if route.is_api or route.shape.startswith("/signin/"):
            continue
        first = client.get(route.path(ids))  # It fills the caches too.
        if first.status_code == 200 and first["Content-Type"].startswith("text/html"):
            with CaptureQueriesContext(connection) as queries:
                answer = client.get(route.path(ids))
            pages[route.shape] = (answer.content, len(queries))
    return pages


def weight_of(markup):
    page = html.fromstring(markup)
    addresses = page.xpath("//link[@rel='stylesheet']/@href | //script/@src")
    files = [Path(finders.find(address.removeprefix("/static/"))).read_bytes() for address in addresses]
    assert not any(b"@import" in file or b"\nimport " in file for file in files), "Count what it imports."
    return sum(map(len, files + page.xpath("//script/text() | //style/text()")))


def test_no_page_loads_more_than_150_kb_of_css_and_script(furnish):
    home = furnish("robin", "quince")
    pages = pages_of(Client(), home.ids) | pages_of(home.pages, home.ids)
    weights = {shape: weight_of(markup) for shape, (markup, _) in pages.items()}

    assert {"/", "/login", "/plans/{plan_id}", "/lists/{list_id}"} <= set(weights)
    assert not {shape: weight for shape, weight in weights.items() if not 0 < weight <= MOST_BYTES}


def test_no_page_runs_more_queries_as_its_rows_grow(furnish):
    home = furnish("robin", "quince")
    few = pages_of(home.pages, home.ids | grow(home, 2))
    many = pages_of(home.pages, home.ids | grow(home, 6))

    longer = {shape for shape in few if len(many[shape][0]) > len(few[shape][0]) + 200}
    assert longer >= {
        *("/", "/household", "/settings", "/settings/destinations", "/foods", "/pantry", "/plans", "/lists"),
        *("/plans/{plan_id}", "/plans/{plan_id}/print", "/lists/{list_id}", "/recipes/{recipe_id}"),
        *("/recipes/find", RATED.shape),
    }
    counts = {shape: (few[shape][1], many[shape][1]) for shape in few}
    assert not {shape: pair for shape, pair in counts.items() if pair[1] > pair[0]}


def grow(home, size):
    """Add `size` more of everything, and return the ids of a recipe, a plan and a list of that size."""
    api, today = home.api, str(home.user.household.today)

    def post(path, body=None):
        answer = api.post(path, body, headers=AT_ONCE)
        assert answer.status_code < 300, (path, answer.content)
        return answer.json()

    people = [{"name": f"Eater {number}", "calories": 2000} for number in range(size)]
    member = api.patch("/api/household", {"members": people}).json()["members"][0]
    lines = [f"2 {food}" for food in FOODS[:size]]
    recipes = []
    for number, food in enumerate(FOODS[:size]):
        name = f"{food} {'abcdefg'[size]}ling"
        recipes.append(add_recipe(api, title=name, ingredients=STEW["ingredients"] + lines * 2)["id"])
        assert api.patch(f"/api/recipes/{recipes[-1]}/rating", {"stars": 4}).status_code == 200
        post("/api/pantry", {"lines": [f"{food}, use by {today}"]})
        post("/api/teachings/names", {"phrase": f"{name} mix", "foods": [food]})
        post("/api/recipes/import", {"text": f"{name} soup\nIngredients\n1 cup zz{food}\nMethod\nBoil."})
        run_queued_jobs()
        credentials.issue(user=home.user, kind=Credential.Kind.TOKEN, name=name)
        login = {"url": f"{home.site}/dav/{size}/{number}", "username": food, "password": name, "name": name}
        post(f"/api/jobs/{post('/api/destinations', login)['job']['id']}/cancel")
        Walk(api, direct_url=f"{home.site}/page/1")
        other = make_plan(api, enabled_days=["monday"], source="library")
        post("/api/grocery-lists", {"name": name, "plan_id": other["plan"]["id"]})

    week = make_plan(api, start_date=today, meal_types=list(MEAL_TYPES[:size]), source="library")
    for _ in range(size):
        say(api, week, "hello")
    plan_id = week["plan"]["id"]
    post(f"/api/meal-plans/{plan_id}/accept")
    list_id = post("/api/grocery-lists", {"name": "Everything", "plan_id": plan_id})["id"]
    for recipe_id in recipes:
        post(f"/api/grocery-lists/{list_id}/recipes", {"recipe_id": recipe_id})
    return {
        "member_id": member["id"],
        "recipe_id": recipes[-1],
        "plan_id": plan_id,
        "slot_id": slots_of(week)[0]["id"],
        "list_id": list_id,
        "line_id": post(f"/api/grocery-lists/{list_id}/items", {"text": "1 carrot"})["id"],
        "session_id": post("/api/ingredient-sessions", {"ingredients": FOODS[:size]})["id"],
    }
