"""The chat with no model."""

import pytest

from mealplanner.jobs import runner
from plans.editing import meals
from plans.models import Message
from tests.plans.editing.changes import address, change, differing, dishes, people, recipe_at, say, seat
from tests.plans.weeks import allergens_of, foods_of, make_plan, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of


@pytest.fixture
def week(api):
    seat(api, {"name": "Ana"}, {"name": "Sam"})
    return make_plan(api, end_date="2031-03-06")


def serve(api, week, place, *lines, **fields):
    recipe = add_recipe(api, ingredients=["200 g rice noodles", *lines])
    return change(api, week, place, recipe_id=recipe["id"], **fields)


def test_two_wishes_are_one_change_that_is_answered_kept_and_undone(api, week, worker):
    def send(message):
        headers = {"Prefer": "wait=60", "Idempotency-Key": message}
        answer = api.post(f"{address(week)}/chat", {"message": message}, headers=headers)
        assert answer.status_code == 200, answer.content
        return answer.json()

    after = send("swap Tuesday and skip Thursday")

    assert [(c["name"], c["arguments"]["day"]) for c in after["tool_calls"]] == [
        ("swap_meal", "tuesday"),
        ("disable_day", "thursday"),
    ]
    assert differing(week, after) == [1] and after["changed"] == [s["id"] for s in slots_of(week)[1::2]]
    assert (
        recipe_at(after, 1)["title"] in after["response"]
        and "Thursday dinner is skipped" in after["response"]
    )
    assert send("swap Tuesday and skip Thursday") == after
    assert slots_of(send("undo")) == slots_of(week)
    history = api.get(f"{address(week)}/chat").json()["results"]
    assert [message["role"] for message in history] == ["user", "assistant"] * 2


def test_each_tool_does_what_its_button_does(api, week):
    assert dishes(say(api, week, "move Monday to Wednesday"))[2] == dishes(week)[0]
    assert slots_of(say(api, week, "lock Monday"))[0]["locked"]
    assert slots_of(say(api, week, "make Tuesday for 6 people"))[1]["servings"] == 6
    assert not slots_of(say(api, week, "we're eating out on Thursday"))[3]["enabled"]
    back = slots_of(say(api, week, "Thursday is back on"))[3]
    assert (back["enabled"], back["recipe_id"], back["note"]) == (True, dishes(week)[3], "")


def test_an_unclear_message_gets_a_question_whose_answer_completes_it(api):
    week = make_plan(api, end_date="2031-03-04", meals_per_day=2)

    asked = say(api, week, "swap Tuesday")

    assert "?" in asked["response"] and not asked["tool_calls"] and slots_of(asked) == slots_of(week)
    assert differing(week, say(api, week, "lunch")) == [2]


def test_a_dish_with_leftovers_is_one_dish_when_it_is_named(api):
    week = make_plan(api, end_date="2031-03-06", leftovers=True)
    ids = [slot["id"] for slot in slots_of(week)]
    cooked = next(ids.index(slot["leftovers_of"]) for slot in slots_of(week) if slot["leftovers_of"])
    week = serve(api, week, cooked)

    changed = differing(week, say(api, week, "change the Harbour lentil stew"))

    assert len(changed) == 2 and changed[0] == cooked


def test_alternatives_change_nothing_until_one_is_taken(api, week):
    offered = say(api, week, "give me 3 alternatives for Tuesday")

    assert len(offered["offers"]) == 3 and slots_of(offered) == slots_of(week)
    assert dishes(say(api, week, "the second one"))[1] == offered["offers"][1]["recipe_id"]


def test_a_swap_can_name_a_recipe_of_the_library_or_a_tag(api, week):
    pie = add_recipe(api, title="Gran's no-fuss pie and mash")

    assert dishes(say(api, week, "can we have gran's no-fuss pie and mash on tues"))[1] == pie["id"]
    assert "kid-friendly" in recipe_at(say(api, week, "smth kid friendly weds"), 2)["tags"]


def test_a_refused_or_broken_tool_leaves_the_whole_plan_as_it_was(api, week, monkeypatch):
    week = change(api, week, 1, locked=True)
    monkeypatch.setattr(meals, "set_servings", lambda slot, servings: 1 / 0)

    for rest, why in [("swap Tuesday", "locked"), ("make Thursday for 6 people", "went wrong")]:
        after = say(api, week, f"skip Monday and {rest}")
        assert slots_of(after) == slots_of(week)
        assert why in after["response"] and "Nothing has changed" in after["response"]


def test_a_dislike_is_saved_replaces_even_a_locked_meal_and_can_be_undone(api, week):
    week = serve(api, week, 0, "200 g chestnut mushrooms", locked=True)

    after = say(api, week, "no more mushrooms")

    assert [call["name"] for call in after["tool_calls"]] == ["add_preference"]
    assert api.get("/api/household").json()["preferences"] == [{"type": "avoid", "value": "mushrooms"}]
    assert all(dishes(after)) and not any("mushroom" in food for food in foods_of(after))
    assert slots_of(say(api, week, "undo")) == slots_of(week)
    assert api.get("/api/household").json()["preferences"] == []


def test_an_allergy_is_saved_for_its_member_and_no_message_lifts_it(api, week):
    week = serve(api, week, 0, "2 tbsp tahini")

    after = say(api, week, "Sam is allergic to sesame")

    assert all(dishes(after)) and "sesame" not in allergens_of(after)
    for message in ("undo", "Sam is not allergic to sesame any more", "Sam loves sesame", "undo", "undo"):
        assert "sesame" not in allergens_of(say(api, week, message)), message
    assert [(p["allergens"], p["avoid"]) for p in people(api).values()] == [([], []), (["sesame"], [])]


def test_undo_does_not_lift_an_allergy_to_a_food_that_is_no_listed_allergen(api, week):
    skipped = say(api, week, "skip Monday")
    say(api, week, "Sam is allergic to kiwi")

    after = say(api, week, "undo")

    assert people(api)["Sam"]["avoid"] == ["kiwi"] and "Still saved" in after["response"]
    assert slots_of(after) == slots_of(skipped)


def test_undo_does_not_lift_a_dislike_that_turned_out_to_be_an_allergy(api, week):
    say(api, week, "Sam doesn't like kiwi")
    assert people(api)["Sam"]["avoid"] == ["kiwi"]
    say(api, week, "Sam is allergic to kiwi")

    assert "Still saved" in say(api, week, "undo")["response"] and people(api)["Sam"]["avoid"] == ["kiwi"]


def test_an_old_pages_undo_does_not_lift_a_rule_that_it_never_showed(api, pages, week):
    path = f"/plans/{week['plan']['id']}"
    say(api, week, "skip Monday")
    stale = form_of(pages.get(path))
    say(api, week, "Sam is vegetarian now")

    assert pages.post(f"{path}/undo", stale).status_code == 409
    assert people(api)["Sam"]["diets"] == ["vegetarian"]
    pages.post(f"{path}/undo", form_of(pages.get(path)))
    assert people(api)["Sam"]["diets"] == []


def test_a_chosen_diet_can_be_undone(api, week):
    week = serve(api, week, 0, "4 rashers bacon")

    assert all(
        "vegetarian" in recipe["diets"] for recipe in say(api, week, "Sam is vegetarian now")["recipes"]
    )
    assert slots_of(say(api, week, "undo")) == slots_of(week) and people(api)["Sam"]["diets"] == []


def test_an_allergy_is_saved_even_when_the_rest_of_the_message_fails(api, week):
    change(api, week, 1, locked=True)

    after = say(api, week, "Sam is allergic to lupin and swap Tuesday")

    assert people(api)["Sam"]["allergens"] == ["lupin"] and "locked" in after["response"]


def test_an_allergy_is_saved_even_when_the_rest_of_the_message_is_not_understood(api, week):
    after = say(api, week, "Sam is allergic to lupin. Skip Monday and polish the spoons")

    assert people(api)["Sam"]["allergens"] == ["lupin"] and "didn't follow the rest" in after["response"]
    assert slots_of(after)[0]["enabled"]


def test_a_message_delivered_twice_acts_once(api, week):
    after = say(api, week, "swap Monday")
    runner.run(Message.objects.last().job_id)

    assert slots_of(say(api, week, "hello")) == slots_of(after)
