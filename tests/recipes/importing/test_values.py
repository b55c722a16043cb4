import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.importing.values import (
    minutes,
    plain_text,
    servings,
    servings_said,
    stated_nutrition,
    uncounted_yield,
)

TIMES = {
    "P2D": 2880, "PT1H30M": 90, "P0Y0M0DT0H35M0.000S": 35, "PT1.5H": 90, "PT900S": 15, "P30M": 30,
    "pt20m": 20, "PT10 minutes": 10, "50 min": 50, "1 hr 5 mins": 65, "1h30": 90, "1½ hours": 90,
    "1:15": 75, "45": 45, 45: 45, "20-25 minutes": 25, "1 to 2 hours": 120, "45 min - 1 hour": 60,
    "an hour and a half": 90, "half an hour": 30, "2 Stunden": 120, "10 mins (plus 2 hours to chill)": 10,
    "PT0M": None, "PT-5M": None, "": None, None: None, "overnight": None, "4 servings": None, True: None,
}  # fmt: skip
YIELDS = {
    "4": 4, 6: 6, 2.5: 2.5, "Serves 4-6": 4, "12 muffins": 12, "1 loaf (10 servings)": 10, "2 dozen": 24,
    "serves four": 4, "Makes 500 ml": None, "9x13 inch pan": None, "1 9-inch pie, serves 8": 8, "0": None,
    "4 Portionen": 4, "": None, "a dozen rolls": 12,
    "1 loaf (12 slices)": 12, "2 loaves, 12 slices each": 24, "2 loaves (24 slices)": 24,
    "16 slices (1 loaf)": 16,
    "One 9-inch cake, cut into 16 squares": 16, "1 (8x8) pan, 9 bars": 9, "1 pizza / 8 slices": 8,
    "Makes 24 cookies": 24, "Makes about 30": 30, "1½ dozen": 18, "2-3 dozen cookies": 24, "3 doz.": 36,
    "half a dozen": 6, "a baker's dozen": 13, "two dozen 2-inch cookies": 24, "24 2-inch cookies": 24,
    "8 (1/2-cup) servings": 8, "4 1-cup servings": 4, "2 cups (8 servings)": 8, "1 litre, enough for 6": 6,
    "Serves 2 adults and 2 children": 4, "Serves 4 as a main or 6 as a starter": 4, "for 2": 2, "4人分": 4,
    "6 (as a side dish)": 6, "4 to 6 generous main-course servings": 4, "Servings: 4": 4, "4 bowls": 4,
    "12 mini cakes": 12, "6 pies": 6, "2 fish cakes": 2, "1 mug cake": 1, "1 cocktail": 1, "12 cupcakes": 12,
    "12 peanut butter cups": 12, "16 pizza rolls": 16, "6 x 150g burgers": 6, "Serves 4 in 20 minutes": 4,
    "Servings: 1 loaf (8 slices)": 8,
    "2 cake pops": 2, "2 large": 2, "12 cookies (2 per serving)": 12, "4 servings (1 cup each)": 4,
}  # fmt: skip
NO_COUNT = [
    "1 1/2 cups", "about 2 cups", "200%ml", "500g", "1,5 l", "1 000 g", "1 quart", "2-3 pints", "12 fl oz",
    "¾ cup",
    "1 loaf", "2 loaves", "one 9-inch pie", "1 (9x13) pan", "2 x 450g jars", "4 half-pint jars", "1 batch",
    "1 large cake", "2 8-inch layers", '1 10" tart', "Serving size: 1 slice", "1 loaf of bread", "1 lb.",
    ["2", "2 cups"], ["1", "1 loaf"], {"value": 500, "unitText": "ml"}, {"value": 750, "unitCode": "GRM"},
]  # fmt: skip


@pytest.mark.parametrize(("written", "right"), TIMES.items())
def test_times_are_read_as_minutes(written, right):
    assert minutes(written) == right


def test_a_range_object_counts_as_its_longer_end():
    span = {"@type": "Duration", "minValue": "PT35M", "maxValue": "PT50M"}

    assert minutes(span) == 50
    assert minutes({"value": 2, "unitCode": "HUR"}) == 120


@pytest.mark.parametrize(("written", "right"), [*YIELDS.items(), (["1 cake", "8 servings"], 8)])
def test_yields_are_read_as_servings(written, right):
    assert servings(written) == right


@pytest.mark.parametrize("written", NO_COUNT, ids=str)
def test_a_weight_a_volume_or_a_whole_loaf_is_no_count_of_servings(written):
    assert servings(written) is None


def test_a_yield_that_counts_no_servings_is_kept_in_words():
    stated = [["2", "2 cups"], "Makes 1 loaf.", "200%ml", "4 bowls", "0", None]

    assert list(map(uncounted_yield, stated)) == [
        "Makes 2 cups.",
        "Makes 1 loaf.",
        "Makes 200 ml.",
        "",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("prose", "right"),
    [
        ("Boil the rice. Serves 8.", 8),
        ("Bake. Makes about 2 dozen.", 24),
        ("Chill (serves 6-8).", 6),
        ("This recipe serves six generously.", 6),
        ("Slice. It will feed 5 people!", 5),
        ("Cool. Yield: 1 loaf, 12 slices.", 12),
        ("Enough for 3.", 3),
        ("Makes 20 meatballs. Serves 5.", 5),
        ("Blend. Makes 1.5 cups.", None),
        ("Serve 2 to each person.", None),
        ("Each ball makes 2 rolls.", None),
        ("Feed 2 sheets through the machine.", None),
        ("It makes one think of summer.", None),
    ],
)
def test_a_yield_is_found_in_a_sentence_of_its_own(prose, right):
    assert servings_said(prose) == right


def test_nutrition_is_put_in_our_units_and_kinds_of_fat_are_not_the_total():
    stated = {"calories": "1,046 kJ", "saturatedFatContent": "2 g", "fatContent": "9,5 g"}

    assert stated_nutrition(stated | {"sodiumContent": "0.4 g", "sugarContent": None}) == {
        "calories": 250,
        "fat_g": 9.5,
        "sodium_mg": 400,
    }
    assert stated_nutrition("320 kcal, Protein: 12 g") == {"calories": 320, "protein_g": 12}
    assert stated_nutrition({"calories": "0"}) is None


def test_tags_and_entities_go_but_comparisons_stay():
    assert plain_text("<p>Mac &amp;amp; <b>cheese</b></p><p>< 5 or > 9\x00</p>") == "Mac & cheese\n< 5 or > 9"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("0123456789 ./,-:½PTHMDhourminsev") | st.floats() | st.integers())
def test_any_value_gives_a_sound_figure_or_none(value):
    assert minutes(value) is None or minutes(value) >= 1
    assert servings(value) is None or 0.1 <= servings(value) <= 1000
    assert all(figure >= 0 for figure in (stated_nutrition({"calories": value}) or {}).values())
