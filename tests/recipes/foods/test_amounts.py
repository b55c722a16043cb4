"""Amounts as people and sites write them. All the lines and weights are model-written."""

import pytest

from recipes.foods import find_headings, read_line, scale_line
from recipes.foods.lines.sections import section_name


def amount_of(text, catalogue):
    line = read_line(text, catalogue)
    assert (line.text, line.recognized, line.amount_doubt) == (text, True, "")
    return float(line.quantity_max or line.quantity), line.unit


def bought(text, catalogue):
    return {each.food: each.grams and round(each.grams) for each in read_line(text, catalogue).portions}


@pytest.mark.parametrize(
    ("text", "quantity", "unit"),
    [
        ("11/2 cups flour", 1.5, "cup"),
        ("13/4 cups milk", 1.75, "cup"),
        ("12/3 cups oats", 5 / 3, "cup"),
        ("11⁄2lbs potatoes", 1.5, "lb"),
        ("141/2 oz canned tomatoes", 14.5, "oz"),
        ("1-11/2 cups stock", 1.5, "cup"),
        ("11/2 to 2 cups stock", 2, "cup"),
        ("flour, 21/4 cups", 2.25, "cup"),
        ("1.1/2 cups flour", 1.5, "cup"),
        ("11/2 onions", 1.5, None),
        ("11/16 inch ginger", 11 / 16, "inch"),
        ("15/16 cup flour", 15 / 16, "cup"),
        ("3/2 cups flour", 1.5, "cup"),
        ("3/4 onion", 0.75, None),
        ("1/2 onions", 0.5, None),
    ],
)
def test_a_mixed_number_that_lost_its_space_is_told_from_a_fraction(catalogue, text, quantity, unit):
    assert amount_of(text, catalogue) == (quantity, unit)


@pytest.mark.parametrize("mark", [" ", "\u00a0", "\u2009", "\u202f", "'", "’", ",", "."])
def test_any_mark_may_part_the_thousands(catalogue, mark):
    right = {
        "1_000 g flour": (1000, "g"),
        "1_250g potatoes": (1250, "g"),
        "2_500 ml water": (2500, "ml"),
        "beef mince (1_050 grams)": (1050, "g"),
        "800-1_200 g potatoes": (1200, "g"),
        "1_200-1_500 g pork shoulder": (1500, "g"),
    }
    assert {text: amount_of(text.replace("_", mark), catalogue) for text in right} == right


@pytest.mark.parametrize(
    ("text", "quantity", "unit"),
    [
        ("1,500 kg potatoes", 1.5, "kg"),
        ("2,000kg potatoes", 2, "kg"),
        ("1,750 l water", 1.75, "l"),
        ("1,125 cups flour", 1.125, "cup"),
        ("potatoes 1,250 kg", 1.25, "kg"),
        ("1,200-1,500 kg pork shoulder", 1.5, "kg"),
        ("750 g - 1,200 kg potatoes", 1200, "g"),
        ("0,500 g saffron", 0.5, "g"),
        (",5 kg flour", 0.5, "kg"),
    ],
)
def test_the_unit_tells_a_decimal_comma_with_three_places(catalogue, text, quantity, unit):
    assert amount_of(text, catalogue) == (quantity, unit)


@pytest.mark.parametrize(
    ("text", "quantity", "unit"),
    [
        ("80/20 ground beef, 1 lb", 1, "lb"),
        ("93/7 ground turkey (2 pounds)", 2, "lb"),
        ("80:20 ground beef, 1 lb", 1, "lb"),
        ("1 1/2 lb 85/15 ground chuck", 1.5, "lb"),
        ("4 80/20 beef patties", 4, None),
        ("16/20 shrimp, 1 lb", 1, "lb"),
        ("12 16/20 shrimp", 12, None),
    ],
)
def test_a_fat_ratio_or_a_prawn_size_is_no_amount(catalogue, text, quantity, unit):
    assert amount_of(text, catalogue) == (quantity, unit)


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        *((f"400g tin tomatoes{times}", 800) for times in (" x 2", " ×2", " (x2)", ", X2", " 2x")),
        *((f"tinned tomatoes {size}", 1200) for size in ("400g x 3", "(400g) x 3", "400gx3", "x 3 (400g)")),
        ("400g tin chickpeas x 2, drained", 800),
        ("400g x 2 tins tomatoes", 800),
        ("2*400g tomatoes", 800),
        ("2 tins tomatoes x 2", 1600),
        ("6 eggs x 2", 600),
        ("2 x 6 eggs", 600),
        ("butter x 2 (250g)", 500),
        ("chicken breasts x 4 (600g)", 600),
        # A count and a size, which are not thousands.
        ("2 400 g tins tomatoes", 800),
        ("2 400 g chopped tomatoes", 800),
        ("1 500 g pack beef mince", 500),
        ("4 125g chicken breasts", 500),
        ("2 150-200 g salmon fillets", 400),
        # These multiply nothing.
        ("200 g rice, rinsed 3x", 200),
        ("200 g flour *2", 200),
        ("200g butter, for a 9 x 13 tin", 200),
        ("320 g puff pastry (30cm x 20cm)", 320),
    ],
)
def test_a_multiplier_counts_wherever_it_stands(catalogue, text, grams):
    assert list(bought(text, catalogue).values()) == [grams]


@pytest.mark.parametrize(
    ("text", "doubled"),
    [
        ("400g tins tomatoes x 2", "4 x 400g tins tomatoes"),
        ("400g zorble x 2", "4 x 400g zorble"),
        ("1 500 g flour", "3 kg flour"),
        ("1 lb 80/20 ground beef", "2 lb 80/20 ground beef"),
    ],
)
def test_such_a_line_scales_by_its_amount_alone(catalogue, text, doubled):
    assert scale_line(read_line(text, catalogue), 2, None, catalogue) == doubled


@pytest.mark.parametrize(
    ("text", "foods"),
    [
        ("2 red and 2 green peppers", ["red pepper", "green pepper"]),
        ("1 red, 1 green pepper", ["red pepper", "green pepper"]),
        ("1 each red and green pepper", ["red pepper", "green pepper"]),
        ("100g dark and 100g milk chocolate", ["dark chocolate", "milk chocolate"]),
        ("2 chicken and 2 beef stock cubes", ["chicken stock cube", "beef stock cube"]),
        ("2 eggs and 200 g rice noodles", ["egg", "rice noodles"]),
        ("1 lemon and 1 lime", ["lemon", "lime"]),
    ],
)
def test_two_amounts_may_share_a_name(catalogue, text, foods):
    weights = bought(text, catalogue)
    assert list(weights) == foods
    assert all(weights.values())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2 250 g butter", "2250 or 2 × 250"),
        ("1 200 g chicken breast", "1200 or 1 × 200"),
        ("1.125 g yeast", "decimal point or a thousands mark"),
        ("6/8 chicken thighs", "a fraction, a range"),
        ("2/3 onions", "a fraction, a range"),
        ("200/250 g flour", "a fraction, a range"),
        ("400g tin chickpeas, drained x 2", "may or may not multiply"),
        ("200g beef and 200g pork mince", "beef or of beef mince"),
        ("2 red and green peppers", "how much is red"),
    ],
)
def test_an_amount_with_two_readings_is_a_doubt_and_its_food_is_still_known(catalogue, text, why):
    line = read_line(text, catalogue)

    assert why in line.amount_doubt
    assert (line.quantity, line.grams, line.recognized) == (None, None, True)
    assert line.foods
    assert scale_line(line, 2, "us", catalogue) == text


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("1 whole picanha steak with fat cap on", {"picanha": 1200}),
        ("1 whole salmon", {"salmon": None}),
        ("1 whole beef tenderloin", {"beef fillet": None}),
        ("2 whole chicken breasts", {"chicken breast": 400}),
        ("2 turkey legs", {"turkey leg": 1194}),
        ("2 pork shoulder steaks", {"pork shoulder": 600}),
        ("1 flank steak", {"flank steak": 700}),
        ("1 pork shoulder (or butt) (about 900 g)", {"pork shoulder": 900}),
    ],
)
def test_a_joint_is_not_weighed_as_a_steak_nor_a_part_as_the_bird(catalogue, text, weights):
    assert bought(text, catalogue) == weights


@pytest.mark.parametrize(
    "text", ["## Pastry", "## Pastry ##", "= Pastry", "== Pastry ==", "Pastry ingredients"]
)
def test_a_heading_that_names_a_food_is_no_line(text):
    assert list(find_headings([text, "200 g flour"])) == [0]
    assert section_name(text).removesuffix(" ingredients") == "Pastry"
