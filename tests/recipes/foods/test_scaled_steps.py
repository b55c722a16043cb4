from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.foods import Scaler, load_catalogue, read_line

CATALOGUE = load_catalogue()
LINES = [
    read_line(text, CATALOGUE)
    for text in (
        "3 tbsp olive oil",
        "200 g sugar",
        "2 cups (240 g) bread flour",
        "2 cups milk",
        "2 sticks butter",
        "3 eggs",
        "1 lemon",
        "4 garlic cloves",
        "8 tortillas",
        "2 (400 g) cans black beans",
        "1 cup grated cheddar",
        "1 tsp salt",
        "1 tsp dried yeast, fixed amount",
    )
]


def scaler(factor, system):
    return Scaler(LINES, serves=4, factor=Fraction(factor), system=system, catalogue=CATALOGUE)


def shown(text, factor=2, system="metric"):
    """An amount that is marked as the original's has a dagger."""
    return "".join(each.text + "†" * each.is_original for each in scaler(factor, system).step(text).words)


def cases(table):
    """A row with no arrow stays as it is."""
    rows = [row.strip().split(" → ") for row in table.strip().splitlines()]
    return pytest.mark.parametrize(("written", "expected"), [(row[0], row[-1]) for row in rows])


@cases("""
    Fry in 2 tbsp of the oil for 9 minutes. → Fry in 4 tbsp of the oil for 9 minutes.
    Stir. Add 150 ml boiling water and 50g sugar. → Stir. Add 300 ml boiling water and 100 g sugar.
    Add 1 1/2 tbsp oil, 1,5 tbsp oil, 1½ tbsp more oil. → Add 3 tbsp oil, 3 tbsp oil, 3 tbsp more oil.
    Loosen with 1-2 tbsp water. → Loosen with 2–4 tbsp water.
    Combine 240 grams of bread flour. → Combine 480 g of bread flour.
    Add two tablespoons of oil and half a cup of milk. → Add 4 tbsp of oil and 240 ml of milk.
    Add the remaining tablespoon of oil. → Add the remaining 2 tbsp of oil.
    Add 1 Tbsp. Olive Oil. → Add 2 tbsp Olive Oil.
    Add 100 g/4 oz sugar. → Add 200 g/8 oz sugar.
    Add 1 cup (240 ml) milk. → Add 2 cups (480 ml) milk.
    Add 1 cup milk (about 240 ml). → Add 2 cups milk (about 480 ml).
    Add the sugar (100 g). → Add the sugar (200 g).
    Add 1 cup of the flour. → Add 240 g of the flour.
    Add 1 cup plus 2 tbsp milk. → Add 530 ml milk.
    Melt 1 stick of butter. → Melt 225 g of butter.
    Beat 2 eggs with two crushed garlic cloves. → Beat 4 eggs with 4 crushed garlic cloves.
    Separate 2 of the eggs. → Separate 4 of the eggs.
    Add the juice of a lemon. → Add the juice of 2 lemons.
    Drain 1 (15 oz) can of black beans. → Drain 2 (425 g) cans of black beans.
    Add a 400 g tin of black beans. → Add 2 x 400 g tins of black beans.
    Reserve 1 cup of the cooking liquid. → Reserve 475 ml of the cooking liquid.
    Shape into 12 balls and divide among four bowls. → Shape into 24 balls and divide among 8 bowls.
""")
def test_a_share_of_the_recipe_grows_with_the_servings(written, expected):
    assert shown(written) == expected


@cases("""
    Add 1 tbsp oil and half each of the rest. → Add 2 tbsp oil and half each of the rest.
    Add 1 tbsp each of oil and sugar. → Add 2 tbsp each of oil and sugar.
    Fry in 1 tbsp oil for 3 minutes each side. → Fry in 2 tbsp oil for 3 minutes each side.
    Add 100 ml milk, stirring every 5 minutes. → Add 200 ml milk, stirring every 5 minutes.
    Add 50 g sugar, beating after each addition. → Add 100 g sugar, beating after each addition.
    Add 50 g sugar and roll each piece in it. → Add 100 g sugar and roll each piece in it.
    Add 3 eggs one at a time. → Add 6 eggs one at a time.
    Add 300 ml milk a little at a time. → Add 600 ml milk a little at a time.
    Add 300 ml milk, 50 ml at a time. → Add 600 ml milk, 50 ml at a time.
    Season each tortilla with 1 tsp salt. → Season each tortilla with 2 tsp salt.
    Divide into 8 pieces, about 80 g each. → Divide into 16 pieces, about 80 g each.
    Use 1 tsp of the oil for each pancake.
    Use 2 tbsp of batter for each pancake.
    Put 1 tbsp cheddar and 1 tsp oil on every tortilla.
    Top each tortilla with 2 tbsp cheddar.
    For each wrap, warm a pan and add 1 tsp oil.
    Allow 50 g sugar per person.
    Add the oil, 1 tbsp oil at a time.
    Drop in 2 tbsp of the batter.
    Crack 1 egg into each hollow.
    Cut each lemon into 4 wedges.
""")
def test_each_and_every_stop_only_the_amounts_for_one_piece(written, expected):
    assert shown(written) == expected


@cases("""
    Line a 900 g loaf tin and bake at 180C for 40 minutes.
    Grease a 12-cup muffin tin and a 1 litre pudding basin.
    Roast for 20 minutes per 500 g.
    Add half the sugar and ¼ of the butter, as in step 2.
    Use a tablespoon to shred it with two forks, in 2 batches.
    Add a pinch of salt to a large pot of water.
    Sprinkle in 1 tsp yeast.
    Turn it 90 degrees.
""")
def test_other_numbers_stay_as_written(written, expected):
    assert shown(written) == expected


@cases("""
    Whisk 2 tbsp of what collects. → Whisk 2 tbsp† of what collects.
    Stir 50 g sugar into each half. → Stir 50 g† sugar into each half.
    Cut into 8 wedges. → Cut into 8 wedges†.
    Lay one tortilla in the pan. → Lay one tortilla† in the pan.
    Scatter with 2 tbsp cheddar. Repeat. → Scatter with 2 tbsp† cheddar. Repeat.
    Fill each, then top with 1 tbsp cheddar. → Fill each, then top with 1 tbsp† cheddar.
""")
def test_an_amount_that_may_or_may_not_grow_is_marked_as_the_originals(written, expected):
    assert shown(written) == expected
    assert shown(written, factor=1) == written


@cases("""
    Heat the oven to 350°F. → Heat the oven to 180°C (160°C fan, gas 4).
    Preheat oven to 425 degrees. → Preheat oven to 220°C (200°C fan, gas 7).
    Bake at 375 for 20 minutes. → Bake at 190°C (170°C fan, gas 5) for 20 minutes.
    Bake at 400 F (375 F convection). → Bake at 200°C (190°C fan, gas 6).
    Heat the oven to gas mark 6. → Heat the oven to 200°C (180°C fan, gas 6).
    Roast until a thermometer reads 160-165°F. → Roast until a thermometer reads 71–74°C.
    Heat the oil to 375 degrees Fahrenheit. → Heat the oil to 190°C.
    Heat the oven to 350°F (175°C).
    Heat the oven to 350°F, which is 180°C.
    Heat the oven to 200C/180C fan/gas 6.
    Heat the oven to 200 degrees.
    Grease a 9x13-inch pan and two 8" tins. → Grease a 23 x 33 cm pan and two 20 cm tins.
    Butter a 9×13 baking dish. → Butter a 23 x 33 cm baking dish.
    Cut 1/4 to 1/2 inch thick, or 1-1/2 inches. → Cut 0.5–1 cm thick, or 4 cm.
    Use a 2-quart dish. → Use a 2 l dish.
    Line a 9-inch round tin (23 cm).
    Select "Program 2" and wait.
""")
def test_temperatures_and_tins_become_metric_unless_they_are_already(written, expected):
    assert shown(written, factor=1) == expected


@cases("""
    Heat the oven to 200C/180C fan/gas 6. → Heat the oven to 400°F (350°F convection).
    Heat the oven to 180°C (fan 160°C, gas mark 4). → Heat the oven to 350°F (325°F convection).
    Heat the oven to 220C/fan 200C/gas 7 now. → Heat the oven to 425°F (400°F convection) now.
    Heat the oven to 180C (160C fan-forced). → Heat the oven to 350°F (325°F convection).
    Bake at 160°C fan. → Bake at 325°F convection.
    Bake at gas 4, until 74°C inside. → Bake at 350°F, until 165°F inside.
    Heat the oven to 200°C (400°F).
    Heat the oven to 200°C/180°C fan/400°F/gas 6.
    Line a 20 x 30cm tin and a 900g loaf tin. → Line an 8 x 12-inch tin and a 2 lb loaf tin.
    Space 5 cm apart and 5mm thick. → Space 2 inches apart and ¼ inch thick.
    Add 227 g of the sugar and 110 g butter. → Add 8 oz of the sugar and 1 stick butter.
    Add 120 g flour. → Add 1 cup flour.
""")
def test_temperatures_and_tins_become_american_unless_they_are_already(written, expected):
    assert shown(written, factor=1, system="us") == expected


def test_a_lines_lengths_and_temperatures_convert_too():
    line = read_line("1 cup water at 110°F, 1 inch deep", CATALOGUE)
    assert scaler(1, "metric").line(line) == "240 ml water at 43°C, 2.5 cm deep"


PIECES = '2|0| |tbsp |g |cups |oil|water|eggs|. A|\n|½|1/0|-|(|)|/|a |each |350|°F|C| fan|gas |x|"|cm |can '


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=2)), st.sampled_from(["metric", "us"]))
def test_scaling_changes_nothing_but_the_amounts_that_it_marks(pieces, system):
    written = "".join(pieces)
    assert "".join(words.was or words.text for words in scaler(2, system).step(written).words) == written
