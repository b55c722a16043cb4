"""A rule that is said in the chat is enforced or refused, and an allergy is never lost."""

import pytest

from tests.plans.editing.changes import people, say, seat
from tests.plans.weeks import make_plan
from tests.stand_ins.openai_replies import BAD_KEY, tool_calls
from tests.web.reading import words_of


@pytest.fixture
def week(api):
    seat(api, {"name": "Ana"}, {"name": "Mia"})
    return make_plan(api, end_date="2031-03-06", source="library")


def test_diets_are_saved_as_diets(api, week):
    for message in ("Ana keeps kosher", "Mia is allergic to alpha-gal", "we only eat halal"):
        after = say(api, week, message)
    rules = [(person["diets"], person["allergens"], person["avoid"]) for person in people(api).values()]
    assert rules == [(["kosher", "halal"], [], []), (["no_mammal", "halal"], [], [])]
    assert "Saved" in after["response"]


@pytest.mark.parametrize("answer", ["eggs and kiwi", "It's eggs, kiwi.", "zorble means eggs and kiwi"])
def test_an_unknown_allergy_is_kept_and_asked_about(api, pages, week, answer):
    asked = say(api, week, "Mia is allergic to zorble")
    assert people(api)["Mia"]["avoid"] == ['"zorble"']
    assert "Which foods does it mean?" in asked["response"]
    assert "Which foods does “zorble” mean?" in words_of(pages.get("/household"))

    say(api, week, answer)
    say(api, week, "undo")

    assert [person["avoid"] for person in people(api).values()] == [[], ['"zorble"', "eggs", "kiwi"]]
    assert "Which foods" not in words_of(pages.get("/household"))


def test_a_new_wish_is_not_taken_for_the_answer(api, week):
    say(api, week, "Mia is allergic to zorble")
    say(api, week, "more pasta")
    assert people(api)["Mia"]["avoid"] == ['"zorble"']


def test_a_dish_that_is_not_wanted_is_looked_for_by_name(api, pages, week):
    assert "Which foods" not in say(api, week, "no more curry")["response"]
    titles = [r["title"] for r in api.get("/api/recipes", {"fits": "true", "q": "curry"}).json()["results"]]
    assert not [title for title in titles if "curry" in title.lower()]
    assert "Which foods" not in words_of(pages.get("/household"))


@pytest.mark.parametrize(
    ("dish", "food"), [("chicken curry", "chicken"), ("fish pie", "fish"), ("pea pasta", "pasta")]
)
def test_a_dish_that_is_not_wanted_leaves_its_foods_alone(api, pages, week, dish, food):
    def fitting(words):
        found = api.get("/api/recipes", {"fits": "true", "q": words}).json()["results"]
        return [recipe["title"] for recipe in found if words in recipe["title"].lower()]

    assert fitting(dish)

    say(api, week, f"no more {dish}")

    assert fitting(food) and not fitting(dish)
    assert "Which foods" not in words_of(pages.get("/household"))


def test_the_models_unknown_dislike_is_refused_and_its_unknown_allergy_is_kept(api, model, week):
    for message, kept in (("Mia is off FODMAPs", []), ("Mia had a bad reaction, FODMAPs", ['"FODMAPs"'])):
        model.script(
            "chat", tool_calls(("add_preference", {"type": "avoid", "value": "FODMAPs", "member": "Mia"}))
        )
        assert "Which foods" in say(api, week, message)["response"]
        assert {word.lower() for word in people(api)["Mia"]["avoid"]} == {word.lower() for word in kept}


@pytest.mark.parametrize("trouble", ["throttled", "over budget", "failing"])
def test_an_allergy_is_saved_when_the_model_cannot_be_asked(api, household, model, week, settings, trouble):
    if trouble == "throttled":
        settings.MODEL_REQUESTS = 0
    elif trouble == "over budget":
        household.monthly_budget_usd = 0
        household.save()
    else:
        model.script("chat", BAD_KEY)

    after = say(api, week, "Mia is allergic to sesame")

    assert people(api)["Mia"]["allergens"] == ["sesame"]
    assert "Saved: Mia is allergic to sesame" in after["response"] and "without it" in after["response"]
    assert len(model.requests("chat")) == (trouble == "failing")


def test_other_messages_are_still_throttled(api, model, week, settings):
    settings.MODEL_REQUESTS = 0
    assert (
        api.post(f"/api/meal-plans/{week['plan']['id']}/chat", {"message": "swap Monday"}).status_code == 429
    )
