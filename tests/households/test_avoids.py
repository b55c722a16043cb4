from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from tests.plans.editing.changes import people, seat
from tests.web.reading import submit, words_of

QUESTION = "Which foods does “zorble” mean?"


def set_avoid(api, *phrases):
    return api.patch("/api/household", {"members": [{"id": me(api)["id"], "avoid": phrases}]})


def nobody_eats(api, *phrases):
    return api.patch("/api/household", {"preferences": [{"type": "avoid", "value": one} for one in phrases]})


def block(api, *phrases):
    return api.post("/api/meal-plans", {"constraints": {"blocked_ingredients": phrases}, "source": "library"})


def me(api):
    return api.get("/api/household").json()["members"][0]


def fitting(api):
    return api.get("/api/recipes", {"fits": "true", "page_size": 200}).json()["results"]


@pytest.mark.parametrize("send", [set_avoid, nobody_eats, block])
def test_an_avoid_that_names_nothing_known_is_refused(api, household, send):
    before = api.get("/api/household").json()
    for phrase in ("low FODMAP", "mushrooms or zorble", '""', "egs"):
        answer = send(api, "olives", phrase)
        assert (answer.status_code, answer.json()["error"]["code"]) == (400, "unknown_food")
    assert "eggs" in answer.json()["error"]["message"]
    assert api.get("/api/household").json() == before
    assert not household.plans.exists()


def test_a_diets_name_among_a_members_avoids_becomes_their_diet(api):
    set_avoid(api, "keeps kosher", "Alpha-gal", "keto", "kosher salt", "“zorble”")
    saved = me(api)
    assert (saved["diets"], saved["allergens"]) == (["kosher", "no_mammal", "low_carb"], [])
    assert saved["avoid"] == ["kosher salt", "“zorble”"]


def test_a_diets_name_among_the_households_avoids_holds_for_everyone(api):
    assert nobody_eats(api, "keto").status_code == 400
    nobody_eats(api, "mammal meat")
    assert {"no_mammal" in recipe["diets"] for recipe in fitting(api)} == {True}


def test_a_stored_avoid_can_always_be_sent_back(api, household):
    household.members.update(avoid=["zorble", '"egs"'])
    household.preferences.create(type="avoid", value="blorp")
    read = api.get("/api/household").json()
    assert api.patch("/api/household", read).json() == read
    assert set_avoid(api, "egs").json()["members"][0]["avoid"] == ['"egs"']


@pytest.mark.parametrize("path", ["/household", "/household/members/new"])
def test_a_form_offers_near_names_and_quotes_and_loses_nothing(pages, path):
    answer = submit(pages, path, name="Mia", avoid="olives, egs")
    assert answer.status_code == 400
    assert "Did you mean eggs" in words_of(answer) and 'in quotes: "egs"' in words_of(answer)
    assert 'value="olives, egs"' in answer.text and 'value="Mia"' in answer.text


def test_the_plan_form_shows_an_unknown_food_beside_its_box(pages):
    answer = submit(pages, "/plans/new", blocked_ingredients="egs")
    assert "Did you mean eggs" in words_of(answer) and "<details open>" in answer.text


def test_the_routes_for_one_member_refuse_it_too(api):
    added = api.post("/api/household/members", {"name": "Mia", "avoid": ["egs"]})
    changed = api.patch(f"/api/household/members/{me(api)['id']}", {"avoid": ["egs"]})
    assert [answer.json()["error"]["code"] for answer in (added, changed)] == ["unknown_food"] * 2


def test_a_form_keeps_quoted_words_whole(pages, household):
    submit(pages, "/household/members/new", name="Mia", avoid="olives, “hot, sour”")
    assert household.members.get(name="Mia").avoid == ["olives", "“hot, sour”"]


def test_the_page_asks_what_a_word_means_and_the_answer_is_enforced(api, pages):
    seat(api, {"name": "Ana"}, {"name": "Mia", "avoid": ['"zorble"']})
    assert QUESTION in words_of(pages.get("/household"))

    refused = pages.post("/household/words", {"word": "zorble", "foods": "eggs, blorp"})
    assert refused.status_code == 400 and 'value="eggs, blorp"' in refused.text
    assert pages.post("/household/words", {"word": "zorble", "foods": ""}).status_code == 400
    for _ in range(2):
        assert pages.post("/household/words", {"word": "zorble", "foods": "eggs, kiwi"}).status_code == 302

    assert [person["avoid"] for person in people(api).values()] == [[], ['"zorble"', "eggs", "kiwi"]]
    assert {"eggs" in recipe["allergens"] for recipe in fitting(api)} == {False}
    assert QUESTION not in words_of(pages.get("/household"))


def test_a_word_that_is_enough_is_asked_about_again_only_for_someone_else(api, pages):
    nobody_eats(api, '"zorble"')
    pages.post("/household/words", {"word": "zorble", "only_a_word": "1"})
    nobody_eats(api, '"zorble"', "olives")
    assert QUESTION not in words_of(pages.get("/household"))
    set_avoid(api, '"zorble"')
    assert QUESTION in words_of(pages.get("/household"))


def test_an_answer_about_a_word_that_has_gone_saves_nothing(api, pages):
    answer = pages.post("/household/words", {"word": "zorble", "foods": "eggs"})
    assert "Nobody avoids “zorble” any more" in words_of(answer)
    assert me(api)["avoid"] == []


def test_the_migration_keeps_every_rule(api, pages, household):
    long = "zorble " * 14 + "zz"
    household.members.update(diets=["vegan"], avoid=["halal", "egs", "no olives or zorble", "mushroms", long])
    for value in ("Zorble", "liver", "zorble and kiwi", "kosher", "carbs"):
        household.preferences.create(type="avoid", value=value)
    household.preferences.create(type="prefer", value="blorp")

    migration = import_module("mealplanner.households.migrations.0004_avoids_are_enforced")
    with connection.schema_editor() as editor:
        migration.quote_unknown_avoids(apps, editor)

    assert me(api)["diets"] == ["vegan", "halal", "low_carb"]
    assert me(api)["avoid"] == ['"egs"', "no olives", '"zorble"', "mushroms", f'"{long[:97]}"']
    values = [preference.value for preference in household.preferences.all()]
    assert values == ['"Zorble"', "liver", "kosher", "carbs", "blorp", "kiwi"]
    page = words_of(pages.get("/household"))
    assert "Which foods does “egs” mean?" in page and "It means eggs" in page
