import pytest
from django.test import Client

from mealplanner.households import accounts
from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from recipes.models import Recipe, Teaching
from recipes.teaching.suggestions import likely_foods
from tests.web.reading import form_of, words_of


def add(api, *lines):
    return api.post("/api/recipes", {"title": "Trial dish", "ingredients": ["200 g rice", *lines]}).json()


def fitting(api):
    return [recipe["id"] for recipe in api.get("/api/recipes?fits=true").json()["results"]]


def allergic(household, *allergens):
    household.members.update(allergens=list(allergens))


@pytest.fixture
def curator(database):
    client = Client()
    client.force_login(accounts.add_user(username="keeper", admin=True))
    return client


def test_one_click_on_the_recipes_page_teaches_a_misspelt_food(api, pages, household):
    allergic(household, "milk")
    recipe = add(api, "2 zorbly carrots")
    assert recipe["id"] not in fitting(api)
    page = pages.get(f"/recipes/{recipe['id']}").text
    assert "Not recognised" in page
    assert "It is carrot" in page

    answer = pages.post("/foods/teach", {"phrase": "zorbly carrots", "foods": "carrot", "next": "/recipes"})

    assert answer.url == "/recipes"
    assert recipe["id"] in fitting(api)
    assert api.get(f"/api/recipes/{recipe['id']}").json()["unrecognized"] == []


def test_a_product_that_only_the_method_names_is_taught_from_the_recipes_page(api, pages, household):
    allergic(household, "milk")
    body = {
        "title": "Trial dish",
        "ingredients": ["200 g rice"],
        "instructions": ["Stir in the Zorbo sauce."],
    }
    recipe = api.post("/api/recipes", body).json()
    assert (recipe["unrecognized"], recipe["id"] in fitting(api)) == (["Zorbo sauce"], False)
    assert "Say what “Zorbo sauce” is" in pages.get(f"/recipes/{recipe['id']}").text
    assert Recipe.objects.get(id=recipe["id"]).unknown_phrases == ["zorbo sauce"]

    api.post("/api/teachings/names", {"phrase": "zorbo sauce", "foods": ["tomato"]})

    assert recipe["id"] in fitting(api)
    assert api.get(f"/api/recipes/{recipe['id']}").json()["unrecognized"] == []


def test_a_taught_product_carries_the_allergens_of_its_parts(api, household):
    allergic(household, "tree_nuts")
    recipe = add(api, "1 zorble bar")

    api.post("/api/teachings/names", {"phrase": "Zorble bar", "foods": ["almonds", "sugar"]})

    assert api.get(f"/api/recipes/{recipe['id']}").json()["allergens"] == ["tree_nuts"]
    assert recipe["id"] not in fitting(api)


def test_a_guess_says_what_it_keeps_and_keeps_it(api, pages, household, curator):
    allergic(household, "sesame")
    recipe = add(api, "100 g Zorba sesame yoghurt")
    api.put(f"/api/recipes/{recipe['id']}/offer", {})
    for page in (pages.get(f"/recipes/{recipe['id']}"), curator.get("/admin/recipes/teaching/queue/")):
        assert "It is plain yogurt, with sesame" in page.text

    lesson = {"phrase": "Zorba sesame yoghurt", "foods": "plain yogurt"}
    assert "is now plain yogurt, with sesame" in pages.post("/foods/teach", lesson, follow=True).text

    stored = api.get(f"/api/recipes/{recipe['id']}").json()
    assert (stored["allergens"], stored["unrecognized"]) == (["milk", "sesame"], [])
    assert recipe["id"] not in fitting(api)


def test_a_brand_is_no_part_of_what_is_stored_with_a_recipe(api):
    api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["carrot"]})
    api.post("/api/teachings/brands", {"food": "bread", "free_of": ["eggs"]})

    assert "eggs" in add(api, "1 zorble", "2 slices bread")["may_contain"]


def test_a_forgotten_name_stops_counting_at_once(api, household):
    allergic(household, "milk")
    taught = api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["carrot"]}).json()
    recipe = add(api, "1 zorble")
    assert recipe["id"] in fitting(api)

    api.delete(f"/api/teachings/{taught['id']}")

    assert recipe["id"] not in fitting(api)


def test_what_one_household_teaches_is_unknown_to_another(api, stranger):
    taught = api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["carrot"]}).json()

    assert add(stranger, "1 zorble")["unrecognized"] == ["1 zorble"]
    assert stranger.delete(f"/api/teachings/{taught['id']}").status_code == 404


@pytest.mark.parametrize(
    ("route", "lesson", "field"),
    [
        ("names", {"phrase": "peanuts", "foods": ["carrot"]}, "phrase"),
        ("names", {"phrase": "zorble", "foods": ["blorp"]}, "foods"),
        ("brands", {"food": "soy sauce", "free_of": ["soy"]}, "free_of"),
        ("brands", {"food": "zorble", "free_of": ["milk"]}, "food"),
    ],
)
def test_no_lesson_can_hide_what_a_food_always_has(api, route, lesson, field):
    answer = api.post(f"/api/teachings/{route}", lesson)

    assert list(answer.json()["error"]["fields"]) == [field]
    assert not Teaching.objects.exists()


def test_a_brand_lifts_only_the_doubt_that_it_names(api, pages, household):
    allergic(household, "milk", "soy")
    recipe = add(api, "50 g dark chocolate")
    assert "Is your dark chocolate free of milk and soy?" in pages.get(f"/recipes/{recipe['id']}").text

    pages.post("/foods/brands", {"food": "dark chocolate", "free_of": "milk"})
    assert recipe["id"] not in fitting(api)
    pages.post("/foods/brands", {"food": "dark chocolate", "free_of": "soy"})
    assert recipe["id"] in fitting(api)
    assert "Your dark chocolate : free of milk and soy" in words_of(pages.get("/foods"))


def test_a_curator_teaches_everyone_from_a_queue_ordered_by_frequency(api, stranger, curator):
    add(api, "1 aaargle", "1 zorble")
    theirs = add(stranger, "2 tbsp zorble")
    Recipe.objects.filter(slug="").update(origin="generated")
    queue = curator.get("/admin/recipes/teaching/queue/").text
    assert queue.index("zorble") < queue.index("aaargle")

    curator.post("/admin/recipes/teaching/add/", {"subject": "zorble", "values": "tahini"})
    runner.run(Job.objects.get(kind="reanalyse").id)

    assert Recipe.objects.get(id=theirs["id"]).allergens == ["sesame"]
    assert "?subject=zorble" not in curator.get("/admin/recipes/teaching/queue/").text


def test_a_food_at_the_start_of_an_unknown_product_is_not_offered():
    assert "almond" not in [food.name for food in likely_foods("almond dream bar")]
    assert likely_foods("brocolli")[0].name == "broccoli"


def test_the_models_guess_fills_the_box_and_teaches_nothing_until_it_is_saved(pages, model, worker):
    model.script("food_parts", {"foods": ["Carrots", "zorble root"]}, {"foods": ["zorble root"]})
    asking = {"phrase": "zorble mix", "suggest": "1"}

    guessed = pages.post("/foods/teach", asking)

    assert model.requests()[0].facts == {"phrase": "zorble mix"}
    assert form_of(guessed)["foods"] == ["carrot, zorble root"]
    assert "the model’s guess" in words_of(guessed) and not Teaching.objects.exists()
    assert "failed our checks" in words_of(pages.post("/foods/teach", asking))
