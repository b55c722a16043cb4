import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.importing.values import minutes, plain_text, servings, stated_nutrition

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
    "4 Portionen": 4, "": None, "a dozen rolls": 12, "1 1/2 cups": 1.5,
}  # fmt: skip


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
