from fractions import Fraction

import pytest

from recipes.cooking.steps import follow
from recipes.foods import Scaler, load_catalogue, read_line

CATALOGUE = load_catalogue()
LINES = ["3 tbsp olive oil", "200 g sugar", "1 red chilli", "1 tsp chilli powder", "2 onions, sliced"]


def followed(*steps, listed=LINES):
    lines = [read_line(line, CATALOGUE) for line in listed]
    scaler = Scaler(lines, serves=4, factor=Fraction(2), system="metric", catalogue=CATALOGUE)
    return follow([{"instruction": step} for step in steps], lines, scaler, CATALOGUE)


def test_each_line_is_called_for_once_by_the_first_step_to_name_it():
    steps = followed(
        "Fry the onions in some oil.", "Add the chilli powder and the rest of the oil.", "Serve."
    )
    assert [step.calls_for for step in steps] == [
        ["4 onions, sliced", "6 tbsp olive oil"],
        ["2 tsp chilli powder"],
        [],
    ]


@pytest.mark.parametrize(
    ("step", "calls_for"),
    [
        ("Heat 1 tbsp of the oil, and add the sugar.", ["400 g sugar"]),
        ("Sift the sugar. Weigh out 50 grams of sugar.", []),
        ("Add 1 tbsp each of the oil and sugar.", []),
        ("Use 1 tsp oil for each.", []),
    ],
)
def test_a_step_that_gives_an_amount_does_not_call_for_another(step, calls_for):
    assert followed(step)[0].calls_for == calls_for


def test_a_food_named_twice_in_a_step_leaves_its_second_line_for_later():
    steps = followed(
        "Melt the butter. Cool the butter.", "Whip the butter.", listed=["50 g butter", "75 g butter"]
    )
    assert [step.calls_for for step in steps] == [["100 g butter"], ["150 g butter"]]


@pytest.mark.parametrize(
    ("step", "names"),
    [
        ("Fry the onions in the oil with salt for 5 minutes.", ["Onions"]),
        ("Boil the rice for 10 minutes, then add the peas for 2 minutes.", ["Rice", "Peas"]),
        ("Add the leeks, carrots and celery. Simmer for 20 minutes.", ["Leeks and carrots"]),
        ("Sear the steak for 2 minutes, turn, and give it 1 minute.", ["Steak", "Steak"]),
        ("Scatter with cheddar and bake for 30 minutes.", [""]),
        ("Bake the potatoes for 1 hour.", ["Potatoes"]),
    ],
)
def test_a_timer_is_named_by_what_is_cooking_or_else_left_to_the_dish(step, names):
    assert [timer.name for timer in followed(step)[0].timers] == names
