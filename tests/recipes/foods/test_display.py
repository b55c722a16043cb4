import re
from fractions import Fraction as F

import pint
import pytest
from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st

from recipes.foods.amounts.display import format_amount
from recipes.foods.amounts.units import MASSES, STANDARD, convert
from recipes.foods.lines.line import read_line
from recipes.foods.lines.scaling import scale_line


@pytest.mark.parametrize(
    ("quantity", "unit", "system", "written"),
    [
        (F(3, 2), "cup", None, "1½ cups"),
        (F(1, 16), "cup", None, "1 tbsp"),
        (F(1, 32), "tsp", None, "1 pinch"),
        (6, "tsp", None, "2 tbsp"),
        (F(27, 4), "tsp", None, "2¼ tbsp"),
        (F(13, 4), "tsp", None, "1 tbsp"),
        (F(3, 32), "tsp", None, "⅛ tsp"),
        (14, "tbsp", None, "¾ cup plus 2 tbsp"),
        (11, "tbsp", None, "⅔ cup"),
        (4, "tsp", None, "4 tsp"),
        (F(8, 3), "tsp", None, "2¾ tsp"),
        (1200, "g", None, "1.2 kg"),
        (F(1, 4), "l", None, "250 ml"),
        (0.004, "g", None, "0.004 g"),
        (1, "lb", "metric", "455 g"),
        (2, "tbsp", "metric", "2 tbsp"),
        (450, "g", "us", "1 lb"),
        (120, "ml", "us", "½ cup"),
        (2, "fl_oz", None, "2 fl oz"),
        (3, None, None, "3"),
        (2, "bunch", "us", "2 bunches"),
        (2, "leaf", None, "2 leaves"),
    ],
)
def test_an_amount_reads_as_a_cook_writes_it(quantity, unit, system, written):
    assert format_amount(quantity, unit, system) == written


@pytest.mark.parametrize(
    ("text", "factor", "system", "scaled"),
    [
        ("1/4 cup tahini", F(1, 4), None, "1 tbsp tahini"),
        ("4 tbsp water", 2, "metric", "120 ml water"),
        ("4 tbsp water", 2, "us", "½ cup water"),
        ("4 tbsp sugar", 2, "metric", "100 g sugar"),
        ("2 tbsp sugar", 2, "metric", "4 tbsp sugar"),
        ("200 g couscous", F(3, 2), None, "300 g couscous"),
        ("1 onion, cut into 8", 3, None, "3 onions, cut into 8"),
        ("2 large tomatoes", F(1, 2), None, "1 large tomato"),
        ("1 garlic clove", 2, None, "2 garlic cloves"),
        ("2-3 leeks", 2, None, "4–6 leeks"),
        ("juice of half a lime", 4, None, "juice of 2 limes"),
        ("200g/7oz feta", 2, "us", "400 g/14 oz feta"),
        ("1 lb 4 oz carrots", 2, None, "2½ lb carrots"),
        ("1 (400 g) can chickpeas", 2, None, "2 (400 g) cans chickpeas"),
        ("2 (6 oz) salmon fillets", 2, None, "4 (6 oz) salmon fillets"),
        ("400g tin tomatoes", 2, None, "2 x 400g tins tomatoes"),
        ("1 heaped tsp salt (see note 2)", 2, None, "2 heaped tsp salt (see note 2)"),
        ("1 cup plain flour", 1, "metric", "125 g plain flour"),
        ("1 cup milk", 1, "metric", "240 ml milk"),
        ("2 cups zorble", 2, None, "4 cups zorble"),
        ("1/2  Cup milk", 1, "us", "1/2  Cup milk"),
        ("3 tsp paprika", F(9, 4), None, "2¼ tbsp paprika"),
        ("3 cloves garlic", F(3, 4), None, "2 cloves garlic"),
        ("3 garlic cloves", F(3, 4), None, "2 garlic cloves"),
        ("2 garlic cloves", F(2, 3), None, "1 garlic clove"),
        ("1 bay leaf", F(1, 4), None, "1 bay leaf"),
        ("3 eggs", F(3, 4), None, "2 eggs"),
        ("1 onion", F(4, 3), None, "1½ onions"),
        ("1 onion", F(3, 8), None, "½ onion"),
        ("1 onion", F(9, 8), None, "1 onion"),
        ("pinch of salt", F(5, 4), None, "pinch of salt"),
        ("1 stick butter", F(5, 4), None, "1¼ sticks butter"),
        ("1 cup rice", F(7, 8), "us", "¾ cup plus 2 tbsp rice"),
        ("1 cup plus 2 tbsp flour", 2, "us", "2¼ cups flour"),
        ("1 cup 2 tbsp flour", 2, "us", "2¼ cups flour"),
        ("70 g cornstarch (1/2 cup 2 tbsp)", 4, "metric", "280 g cornstarch (2½ cups)"),
        ("1 kg 200 g potatoes", 2, "metric", "2.4 kg potatoes"),
        ("1/8 tsp cayenne", F(1, 4), "us", "1 pinch cayenne"),
        ("1/8 tsp sesame oil", F(1, 4), "us", "1 dash sesame oil"),
        ("500 g passata", F(3, 16), "metric", "95 g passata"),
        ("94 g passata", 1, "metric", "94 g passata"),
        ("1 lb carrots", 1, "metric", "450 g carrots"),
        ("1 4-pound chicken", 2, "us", "2 x 4-pound chickens"),
        ("1 4-pound chicken", 1, "metric", "1 x 1.8 kg chicken"),
        ("8 8-inch tortillas", 2, "us", "16 x 8-inch tortillas"),
        ("1 (400 g) can black beans, drained", F(5, 4), "metric", "500 g (1¼ cans) black beans, drained"),
        ("400g tin tomatoes", F(1, 2), "metric", "200 g (½ tin) tomatoes"),
        ("1 (400 g) can black beans", F(9, 8), "metric", "1 (400 g) can black beans"),
        ("2 x 400 g tins chickpeas", 1, "us", "2 x 14 oz tins chickpeas"),
        ("1 (28 oz) can tomatoes", 1, "metric", "1 (800 g) can tomatoes"),
        ("1 can black beans (15 oz)", 2, "metric", "2 cans black beans (425 g each)"),
        ("1 (14 oz/400 g) can tomatoes", 2, "us", "2 (14 oz/400 g) cans tomatoes"),
        ("2 sticks butter", 1, "metric", "225 g butter"),
        ("1 stick butter", F(7, 8), "us", "7 tbsp butter"),
        ("225 g butter", 1, "us", "2 sticks butter"),
        ("2 sticks celery", 2, "metric", "4 sticks celery"),
        ("1 cup (8 oz) cream cheese", 1, "metric", "1 cup (225 g) cream cheese"),
        ("1/4 cup (4 tbsp) oil", F(7, 4), "us", "7 tbsp oil"),
        ("1 tsp salt, fixed amount", 2, "us", "1 tsp salt, fixed amount"),
        ("1 lb salt (do not scale)", 2, "metric", "450 g salt (do not scale)"),
        ("salt, to taste", 2, "metric", "salt, to taste"),
    ],
)
def test_a_line_is_rewritten_for_other_servings_and_units(catalogue, text, factor, system, scaled):
    assert scale_line(read_line(text, catalogue), factor, system, catalogue) == scaled


@seed(16)
@settings(max_examples=250)
@given(
    st.sampled_from([F(1, 4), F(1, 3), F(1, 2), F(3, 4), F(3, 2), 1, 2, 3, 5, 14, 75, 400]),
    st.sampled_from(["g", "kg", "ml", "l", "tsp", "tbsp", "cups", "oz", "lb", "pints", "x 400 g tins"]),
    st.sampled_from(["rice", "milk", "butter", "plain flour"]),
    st.builds(F, st.integers(1, 24), st.integers(1, 8)),
    st.sampled_from(["metric", "us"]),
)
def test_a_shown_amount_stays_close_to_the_true_one(catalogue, quantity, unit, food, factor, system):
    line = read_line(f"{quantity} {unit} {'black beans' if 'tins' in unit else food}", catalogue)
    true = line.portions[0].grams * factor
    assume(true >= 1)

    shown = scale_line(line, factor, system, catalogue)

    # Below a teaspoon or two, the next spoon is a long way off. A tin is opened whole if it is nearly so.
    tolerance = 0.34 if true < 10 else 0.17 if "tins" in unit or true < 60 else 0.1
    assert read_line(shown, catalogue).portions[0].grams == pytest.approx(true, rel=tolerance), shown
    assert factor == 1 or not re.search(r"/|\b(?:[89]|\d\d)\S* t(?:bsp|sp)|\d\.\d{3}", shown)


def test_conversions_are_exact_and_stay_within_a_kind():
    assert convert(F(1, 3), "cup", "tsp") == 16
    assert convert(F(1), "lb", "g") == F("453.59237")
    assert convert(F(1), "cup", "g") is None
    assert convert(F(1), "clove", None) is None


def test_our_units_agree_with_pints_own():
    registry = pint.UnitRegistry()
    for unit in STANDARD - {"dessertspoon"}:
        base = "g" if unit in MASSES else "ml"
        theirs = registry.Quantity(1, unit.replace("fl_oz", "floz")).to(base).magnitude
        assert float(convert(F(1), unit, base)) == pytest.approx(theirs), unit
