"""No page of a family's is heavy, and no page at all asks the database more as it shows more."""

import datetime as dt
import re
from functools import cache
from urllib.parse import urljoin

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from lxml import html

from mealplanner.households import accounts, credentials
from mealplanner.households.models import Credential
from mealplanner.llm.models import ModelCall
from mealplanner.vocabulary import MEAL_TYPES
from plans.models import MealPlan
from recipes.models import Teaching
from tests.groceries.discovery.walking import AT_ONCE, Walk
from tests.plans.editing.changes import change, say
from tests.plans.weeks import make_plan, slots_of
from tests.recipes.samples import STEW, add_recipe, run_queued_jobs
from tests.web.routes import ADMIN_ROUTES, ROUTES, Route

MOST_BYTES = 150_000
IMPORT = re.compile(r"""^\s*@?import\b[^"';]*["']([^"']+)""", re.MULTILINE)
# The whole library always fills its page, so only a part of it can grow.
RATED = Route("/recipes?min_stars=4")
FOODS = ["leek", "carrot", "onion", "potato", "lemon", "tomato", "courgette", "parsnip", "apple", "pear"]


def pages_of(client, paths):
    """Each path that answers with a page, by its shape: its markup, and how many queries it took."""
    pages = {}
    for shape, path in paths.items():
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(path)
        if answer.status_code == 200 and answer["Content-Type"].startswith("text/html"):
            pages[shape] = (answer.content, len(queries))
    return pages


def household_paths(ids):
    # A sign-in link would change who is looking.
    routes = [route for route in ROUTES if not route.is_api and not route.shape.startswith("/signin/")]
    return {route.shape: route.path(ids) for route in [*routes, RATED]}


def admin_paths(home, ids):
    job = MealPlan.objects.get(id=ids["plan_id"]).job
    rows = {
        "recipe": ids["recipe_id"],
        "mealplan": ids["plan_id"],
        "household": home.user.household_id,
        "user": home.user.id,
        "job": job.id,
        "modelcall": ModelCall.objects.create(job=job, purpose="recipe", model="any").id,
        "group": Group.objects.create(name=f"Readers of {job}").id,
        "teaching": Teaching.objects.create(kind="name", subject=f"mix of {job}", values=["leek"]).id,
    }
    others = {"id": home.user.id, "other_id": home.ids["recipe_id"], "app_label": "recipes", "url": "none"}
    paths = {}
    for route in ADMIN_ROUTES:
        model = next((name for name in rows if f"/{name}/" in route.shape), None)
        paths[route.shape] = route.path(others | ({"object_id": rows[model]} if model else {}))
    return paths


@pytest.fixture
def owner(database):
    client = Client()
    client.force_login(accounts.add_user(username="owner", admin=True))
    return client


def test_no_page_of_a_familys_loads_more_than_150_kb_of_css_and_script(furnish):
    @cache
    def files_of(address):
        """The size of a file, and of each that it imports."""
        answer = home.pages.get(address)
        assert answer.status_code == 200, address
        content = answer.getvalue()
        sizes = {address: len(content)}
        for imported in IMPORT.findall(content.decode()):
            sizes |= files_of(urljoin(address, imported))
        return sizes

    def weight_of(markup):
        page = html.fromstring(markup)
        addresses = page.xpath("//link[@rel='stylesheet']/@href | //script/@src")
        sizes = {file: size for address in addresses for file, size in files_of(address).items()}
        return sum(sizes.values()) + sum(map(len, page.xpath("//script/text() | //style/text()")))

    home = furnish("robin", "quince")
    pages = pages_of(Client(), household_paths(home.ids)) | pages_of(home.pages, household_paths(home.ids))
    weights = {shape: weight_of(markup) for shape, (markup, _) in pages.items()}

    assert {"/", "/login", "/plans/{plan_id}", "/lists/{list_id}"} <= set(weights)
    assert not {shape: weight for shape, weight in weights.items() if not 0 < weight <= MOST_BYTES}


def test_no_page_runs_more_queries_as_its_rows_grow(furnish, owner):
    def pages_with(size, earlier):
        ids = home.ids | grow(home, size)
        pages = {}
        for client, paths in ((home.pages, household_paths(ids)), (owner, admin_paths(home, ids))):
            first = pages_of(client, paths)
            # A first reading fills caches too. Where even that took no more queries, a second would not.
            again = [shape for shape in first if shape not in earlier or first[shape][1] > earlier[shape][1]]
            pages |= first | pages_of(client, {shape: paths[shape] for shape in again})
        return pages

    home = furnish("robin", "quince")
    # Editing reads the neighbouring plans in one go, if there are any. So both rounds have one.
    home.api.post("/api/meals", {"date": str(home.user.household.today - dt.timedelta(3)), "words": "Out"})
    few = pages_with(2, earlier={})
    many = pages_with(6, earlier=few)

    longer = {shape for shape in few if len(many[shape][0]) > len(few[shape][0]) + 200}
    assert longer >= {
        *("/", "/household", "/settings", "/settings/destinations", "/foods", "/pantry", "/plans", "/lists"),
        *("/plans/{plan_id}", "/plans/{plan_id}/print", "/lists/{list_id}", "/recipes/{recipe_id}"),
        *("/week", "/week/print"),
        *("/recipes/find", RATED.shape, "/admin/jobs/job/", "/admin/plans/mealplan/"),
        *("/admin/plans/mealplan/{object_id}/change/", "/admin/households/household/{object_id}/change/"),
        *("/admin/recipes/teaching/queue/", "/admin/recipes/recipe/{object_id}/publish/"),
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
    home.user.household.members.update(avoid=[])  # Or the list could not replace them.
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
        home.user.household.recipes.update(offered=True)
        credentials.issue(user=home.user, kind=Credential.Kind.TOKEN, name=name)
        login = {"url": f"{home.site}/dav/{size}/{number}", "username": food, "password": name, "name": name}
        post(f"/api/jobs/{post('/api/destinations', login)['job']['id']}/cancel")
        Walk(api, direct_url=f"{home.site}/page/1")
        other = make_plan(api, enabled_days=["monday"], source="library")
        post("/api/grocery-lists", {"name": name, "plan_id": other["plan"]["id"]})

    week = make_plan(api, start_date=today, meal_types=list(MEAL_TYPES[:size]), source="library")
    for _ in range(size):
        say(api, week, "hello")
    # Leftovers take a query if there are any, and a pick can make some by chance. So both rounds have them.
    pot = add_recipe(api, title=f"Stew for {size}")["id"]
    for lunch in (1, size + 1):
        week = change(api, week, lunch, recipe_id=pot)
    assert slots_of(week)[size + 1]["leftovers_of"]
    plan_id = week["plan"]["id"]
    post(f"/api/meal-plans/{plan_id}/accept")
    list_id = post("/api/grocery-lists", {"name": "Everything", "plan_id": plan_id})["id"]
    for recipe_id in recipes:
        post(f"/api/grocery-lists/{list_id}/recipes", {"recipe_id": recipe_id})
    for place, recipe_id in enumerate(recipes, start=2 * size):
        change(api, week, place, recipe_id=recipe_id)  # Listed, and then planned.
    return {
        "member_id": member["id"],
        "recipe_id": recipes[-1],
        "plan_id": plan_id,
        "slot_id": slots_of(week)[0]["id"],
        "list_id": list_id,
        "line_id": post(f"/api/grocery-lists/{list_id}/items", {"text": "1 carrot"})["id"],
        "session_id": post("/api/ingredient-sessions", {"ingredients": FOODS[:size]})["id"],
    }
