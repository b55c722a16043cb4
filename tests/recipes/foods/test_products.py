"""Words that look harmless, and change what is bought."""

from fractions import Fraction

import pytest

from recipes.foods.catalogue.index import Teachings
from recipes.foods.lines.line import read_line
from recipes.foods.lines.scaling import scale_line
from tests.recipes.foods.verdicts import status


@pytest.mark.parametrize(
    ("plain", "product", "rule"),
    [
        ("coffee", "Vietnamese coffee", "milk"),
        ("coffee", "Spanish coffee", "no_alcohol"),
        ("beef", "Korean beef", "sesame"),
        ("nori", "roasted seaweed", "sesame"),
        ("peanuts", "dry-roasted peanuts", "wheat"),
        ("chocolate", "chocolates", "eggs"),
        ("chocolate bars", "fun-size chocolate bars", "eggs"),
        ("tortillas", "grain-free tortillas", "tree_nuts"),
        ("tortilla chips", "lime tortilla chips", "soy"),
        ("chicken tenders", "frozen chicken tenders", "wheat"),
        ("lasagna noodles", "frozen lasagna", "milk"),
        ("gelatin", "kosher gelatin", "fish"),
        ("spaghetti", "black spaghetti", "molluscs"),
        ("pizza sauce", "white pizza sauce", "eggs"),
        ("chilli crisp", "sweet chilli crisps", "milk"),
        ("rice", "creamy rice", "milk"),
        ("tofu", "braised tofu", "wheat"),
        ("rice vermicelli", "vermicelli noodles", "wheat"),
        ("veggie potstickers", "chicken veggie potstickers", "vegetarian"),
    ],
)
def test_a_description_can_bring_an_ingredient(plain, product, rule):
    assert status(rule, f"200 g {plain}") == "fits"
    assert status(rule, f"200 g {product}") == "blocked"


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("pizza sauce", "milk"),
        ("beef broth", "wheat"),
        ("chicken strips", "wheat"),
        ("roasted cashews", "peanuts"),
        ("salted roasted almonds", "peanuts"),
        ("honey-roasted peanuts", "wheat"),
        ("bottled lemon juice", "sulphites"),
        ("lime juice from concentrate", "sulphites"),
        ("shop-bought lemon juice", "sulphites"),
        ("lemon juice (fresh or bottled)", "sulphites"),
        ("cashews, roasted and salted", "peanuts"),
        ("coffee creamer, non-dairy", "milk"),
        ("whipped topping (non-dairy)", "milk"),
        ("hot cocoa", "milk"),
        ("instant oatmeal", "milk"),
        ("assorted truffles", "milk"),
        ("pimento cheese", "eggs"),
        ("multigrain tortilla chips", "wheat"),
        ("oven-roasted turkey breast", "soy"),
        ("instant rice noodles", "crustaceans"),
        ("potato chips, smoky bacon", "wheat"),
        ("corn tortillas", "wheat"),
        ("corn tortillas", "gluten_free"),
        ("fish sauce", "wheat"),
        ("fish sauce", "gluten_free"),
    ],
)
def test_what_shop_versions_list_blocks(name, rule):
    assert status(rule, f"200 g {name}") == "blocked"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("juice of 1 lemon", "sulphites"),
        ("2 tbsp freshly squeezed lime juice", "sulphites"),
        ("2 tbsp lemon juice (not bottled)", "sulphites"),
        ("2 onions, fried", "wheat"),
        ("1 cup dairy-free creamer", "milk"),
        ("100 g raw cashews", "peanuts"),
        ("100 g almonds, toasted", "peanuts"),
        ("500 g raw chicken strips", "wheat"),
        ("2 chicken breasts, cut into strips", "wheat"),
        ("8 gluten-free corn tortillas", "wheat"),
        ("1 cup strawberries", "milk"),
    ],
)
def test_a_plain_food_stays_plain(text, rule):
    assert status(rule, text) == "fits"


GLUTEN_FREE_BAKING = [
    "200 g gluten-free flour",
    "200 g GF self-raising flour",
    "200 g flour (gluten-free)",
    "200 g plain flour, gluten free",
    "200 g gluten-free white flour",
    "2 slices gluten-free bread",
    "2 slices glutenfree seeded bread",
    "2 slices bread (GF)",
    "2 gluten- and dairy-free naans",
    "1 gluten-free pizza base",
    "1 GF pizza crust",
    "300 g pizza dough (gluten-free)",
]


@pytest.mark.parametrize("text", GLUTEN_FREE_BAKING)
def test_gluten_free_baking_suits_a_coeliac_and_not_a_wheat_allergy(text):
    assert [status(rule, text) for rule in ("gluten_free", "gluten", "wheat")] == ["fits", "fits", "blocked"]


@pytest.mark.parametrize("text", GLUTEN_FREE_BAKING)
def test_a_brand_answer_lifts_the_wheat_of_gluten_free_baking(catalogue, text):
    (doubted,) = {use.food for use in read_line(text, catalogue).uses if "wheat" in use.may_contain}
    assert "wheat" in catalogue.foods[doubted].may_contain
    ours = catalogue.taught(Teachings(free_of={doubted: frozenset({"wheat"})}))
    assert "wheat" not in read_line(text, ours).may_contain


def test_juice_by_the_bottle_is_bottled():
    assert status("sulphites", "1 bottle lime juice") == "blocked"


PRODUCTS = [
    # A package that the food never comes in.
    "1 can chili",
    "2 (15 oz) cans chili",
    "1 can chili with beans",
    "1 packet cocoa",
    "1 envelope onion",
    "1 carton vanilla",
    "1 bottle blue cheese",
    "1 small box lime",
    "1 tin spaghetti",
    # A product's name before its flavour.
    "Danish ring, raspberry",
    "2 bars, apricot",
    "100 g clusters with pecans",
    "1 box shells and cheddar",
    "1 pizza, cheese",
    # A flavour after a comma.
    "1 cup oats, peach and honey",
    "200 g rice, chicken",
    # A maker before a flavour.
    "1 jar Bertolli mushroom",
    "1 packet McCormick turkey",
    "1 can Campbell's cheddar",
    # A word that raw food has no use for.
    "400 g Cajun-style cod",
    "200 g seasoned spinach",
    "4 crispy haddock fillets",
    "500 g boneless chicken wings",
    "1 cup cinnamon mini squares",
    # Two foods that are a dish.
    "2 cups beef with noodles",
    "1 box black beans and rice",
    "300 g turkey Marsala",
    "500 g mushroom lasagne",
]


@pytest.mark.parametrize("text", PRODUCTS)
def test_a_product_is_not_taken_for_the_foods_in_its_name(catalogue, text):
    assert not read_line(text, catalogue).recognized


@pytest.mark.parametrize("text", PRODUCTS)
def test_such_a_product_can_be_taught(catalogue, text):
    ours = catalogue.taught(Teachings(names={read_line(text, catalogue).unknown: ("plain flour",)}))
    line = read_line(text, ours)
    assert line.recognized
    assert "wheat" in line.allergens


@pytest.mark.parametrize(
    "text",
    [
        "1 can chillies",
        "1 can diced green chili",
        "1/4 cup chopped chilli",
        "2 tbsp cocoa",
        "1 packet chicken thighs",
        "1 box strawberries",
        "2 sticks, celery",
        "zest and juice of 1 lemon",
        "1 cup berries, strawberries",
        "1 can tuna in olive oil",
        "1 can tomatoes with basil",
        "2 cups peas and carrots",
        "500 g beef and pork",
        "1 cup each rice and peas",
        "200 g chicken and 100 g rice",
        "rice and chicken, to serve",
        "100 g raisins soaked in rum",
        "1 kg Korean-style short ribs",
        "1 tbsp beef gelatin",
        "250 g lasagne",
        "1 tub ice cream, vanilla",
        "4 rashers crispy bacon",
    ],
)
def test_a_line_that_only_resembles_a_product_is_known(catalogue, text):
    assert read_line(text, catalogue).recognized


@pytest.mark.parametrize(
    "name", ["wheat-free flour", "gluten- and wheat-free bread", "gluten-free pasta", "gluten-free oat flour"]
)
def test_what_has_no_wheat_starch_suits_a_wheat_allergy(name):
    assert status("wheat", f"200 g {name}") == "fits"


@pytest.mark.parametrize("name", ["Knorr vegetable", "Campbell's tomato", "Spanish tortilla", "baked ziti"])
def test_a_product_named_for_a_plain_food_is_unknown(catalogue, name):
    assert read_line(f"200 g {name}", catalogue).unknown == name


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("1 jalapeño, seeds and ribs removed", "jalapeño"),
        ("1 jalapeño, seeds, ribs and stem removed", "jalapeño"),
        ("1 jalapeño, remove seeds for less heat", "jalapeño"),
        ("1 lemon, juiced, no seeds", "lemon"),
        ("1 tsp crushed red chili pepper flakes", "chilli flakes"),
        ("1 tsp jalapeño powder", "chilli powder"),
        ("1 tsp ginger root powder", "ground ginger"),
    ],
)
def test_a_part_or_a_form_picks_one_food(catalogue, text, food):
    assert read_line(text, catalogue).foods == (food,)


@pytest.mark.parametrize(
    ("note", "known"),
    [
        ("straight from the faucet", True),
        ("dealer's choice", True),
        ("or some glitter", False),
        ("thunder rice", False),
        ("preferably big Whirls", False),
    ],
)
def test_everyday_words_in_a_note_are_talk_unless_they_may_name_a_product(catalogue, note, known):
    assert read_line(f"1 cup granola ({note})", catalogue).recognized == known


def test_seeds_that_are_not_what_is_removed_count():
    assert status("sesame", "kale, stems removed, seeds") == "blocked"


@pytest.mark.parametrize("text", ["1 bulb garlic", "1 whole bulb of garlic", "1 garlic bulb"])
def test_a_bulb_of_garlic_is_a_head(catalogue, text):
    assert read_line(text, catalogue).grams == read_line("1 head garlic", catalogue).grams == 33


@pytest.mark.parametrize(
    ("text", "quantity", "unit"),
    [("1/4 + 1/8 teaspoon salt", "3/8", "tsp"), ("1 plus 1/2 cups milk", "3/2", "cup")],
)
def test_two_numbers_share_a_unit(catalogue, text, quantity, unit):
    line = read_line(text, catalogue)
    assert (line.quantity, line.unit) == (Fraction(quantity), unit)


@pytest.mark.parametrize("name", ["rice paper", "chocolate truffle", "mince pie", "onion bhaji"])
def test_a_counted_food_has_a_plural(catalogue, name):
    assert scale_line(read_line(f"1 {name}", catalogue), 2, None, catalogue) == f"2 {name}s"


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("peanuts", "50 g roasted and unsalted cashews"),
        ("peanuts", "50 g roasted, unsalted cashews"),
        ("wheat", "50 g fried and chopped onions"),
    ],
)
def test_a_description_reaches_its_food_across_a_joining_word(rule, line):
    assert status(rule, line) == "blocked"


@pytest.mark.parametrize("line", ["2 grilled fillets in olive oil", "1 can chunk light in water"])
def test_what_a_food_is_packed_in_is_not_the_food(line):
    assert status("fish", line) == "unverified"
