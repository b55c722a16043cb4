import pytest

from tests.plans.editing.changes import differing, dishes, people, recipe_at, say, seat
from tests.plans.weeks import make_plan, slots_of
from tests.stand_ins.openai_answers import recipe
from tests.stand_ins.openai_replies import BAD_KEY, tool_calls

NEW_DISH = ("swap_meal", {"day": "tuesday", "criteria": "swede and radish pilaf"})


@pytest.fixture
def week(api, model):
    seat(api, {"name": "Ana"}, {"name": "Sam", "allergens": ["peanuts"]})
    return make_plan(api, end_date="2031-03-06", source="library")


def test_the_model_sees_the_plan_and_its_calls_are_carried_out(api, model, week):
    model.script("chat", tool_calls(("swap_meal", {"day": "Tuesday"}), ("disable_day", {"day": "thursday"})))

    after = say(api, week, "change the pasta one, and we are away later in the week")

    assert model.requests("chat")[0].facts["meals"][1]["title"] == recipe_at(week, 1)["title"]
    assert after["tool_calls"][0] == {"name": "swap_meal", "arguments": {"day": "tuesday"}}
    assert differing(week, after) == [1] and not slots_of(after)[3]["enabled"]
    assert not model.requests("recipe")


def test_only_the_models_question_is_shown_and_never_what_it_claims(api, model, week):
    model.script("chat", "I have swapped everything. Which day do you mean?")

    after = say(api, week, "hmm")

    assert after["response"] == "Which day do you mean?" and slots_of(after) == slots_of(week)


def test_a_date_outside_the_plan_is_asked_about(api, model, week):
    model.script("chat", tool_calls(("disable_day", {"day": "tuesday", "date": "2031-03-11"})))

    after = say(api, week, "we are out the Tuesday after")

    assert "11 March" in after["response"] and slots_of(after) == slots_of(week)


def test_when_the_model_fails_the_message_is_read_without_it(api, model, week):
    failures = [BAD_KEY, "Done!", tool_calls("remove_allergy"), tool_calls(("swap_meal", {"day": "someday"}))]
    model.script("chat", *failures)

    for count, _ in enumerate(failures, 1):
        after = say(api, week, "swap Monday")
        assert slots_of(after)[0]["swap_count"] == count and "read without it" in after["response"]


def test_an_allergy_that_the_model_takes_for_a_dislike_is_saved_as_an_allergy(api, model, week):
    model.script("chat", tool_calls(("add_preference", {"type": "avoid", "value": "sesame"})))

    say(api, week, "Sam is allergic to sesame")

    assert set(people(api)["Sam"]["allergens"]) == {"peanuts", "sesame"}
    assert api.get("/api/household").json()["preferences"] == []


def test_an_allergy_that_the_model_saves_for_only_one_of_two_people_is_saved_for_both(api, model, week):
    model.script("chat", tool_calls(("add_allergy", {"member": "Ana", "allergen": "eggs"})))

    say(api, week, "Ana and Sam are allergic to eggs and kiwi")

    assert [("eggs" in p["allergens"], p["avoid"]) for p in people(api).values()] == [(True, ["kiwi"])] * 2


def test_a_swap_that_the_library_cannot_meet_gets_a_new_recipe_that_passed_the_gate(api, model, week):
    model.script("chat", tool_calls(NEW_DISH))
    model.script("recipe", lambda request: recipe(request.facts, extra_item="peanut butter"))

    after = say(api, week, "swede and radish pilaf on Tuesday")

    assert differing(week, after) == [1] and slots_of(after)[1]["source"] == "generated"
    assert recipe_at(after, 1)["title"] in after["response"] and not recipe_at(after, 1)["allergens"]
    assert len(model.requests("recipe")) == 2 and "Sam" not in str(model.requests("recipe")[1].facts)


def test_when_no_safe_recipe_can_be_written_the_nearest_is_offered(api, model, week, household):
    model.script("chat", tool_calls(NEW_DISH))
    model.always("recipe", lambda request: recipe(request.facts, extra_item="peanut butter"))

    after = say(api, week, "swede and radish pilaf on Tuesday")

    assert dishes(after) == dishes(week) and "The nearest is" in after["response"]
    assert not household.recipes.exists()


def test_an_allergy_in_the_same_message_reaches_the_new_recipe(api, model, week):
    model.script("chat", tool_calls(("add_allergy", {"member": "Ana", "allergen": "sesame"}), NEW_DISH))
    model.script("recipe", lambda request: recipe(request.facts, extra_item="tahini"))

    after = say(api, week, "Ana is allergic to sesame; swede and radish pilaf on Tuesday")

    assert "sesame" in model.requests("recipe")[0].facts["constraints"]["allergens"]
    assert slots_of(after)[1]["source"] == "generated" and not recipe_at(after, 1)["allergens"]


def test_a_dish_that_the_gate_refuses_is_named_with_the_reason(api, model, week):
    api.post("/api/recipes", {"title": "Zorble satay", "ingredients": ["50 g peanuts", "200 g rice"]})
    model.script("chat", tool_calls(("swap_meal", {"day": "tuesday", "criteria": "zorble satay"})))
    model.always("recipe", "nonsense")

    assert "Zorble satay is ruled out: Sam is allergic" in say(api, week, "satay on Tuesday")["response"]
