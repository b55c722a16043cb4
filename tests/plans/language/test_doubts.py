"""Messages that look like a plain request, and mean something else."""

import datetime as dt
from dataclasses import replace

import pytest

from tests.plans.language.test_requests import WEEK, call, read

MISLEADING = [
    "Priya is dairy free this week",
    "Priya is gluten free for two weeks",
    "no chicken for a few days",
    "no meat for Lent",
    "Priya is vegan for January",
    "we're doing Veganuary",
    "dinner at 7 tonight",
    "dinner at 6 on Friday",
    "Sunday dinner at 5",
    "make Sunday for 6:30",
    "table booked for 7 on Saturday",
    "Tom is out until 5 on Thursday",
    "Grandma doesn't like fish",
    "Grandma can't eat pork",
    "Grandpa hates mushrooms",
    "Sam's friend doesn't like fish",
    "Sam's friend won't eat pork",
    "the cat loved the risotto",
    "replan next week",
    "make next week cheaper",
    "we're out a week on Friday",
    "we're out Friday week",
    "we're out in two weeks on Friday",
    "Tom is away every other Thursday",
    "Sam doesn't like cheese on pasta",
    "Tom doesn't like pineapple on pizza",
    "Sam doesn't like onions in salad",
    "Sam doesn't like raw tomatoes",
    "Sam doesn't like cooked carrots",
    "everyone is home on Friday except Tom",
    "everyone except Tom is out on Friday",
    "everyone but Priya is out on Thursday",
    "lock all but Monday",
    "lock everything except Monday",
    "is Thursday leftovers?",
    "is Sunday for 6 people?",
    "is Friday for 4?",
    "skip Sunday instead of Friday",
    "we're out Sunday instead of Friday",
    "we had leftovers on Thursday",
    "we got a takeaway on Friday",
    "we had 6 people on Sunday",
    "Sam is allergic to cats",
    "I used half the mince",
    "I used the rice",
    "I threw out some of the spinach",
    "we used one of the onions",
    "don't take milk off the list",
    "don't tick off the eggs",
    "don't throw out the leeks",
    "don't cancel the pizza routine",
    "swap milk for oat milk on the list",
    "swap a dinner this week",
    "skip two dinners this week",
    "we're eating out one night this week",
]


@pytest.mark.parametrize("message", MISLEADING)
def test_it_changes_nothing_and_asks(message):
    reading = read(message)

    assert reading.calls == () and reading.question


def test_the_doubted_reading_is_one_button_away():
    (button,) = read("no meat for Lent").choices

    assert read("no meat for Lent", button).calls == (call("add_preference", type="avoid", value="meat"),)


@pytest.mark.parametrize(
    "message",
    ["Sam was diagnosed coeliac this week", "Sam is allergic to raw egg", "Sam is allergic to cats and eggs"],
)
def test_no_doubt_holds_up_an_allergy(message):
    assert [each.name for each in read(message).calls] == ["add_allergy"]


def test_next_week_is_planned_again_where_it_is_in_view():
    the_week_before = replace(WEEK, today=WEEK.today - dt.timedelta(days=7))

    assert read("replan next week", scene=the_week_before).calls == (call("replan"),)
