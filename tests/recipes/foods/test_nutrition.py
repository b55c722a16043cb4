import pytest

from recipes.foods.analysis import analyse


@pytest.fixture
def cook(catalogue):
    return lambda *lines, servings=2: analyse(lines=lines, steps=[], servings=servings, catalogue=catalogue)


def test_a_serving_is_the_sum_of_its_lines(cook):
    nutrition = cook("For the icing:", "100 g sugar", "100 g butter", servings=4).nutrition
    # USDA SR28: 387 and 717 kcal in 100 g.
    assert nutrition.per_serving.calories == 276
    assert [(share.text, share.grams) for share in nutrition.breakdown] == [
        ("100 g sugar", 100),
        ("100 g butter", 100),
    ]
    assert (nutrition.basis, nutrition.uncounted) == ("computed", ())


@pytest.mark.parametrize(
    "line",
    [
        "salt and pepper",
        "parsley, to garnish",
        "cooking spray",
        "50 g walnuts (optional)",
        "butter, for greasing",
    ],
)
def test_a_trifle_is_listed_as_uncounted_and_leaves_the_figures_whole(cook, line):
    nutrition = cook("100 g sugar", line).nutrition
    assert (nutrition.basis, nutrition.uncounted, nutrition.per_serving.calories) == (
        "computed",
        (line,),
        193.5,
    )


@pytest.mark.parametrize("line", ["200 g zorble", "chicken thighs", "3 plain flour"])
def test_a_line_that_cannot_be_weighed_makes_it_partial(cook, line):
    nutrition = cook("100 g sugar", line).nutrition
    assert (nutrition.basis, nutrition.uncounted) == ("partial", (line,))


def test_deep_frying_oil_is_bought_but_mostly_not_eaten(cook):
    analysis = cook("1 kg potatoes", "900 g sunflower oil, for deep-frying")
    assert analysis.nutrition.breakdown[1].grams == 100
    assert analysis.needs["sunflower oil"] == 900


def test_no_servings_counts_as_one(cook):
    assert cook("100 g sugar", servings=0).nutrition.per_serving.calories == 387


def test_needs_add_up_and_leave_out_water(cook):
    assert cook("100 g rice", "50 g rice", "1 l water", "salt").needs == {"rice": 150, "salt": None}


@pytest.mark.parametrize(
    ("lines", "protein"),
    [
        (["300 g chicken breast", "2 rashers bacon"], "chicken"),
        (["200 g red lentils", "1 l chicken stock"], "pulses"),
        (["200 g pasta", "1 anchovy"], ""),
    ],
)
def test_the_main_protein_is_what_the_dish_is_built_on(cook, lines, protein):
    assert cook(*lines).main_protein == protein


def test_an_unknown_line_leaves_a_recipe_with_no_diets(cook):
    assert "vegan" in cook("1 onion").diets
    assert (cook("1 onion", "1 zorble").diets, cook("1 zorble").unrecognized) == ((), ("1 zorble",))


def test_an_unclear_amount_makes_it_partial_even_for_a_seasoning(cook):
    nutrition = cook("100 g sugar", "1.125 g salt").nutrition
    assert (nutrition.basis, nutrition.uncounted) == ("partial", ("1.125 g salt",))


@pytest.mark.parametrize(
    ("line", "is_counted"),
    [
        ("2 apples, peeled if desired", True),
        ("200 g chicken thighs, skin-on (can also use skinless if desired)", True),
        ("50 g walnuts, chopped, if desired", False),
        ("50 g walnuts if desired", False),
        ("50 g cream, to serve if you like", False),
        ("50 g walnuts, chopped optional", False),
    ],
)
def test_a_wish_in_a_note_does_not_make_the_food_optional(cook, line, is_counted):
    assert cook("100 g sugar", line).nutrition.uncounted == (() if is_counted else (line,))


@pytest.mark.parametrize(
    ("title", "lines", "servings", "why"),
    [
        ("Roast beef", ["1 rump steak", "2 tsp oil"], 6, "too little"),
        ("Spaghetti with garlic", ["1.5 g spaghetti", "2 tbsp olive oil", "2 l water"], 4, "too little"),
        ("Syrup", ["100 g sugar"], 500, "too little"),
        ("Steak and chips", ["steak, to serve", "1 kg potatoes"], 4, "steak of the title"),
        ("Pound cake", ["250 g butter", "250 g sugar", "250 g flour"], 1, "more than anyone eats"),
        ("Salad", ["400 cucumbers"], 24, "more than anyone eats"),
        ("Roast chicken", ["1 whole chicken", "1 cup salt"], 4, "more salt"),
    ],
)
def test_an_impossible_serving_is_not_called_computed(catalogue, title, lines, servings, why):
    nutrition = analyse(title=title, lines=lines, steps=[], servings=servings, catalogue=catalogue).nutrition
    assert nutrition.basis == "partial"
    assert why in nutrition.doubt


@pytest.mark.parametrize(
    ("title", "lines", "servings"),
    [
        ("Smoked picanha", ["1 whole picanha steak with fat cap on", "salt", "2 tsp oil"], 6),
        ("Meatballs", ["500 g beef mince", "1 egg"], 24),
        ("Steak sauce", ["4 tbsp ketchup", "1 tbsp vinegar"], 6),
        ("Cucumber soup", ["2 cucumbers", "500 ml vegetable stock"], 4),
        ("Lentil soup", ["300 g lentils", "bacon, to serve"], 4),
    ],
)
def test_a_small_serving_may_be_right(catalogue, title, lines, servings):
    nutrition = analyse(title=title, lines=lines, steps=[], servings=servings, catalogue=catalogue).nutrition
    assert (nutrition.basis, nutrition.doubt) == ("computed", "")
