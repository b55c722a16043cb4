import re

import pytest

from recipes.models import Recipe
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, submit, words_of


def test_search_shows_results_and_htmx_gets_them_alone(pages):
    whole = pages.get("/recipes", {"q": "risotto"})
    fragment = pages.get("/recipes", {"q": "risotto"}, headers={"HX-Request": "true", "HX-Target": "results"})

    assert "Mushroom risotto" in whole.text and "Mushroom risotto" in fragment.text
    assert "<html" in whole.text and "<html" not in fragment.text
    assert "Mushroom risotto" not in pages.get("/recipes", {"q": "xqzvkj"}).text


def test_a_recipe_is_scaled_and_converted_on_request(pages, api):
    path = f"/recipes/{add_recipe(api)['id']}"

    assert "200 g red lentils" in words_of(pages.get(path))
    assert "600 g red lentils 6 carrots" in words_of(pages.get(path, {"servings": 6}))
    assert re.search(r"(cups?|oz) red lentils 2 carrots", words_of(pages.get(path, {"units": "us"})))


@pytest.mark.parametrize("servings", ["0", "nan", "1e400", "two", "\x00"])
def test_impossible_servings_are_refused_by_name(pages, api, servings):
    answer = pages.get(f"/recipes/{add_recipe(api)['id']}", {"servings": servings})

    assert answer.status_code == 400 and "servings" in answer.text


@pytest.mark.parametrize("amount", ["9" * 400, "1/0", "0", "0." + "0" * 400 + "1"], ids=range(4))
def test_a_recipe_with_an_absurd_amount_still_opens(pages, api, amount):
    recipe = add_recipe(api, ingredients=[f"{amount} kg rice", f"{amount} eggs"])

    assert "rice" in pages.get(f"/recipes/{recipe['id']}", {"servings": 1000, "units": "us"}).text


def test_a_recipes_page_names_the_person_and_the_line_that_do_not_agree(pages, api):
    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["sesame"]}]})
    recipe = add_recipe(api, ingredients=["1 tbsp tahini"])
    verdict = words_of(pages.get(f"/recipes/{recipe['id']}")).partition("Ingredients")[0]

    assert "Mia" in verdict and "tahini" in verdict


def test_a_recipe_is_added_edited_and_removed(pages, household):
    typed = {"ingredients": "2 eggs\r\n\r\n10 g butter", "instructions": "1. Beat.\r\n# Pan\r\n2. Fry."}
    added = submit(pages, "/recipes/new", title="Omelette", **typed)
    recipe = household.recipes.get()
    assert added.url == f"/recipes/{recipe.id}"
    assert (recipe.lines, recipe.instructions) == (["2 eggs", "10 g butter"], ["Beat.", "Fry."])

    submit(pages, f"{added.url}/edit", ingredients="2 eggs")
    assert (household.recipes.get().allergens, household.recipes.get().steps) == (["eggs"], recipe.steps)

    pages.post(f"{added.url}/remove")
    assert not household.recipes.exists()


def test_editing_a_shared_recipe_leads_to_a_copy_with_nothing_else_changed(pages, api):
    shared = Recipe.objects.get(title="Mushroom risotto")
    answer = submit(pages, f"/recipes/{shared.id}/edit", title="Our risotto")
    original, copy = api.get(f"/api/recipes/{shared.id}").json(), api.get(f"/api{answer.url}").json()

    assert {name for name in copy if copy[name] != original[name]} == {"id", "title", "shared"}


def test_a_refused_recipe_keeps_what_was_typed(pages, household):
    answer = submit(pages, "/recipes/new", title="Omelette", ingredients="2 eggs", servings="0")

    assert answer.status_code == 400
    assert (form_of(answer)["title"], form_of(answer)["ingredients"]) == (["Omelette"], ["2 eggs"])
    assert not household.recipes.exists()


def test_a_page_shows_how_each_line_was_read(pages, api):
    recipe = add_recipe(
        api,
        ingredients=["2 tbsp tahini", "1 onion, cut into zorbles", "1 <b>lemon tart"],
        instructions=["Pour the tarator over."],
    )
    path = f"/recipes/{recipe['id']}/checked"

    assert path in pages.get(f"/recipes/{recipe['id']}").text
    shown = words_of(pages.get(path))
    assert "2 tbsp an amount tahini tahini Contains sesame" in shown
    assert "zorbles part of a remark" in shown
    assert "Pour the tarator over. tarator Doubt" in shown
    assert "lemon tart Doubt: may be a product with more in it" in shown


def test_the_page_and_the_api_say_why_an_amount_or_a_serving_is_in_doubt(pages, api):
    unclear = add_recipe(api, ingredients=["200 g red lentils", "2 250 g butter"])
    huge = add_recipe(api, ingredients=["2 kg red lentils"])
    why = "“2 250” could be 2250 or 2 × 250."
    parsed = api.post("/api/ingredients/parse", {"lines": ["2 250 g butter"]}).json()["results"]

    assert [line["amount_doubt"] for line in unclear["ingredients"] + parsed] == ["", why, why]
    assert (unclear["nutrition"]["basis"], huge["nutrition"]["basis"]) == ("partial", "partial")
    assert f"Amount unclear {why}" in words_of(pages.get(f"/recipes/{unclear['id']}"))
    assert huge["nutrition"]["doubt"] in words_of(pages.get(f"/recipes/{huge['id']}"))
