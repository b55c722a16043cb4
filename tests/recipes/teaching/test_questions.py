import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recipes.importing.export import export_recipes
from recipes.models import Recipe
from tests.plans.editing.changes import say
from tests.plans.weeks import make_plan
from tests.recipes.samples import add_recipe, run_queued_jobs
from tests.web.reading import words_of


@pytest.fixture
def ada(household):
    household.members.update(name="Ada", allergens=["eggs", "peanuts"])
    return household.members


def add(api, *lines, title="Trial dish"):
    return add_recipe(api, title=title, ingredients=["1 leek", *lines], instructions=[])["id"]


def asked(api):
    """By subject, in the order given."""
    results = api.get("/api/household/questions?page_size=200").json()["results"]
    return {question["subject"]: question for question in results}


def counts(api, subject):
    return [asked(api)[subject][name] for name in ("unlocks", "helps")]


def fitting(api):
    return api.get("/api/recipes?fits=true").json()["count"]


def answer_title(api, recipe_id, answer, subject="peanut", **more):
    return api.post(f"/api/recipes/{recipe_id}/title-answers", {"subject": subject, "answer": answer, **more})


def answer_well(api, question):
    subject = question["subject"]
    if question["kind"] == "brand":
        return api.post("/api/teachings/brands", {"food": subject, "free_of": question["free_of"]})
    if question["kind"] == "unknown":
        return api.post("/api/teachings/names", {"phrase": subject, "foods": ["carrot"]})
    return answer_title(api, question["recipe_id"], "none", subject)


def test_each_answer_lets_through_as_many_recipes_as_it_said(api, ada):
    ada.update(avoid=["celery"])
    add(api, "2 slices bread")
    add(api, "2 slices bread", "1 zorble")
    add(api, "1 blarg or 2 snerks")
    add(api, "200 g seasoned rice")
    add(api, "2 Zorbles", title="Prawn supper")
    kinds = set()
    while questions := list(asked(api).values()):
        unlocks, before = [question["unlocks"] for question in questions], fitting(api)
        assert unlocks == sorted(unlocks, reverse=True)

        assert answer_well(api, questions[0]).status_code < 300

        assert fitting(api) - before == unlocks[0], questions[0]
        kinds.add(questions[0]["kind"])
    assert kinds == {"brand", "unknown", "title"}
    assert api.get("/api/recipes?fits=true&q=trial dish").json()["count"] >= 4


def test_a_recipe_that_is_barred_anyway_counts_for_nothing_and_one_with_two_doubts_helps(api, ada):
    add(api, "1 zorble")
    add(api, "1 zorble", "1 blarg")
    add(api, "1 zorble", "1 snerk", "2 eggs")
    add(api, "1 tbsp Zorba peanut chutney")

    assert (counts(api, "zorble"), counts(api, "blarg")) == ([1, 1], [0, 1])
    assert not {"snerk", "Zorba peanut chutney"} & asked(api).keys()


def test_a_household_without_rules_is_asked_nothing_but_can_still_teach(api, pages):
    add(api, "1 zorble")

    assert asked(api) == {}
    assert "Answer 1 question" not in pages.get("/household").text
    assert "Say what “zorble” is" in pages.get("/foods").text


def test_one_brand_question_covers_allergies_diets_and_avoids(api, pages, household):
    household.members.update(allergens=["celery"], diets=["dairy_free"], avoid=["mustard"])
    add(api, "200 g seasoned rice")
    question = asked(api)["seasoned rice"]
    assert question["text"] == "Is your seasoned rice free of celery, milk and mustard?"
    before = fitting(api)

    pages.post("/foods/brands", {"food": "seasoned rice", "asked": question["free_of"], "answer": "yes"})

    assert fitting(api) == before + 1


def test_no_stops_the_question_and_those_behind_it_until_it_is_forgotten(api, pages, ada):
    recipe_id = add(api, "2 slices bread", "1 zorble")
    assert "Is your bread free of egg?" in pages.get(f"/recipes/{recipe_id}").text
    before = fitting(api)

    for answer in ("yes", "no", "no"):
        pages.post("/foods/brands", {"food": "bread", "asked": "eggs", "answer": answer})

    assert fitting(api) == before
    assert not {"bread", "zorble"} & asked(api).keys()
    assert "Is your bread" not in pages.get(f"/recipes/{recipe_id}").text
    assert "Your bread : may have egg" in words_of(pages.get("/foods"))
    api.delete(f"/api/teachings/{api.get('/api/teachings').json()['results'][0]['id']}")
    assert {"bread", "zorble"} <= asked(api).keys()


def test_the_page_asks_about_the_households_own_recipes_first(api, pages, ada):
    add(api, "1 zorble")

    page = pages.get("/foods").text

    assert page.index("What is “zorble”?") < page.index("For the shared recipes") < page.index("Is your ")


def test_a_title_with_none_of_the_food_fits_until_that_is_forgotten(api, pages, ada):
    recipe_id, before = add(api, title="Peanut supper"), fitting(api)
    assert "It has none" in pages.get(f"/recipes/{recipe_id}").text

    for _ in range(2):
        pages.post(f"/recipes/{recipe_id}/title-answers", {"subject": "peanut", "answer": "none"})

    assert fitting(api) == before + 1
    assert "Peanut supper has no peanut" in words_of(pages.get("/foods"))
    assert answer_title(api, recipe_id, "forget").json()["absent"] == []
    assert fitting(api) == before


def test_adding_a_titles_food_lists_it_once_and_a_stale_page_cannot_deny_it(api, pages, ada):
    recipe_id = add(api, title="Peanut supper")
    assert answer_title(api, recipe_id, "add", line="1 carrot").status_code == 400

    for answer in ("add", "add", "none"):
        pages.post(f"/recipes/{recipe_id}/title-answers", {"subject": "peanut", "answer": answer})

    recipe = Recipe.objects.get(id=recipe_id)
    assert (recipe.lines, recipe.allergens, recipe.absent) == (["1 leek", "peanut"], ["peanuts"], [])
    assert answer_title(api, recipe_id, "none").status_code == 409


@pytest.mark.parametrize(
    ("change", "absent"),
    [
        ({"servings": 9}, ["peanut"]),
        ({"title": "Gran’s peanut supper"}, ["peanut"]),
        ({"ingredients": ["1 leek", "2 carrots", "1 onion"]}, ["peanut"]),
        ({"title": "Peanut noodles"}, []),
        ({"title": "Supper"}, []),
        ({"ingredients": ["1 leek", "2 carrots", "50 g peanuts"]}, []),
        ({"ingredients": ["200 g rice"]}, []),
    ],
)
def test_an_answer_lasts_while_it_is_about_the_same_dish(api, change, absent):
    recipe_id = add(api, "2 carrots", title="Peanut supper")
    answer_title(api, recipe_id, "none")

    assert api.patch(f"/api/recipes/{recipe_id}", change).json()["absent"] == absent


def test_a_recipe_cannot_claim_the_answer_for_itself(api):
    assert add_recipe(api, title="Peanut supper", absent=["peanut"])["absent"] == []


def test_an_answer_about_a_shared_recipe_goes_into_the_households_copy(api, ada):
    shared = add(api, title="Peanut supper")
    Recipe.objects.filter(id=shared).update(household=None)

    copies = [answer_title(api, shared, "none").json() for _ in range(2)]

    assert copies[0]["id"] == copies[1]["id"] != shared
    assert (copies[1]["absent"], Recipe.objects.get(id=shared).absent) == (["peanut"], [])
    assert "peanut" not in asked(api)


def test_an_answer_comes_back_from_an_export(api, household):
    recipe_id = add(api, title="Peanut supper")
    answer_title(api, recipe_id, "none")
    with export_recipes(household=household) as file:
        file.seek(0)
        upload = io.BytesIO(file.read())
    upload.name = "recipes.zip"
    api.delete(f"/api/recipes/{recipe_id}")

    api.post("/api/recipes/import", {"file": upload}, format="multipart", headers={"Prefer": "wait=0"})
    run_queued_jobs()

    assert [(r.absent, r.unrecognized) for r in household.recipes.all()] == [(["peanut"], [])]


def test_questions_are_offered_after_a_new_rule_and_an_import(api, pages, household):
    member = household.members.get()
    week = make_plan(api, enabled_days=["monday"], source="library")
    assert "Answer " not in pages.get("/household").text

    say(api, week, f"{member.name} is allergic to eggs")

    offer = f"Answer {len(asked(api))} question"
    assert offer in pages.get(f"/plans/{week['plan']['id']}").text
    assert offer in pages.get("/household").text
    report = pages.post("/recipes/import", {"text": "Soup\nIngredients\n1 leek\n1 zorble"}).url
    run_queued_jobs()
    assert f"Answer {len(asked(api))} question" in pages.get(report).text


def test_the_page_leads_to_the_question_about_an_avoided_word(pages, household):
    assert "Say which foods it means" not in pages.get("/foods").text

    household.members.update(avoid=['"zorble"'])

    assert "“zorble” is avoided only as a word" in pages.get("/foods").text


def test_the_number_of_queries_does_not_grow_with_the_questions(api, pages, ada):
    def queries(*words):
        for word in words:
            add(api, f"1 zz{word}", "2 slices bread", title=f"Prawn {word}")
        with CaptureQueriesContext(connection) as made:
            asked(api), pages.get("/foods")
        return len(made)

    assert queries("one") >= queries("two", "three", "four", "five")
