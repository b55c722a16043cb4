"""Which swaps are proposed, and how a recipe reads with them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.foods import (
    Eater,
    Listed,
    RecipeText,
    Swap,
    analyse,
    check,
    load_catalogue,
    may_be_mended,
    propose_swaps,
    read_line,
    rewrite,
    swaps_in_brief,
)
from recipes.foods.swaps.rules import rules_for, swap_data

CATALOGUE = load_catalogue()
COELIAC = Eater("Cy", diets=frozenset({"gluten_free"}))
VEGAN = Eater("Vi", diets=frozenset({"vegan"}))
NO_EGG = Eater("Ed", allergens=frozenset({"eggs"}))
NO_PEANUT = Eater("Pia", allergens=frozenset({"peanuts"}))
NO_MILK = Eater("Mo", allergens=frozenset({"milk"}))
KOSHER = Eater("Kay", diets=frozenset({"kosher"}))


def profile_of(title, lines, steps):
    return analyse(title=title, lines=lines, steps=steps, servings=2, catalogue=CATALOGUE).profile


def cooked(eaters, title, lines, steps=()):
    """The swaps, lines and steps, or None unless the gate passes them."""
    profile = profile_of(title, lines, steps)
    if not may_be_mended(profile, check(profile, eaters, CATALOGUE)):
        return None
    text = RecipeText(title, tuple(Listed(line, "") for line in lines), tuple(steps))
    swaps = propose_swaps(text, profile, eaters, CATALOGUE)
    new = rewrite(text, swaps, CATALOGUE)
    lines, steps = [each.text for each in new.listed], [step for step in new.steps if step]
    return (swaps, lines, steps) if check(profile_of(title, lines, steps), eaters, CATALOGUE).fits else None


def test_the_data_names_only_foods_and_labels_that_are_read():
    assert rules_for("spaghetti")  # An unknown name in `of` or `but` raises here.
    for row in swap_data()["swaps"]:
        assert set(row.get("labels", ())) <= set(swap_data()["labels"].values())
        assert all(read_line(f"100 g {name}", CATALOGUE).recognized for name in row.get("use", ()))


@pytest.mark.parametrize(
    ("eaters", "line", "step", "use", "new_step"),
    [
        (
            [COELIAC],
            "400 g spaghetti",
            "Boil the pasta.",
            "400 g gluten-free spaghetti",
            "Boil the gluten-free pasta.",
        ),
        ([COELIAC], "2 tbsp light soy sauce", "Add the soy sauce.", "2 tbsp tamari", "Add the tamari."),
        (
            [COELIAC],
            "2 tbsp plain flour",
            "Stir in the flour.",
            "2 tbsp gluten-free flour",
            "Stir in the gluten-free flour.",
        ),
        (
            [NO_EGG],
            "3 tbsp mayonnaise",
            "Add the mayonnaise.",
            "3 tbsp egg-free mayonnaise",
            "Add the egg-free mayonnaise.",
        ),
        (
            [COELIAC, NO_EGG],
            "2 slices bread",
            "Toast the bread.",
            "2 slices gluten-free egg-free bread",
            "Toast the gluten-free egg-free bread.",
        ),
        (
            [NO_PEANUT],
            "1 tbsp peanut oil",
            "Heat the oil.",
            "1 tbsp sunflower oil",
            "Heat the sunflower oil.",
        ),
        (
            [VEGAN],
            "500 ml hot chicken stock",
            "Add the stock.",
            "500 ml hot vegetable stock",
            "Add the vegetable stock.",
        ),
        ([VEGAN], "1 tbsp honey", "Add the honey.", "1 tbsp maple syrup", "Add the maple syrup."),
        ([VEGAN], "200 ml whole milk", "Add the milk.", "200 ml oat milk", "Add the oat milk."),
        ([VEGAN, COELIAC], "200 ml milk", "Add the milk.", "200 ml soya milk", "Add the soya milk."),
        ([VEGAN], "1 tbsp butter", "Fry in the butter.", "1 tbsp olive oil", "Fry in the olive oil."),
        ([VEGAN], "30 g butter", "Melt the butter.", "30 g dairy-free spread", "Melt the dairy-free spread."),
    ],
)
def test_a_swap_keeps_the_amount_and_renames_the_food_in_the_method(eaters, line, step, use, new_step):
    assert cooked(eaters, "Supper", ["2 leeks", line], [step]) == (
        (Swap(line, use),),
        ["2 leeks", use],
        [new_step],
    )


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("Scatter with the peanuts and coriander.", ["Scatter with coriander."]),
        ("Top with the coriander, lime and chopped peanuts.", ["Top with the coriander and lime."]),
        ("Sprinkle with the peanuts and serve.", ["Serve."]),
        ("Stir in the lime, then top with the peanuts.", ["Stir in the lime."]),
        ("Garnish with a few peanuts, if using.", []),
    ],
)
def test_a_garnish_leaves_the_method_too(step, left):
    lines = ["200 g rice", "1 lime", "10 g fresh coriander", "30 g peanuts, to serve"]
    swaps, kept, steps = cooked([NO_PEANUT], "Green rice", lines, [step])

    assert (kept, steps) == (lines[:3], left)
    assert swaps_in_brief(swaps) == "without peanuts"


def test_a_serving_suggestion_and_an_egg_wash_are_left_off():
    swaps, _, steps = cooked([COELIAC], "Dal", ["200 g red lentils"], ["Simmer. Serve hot with naan."])
    assert (swaps, steps) == ((Swap("Serve hot with naan.", "Serve hot."),), ["Simmer. Serve hot."])

    lines = ["320 g puff pastry", "2 leeks", "1 egg, beaten, to glaze"]
    _, kept, steps = cooked([NO_EGG], "Leek parcels", lines, ["Brush with the beaten egg and bake."])
    assert (kept, steps) == (lines[:2], ["Bake."])


def test_a_diet_that_keeps_foods_apart_gets_its_milk_swapped():
    lines = ["400 g chicken thighs", "30 g butter", "100 ml single cream"]
    assert cooked([KOSHER], "Chicken supper", lines)[1][1:] == ["30 g dairy-free spread", "100 ml oat cream"]


@pytest.mark.parametrize(
    ("eater", "title", "lines", "step"),
    [
        (NO_EGG, "Meringues", ["4 egg whites", "200 g sugar"], "Whisk the egg whites."),
        (NO_EGG, "Leek bake", ["2 leeks", "2 eggs, plus 1 to glaze"], ""),
        (COELIAC, "Little treats", ["50 g plain flour", "1 tsp baking powder", "1 egg"], ""),
        (COELIAC, "Supper", ["50 g plain flour", "1 egg", "100 ml milk"], "Whisk to a batter."),
        (COELIAC, "Supper", ["300 g plain flour", "1 tsp salt"], ""),
        (NO_MILK, "Cheese omelette", ["3 eggs", "30 g cheddar (optional)"], ""),
        (NO_MILK, "Butter chicken", ["400 g chicken thighs", "30 g butter"], ""),
        (VEGAN, "Honey carrots", ["4 carrots", "1 tbsp honey"], ""),
        (NO_PEANUT, "Peanut rice", ["200 g rice", "30 g peanuts, to serve"], ""),
        (NO_PEANUT, "Green rice", ["200 g rice", "60 g peanuts, plus more to serve"], ""),
        (NO_PEANUT, "Green rice", ["200 g rice", "30 g peanuts, to serve"], "Blend half the peanuts."),
        (NO_PEANUT, "Green rice", ["200 g rice", "1 tbsp peanut oil"], "Stir in some peanut butter."),
        (VEGAN, "Soup", ["2 leeks", "500 ml chicken stock"], "Add the stock and the chicken."),
        (VEGAN, "Supper", ["2 leeks", "30 g butter"], "Butter the dish."),
        (COELIAC, "Supper", ["2 leeks"], "Top with the puff pastry and bake."),
        (COELIAC, "Supper", ["200 g penne", "1 tbsp zorble"], ""),
        (COELIAC, "Supper", ["200 g penne", "1 tbsp soy sauce", "1 tbsp plain flour", "2 slices bread"], ""),
    ],
)
def test_no_swap_is_offered_that_a_cook_or_the_gate_would_refuse(eater, title, lines, step):
    assert cooked([eater], title, lines, [step] if step else []) is None


# Each line with its name in a method, and what it holds, written here and not asked of the catalogue.
PANTRY = {
    "200 g spaghetti": ("spaghetti", {"gluten"}),
    "200 g egg noodles": ("egg noodles", {"gluten", "eggs"}),
    "2 tbsp soy sauce": ("soy sauce", {"gluten", "soy"}),
    "2 tbsp plain flour": ("flour", {"gluten"}),
    "3 tbsp mayonnaise": ("mayonnaise", {"eggs"}),
    "2 eggs": ("eggs", {"eggs"}),
    "30 g butter": ("butter", {"milk"}),
    "200 ml milk": ("milk", {"milk"}),
    "20 g Parmesan, to serve": ("Parmesan", {"milk"}),
    "1 tbsp peanut oil": ("peanut oil", {"peanuts"}),
    "30 g peanuts, to serve": ("peanuts", {"peanuts"}),
}
STEPS = ["Add the {}.", "Top with the {} and serve.", "Serve with {}.", "Mix the leeks and {}."]


@settings(max_examples=120)
@given(
    lines=st.lists(st.sampled_from(sorted(PANTRY)), min_size=1, max_size=3, unique=True),
    unlisted=st.lists(st.sampled_from(sorted(PANTRY)), max_size=1),
    step=st.sampled_from(STEPS),
    allergens=st.frozensets(st.sampled_from(["gluten", "eggs", "milk", "peanuts", "soy"]), min_size=1),
)
def test_no_swapped_dish_breaks_its_eaters_rules(lines, unlisted, step, allergens):
    named = [*lines, *unlisted]
    steps = [step.format(PANTRY[line][0]) for line in named]
    result = cooked([Eater("Al", allergens)], "Supper", ["2 leeks", *lines], steps)
    if result is None:
        return
    swaps, new_lines, new_steps = result
    assert 1 <= len(swaps) <= 3
    for line in new_lines:
        read = read_line(line, CATALOGUE)
        assert read.recognized and allergens.isdisjoint(read.allergens + read.may_contain)
    for line in named:
        name, holds = PANTRY[line]
        if holds & allergens:
            assert line not in new_lines and step.format(name) not in new_steps
