"""The manual's wordings work with any day, person, food or dish, whatever the week holds."""

import random
import re
from string import Formatter

import pytest

from mealplanner.vocabulary import DAYS
from plans.language import Call, interpret
from recipes.foods import load_catalogue
from tests.plans.language.message_cases import SCENES, Case

FILLINGS = {
    "day": [day for day in DAYS if day != "saturday"],
    "member": ["Sam", "Priya", "Tom"],
    "number": ["2", "3", "4", "5", "6", "8"],
    "food": """
        mushrooms, olives, fish, chicken, beef, pasta, rice, tofu, broccoli, salmon, onions, potatoes, cheese,
        lamb, sweet potato, black beans, prawns, coriander, eggs, bread, lentils, sausages, kale, noodles
    """,
    "dish": """
        curry, soup, pizza, stew, burgers, tacos, risotto, lasagne, salad, stir fry, casserole, fajitas,
        pancakes, paella, meatballs, pie
    """,
    "cuisine": "Thai, Indian, Italian, Mexican, Chinese, Greek, Japanese",
    "side": "salad, rice, garlic bread, broccoli, coleslaw, green beans, chips",
    "eaten": "teriyaki, risotto, tacos, lasagne, salmon, stew, fajitas, soup, meatballs, bolognese",
    "allergen": "sesame, peanuts, eggs, milk, soy, celery, mustard, wheat, fish",
    "diet": "vegetarian, vegan, pescatarian, halal, kosher",
    "quality": "quicker, cheaper, lighter, vegetarian, vegan, warm",
    "item": "milk, bananas, bin bags, coffee, tomatoes, chicken, toothpaste, greek yogurt, rice, oat milk",
    "stock": "chicken thighs, spinach, leeks, mince, salmon, courgettes, cream, mushrooms, eggs, ham",
}
FILLINGS = {name: re.split(r",\s+", x.strip()) if isinstance(x, str) else x for name, x in FILLINGS.items()}
FILLINGS["taste"] = FILLINGS["food"] + FILLINGS["dish"] + FILLINGS["cuisine"]
FILLINGS["taste"] += ["fish pie", "chicken curry", "tuna pasta", "lamb stew", "fish and chips"]
FILLINGS["meal"] = [*FILLINGS["dish"], *FILLINGS["cuisine"], "fish", "pasta", "chicken"]
# One that is planned for another day may be meant to move, and so is asked about.
FILLINGS["new_dish"] = [meal for meal in FILLINGS["meal"] if meal not in ("tacos", "risotto")]

WORDINGS = [
    ("swap {day}", "swap_meal", {"day": "{day}"}),
    ("something {quality} on {day}", "swap_meal", {"day": "{day}", "criteria": "{quality}"}),
    ("make {day} {quality}", "swap_meal", {"day": "{day}", "criteria": "{quality}"}),
    ("{new_dish} on {day}", "swap_meal", {"day": "{day}", "criteria": "{new_dish}"}),
    ("swap {day} for {meal}", "swap_meal", {"day": "{day}", "criteria": "{meal}"}),
    ("different protein on {day}", "swap_meal", {"day": "{day}", "criteria": "different protein"}),
    ("something in the slow cooker on {day}", "swap_meal", {"day": "{day}", "criteria": "slow cooker"}),
    ("something warm and cosy on {day}", "swap_meal", {"day": "{day}", "criteria": "warm and cosy"}),
    ("give me {number} alternatives for {day}", "get_alternatives", {"day": "{day}", "count": "{number}"}),
    ("we're out on {day}", "disable_day", {"day": "{day}"}),
    ("{day} is back on", "enable_day", {"day": "{day}"}),
    ("lock {day}", "lock_meal", {"day": "{day}", "locked": True}),
    ("make {day} for {number} people", "set_servings", {"day": "{day}", "servings": "{number}"}),
    ("add a side {side} to {day}", "add_dish", {"day": "{day}", "role": "side", "dish": "{side}"}),
    ("add a side of {side} to {day}", "add_dish", {"day": "{day}", "role": "side", "dish": "{side}"}),
    ("no side on {day}", "remove_side", {"day": "{day}"}),
    ("remove the side of {side} from {day}", "remove_side", {"day": "{day}", "dish": "{side}"}),
    ("there's no more {item}", "add_to_list", {"items": ["{item}"], "ran_out": ["{item}"]}),
    ("no more {stock} left", "add_to_list", {"items": ["{stock}"], "ran_out": ["{stock}"]}),
    ("we're out of {item}", "add_to_list", {"items": ["{item}"], "ran_out": ["{item}"]}),
    ("we're nearly out of {item}", "add_to_list", {"items": ["{item}"]}),
    (
        "we're out of {item}, and get {stock}",
        "add_to_list",
        {"items": ["{item}", "{stock}"], "ran_out": ["{item}"]},
    ),
    ("tick off the {item}", "tick_off", {"items": ["{item}"]}),
    ("Tick off {stock}", "tick_off", {"items": ["{stock}"]}),
    ("Take {item} off the list", "remove_from_list", {"items": ["{item}"]}),
    ("Take {stock} out of the pantry", "remove_from_pantry", {"items": ["{stock}"]}),
    ("I threw out the {stock}", "remove_from_pantry", {"items": ["{stock}"]}),
    ("I used {number} eggs", "remove_from_pantry", {"items": ["{number} eggs"]}),
    ("stop {meal} every {day}", "remove_routine", {"days": ["{day}"], "theme": "{meal}"}),
    ("{member}'s out on {day}", "set_eaters", {"day": "{day}", "away": ["{member}"]}),
    ("leftovers on {day}", "use_leftovers", {"day": "{day}"}),
    ("double {day} so I can freeze half", "cook_extra", {"day": "{day}"}),
    ("{meal} every {day}", "add_routine", {"days": ["{day}"], "theme": "{meal}"}),
    ("add {item} to the shopping list", "add_to_list", {"items": ["{item}"]}),
    ("add {item} and {stock} to the shopping list", "add_to_list", {"items": ["{item}", "{stock}"]}),
    ("I have {stock} to use up", "add_to_pantry", {"items": ["{stock}"], "use_up": True}),
    ("what's for dinner on {day}?", "answer", {"about": "meals", "day": "{day}"}),
    (
        "can {member} eat {day}'s dinner?",
        "answer",
        {"about": "can_eat", "day": "{day}", "member": "{member}"},
    ),
    ("do we have {stock}?", "answer", {"about": "pantry", "subject": "{stock}"}),
    ("no more {taste}", "add_preference", {"type": "avoid", "value": "{taste}"}),
    (
        "{member} can't stand {taste}",
        "add_preference",
        {"type": "avoid", "value": "{taste}", "member": "{member}"},
    ),
    ("we love {taste}", "add_preference", {"type": "prefer", "value": "{taste}"}),
    ("more {taste}", "add_preference", {"type": "prefer", "value": "{taste}"}),
    ("less {taste}", "add_preference", {"type": "less", "value": "{taste}"}),
    ("{member} is allergic to {allergen}", "add_allergy", {"member": "{member}", "allergen": "{allergen}"}),
    ("{member} is {diet} now", "add_diet", {"member": "{member}", "diet": "{diet}"}),
]


def filled(value, blanks):
    if isinstance(value, list):
        return [filled(each, blanks) for each in value]
    text = value.format(**blanks) if isinstance(value, str) else value
    return int(text) if value == "{number}" else text


def ways_to_fill(wording):
    """Every filling of every blank is used."""
    chance, names = random.Random(0), [name for _, name, _, _ in Formatter().parse(wording) if name]
    for name in names:
        for filling in FILLINGS[name]:
            yield {each: chance.choice(FILLINGS[each]) for each in names} | {name: filling}


@pytest.mark.parametrize(("wording", "tool", "arguments"), WORDINGS, ids=[row[0] for row in WORDINGS])
def test_a_wording_works_whatever_fills_its_blanks(wording, tool, arguments):
    cases = [
        Case(
            "dinners",
            wording.format(**blanks),
            (Call(tool, {k: filled(v, blanks) for k, v in arguments.items()}),),
        )
        for blanks in ways_to_fill(wording)
    ]

    assert [
        (case.message, reading.calls or reading.choices)
        for case in cases
        if not case.met_by(reading := case.read())
    ] == []


@pytest.mark.parametrize("dish", FILLINGS["eaten"])
def test_praise_rates_the_dish_whether_or_not_it_is_in_view(dish):
    (call,) = interpret(f"the kids loved the {dish}", SCENES["dinners"], load_catalogue()).calls

    assert (call.name, call.arguments["stars"]) == ("rate_meal", 5)
