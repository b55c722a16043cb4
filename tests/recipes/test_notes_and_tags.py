from recipes.models import Recipe
from tests.recipes.samples import add_recipe, titles_found
from tests.web.reading import submit


def test_typed_notes_keep_their_lines_and_reach_the_gate_and_the_stove(api, pages):
    id = add_recipe(api, instructions=["Rinse the lentils (see Note 2).", "Simmer."])["id"]

    submit(pages, f"/recipes/{id}/edit", notes="1. It <keeps>.\r\n2. Top with peanuts.")
    recipe = api.get(f"/api/recipes/{id}").json()
    cooking = pages.get(f"/recipes/{id}/cook").text

    assert (recipe["notes"], recipe["allergens"]) == ("1. It <keeps>.\n2. Top with peanuts.", ["peanuts"])
    assert "<p>1. It &lt;keeps&gt;.</p><p>2. Top with peanuts.</p>" in pages.get(f"/recipes/{id}").text
    assert (cooking.count("1. It &lt;keeps"), cooking.count("2. Top with peanuts.")) == (1, 2)
    assert "amounts in the notes, have not" in pages.get(f"/recipes/{id}/cook?servings=7").text
    assert api.patch(f"/api/recipes/{id}", {"notes": None}).json()["allergens"] == []
    assert api.patch(f"/api/recipes/{id}", {"notes": "x" * 20_001}).status_code == 400


def test_a_copy_of_a_shared_recipe_has_its_notes(api):
    shared = add_recipe(api, notes="It keeps.")["id"]
    Recipe.objects.filter(id=shared).update(household=None)

    copy = api.patch(f"/api/recipes/{shared}", {"title": "Ours"}).json()

    assert copy["id"] != shared and copy["notes"] == "It keeps."


def test_a_tag_leads_to_the_recipes_that_have_all_of_it(api, pages):
    id = add_recipe(api, title="One", tags=["Mum & Dad"])["id"]
    add_recipe(api, title="Two", tags=["mum & dad"])
    add_recipe(api, title="Three", tags=["Mum & Dad’s"])

    assert 'href="/recipes?tag=Mum%20%26%20Dad"' in pages.get(f"/recipes/{id}").text
    assert sorted(titles_found(api, tag="Mum & Dad")) == ["One", "Two"]
    assert titles_found(api, tag="Dad") == []


def test_the_foods_page_lists_every_unknown_food(api, pages):
    names = [f"zorb{first}{last}x" for first in "bcdfg" for last in "klmnp"]
    add_recipe(api, ingredients=[f"1 cup {name}" for name in names])

    page = pages.get("/foods").text

    assert all(f"phrase={name}" in page for name in names)
