"""The starter library, as a whole: it is complete, readable by the gate, and feeds restricted eaters."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from mealplanner.vocabulary import ALLERGENS, KCAL_PER_GRAM, MEAL_TYPES
from recipes.foods import Eater, analyse, check, load_catalogue
from recipes.starter import read_starter

WEEK = ("breakfast", "lunch", "dinner") * 7

# Per serving, by a recipe's main meal type. Wide enough for a light dish, narrow enough for a slipped digit.
CALORIES = {
    "breakfast": (200, 700),
    "lunch": (280, 800),
    "dinner": (350, 1000),
    "snack": (60, 400),
    "dessert": (100, 550),
    "late_snack": (60, 400),
}
SIDE_CALORIES = (25, 300)

# Words that describe a food without naming it, so that finding one in a method proves nothing.
DESCRIPTIONS = {"and", "of", "the", "fresh", "dried", "ground", "frozen", "large", "small", "red", "green"}

TOAST = """
[toast]
title = "Toast"
description = "Hot and crisp."
cuisine = "British"
meal_types = ["breakfast"]
servings = 1
prep_time_minutes = 1
cook_time_minutes = 2
ingredients = ["2 slices bread"]
instructions = ["Toast the bread."]
"""


@pytest.fixture(scope="module")
def library():
    return read_starter()


@pytest.fixture(scope="module")
def analysed(library):
    catalogue = load_catalogue()
    return [
        (
            recipe,
            analyse(
                lines=recipe.ingredients,
                steps=recipe.instructions,
                servings=recipe.servings,
                catalogue=catalogue,
                title=recipe.title,
            ),
        )
        for recipe in library
    ]


@pytest.fixture(scope="module")
def mains(analysed):
    return [(recipe, analysis) for recipe, analysis in analysed if recipe.role != "side"]


@cache
def stems(text):
    words = set(re.findall(r"[^\W\d]+", text.lower())) - DESCRIPTIONS
    return {re.sub(r"(ies|ves|es|s|e|y|i|f)$", "", word) for word in words}


def meals_filled(slots, recipes):
    """The most slots that can each have a recipe of their own: a maximum matching, by augmenting paths."""
    choices = {meal: [recipe.slug for recipe in recipes if meal in recipe.meal_types] for meal in set(slots)}
    slot_of = {}

    def fill(slot, tried):
        for slug in choices[slots[slot]]:
            if slug not in tried:
                tried.add(slug)
                if slug not in slot_of or fill(slot_of[slug], tried):
                    slot_of[slug] = slot
                    return True
        return False

    return sum(fill(slot, set()) for slot in range(len(slots)))


def fitting(analysed, eater):
    catalogue = load_catalogue()
    return [recipe for recipe, analysis in analysed if check(analysis.profile, [eater], catalogue).fits]


def test_the_library_has_at_least_300_recipes(library):
    assert len(library) >= 300


@pytest.mark.parametrize("meal_type", MEAL_TYPES)
def test_every_meal_type_has_two_weeks_of_recipes(mains, meal_type):
    assert sum(meal_type in recipe.meal_types for recipe, _ in mains) >= 14


def test_there_are_120_dinners_and_half_are_done_in_35_minutes(mains):
    dinners = [recipe for recipe, _ in mains if "dinner" in recipe.meal_types]
    assert len(dinners) >= 120
    assert sum(recipe.total_time_minutes <= 35 for recipe in dinners) >= len(dinners) / 2


def test_titles_are_distinct(library):
    counts = Counter(recipe.title.casefold() for recipe in library)
    assert [title for title, count in counts.items() if count > 1] == []


def test_the_total_time_covers_preparing_and_cooking(library):
    assert [
        recipe.slug
        for recipe in library
        if not 0 < recipe.prep_time_minutes + recipe.cook_time_minutes <= recipe.total_time_minutes
    ] == []


def test_every_line_and_method_is_recognised(analysed):
    assert [(recipe.slug, line) for recipe, analysis in analysed for line in analysis.unrecognized] == []


def test_every_line_counts_towards_nutrition(analysed):
    assert [
        (recipe.slug, line) for recipe, analysis in analysed for line in analysis.nutrition.uncounted
    ] == []


def test_every_ingredient_is_used_in_the_method(analysed):
    assert [
        (recipe.slug, line.text)
        for recipe, analysis in analysed
        for line in analysis.lines
        if not stems(line.item) & stems(" ".join(recipe.instructions))
    ] == []


def test_no_food_is_named_only_in_the_method(analysed):
    assert [(recipe.slug, food) for recipe, analysis in analysed for food in analysis.method_only] == []


def test_calories_are_plausible_for_the_meal(analysed):
    implausible = []
    for recipe, analysis in analysed:
        least, most = SIDE_CALORIES if recipe.role == "side" else CALORIES[recipe.meal_types[0]]
        calories = analysis.nutrition.per_serving.calories
        if not least <= calories <= most:
            implausible.append((recipe.slug, round(calories)))
    assert implausible == []


@pytest.mark.parametrize(("diets", "allergies"), [({"vegan"}, 2), (set(), 4)], ids=["vegan", "omnivore"])
def test_any_combination_of_allergies_leaves_21_different_meals(mains, diets, allergies):
    catalogue = load_catalogue()
    meals = [(recipe, analysis) for recipe, analysis in mains if set(recipe.meal_types) & set(WEEK)]
    short = {}
    for allergens in combinations(ALLERGENS, allergies):
        eaters = [Eater("Sam", allergens=frozenset(allergens), diets=frozenset(diets))]
        safe = [recipe for recipe, analysis in meals if check(analysis.profile, eaters, catalogue).fits]
        if (filled := meals_filled(WEEK, safe)) < len(WEEK):
            short[allergens] = filled
    assert short == {}


@pytest.mark.parametrize(("meal_type", "least"), [("breakfast", 7), ("lunch", 17), ("dinner", 17)])
def test_there_are_light_meals_with_a_third_of_their_energy_from_protein(mains, meal_type, least):
    servings = [
        analysis.nutrition.per_serving for recipe, analysis in mains if meal_type in recipe.meal_types
    ]
    light = [serving for serving in servings if 300 <= serving.calories <= 600]
    assert sum(serving.protein_g * KCAL_PER_GRAM >= 0.33 * serving.calories for serving in light) >= least


def test_a_vegan_who_eats_no_gluten_or_legumes_has_two_weeks_of_dinners(mains):
    eater = Eater("Sam", diets=frozenset({"vegan", "gluten_free"}), avoid=("legumes",))
    assert sum("dinner" in recipe.meal_types for recipe in fitting(mains, eater)) >= 14


@pytest.mark.parametrize("dish", ["tacos", "pizza"])
def test_a_child_allergic_to_eggs_and_peanuts_has_a_month_of_taco_or_pizza_nights(mains, dish):
    safe = fitting(mains, Eater("Sam", allergens=frozenset({"eggs", "peanuts"})))
    quick = [recipe for recipe in safe if "dinner" in recipe.meal_types and recipe.total_time_minutes <= 35]
    assert sum(dish in recipe.title and "kid-friendly" in recipe.tags for recipe in quick) >= 4


def test_a_vegan_who_eats_no_gluten_or_legumes_has_quick_sides_and_sides_that_keep(analysed):
    eater = Eater("Sam", diets=frozenset({"vegan", "gluten_free"}), avoid=("legumes",))
    sides = [recipe for recipe in fitting(analysed, eater) if recipe.role == "side"]
    assert sum(side.total_time_minutes <= 20 for side in sides) >= 20
    assert sum("make-ahead" in side.tags for side in sides) >= 10


def test_top_ups_are_small_sides_for_one(analysed):
    top_ups = [(recipe, analysis) for recipe, analysis in analysed if "top-up" in recipe.tags]
    assert len(top_ups) >= 8
    for recipe, analysis in top_ups:
        assert (recipe.role, recipe.servings) == ("side", 1), recipe.slug
        assert 80 <= analysis.nutrition.per_serving.calories <= 200, recipe.slug


def test_the_matching_uses_a_recipe_once_and_moves_it_to_where_it_is_needed(tmp_path):
    either = TOAST.replace("[toast]", "[either]").replace('["breakfast"]', '["breakfast", "lunch"]')
    (tmp_path / "a.toml").write_text(either + TOAST)
    recipes = read_starter(tmp_path)
    assert meals_filled(("breakfast", "lunch"), recipes[:1]) == 1
    assert meals_filled(("breakfast", "lunch"), recipes) == 2


@pytest.mark.parametrize(("extra", "minutes"), [("", 3), ("total_time_minutes = 60", 60)])
def test_the_total_time_is_prep_plus_cook_unless_given(tmp_path, extra, minutes):
    (tmp_path / "a.toml").write_text(TOAST + extra)
    assert read_starter(tmp_path)[0].total_time_minutes == minutes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TOAST, "slug toast is already used"),
        (TOAST.replace("[toast]", "[rusk]").replace("servings", "serves"), "rusk .*serves"),
        (TOAST.replace("[toast]", "[rusk]").replace("breakfast", "brunch"), "rusk needs meal types"),
        ("[rusk\n", "line 1"),
    ],
    ids=["repeated slug", "unknown field", "unknown meal type", "broken TOML"],
)
def test_a_faulty_file_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(TOAST)
    (tmp_path / "b.toml").write_text(text)
    with pytest.raises(ValueError, match=rf"b\.toml: .*{cause}"):
        read_starter(tmp_path)
