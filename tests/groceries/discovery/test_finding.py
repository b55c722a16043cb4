import threading

import pytest
from django.db import connection

from groceries.discovery import finding, visiting
from groceries.discovery.search import Hit
from tests.groceries.discovery.walking import AT_ONCE, Walk
from tests.stand_ins.openai_replies import NONSENSE, SERVER_ERROR
from tests.stand_ins.recipe_web import Page, picture, recipe_page
from tests.web.refusals import assert_refused

TEXT = "Leek soup\n\nIngredients\n2 leeks\n1 potato\n\nMethod\nSimmer until soft."


def test_the_whole_way_sends_each_event_in_order(api, web, five):
    walk = Walk(api)
    assert walk.urls() == five and walk.now["job"]["status"] == "waiting"
    assert walk.data["instruction"] == "Enter a number 1-5 to select a recipe"

    walk.say("2", "remove salt, oil", "Groceries")

    assert [data["message"] if name == "status" else name for name, data in walk.events()] == [
        "Searching for recipes...",
        "Parsing search results...",
        "Validating recipe URLs...",
        "Preparing meal options...",
        "meal_options",
        "Opening the recipe...",
        "Extracting ingredients from recipe...",
        "ingredient_review",
        "reminders_prompt",
        "Adding to the list...",
        "grocery_list",
        "complete",
    ]
    assert walk.events()[-1][1] == walk.data and walk.data["reminders_added"] is True
    assert web.queries == ["stew recipe"] and sorted(web.fetched) == five
    recipe = api.get(f"/api/recipes/{walk.data['selected_meal']['recipe_id']}").json()
    assert (recipe["title"], recipe["source_url"], len(recipe["ingredients"])) == ("Stew B", five[1], 7)
    shopping = api.get(f"/api/grocery-lists/{walk.data['list']['grocery_list_id']}").json()
    assert shopping["name"] == "Groceries" and len(shopping["items"]) == len(walk.data["grocery_list"]) == 4


def test_dead_links_round_ups_and_copies_drop_out_and_two_rounds_is_the_most(api, web, model):
    round_up = b"<html><title>25 best stew recipes</title><h1>25 best stew recipes</h1><p>Enjoy.</p></html>"
    good = web.recipe("Stew")
    web.finds(f"{web.url}/page/gone", web.add(Page(round_up)), good, web.recipe("Stew"))
    model.always("search_picks", {"numbers": [1, 2, 3, 4]})
    model.script("dish_names", *({"dishes": [dish]} for dish in ("Goulash", "Tagine", "Daube")))

    walk = Walk(api)

    assert walk.urls() == [good] and walk.data["unread"] == []
    assert web.queries == ["stew recipe", "Goulash recipe", "Tagine recipe"]
    assert len(web.fetched) == 4


def test_without_a_model_the_librarys_dishes_refine_until_there_are_five(api, web):
    web.results = lambda query: [web.recipe(query)]

    walk = Walk(api, cuisine_type="chicken")

    titles = {recipe["title"] for recipe in api.get("/api/recipes?q=chicken").json()["results"]}
    assert len(walk.urls()) == 5 and {query.removesuffix(" recipe") for query in web.queries[1:]} <= titles
    assert walk.events().count(("status", {"message": "Refining search with specific dishes..."})) == 1


def test_only_the_models_picks_are_visited_when_they_are_enough(api, web, model):
    urls = [web.recipe(f"Stew {number}") for number in range(8)]
    web.finds(*urls)
    model.script("search_picks", {"numbers": [8, 99, 2, 2, -1, 3, 4, 5]})

    assert Walk(api).urls() == [urls[7], *urls[1:5]]
    assert len(web.fetched) == 5 and not model.requests("dish_names")


@pytest.mark.parametrize("reply", [SERVER_ERROR, NONSENSE, {"numbers": []}])
def test_a_failing_model_leaves_the_results_as_they_are(api, five, model, impatient, reply):
    model.always("search_picks", reply)

    assert Walk(api).urls() == five


def test_pages_are_visited_together_with_no_connection_held(api, web, five, monkeypatch):
    together, held = threading.Barrier(5, timeout=20), []
    web.before_page = lambda path: together.wait()

    def watched(*args, **options):
        held.append(connection.connection is not None)
        return visiting.visit_all(*args, **options)

    monkeypatch.setattr(finding, "visit_all", watched)

    assert Walk(api).urls() == five and held == [False]


@pytest.mark.parametrize("place", [0, 5])
def test_a_hanging_page_is_not_waited_for_once_there_are_enough(web, five, monkeypatch, place):
    monkeypatch.setattr(visiting, "GRACE_SECONDS", 0.05)
    release, urls = threading.Event(), [*five[:place], web.recipe("Slow stew"), *five[place:]]
    web.before_page = lambda path: path == "/page/5" and release.wait(30)

    visits = visiting.visit_all([Hit(url, "", "") for url in urls], wanted=5, known=[], user_agent="Firefox")
    release.set()

    assert [visit.hit.url for visit in visits] == five


def test_an_option_has_a_local_picture_and_a_verdict_that_follows_the_household(api, pages, household, web):
    web.finds(web.recipe("Satay", ["50 g peanuts", "1 onion\x00"], image=web.add(picture())))
    walk = Walk(api)
    (option,) = walk.data["options"]
    assert (option["fits"], option["source"], option["total_time_minutes"]) == (True, "127.0.0.1", 35)
    assert pages.get(option["picture_url"]).content.startswith(b"\xff\xd8")

    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["peanuts"]}]})

    (option,) = walk.run().data["options"]
    assert option["verdict"] == "blocked" and "Mia is allergic to peanuts" in option["reasons"][0]
    walk.say("1")
    assert household.recipes.get().photo_digest


def test_a_diet_in_the_craving_counts_in_an_options_verdict(api, web):
    web.finds(web.recipe("Stew", ["100 g bacon", "1 onion"]))
    (option,) = Walk(api, cuisine_type="halal stew").data["options"]
    assert option["verdict"] == "blocked" and "Your search is halal" in option["reasons"][0]


@pytest.mark.parametrize("pasted", [TEXT, recipe_page("Leek soup").decode()])
def test_a_refusing_site_returns_to_the_options_and_can_be_pasted(api, web, five, pasted):
    shy = web.add(Page(status=403))
    web.finds(shy, five[0])
    walk = Walk(api)
    (unread,) = walk.data["unread"]
    assert walk.urls() == five[:1] and unread["recipe_url"] == shy

    walk.say({"option_id": unread["id"]})
    assert walk.event == "meal_options" and "403" in walk.data["problem"] and "paste" in walk.data["problem"]

    walk.say({"option_id": unread["id"], "page": pasted}, "ok", "skip")
    assert walk.data["selected_meal"]["name"] == "Leek soup" and "error" not in walk.names()


def test_an_option_that_was_read_survives_its_site_going_down(api, web, five):
    walk = Walk(api)
    web.pages.clear()

    assert walk.say("1").event == "ingredient_review"


def test_blocked_search_is_told_apart_from_no_results(api, web):
    assert "found nothing" in Walk(api).data["message"]

    web.results = lambda query: Page(status=429)
    walk = Walk(api)

    assert walk.event == "error" and "Search is not working" in walk.data["message"]


def test_no_complete_follows_an_error_even_after_a_retry(api, web):
    url = web.add(Page(status=403))
    walk = Walk(api, direct_url=url)
    assert walk.events()[-1] == ("error", {"message": walk.data["message"]}) and "403" in walk.data["message"]
    assert_refused(walk.send("ok"), status=409)

    web.pages["/page/0"] = Page(recipe_page("Stew"))
    api.post(f"/api/jobs/{walk.job_id}/retry", headers=AT_ONCE)
    walk.run().say("ok", "skip")

    assert "error" not in walk.names() and walk.event == "complete"


def test_a_result_on_a_private_host_is_not_visited(api, web, five, settings):
    settings.ALLOW_PRIVATE_HOSTS = []

    assert Walk(api).event == "error" and not web.fetched


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "cuisine_type"),
        ({"cuisine_type": "a\x00"}, "cuisine_type"),
        ({"cuisine_type": "thai", "preferred_sources": ["two words"]}, "preferred_sources"),
        ({"direct_url": "ftp://a.example/soup"}, "direct_url"),
        ({"cuisine_type": "thai", "page": "Soup"}, "direct_url"),
    ],
)
def test_a_bad_request_names_its_field(api, body, field):
    assert_refused(api.post("/api/discoveries", body), field=field)


def test_a_found_recipe_is_judged_and_listed_with_the_sauce_in_its_notes(api, web):
    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["sesame"]}]})
    notes = '<div class="recipe-notes"><p>Dressing:</p><p>2 tbsp tahini</p></div>'
    web.finds(web.add(Page(recipe_page("Stew").replace(b"</h1>", b"</h1>" + notes.encode()))))

    walk = Walk(api)

    assert walk.data["options"][0]["verdict"] == "blocked"
    assert walk.say("1").data["ingredients"][-1]["text"] == "2 tbsp tahini"
