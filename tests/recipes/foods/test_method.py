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
        ("2 potatoes", "Dip in batter and fry.", "wheat"),
        ("2 eggs", "Dip each slice in the batter.", "wheat"),
        ("1 can beans", "Serve in warm rolls.", "wheat"),
        ("1 can beans", "Serve with beans and flatbreads.", "wheat"),
        ("100 g ground almonds", "Roll out the pastry.", "wheat"),
        ("1 onion", "Warm the pancakes.", "wheat"),
        ("50 g walnuts", "Top with crumbs.", "wheat"),
        ("1 aubergine", "Bread the slices.", "wheat"),
        ("1 onion", "Serve with mash.", "milk"),
        ("1 onion", "Deglaze with a glass of white.", "no_alcohol"),
        ("1 onion", "Make the pesto as the packet says.", "milk"),
        ("1 bunch basil", "Stir in the pesto.", "milk"),
        ("1 cauliflower", "Sear the steaks.", "vegetarian"),
        ("50 g vegan cheese", "Top with real cheese.", "milk"),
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
        ("2 carrots", "Pulse the carrots, then shape into a sausage."),
        ("1 onion", "Stir while the onion fries."),
        ("4 eggs", "Stir until small curds form."),
        ("1 cauliflower", "Cut two cauliflower steaks. Sear the steaks."),
        ("200 g rice flour", "Roll out the pastry into almond-sized pieces."),
        ("1 cup almond milk", "Add more milk if it is dry."),
        ("500 g turkey mince", "Shape into 12 meatballs. Cover the pan of meatballs."),
    ],
)
def test_verbs_look_alikes_and_short_names_add_nothing(catalogue, line, step):
    assert analyse(lines=[line], steps=[step], servings=2, catalogue=catalogue).method_only == ()


@pytest.mark.parametrize(
    ("lines", "step"),
    [
        (["30 g cornflour", "500 ml soya milk"], "Pour the white sauce over."),
        (["400 ml coconut milk", "2 tbsp cornflour"], "Stir the custard until thick."),
        (["1 bunch basil", "30 g pumpkin seeds"], "Blend until smooth. Spoon over the pesto."),
        (["400 g gluten-free flour", "7 g dried yeast"], "Slice the bread when cold."),
        (["2 tbsp olive oil", "1 lemon"], "Whisk the dressing. Drizzle with dressing."),
    ],
)
def test_what_the_recipe_makes_is_not_the_shops(catalogue, lines, step):
    assert analyse(lines=lines, steps=[step], servings=2, catalogue=catalogue).method_only == ()


@pytest.mark.parametrize(
    ("title", "foods"),
    [
        ("Cauliflower steaks", ("cauliflower",)),
        ("Egg-free pancakes", ()),
        ("Lentil shepherd's pie", ("lentils",)),
    ],
)
def test_a_title_does_not_name_what_it_imitates(catalogue, title, foods):
    assert foods_named(title, catalogue) == foods


def test_a_title_names_its_foods(catalogue):
    assert foods_named("Stuffed peppers with shrimp", catalogue) == ("bell pepper", "prawn")


def test_names_are_normalised_and_the_rest_is_kept(catalogue):
    assert normalise_names("Quick eggplant curry", catalogue) == "Quick aubergine curry"
