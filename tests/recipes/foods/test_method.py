import pytest

from recipes.foods.analysis import analyse
from recipes.foods.mentions import foods_named, normalise_names
from tests.recipes.foods.verdicts import status


@pytest.mark.parametrize(
    ("line", "step", "rule"),
    [
        ("1 cup rice", "Scatter with peanuts.", "peanuts"),
        ("1 cup rice", "Scatter with рeanuts.", "peanuts"),
        ("1 cup rice", "Sprinkle with seeds.", "sesame"),
        ("1 cup rice", "Butter a dish.", "milk"),
        ("1 cup rice", "Tip into a buttered dish.", "milk"),
        ("1 cup rice", "Stir in the hummus.", "sesame"),
        ("1 can beans", "Serve on toast.", "wheat"),
        ("1 cup almond milk", "Brush with milk.", "milk"),
        ("2 tbsp peanut butter", "Melt the butter.", "milk"),
        ("1 can butter beans", "Melt the butter.", "milk"),
        ("1 cup rice flour", "Dust with flour.", "wheat"),
    ],
)
def test_a_food_named_only_in_the_method_counts(line, step, rule):
    assert status(rule, line) == "fits"
    assert status(rule, line, steps=[step]) == "blocked"


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("1 cup almond milk", "Warm the milk."),
        ("50 g vegan butter", "Cream the butter until pale."),
        ("50 g butter", "Cream butter until pale."),
        ("200 g gluten-free pasta", "Boil the pasta and keep some pasta water."),
        ("50 g almonds", "Toast the nuts, then toast until golden."),
        ("1 chicken", "Roast until the juices run clear."),
        ("50 g coconut oil", "Rub in until it resembles fine breadcrumbs. Cool the cake, which is egg-free."),
        ("1 tsp salt", "Add a sprinkle of salt."),
    ],
)
def test_verbs_look_alikes_and_short_names_add_nothing(catalogue, line, step):
    assert analyse(lines=[line], steps=[step], servings=2, catalogue=catalogue).method_only == ()


def test_a_title_names_its_foods(catalogue):
    assert foods_named("Stuffed peppers with shrimp", catalogue) == ("bell pepper", "prawn")


def test_names_are_normalised_and_the_rest_is_kept(catalogue):
    assert normalise_names("Quick eggplant curry", catalogue) == "Quick aubergine curry"
