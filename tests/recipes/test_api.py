import pytest

from recipes.models import Recipe
from tests.recipes.samples import STEW, add_recipe
from tests.web.refusals import assert_refused


def test_a_recipe_of_plain_strings_comes_back_read_and_computed(api):
    recipe = add_recipe(api)

    assert api.get(f"/api/recipes/{recipe['id']}").json() == recipe
    assert [(line["quantity"], line["unit"]) for line in recipe["ingredients"]] == [
        (200, "g"),
        (2, None),
        (1, "tbsp"),
    ]
    assert recipe["ingredients"][1]["preparation"] == "diced"
    assert recipe["instructions"][1] == {"step": 2, "instruction": STEW["instructions"][1]}
    assert recipe["total_time_minutes"] == 30
    assert recipe["nutrition"]["basis"] == "computed"
    # Half of 710 kcal of lentils, 50 of carrots and 120 of oil.
    assert recipe["nutrition"]["calories"] == pytest.approx(440, rel=0.1)
    assert (recipe["allergens"], recipe["unrecognized"]) == ([], [])
    assert "vegan" in recipe["diets"]


def test_ingredients_may_be_given_in_parts(api):
    parts = [
        {"item": "milk", "quantity": 4, "unit": "fl_oz"},
        {"item": "onion", "quantity": 0.5, "preparation": "sliced"},
        {"item": "salt", "quantity": "to taste"},
    ]
    lines = add_recipe(api, ingredients=parts)["ingredients"]

    assert [line["text"] for line in lines] == ["4 fl oz milk", "0.5 onion, sliced", "salt, to taste"]


@pytest.mark.parametrize("address", ["example.com", "www.example.co.uk/stew?a=1"])
def test_a_source_with_no_scheme_is_taken_for_https(api, address):
    assert add_recipe(api, source_url=address)["source_url"] == f"https://{address}"


def test_claims_about_diets_and_allergens_never_count(api):
    claims = {"tags": ["dairy-free"], "diets": ["vegan"], "allergens": []}
    recipe = add_recipe(api, ingredients=["50 g butter"], instructions=[], **claims)

    assert recipe["allergens"] == ["milk"]
    assert not {"vegan", "dairy_free"} & set(recipe["diets"])


def test_stated_nutrition_is_shown_only_where_computing_fails(api):
    stated = {"calories": 123}
    unknown = add_recipe(api, ingredients=["200 g zorblat"], instructions=[], nutrition=stated)

    assert (unknown["nutrition"]["basis"], unknown["nutrition"]["calories"]) == ("stated", 123)
    assert unknown["unrecognized"] == ["200 g zorblat"]
    assert add_recipe(api, nutrition=stated)["nutrition"]["basis"] == "computed"


def test_a_recipe_of_150_lines_with_one_of_1000_characters_is_accepted(api):
    lines = ["1 carrot"] * 149 + [("1 onion, " + "very " * 200)[:999] + "x"]

    assert [line["text"] for line in add_recipe(api, ingredients=lines)["ingredients"]] == lines


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("title", "  "),
        ("servings", 0),
        ("servings", True),
        ("meal_types", ["elevenses"]),
        ("ingredients", []),
        ("ingredients", ["", " "]),
        ("ingredients", ["x" * 1001]),
        ("ingredients", ["1 egg"] * 201),
        ("ingredients", [{"quantity": 2}]),
        ("ingredients", [{"item": "egg", "quantity": True}]),
        ("ingredients", [{"item": 7}]),
        ("prep_time_minutes", -1),
        ("source_url", "javascript:alert(1)"),
        ("source_url", "http://["),
    ],
)
def test_a_bad_field_is_named_and_no_recipe_is_made(api, household, field, value):
    assert_refused(api.post("/api/recipes", STEW | {field: value}), field=field)
    assert not household.recipes.exists()


@pytest.mark.parametrize("amount", ["9" * 400, "1/0", "0", "0." + "0" * 400 + "1", "1e999", "1-" + "9" * 400])
def test_an_absurd_amount_breaks_nothing(api, amount):
    line = f"{amount} kg rice"

    assert add_recipe(api, ingredients=[line])["ingredients"][0]["text"] == line
    assert api.post("/api/ingredients/parse", {"lines": [line]}).status_code == 200


def test_pages_of_the_list_cover_the_library_once_with_our_own_first(api):
    own = add_recipe(api)
    page, ids = {"next": "/api/recipes?page_size=150"}, []
    while page["next"]:
        page = api.get(page["next"]).json()
        ids += [recipe["id"] for recipe in page["results"]]

    assert ids[0] == own["id"]
    assert len(set(ids)) == len(ids) == page["count"] == Recipe.objects.count()


def test_lines_are_parsed_in_order_and_a_heading_is_recognised(api):
    lines = ["For the sauce:", "2-3 tbsp tahini", "1 cup zorblat"]
    heading, tahini, unknown = api.post("/api/ingredients/parse", {"lines": lines}).json()["results"]

    assert (heading["recognized"], heading["foods"]) == (True, [])
    assert (tahini["quantity"], tahini["quantity_max"], tahini["unit"]) == (2, 3, "tbsp")
    assert (tahini["foods"], tahini["allergens"]) == (["tahini"], ["sesame"])
    assert (unknown["text"], unknown["recognized"]) == (lines[2], False)


def test_up_to_500_lines_are_parsed_at_once(api):
    assert len(api.post("/api/ingredients/parse", {"lines": ["1 egg"] * 500}).json()["results"]) == 500
    assert_refused(api.post("/api/ingredients/parse", {"lines": ["1 egg"] * 501}), field="lines")
