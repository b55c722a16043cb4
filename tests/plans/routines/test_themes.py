from functools import cache
from types import SimpleNamespace

import pytest

from plans.language import read_wishes
from plans.routines.day_notes import read_notes
from plans.routines.themes import is_about, read_theme
from recipes.foods import load_catalogue


def card(title="Supper", *, needs=None, cuisine="", tags=(), minutes=40):
    facts = {"needs": needs or {}, "cuisine": cuisine, "tags": tags, "total_time_minutes": minutes}
    return SimpleNamespace(title=title, servings=4, **facts)


@pytest.mark.parametrize(
    ("theme", "titles", "others"),
    [
        (
            "tacos",
            "Cod Tacos with Slaw|Tacos al pastor|Bean taco recipe",
            "Taco seasoning|Turkey taco rice|Taco soup",
        ),
        ("pizza", "Pizza Margherita|Ham pizza (no yeast)", "Pizza dough|Pizza sauce|Pizza pinwheels"),
        ("soup", "Taco soup|Corn chowder|Zuppa di ceci", "Toasties with tomato soup|Onion soup mix"),
        ("curry", "Curry goat|Lamb rogan josh|Curry and rice", "Red curry paste|Chips with curry sauce"),
        ("a roast", "Roast chicken thighs|Beef pot roast", "Roast squash|Roast beef sandwiches"),
        ("stir-fry", "Stir-fried greens|Beef stir fry", "Stir-fry sauce"),
        ("chilli", "Three-bean chili|Chilli con carne", "Chilli and lime chicken|Chilli oil"),
        ("slow cooker", "Crockpot beans|Slow-cooker ragù", "Rice cooker pilaf"),
        ("soup or salad", "Leek soup|Bean salad", "Salad dressing"),
    ],
)
def test_a_title_counts_only_when_it_names_the_dish_itself(theme, titles, others):
    titles, others = titles.split("|"), others.split("|")
    assert [title for title in titles + others if read_theme(theme).matches(card(title))] == titles


@pytest.mark.parametrize(
    ("theme", "recipe", "matches"),
    [
        ("fish", card(needs={"salmon": 500}), True),
        ("fish", card(needs={"fish sauce": 120, "chicken thigh": 500}), False),
        ("fish", card(needs={"anchovy": 30, "spaghetti": 400}), False),
        ("chicken", card(needs={"chicken stock": 900}), False),
        ("chicken", card(needs={"turkey": 500}), False),
        ("mince", card(needs={"beef mince": 500}), True),
        ("eggs", card(needs={"egg": 200, "chicken thigh": 600}), False),
        ("pasta", card("Cacio e pepe", needs={"spaghetti": 400}), True),
        ("pasta", card("Minestrone", needs={"pasta": 200}), False),
        ("curry", card("Kuku paka", tags=["curry"]), True),
        ("soup", card("Chicken stock", tags=["soup"]), False),
        ("Asian", card(cuisine="American,Thai"), True),
        ("French", card("French toast", cuisine="American"), False),
        ("quick fish", card(needs={"salmon": 500}, minutes=20), True),
        ("quick fish", card("Quick salmon", needs={"salmon": 500}), False),
    ],
)
def test_foods_cuisines_and_manners_go_by_what_the_recipe_is(theme, recipe, matches):
    assert read_theme(theme).matches(recipe) is matches


def test_a_like_needs_no_whole_helping():
    recipe = card(needs={"garlic": 6})
    assert is_about(recipe, "garlic") and not read_theme("garlic").matches(recipe)


@cache
def read(notes, meal_types=("lunch", "dinner")):
    return read_notes(
        notes, load_catalogue(), meal_types=meal_types, library=lambda: [card("Veal okonomiyaki")]
    )


@pytest.mark.parametrize(
    ("notes", "themes"),
    [
        ("tacos on Tuesday", {"tuesday": {"dinner": "tacos"}}),
        ("Friday: pizza", {"friday": {"dinner": "pizza"}}),
        ("On Friday, fish and chips please", {"friday": {"dinner": "fish and chips"}}),
        (
            "fish on Friday, soup for lunch on Monday",
            {"friday": {"dinner": "fish"}, "monday": {"lunch": "soup"}},
        ),
        ("okonomiyaki on Sat and Sun", {day: {"dinner": "okonomiyaki"} for day in ("saturday", "sunday")}),
        ("Meat-free Monday; Monday: curry", {"monday": {"lunch": "meat-free", "dinner": "meat-free curry"}}),
    ],
)
def test_a_wish_for_one_day_binds_that_day_alone(notes, themes):
    wishes = read(notes)
    assert (wishes.themes, wishes.likes, wishes.diets, wishes.not_understood) == (themes, (), set(), ())


@pytest.mark.parametrize(
    ("notes", "meal_type", "words"),
    [
        ("Takeaway on Friday", "dinner", "Takeaway"),
        ("eating out on Friday", "dinner", "Eating out"),
        ("We're eating out for lunch on Friday", "lunch", "We're eating out"),
        ("Friday is take-out night", "dinner", "Take-out"),
        ("we are getting a Thai takeaway on Friday night", "dinner", "We are getting a Thai takeaway"),
        ("Friday: takeaway pizza", "dinner", "Takeaway pizza"),
    ],
)
def test_a_meal_that_is_bought_or_eaten_out_is_skipped(notes, meal_type, words):
    wishes = read(f"No mushrooms. {notes}")
    assert wishes.skips == {"friday": {meal_type: words}}
    assert (wishes.avoid, wishes.themes, wishes.not_understood) == (("mushroom",), {}, ())


@pytest.mark.parametrize(
    "words",
    ["no takeaway", "not eating out", "Sam is eating out", "takeaway-style curry", "homemade takeaway"],
)
def test_a_meal_that_someone_still_cooks_is_not_skipped(words):
    assert not read(f"{words} on Friday").skips


def test_day_wishes_are_shown_beside_the_rules():
    wishes = read("No mushrooms, chicken on Tuesday, quick curry on Friday")
    assert (wishes.avoid, wishes.weekday_minutes) == (("mushroom",), {"friday": 30})
    assert wishes.understood[-2:] == ("Chicken on Tuesday", "Quick curry on Friday")


def test_a_dish_goes_to_the_plans_chief_meal():
    assert read("soup on Monday", ("breakfast", "lunch")).themes == {"monday": {"lunch": "soup"}}


@pytest.mark.parametrize(
    "notes",
    [
        "no fish on Monday",
        "no eggs, milk and fish on Friday",
        "Allergies:\nfish on Friday",
        "gluten-free on Friday",
        "vegan friend on Thursday",
        "sesame on Friday",
        "quick on Monday",
        "Sam is out on Friday",
    ],
)
def test_a_rule_or_a_limit_is_never_taken_for_a_theme(notes):
    assert read(notes) == read_wishes(notes, load_catalogue())
