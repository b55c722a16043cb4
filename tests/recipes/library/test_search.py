import pytest

from recipes.embeddings import download, has_runtime
from tests.recipes.samples import add_recipe, titles_found
from tests.web.refusals import assert_refused


@pytest.fixture
def no_embedding_model(database, monkeypatch, tmp_path):
    monkeypatch.setattr(download, "folder", lambda: tmp_path)


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("chicken tikka masala", "Chicken tikka masala"),
        ("RISOTTO", "Mushroom risotto"),
        ("shaksh", "Shakshuka with feta"),
        ("fish pies", "Fish pie"),
        ("shepherd's pie", "Shepherd's pie"),
        ("eggplant mozzarella", "Aubergine and mozzarella bake"),
        ("shrimp linguine", "Prawn linguine with chilli and garlic"),
        ("creme caramel", "Crème caramel"),
        ("lasagna", "Beef lasagne"),
        ("spagetti bolognaise", "Spaghetti bolognese"),
        ("mushrom risoto", "Mushroom risotto"),
        ("tiramisou", "Tiramisu glasses"),
        ("rosti", "Potato rösti with garlic mushrooms"),
        ("spag bol", "Spaghetti bolognese"),
        ("mac and cheese", "Macaroni cheese with broccoli"),
        ("leek and potato suop", "Leek and potato soup"),
        ("omlet", "Mushroom and cheddar omelette"),
        ("eggp", "Aubergine and mozzarella bake"),
        ("beef stirfry", "Beef and broccoli stir-fry"),
        ("swedish meat balls", "Swedish meatballs with potatoes"),
        ("a recipe for fish pie", "Fish pie"),
        ("fajtas", "Chicken fajitas"),
    ],
)
def test_words_and_near_spellings_find_a_recipe_with_no_embedding_model(
    api, no_embedding_model, words, title
):
    assert titles_found(api, words)[0] == title


def test_a_new_recipe_is_found_at_once_by_an_ingredient_and_only_at_home(api, stranger):
    recipe = add_recipe(api, ingredients=["1 kohlrabi"])

    assert recipe["title"] in titles_found(api, "kohlrabi")
    assert recipe["title"] not in titles_found(stranger, recipe["title"])


@pytest.mark.parametrize(
    ("words", "title"), [("ice cream", "Raspberry sorbet"), ("hot chocolate before bed", "Bedtime cocoa")]
)
def test_meaning_finds_what_shares_no_word(api, words, title):
    if not (has_runtime() and download.is_downloaded()):
        pytest.skip("The embedding model could not be downloaded.")
    assert title in titles_found(api, words)


@pytest.mark.parametrize(
    "words", ["xqzvkj", "asdf qwerty", "tax return", "chair", "paint", "train timetable", "!!! & | :* (", "'"]
)
def test_nonsense_finds_nothing(api, words):
    assert titles_found(api, words) == []


def test_filters_keep_to_the_meal_and_to_what_everyone_may_eat(api):
    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["eggs"]}]})
    unverified = add_recipe(api, meal_types=["breakfast"], ingredients=["1 cup zorblat"])
    every = api.get("/api/recipes?meal_type=breakfast&page_size=200").json()["results"]
    fitting = api.get("/api/recipes?meal_type=breakfast&page_size=200&fits=true").json()["results"]

    assert all("breakfast" in recipe["meal_types"] for recipe in every)
    assert unverified in every and unverified not in fitting
    assert 10 < len(fitting) < len(every) - 10
    assert not any("eggs" in recipe["allergens"] + recipe["may_contain"] for recipe in fitting)


@pytest.mark.parametrize(
    ("field", "value"), [("q", "a\x00b"), ("q", "x" * 201), ("meal_type", "tea"), ("fits", "perhaps")]
)
def test_a_bad_search_names_the_parameter(api, field, value):
    assert_refused(api.get("/api/recipes", {field: value}), field=field)


def energy_from(nutrient, recipe):
    return 4 * recipe["nutrition"][nutrient] / recipe["nutrition"]["calories"]


def found(api, q, **filters):
    return api.get("/api/recipes", {"q": q, "page_size": 200, **filters}).json()["results"]


@pytest.mark.parametrize(
    ("words", "holds"),
    [
        ("vegetarian", lambda recipe: "vegetarian" in recipe["diets"]),
        ("vegitarian curry", lambda recipe: "vegetarian" in recipe["diets"]),
        (
            "dairy-free desserts",
            lambda recipe: "dairy_free" in recipe["diets"] and "dessert" in recipe["meal_types"],
        ),
        (
            "quick dinner",
            lambda recipe: recipe["total_time_minutes"] <= 30 and "dinner" in recipe["meal_types"],
        ),
        (
            "snack no nuts or eggs",
            lambda recipe: not {"peanuts", "tree_nuts", "eggs"} & {*recipe["allergens"]},
        ),
        ("kosher dinner", lambda recipe: "kosher" in recipe["diets"]),
        ("alpha-gal stew", lambda recipe: "no_mammal" in recipe["diets"]),
        ("dinner without mammal meat", lambda recipe: "no_mammal" in recipe["diets"]),
        ("meat-free dinner", lambda recipe: "vegetarian" in recipe["diets"]),
        ("high protein", lambda recipe: energy_from("protein_g", recipe) >= 0.25),
        ("hihg protien chicken", lambda recipe: energy_from("protein_g", recipe) >= 0.25),
        (
            "low-carb dinner, high in protein",
            lambda recipe: (
                energy_from("carbs_g", recipe) <= 0.26 and energy_from("protein_g", recipe) >= 0.25
            ),
        ),
        ("soup without onions", lambda recipe: "onion" not in str(recipe["ingredients"])),
    ],
)
def test_a_diet_a_meal_or_a_food_to_leave_out_narrows_the_search(api, words, holds):
    recipes = found(api, words)

    assert recipes and [recipe["title"] for recipe in recipes if not holds(recipe)] == []


@pytest.mark.parametrize("title", ["Dinner rolls", "No-bake slice", "Quick kimchi", "Vegan zorblat"])
def test_such_words_still_find_a_recipe_that_has_them_in_its_name(api, title):
    add_recipe(api, title=title, meal_types=[], cook_time_minutes=90, ingredients=["1 cup zorblat"])

    assert titles_found(api, title)[0] == title


def test_a_filter_only_takes_results_away(api):
    assert titles_found(api, "curry", meal_type="dessert") == []
    assert set(titles_found(api, "chiken", cuisine="indian")) < set(titles_found(api, "chiken"))


def test_a_recipe_that_is_only_partly_counted_is_not_called_low_carb(api):
    add_recipe(api, title="Counted", ingredients=["400 g salmon"])
    add_recipe(api, title="Uncounted", ingredients=["400 g salmon", "500 g zorblat"])

    assert {"Counted", "Uncounted"} & {recipe["title"] for recipe in found(api, "low carb")} == {"Counted"}
