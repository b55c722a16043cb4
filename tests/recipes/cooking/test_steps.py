from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.cooking.steps import Scale, follow
from recipes.foods import load_catalogue, read_line

CATALOGUE = load_catalogue()
LINES = ["3 tbsp olive oil", "200 g sugar", "1 red chilli", "1 tsp chilli powder", "2 onions, sliced"]


def followed(*steps, factor=2, units="metric"):
    lines = [read_line(line, CATALOGUE) for line in LINES]
    return follow([{"instruction": step} for step in steps], lines, Scale(Fraction(factor), units, CATALOGUE))


def text_of(step):
    return "".join(words.text for words in step.words)


@pytest.mark.parametrize(
    ("written", "doubled"),
    [
        ("Fry in 2 tbsp of the oil for 9 minutes.", "Fry in 4 tbsp of the oil for 9 minutes."),
        ("Stir. Add 150 ml boiling water and 50g sugar.", "Stir. Add 300 ml boiling water and 100 g sugar."),
        ("Add 1 1/2 tbsp oil.\nAdd 1½ tbsp more oil.", "Add 3 tbsp oil.\nAdd 3 tbsp more oil."),
        ("Add 1 tbsp oil and half each of the rest.", "Add 2 tbsp oil and half each of the rest."),
        ("Fry in 1 tbsp oil for 3 minutes each side.", "Fry in 2 tbsp oil for 3 minutes each side."),
        ("Loosen with 1-2 tbsp water.", "Loosen with 2–4 tbsp water."),
    ],
)
def test_a_share_of_an_ingredient_grows_with_the_servings(written, doubled):
    assert text_of(followed(written)[0]) == doubled


@pytest.mark.parametrize(
    "written",
    [
        "Line a 900 g loaf tin and bake at 180C for 40 minutes.",
        "Use 1 tsp of the oil for each pancake.",
        "Add the oil, 1 tbsp oil at a time.",
        "Drop in 2 tbsp of the batter.",
        "Add 100 g/4 oz sugar.",
        "Add 100 g (4 oz) sugar.",
        "Add 1,5 tbsp oil.",
    ],
)
def test_other_numbers_stay_as_written(written):
    assert text_of(followed(written)[0]) == written


def test_a_scaled_amount_remembers_what_it_was_and_follows_the_units():
    [step] = followed("Add 227 g of the sugar.", factor=1, units="us")
    assert [(words.text, words.was) for words in step.words if words.was] == [("8 oz", "227 g")]


def test_each_line_is_called_for_once_by_the_first_step_to_name_it():
    steps = followed(
        "Fry the onions in some oil.", "Add the chilli powder and the rest of the oil.", "Serve."
    )
    assert [step.calls_for for step in steps] == [
        ["4 onions, sliced", "6 tbsp olive oil"],
        ["2 tsp chilli powder"],
        [],
    ]


def test_a_step_that_takes_a_share_does_not_call_for_the_whole():
    assert followed("Heat 1 tbsp of the oil, and add the sugar.")[0].calls_for == ["400 g sugar"]


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from(["2", " ", "tbsp ", "g ", "oil", "water", ". A", "\n", "½", "-"])
        | st.text(max_size=2)
    )
)
def test_scaling_changes_nothing_but_the_amounts_that_it_marks(pieces):
    written = "".join(pieces)
    assert "".join(words.was or words.text for words in followed(written)[0].words) == written
