"""What a family says, as words, through the reader and the tools together. There is no model."""

import pytest

from groceries.models import Item
from mealplanner.jobs import runner
from plans.models import PantryItem, Routine
from recipes.library.ratings import rating_of
from recipes.models import Recipe
from tests.plans.chat.calling import (
    GOULASH,
    LASAGNE,
    MOUSSAKA,
    PIZZA,
    RENDANG,
    TERIYAKI,
    day,
    mains,
    meals,
    put,
)
from tests.plans.editing.changes import accepted


@pytest.fixture
def say(api, view):
    def send(message, query=""):
        job = api.post(f"/api/chat{query}", {"message": message}, headers={"Prefer": "wait=0"}).json()["job"]
        runner.run(job["id"])
        return api.get(f"/api/jobs/{job['id']}").json()["result"]

    return send


def stars_of(household, title):
    return rating_of(household, Recipe.objects.library_of(household).get(title=title)).stars


def test_everyday_requests_do_what_they_say(api, household, say):
    def dishes(number):
        return meals(household)[number].dishes

    put(household, {-6: TERIYAKI, -5: GOULASH, -4: LASAGNE, -3: MOUSSAKA})
    put(household, {0: RENDANG})

    say("same as last week")
    assert [mains(household)[n] for n in (1, 2, 3, 4, 7)] == [TERIYAKI, GOULASH, LASAGNE, MOUSSAKA, RENDANG]
    assert say("what's for dinner on Wednesday?")["response"] == f"Wednesday dinner is {GOULASH}."
    say("the kids loved the teriyaki")
    assert stars_of(household, TERIYAKI) == 5
    say("we didn't cook Monday, push everything back a day")
    assert [mains(household).get(n) for n in range(4)] == [None, RENDANG, TERIYAKI, GOULASH]
    say("leftovers on Thursday")
    assert meals(household)[3].is_leftovers and mains(household)[3] == TERIYAKI
    say("add a side salad to Thursday")
    assert "salad" in dishes(3)[-1].card.title.lower()
    say("pizza every Friday")
    assert "pizza" in mains(household)[4].lower() and Routine.objects.get().days == ["friday"]
    say("something in the slow cooker on Saturday")
    assert "slow cooker" in api.get(f"/api/recipes/{dishes(5)[0].card.id}").text.lower()
    say("double Saturday so I can freeze half")
    assert meals(household)[5].slot.main.spare == 2
    assert say("something warm and cosy on Sunday")["changed"] == [meals(household)[6].slot.id]
    before = sum(dishes(n)[0].card.planning.price for n in range(1, 7))
    say("make this week cheaper")
    assert sum(dishes(n)[0].card.planning.price for n in range(1, 7)) < before
    say("I have chicken thighs to use up")
    assert any(PantryItem.objects.get().food in dishes(n)[0].card.needs for n in range(1, 5))
    say("add milk and bananas to the shopping list")
    assert sorted(need.text for item in Item.objects.all() for need in item.typed) == ["bananas", "milk"]

    say(f"swap Thursday for {PIZZA}")
    accepted(
        api.patch(f"/api/household/members/{household.members.get(name='Sam').id}", {"allergens": ["milk"]})
    )
    assert say("can Sam eat Thursday's dinner?")["response"].startswith("No, Sam cannot")
    say("replace the unsafe meals")
    assert say("can Sam eat Thursday's dinner?")["response"].startswith("Yes, Sam can")

    say("less fish")
    say("only use my own recipes")
    saved = api.get("/api/household").json()
    assert (saved["own_recipes"], saved["preferences"]) == ("only", [{"type": "less", "value": "fish"}])


def test_a_tools_choice_can_be_picked_by_its_place(household, say):
    titles = say("we loved the soup")["choices"]

    say("the second one")

    assert [stars_of(household, title) for title in titles] == [None, 5, None]


def test_a_request_survives_the_readers_question_and_then_a_tools(api, household, say):
    for meal_type in ("breakfast", "lunch", "dinner"):
        api.post("/api/meals", {"date": str(day(6)), "meal_type": meal_type, "words": "Soup"})
    say("we have guests on Sunday")

    assert say("6")["choices"] == ["Breakfast", "Lunch", "Dinner", "All"]
    say("All")

    assert [slot["servings"] for slot in api.get("/api/meals").json()["results"]] == [6, 6, 6]


def test_a_message_sent_to_a_later_weeks_address_changes_that_week(household, say):
    put(household, {4: GOULASH, 11: RENDANG})

    say("skip Friday", f"?start_date={day(7)}")

    assert mains(household) == {4: GOULASH}


def test_a_side_is_removed_by_name_or_with_its_food_and_the_main_stays(household, say):
    def sides():
        return [dish.recipe.title.lower() for dish in meals(household)[3].dishes[1:]]

    put(household, {3: RENDANG})
    say("add a side salad to Thursday")
    say("add a side of garlic bread to Thursday")

    assert "has no side like “chips”" in say("remove the side of chips from Thursday")["response"]
    say("no gluten on Thursday")
    assert len(sides()) == 1 and "salad" in sides()[0]
    assert "salad" in say("no side on Thursday")["response"].lower()
    assert sides() == [] and mains(household) == {3: RENDANG}
    say("undo")
    assert len(sides()) == 1


def test_a_meal_without_the_unwanted_food_stays_unless_another_is_asked_for(household, say):
    put(household, {2: GOULASH, 3: MOUSSAKA})

    assert "has no fish as it is" in say("no fish on Wednesday")["response"]
    assert mains(household) == {2: GOULASH, 3: MOUSSAKA}
    say("no beef on Wednesday")
    say("swap Thursday for something without fish")
    assert not {GOULASH, MOUSSAKA} & {*mains(household).values()}


def test_guests_are_counted_on_top_of_the_household(household, say):
    put(household, {6: GOULASH})

    say("we have guests on Sunday")
    say("2 more")

    assert meals(household)[6].servings == 4


def test_a_dish_that_was_eaten_early_is_not_taken_for_last_week_s(household, say):
    put(household, {-3: LASAGNE})
    put(household, {4: GOULASH})

    say("we ate the goulash already")

    assert [meals(household)[number].slot.cooked for number in (-3, 4)] == [None, True]


def test_less_red_meat_is_not_less_chicken(household, say):
    put(household, {2: TERIYAKI, 3: GOULASH})

    assert say("less red meat")["response"].endswith("It is still at Thursday dinner.")


def test_a_dish_with_and_in_its_name_is_found(household, say):
    put(household, {2: GOULASH})

    say("mac and cheese on Wednesday")

    assert "Macaroni cheese" in mains(household)[2]


def test_a_meal_to_keep_is_locked_before_the_rest_is_planned_again(household, say):
    put(household, {2: GOULASH, 5: MOUSSAKA})

    say("plan again but keep Saturday")

    assert mains(household)[2] != GOULASH and mains(household)[5] == MOUSSAKA
