import re

from lxml import html

from groceries.models import Item
from mealplanner.jobs import runner
from tests.launcher.installation import wait_for
from tests.stand_ins.recipe_web import Page, picture
from tests.web.reading import form_of, submit, words_of


def settled(pages, path):
    """The page once its job has come to rest."""
    wait_for(lambda: "hx-trigger" not in pages.get(path).text, 30)
    return pages.get(path)


def test_a_recipe_is_found_shopped_for_and_planned_with_forms_alone(pages, web, worker):
    web.finds(*(web.recipe(f"<b id=injected> {n}", image=web.add(picture())) for n in range(5)))
    assert "/recipes/find" in pages.get("/recipes").text
    path = submit(pages, "/recipes/find", cuisine_type="stew", preferred_sources="https://www.a.example/").url
    options = settled(pages, path)
    assert "<b id=injected>" not in options.text and not re.search(r'src="http', options.text)
    start = pages.get("/recipes/find")
    assert path in start.text and form_of(start)["preferred_sources"] == ["a.example"]

    pages.post(path, form_of(options) | {"option_id": 2})
    form = form_of(settled(pages, path)) | {"keep": [1, 6], "text-1": "300 g tofu", "approve": "false"}
    refused = pages.post(path, form | {"servings": "-1"})
    assert refused.status_code == 400 and form_of(refused)["text-1"] == ["300 g tofu"]
    pages.post(path, form | {"servings": "8"})
    pages.post(path, form_of(pages.get(path)) | {"approve": "true"})
    form = form_of(pages.get(path)) | {"new_list": "Market"}
    assert [pages.post(path, form).status_code for _ in range(2)] == [302, 302]
    assert "2 items added to Market" in words_of(settled(pages, path))
    assert sorted(Item.objects.filter(listed=True).values_list("quantity", flat=True)) == [2, 600]


def test_the_gate_is_asked_before_a_find_enters_the_plan(pages, api, review):
    plan = api.post("/api/meal-plans", {}, headers={"Prefer": "wait=0"}).json()
    runner.run(plan["job"]["id"])
    before = api.get(f"/api/meal-plans/{plan['plan']['id']}").json()["plan"]["slots"]
    recipe_id = review.say("ok", "skip").data["selected_meal"]["recipe_id"]
    done = pages.get(f"/recipes/find/{review.id}")
    buttons = html.fromstring(done.text).xpath("//button[@name='slot_id'][contains(., 'In its place')]")
    first, second = [(button.get("formaction"), {"slot_id": button.get("value")}) for button in buttons[:2]]

    assert pages.post(*first).status_code == 302
    api.patch("/api/household", {"members": [{"name": "Mia", "diets": ["vegan"]}]})
    assert pages.post(*second).status_code == 409
    later = pages.get(f"/recipes/find/{review.id}")
    assert "Mia is vegan" in words_of(later) and "formaction" not in later.text

    slots = api.get(f"/api/meal-plans/{plan['plan']['id']}").json()["plan"]["slots"]
    # The planner may have chosen the find itself, and that meal then has no button.
    expected = [recipe_id if str(slot["id"]) == first[1]["slot_id"] else slot["recipe_id"] for slot in before]
    assert [slot["recipe_id"] for slot in slots] == expected != [slot["recipe_id"] for slot in before]


def test_a_refused_link_offers_pasting(pages, web, worker):
    path = submit(pages, "/recipes/find", direct_url=web.add(Page(status=403))).url
    failed = settled(pages, path)
    assert "HTTP 403" in words_of(failed)

    text = "Leek soup\n\nIngredients\n2 leeks\n\nMethod\nSimmer until soft."
    again = pages.post("/recipes/find", form_of(failed) | {"page": text}).url

    assert form_of(settled(pages, again))["text-1"] == ["2 leeks"]


def test_polling_ends_with_a_fresh_page(pages, review):
    assert pages.get(f"/recipes/find/{review.id}", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
