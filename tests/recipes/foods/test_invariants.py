from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.foods.amounts.display import format_amount
from recipes.foods.amounts.units import STANDARD, convert
from recipes.foods.analysis import analyse
from recipes.foods.catalogue.index import load_catalogue
from recipes.foods.catalogue.vocabulary import load_wording
from recipes.foods.lines.line import read_line
from recipes.foods.lines.scaling import scale_line

CATALOGUE = load_catalogue()
SEEDED = settings(derandomize=True, deadline=None, max_examples=300)

PIECES = (
    "0 1 2 14 1/2 1/0 ½ 1,5 .5 999999999999 x a half g cup lb oz can inch cloves ( ) , : - / % + "
    "or and with for the "
    "of each if not vegan gluten free milk peanut butter pepper seeds steak juice pasta zorble 🥜"
)
jumbles = st.lists(
    st.sampled_from(PIECES.split()) | st.sampled_from(sorted(load_wording().roles)), max_size=12
)
lines = st.text() | jumbles.map(" ".join) | jumbles.map("".join)
foods = st.sampled_from(sorted(CATALOGUE.foods)).map(CATALOGUE.foods.get)


@SEEDED
@given(lines, st.sampled_from([None, "metric", "us"]))
def test_any_text_is_read_scaled_and_analysed_without_raising(text, system):
    (line,) = analyse(lines=[text], steps=[text], servings=2, catalogue=CATALOGUE).lines
    assert line.text == text
    assert line.recognized == (not line.unknown)
    assert scale_line(line, 1, None, CATALOGUE) == text
    assert isinstance(scale_line(line, Fraction(1, 3), system, CATALOGUE), str)


@SEEDED
@given(foods, foods, st.sampled_from(["{} or 1 cup {}", "{}, plus {}", "{} (or {})", "{}, with {} to serve"]))
def test_a_second_food_always_counts(first, second, pattern):
    line = read_line("100 g " + pattern.format(first.name, second.name), CATALOGUE)
    assert not line.recognized or first.allergens | second.allergens <= {*line.allergens, *line.may_contain}


@SEEDED
@given(foods, st.sampled_from(["zorble {}", "{} zorble", "{} or zorble", "{}, zorble", "{} (and zorble)"]))
def test_an_unknown_word_beside_any_food_fails_closed(food, pattern):
    assert not read_line("100 g " + pattern.format(food.name), CATALOGUE).recognized


@SEEDED
@given(
    st.fractions(Fraction(1, 8), 500),
    st.sampled_from(sorted(STANDARD)),
    st.sampled_from([None, "metric", "us"]),
)
def test_a_written_amount_reads_back_as_nearly_the_same(quantity, unit, system):
    line = read_line(f"{format_amount(quantity, unit, system)} rice", CATALOGUE)
    if line.unit == "pinch":
        assert convert(quantity, unit, "tsp") < Fraction(1, 10)
    else:
        assert 0.7 < convert(line.quantity, line.unit, unit) / quantity < 1.4


def test_very_long_lines_come_back_unrecognised():
    for piece in ("(", "1/", "9", "a ", "rice or ", "e\u0301\u0301", "<a ", "&#1"):
        assert not read_line(f"{piece * 5000} zorble", CATALOGUE).recognized
