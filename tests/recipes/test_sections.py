"""Ingredient sections, wherever a recipe comes in or goes out."""

import hashlib
from importlib import import_module

import pytest
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from recipes.importing.export import export_recipes
from recipes.importing.formats.detection import entries_in
from recipes.importing.found import Found
from recipes.importing.saving import keep_found
from recipes.models import Fingerprint, Recipe
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, submit, words_of

TYPED = ["1 onion", "# Ragù", "500 g beef mince", "4 tomatoes", "MASH", "1 kg potatoes"]
STORED = [("1 onion", ""), ("500 g beef mince", "Ragù"), ("4 tomatoes", "Ragù"), ("1 kg potatoes", "MASH")]


def pairs(lines):
    return [(line["text"], line["section"]) for line in lines]


def test_a_heading_starts_a_section_and_is_no_food(api):
    recipe = add_recipe(api, title="Cottage supper", ingredients=TYPED, instructions=[])

    assert pairs(recipe["ingredients"]) == STORED
    assert (recipe["allergens"], recipe["may_contain"], recipe["unrecognized"]) == ([], [], [])
    assert set(Recipe.objects.get(id=recipe["id"]).needs) == {
        food for line in recipe["ingredients"] for food in line["foods"]
    }


@pytest.mark.parametrize("lines", [["Peanuts:", "1 lime"], ["1 lime", "For the peanut sauce:"]])
def test_a_heading_that_names_a_food_which_no_line_has_is_a_doubt(api, lines):
    assert "peanut" in add_recipe(api, title="Supper", ingredients=lines)["unrecognized"][0].lower()


def test_a_recipe_sent_back_keeps_its_sections_and_a_line_that_looks_like_a_heading(api, pages):
    given = [{"text": "Peanuts:", "section": "Top"}, {"item": "lime", "section": "Top"}, "1 onion"]
    recipe = add_recipe(api, ingredients=given)
    expected = [("Peanuts:", "Top"), ("lime", "Top"), ("1 onion", "")]
    path = f"/recipes/{recipe['id']}"

    assert pairs(api.patch(f"/api{path}", recipe).json()["ingredients"]) == expected
    typed = form_of(pages.get(f"{path}/edit"))["ingredients"]
    submit(pages, f"{path}/edit", ingredients="".join(typed) + "\n1 leek")
    saved = api.get(f"/api{path}").json()
    assert (pairs(saved["ingredients"]), saved["allergens"]) == ([*expected, ("1 leek", "")], ["peanuts"])


def test_the_page_and_cook_mode_show_sections(api, pages):
    path = f"/recipes/{add_recipe(api, ingredients=TYPED)['id']}"

    for page in (path, f"{path}/cook"):
        assert "1 onion Ragù 500 g beef mince 4 tomatoes MASH 1 kg potatoes" in words_of(pages.get(page))


def test_the_limit_counts_lines_and_not_headings(api):
    lines = ["# Eggs", "1 egg"] * 200

    assert len(add_recipe(api, ingredients=lines)["ingredients"]) == 200
    assert (
        api.post("/api/recipes", {"title": "Eggs", "ingredients": [*lines[1:], "1 egg"]}).status_code == 400
    )


def test_the_pantry_skips_a_heading_and_keeps_a_lone_food(api):
    added = api.post("/api/pantry", {"lines": ["Fridge:", "2 eggs", "Peanuts:"]}).json()["results"]

    assert [item["food"] for item in added] == ["egg", "peanut"]


def test_an_export_comes_back_with_its_sections(api, household):
    add_recipe(api, ingredients=[*TYPED, "#", "1 leek"])
    with export_recipes(household=household) as file:
        (found,) = [entry.read() for entry in entries_in(file, "recipes.zip")]

    assert keep_found(household=household, found=found) == (household.recipes.get(), False)
    household.recipes.all().delete()
    assert pairs(keep_found(household=household, found=found)[0].listed) == [*STORED, ("1 leek", "")]


def test_a_fingerprint_taken_with_headings_among_the_lines_still_matches(api, household):
    edited = add_recipe(api, title="Renamed since")
    digest = hashlib.sha256(b"rice\n100 g rice\nfor the sauce:\n1 lime").hexdigest()
    Fingerprint.objects.create(household=household, digest=digest, recipe_id=edited["id"])
    found = Found("Rice", ("100 g rice", "For the sauce:", "1 lime"))

    assert keep_found(household=household, found=found) == (household.recipes.get(), False)


def test_stored_headings_become_sections_and_no_line_is_lost(api):
    id = add_recipe(api)["id"]
    name = "0004_ingredient_sections"
    migration = import_module(f"recipes.migrations.{name}").Migration(name, "recipes")
    before = MigrationLoader(connection).project_state(("recipes", name), at_end=False)
    with transaction.atomic():
        with connection.schema_editor() as editor:
            migration.unapply(before.clone(), editor)
        before.apps.get_model("recipes", "Recipe").objects.filter(id=id).update(lines=[*TYPED, "Peanuts:"])
        connection.check_constraints()
        with connection.schema_editor() as editor:
            migration.apply(before.clone(), editor)
        recipe = Recipe.objects.get(id=id)
        transaction.set_rollback(True)

    assert (pairs(recipe.listed), recipe.analysed_with) == ([*STORED, ("Peanuts:", "MASH")], "")
