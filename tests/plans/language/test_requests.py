"""The wordings that the manual promises, and requests that take several messages."""

import datetime as dt
from dataclasses import replace

import pytest

from mealplanner.vocabulary import DAYS
from plans.language import Call, interpret
from recipes.foods import load_catalogue
from tests.plans.language.message_cases import SCENES

WEEK, TEN_DAYS = SCENES["dinners"], SCENES["ten_days"]


def read(*messages, scene=WEEK):
    return interpret(messages[-1], scene, load_catalogue(), pending=messages[:-1])


def call(name, day=None, **arguments):
    return Call(name, ({"day": day} if day else {}) | arguments)


PROMISED = {
    "swap Tuesday": call("swap_meal", "tuesday"),
    "change the pasta one": call("swap_meal", "monday", meal_type="dinner"),
    "something quicker on Wed": call("swap_meal", "wednesday", criteria="quicker"),
    "something cheaper on Wed": call("swap_meal", "wednesday", criteria="cheaper"),
    "swap Tuesday for something quicker": call("swap_meal", "tuesday", criteria="quicker"),
    "make Friday vegetarian": call("swap_meal", "friday", criteria="vegetarian"),
    "make Friday vegan": call("swap_meal", "friday", criteria="vegan"),
    "different protein on Monday": call("swap_meal", "monday", criteria="different protein"),
    "something in the slow cooker on Saturday": call("swap_meal", "saturday", criteria="slow cooker"),
    "something warm and cosy on Sunday": call("swap_meal", "sunday", criteria="warm and cosy"),
    "give me 3 alternatives for Tuesday": call("get_alternatives", "tuesday", count=3),
    "we're out on Friday": call("disable_day", "friday"),
    "Friday is back on": call("enable_day", "friday"),
    "move Monday to Thursday": call("move_meal", "monday", to_day="thursday"),
    "lock Saturday": call("lock_meal", "saturday", locked=True),
    "make Sunday for 6 people": call("set_servings", "sunday", servings=6),
    "add a side salad to Thursday": call("add_dish", "thursday", dish="salad", role="side"),
    "Sam's out on Thursday": call("set_eaters", "thursday", away=["Sam"]),
    "leftovers on Thursday": call("use_leftovers", "thursday"),
    "double Saturday so I can freeze half": call("cook_extra", "saturday"),
    "make this week cheaper": call("replan", criteria="cheaper"),
    "same as last week": call("copy_week"),
    "replace the unsafe meals": call("replace_unsafe"),
    "we didn't cook Monday": call("mark_cooked", "monday", cooked=False),
    "we didn't cook Monday, push everything back a day": call("shift_meals", "monday", days=1),
    "push everything back a day": call("shift_meals", days=1),
    "pizza every Friday": call("add_routine", days=["friday"], theme="pizza"),
    "only use my own recipes": call("set_own_recipes", own_recipes="only"),
    "the kids loved the teriyaki": call("rate_meal", dish="teriyaki", stars=5),
    "add milk and bananas to the shopping list": call("add_to_list", items=["milk", "bananas"]),
    "add milk to the list": call("add_to_list", items=["milk"]),
    "I have chicken thighs to use up": call("add_to_pantry", items=["chicken thighs"], use_up=True),
    "what's for dinner on Wednesday?": call("answer", "wednesday", meal_type="dinner", about="meals"),
    "can Sam eat Thursday's dinner?": call(
        "answer", "thursday", meal_type="dinner", about="can_eat", member="Sam"
    ),
    "do we have eggs?": call("answer", about="pantry", subject="eggs"),
    "when is the curry?": call("answer", about="meals", subject="curry"),
    "what is Sam allergic to?": call("answer", about="rules", member="Sam"),
    "no more mushrooms": call("add_preference", type="avoid", value="mushrooms"),
    "Sam can't stand olives": call("add_preference", type="avoid", value="olives", member="Sam"),
    "we love Thai": call("add_preference", type="prefer", value="thai"),
    "less fish": call("add_preference", type="less", value="fish"),
    "Sam is allergic to sesame": call("add_allergy", member="Sam", allergen="sesame"),
    "Priya is vegetarian now": call("add_diet", member="Priya", diet="vegetarian"),
    "plan again": call("replan"),
    "undo": call("undo"),
}


def test_each_wording_in_the_manual_makes_its_call():
    assert {message: read(message).calls for message in PROMISED} == {m: (c,) for m, c in PROMISED.items()}


def test_a_request_survives_several_questions():
    assert "How many" in read("we have guests on Sunday", scene=TEN_DAYS).question
    assert read("we have guests on Sunday", "6", "dinner", scene=TEN_DAYS).calls == (
        call("set_servings", "sunday", meal_type="dinner", servings=6),
    )
    assert read("we have guests", "Sunday", "thanks", "6").calls == (
        call("set_servings", "sunday", servings=6),
    )


@pytest.mark.parametrize(
    ("scene", "asked", "meals"),
    [
        (TEN_DAYS, "swap Friday", [("friday", "lunch"), ("friday", "dinner")]),
        (WEEK, "swap the chicken one", [("tuesday", "dinner"), ("sunday", "dinner")]),
    ],
)
def test_both_is_an_answer(scene, asked, meals):
    calls = tuple(call("swap_meal", day, meal_type=meal) for day, meal in meals)
    assert read(asked, "Both", scene=scene).calls == calls


def test_a_new_request_drops_the_pending_one():
    assert read("we have guests on Sunday", "lock Friday").calls == (
        call("lock_meal", "friday", locked=True),
    )
    assert not read("we have guests on Sunday", "I'm out on Thursday", "6").calls


def test_i_am_out_asks_who_unless_there_is_only_one_member():
    asked = read("I'm out on Thursday")

    assert (asked.calls, asked.choices) == ((), ("Sam", "Priya", "Tom", "Everyone"))
    assert read("I'm out on Thursday", "Priya").calls == (call("set_eaters", "thursday", away=["Priya"]),)
    assert read("I'm out on Thursday", "Everyone").calls == (call("disable_day", "thursday"),)
    assert read("I'm out on Thursday", scene=TEN_DAYS).calls == (call("disable_day", "thursday"),)


def test_an_unsure_reading_offers_actions_that_keep_the_other_wishes():
    asked = read("no more olives. maybe skip Friday")

    assert not asked.calls and 2 <= len(asked.choices) <= 3
    assert read("no more olives. maybe skip Friday", asked.choices[0]).calls == (
        call("add_preference", type="avoid", value="olives"),
        call("disable_day", "friday"),
    )


def test_a_tools_question_about_a_dish_is_answered_by_its_title():
    scene = replace(WEEK, recipes=("Tofu teriyaki bowls",))
    calls = read("the kids loved the teriyaki", "Tofu teriyaki bowls", scene=scene).calls
    assert calls == (call("rate_meal", dish="Tofu teriyaki bowls", stars=5),)


def test_yesterday_can_be_spoken_of_on_the_first_day_in_view():
    calls = read("we didn't cook yesterday", scene=replace(WEEK, today=dt.date(2027, 3, 1))).calls
    assert calls == (call("mark_cooked", "sunday", date="2027-02-28", cooked=False),)


def test_next_and_last_reach_beyond_the_days_shown_or_ask():
    thursday = dt.date(2026, 12, 31)
    meals = [replace(meal, date=thursday + dt.timedelta(day)) for day, meal in enumerate(WEEK.meals)]
    scene = replace(WEEK, today=thursday, meals=tuple(meals))

    assert read("swap next Friday", scene=scene).calls == ()
    assert read("what's for dinner next week?", scene=scene).calls == ()
    assert read("swap next Monday", scene=scene).calls == (call("swap_meal", "monday"),)
    assert read("what did we have on Monday?", scene=scene).calls == (
        call("answer", "monday", about="meals", date="2026-12-28"),
    )
    assert read("we didn't cook last Monday", scene=scene).calls == (
        call("mark_cooked", "monday", cooked=False, date="2026-12-28"),
    )


def test_asking_whether_i_can_eat_a_meal_is_answered_for_everyone():
    asked = call("answer", "friday", about="can_eat", meal_type="dinner")

    assert read("can I eat Friday's dinner?").calls == (asked,)


@pytest.mark.parametrize(
    "denial", ["no", "cancel the", "don't add", "remove the", "get rid of the", "not the"]
)
@pytest.mark.parametrize(
    "wish",
    [
        "second main on Friday",
        "leftovers on Thursday",
        "double on Friday",
        "pizza every Friday",
        "milk on the list",
        "spinach to use up",
        "same as last week",
        "side salad on Thursday",
    ],
)
def test_what_is_turned_down_is_never_done(denial, wish):
    (asked_for,) = read(wish).calls

    assert asked_for.name not in [each.name for each in read(f"{denial} {wish}").calls]


@pytest.mark.parametrize(
    ("message", "page"),
    [
        ("clear the shopping list", "Shop"),
        ("clear out the pantry", "Pantry"),
        ("delete all routines", "Household"),
    ],
)
def test_what_only_a_page_can_do_is_sent_there(message, page):
    assert not read(message).calls and page in read(message).question


def test_a_meal_of_this_week_is_that_meal_on_each_day_that_is_left():
    calls = read("skip dinners this week").calls

    assert {each.name for each in calls} == {"disable_day"}
    assert [each.arguments["day"] for each in calls] == list(DAYS[WEEK.today.weekday() :])


@pytest.mark.parametrize(
    ("answer", "total"),
    [
        *((added, 5) for added in ("2 more", "plus 2", "+2", "us and 2 others", "2 extra", "another 2")),
        *((total, 6) for total in ("6", "6 in all")),
        *((unclear, None) for unclear in ("2 guests", "2 adults and 2 kids", "2 friends")),
    ],
)
def test_guests_are_added_to_those_who_eat_already(answer, total):
    for_three = replace(WEEK, meals=tuple(replace(meal, servings=3) for meal in WEEK.meals))

    reading = read("we have guests on Sunday", answer, scene=for_three)

    assert reading.calls == ((call("set_servings", "sunday", servings=total),) if total else ())


@pytest.mark.parametrize("date", ["4 March", "Mar 4", "the 4th of March", "March 4th", "Thursday 4 March"])
def test_a_date_is_read_with_its_month(date):
    assert read(f"skip {date}").calls == (call("disable_day", "thursday"),)
    assert "not in this plan" in read(f"skip {date}".replace("March", "April").replace("Mar", "Apr")).question


def test_the_kids_are_the_members_who_are_children():
    family = replace(WEEK, children=("Sam", "Tom"))

    (out,) = read("the kids are out on Friday", scene=family).calls

    assert out == call("set_eaters", "friday", away=["Sam", "Tom"])
    assert "Who do you mean" in read("the kids are out on Friday").question


def test_a_dish_with_and_in_its_title_is_one_dish():
    titles = ("Turkey and spinach meatballs with orzo", "Turkey taco rice")
    scene = replace(
        WEEK, meals=tuple(replace(m, title=t) for m, t in zip(WEEK.meals[2:], titles, strict=False))
    )

    (swap,) = read("swap the turkey and spinach meatballs", scene=scene).calls

    assert swap == call("swap_meal", "wednesday", meal_type="dinner")


def test_a_dish_has_no_leftovers_before_it_is_cooked():
    assert "not cooked until Friday" in read("leftover tacos on Wednesday").question
