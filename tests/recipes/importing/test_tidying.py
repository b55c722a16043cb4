from dataclasses import replace

import pytest

from recipes.importing.found import Found
from recipes.importing.saving import content_of, keep_found
from recipes.importing.tidying import tidied
from recipes.models import Recipe
from tests.recipes.samples import add_recipe

UNTIDY = Found("Garlic oil", ("2.0 garlic cloves (, minced)", "0.33333334 cup olive oil"))


@pytest.mark.parametrize(
    ("line", "tidy"),
    [
        ("2 garlic cloves (, minced)", "2 garlic cloves (minced)"),
        ("1 cup oats (, 90 g)", "1 cup oats (90 g)"),
        ("2.0 garlic clove", "2 garlic clove"),
        ("6.0tbsp oil", "6 tbsp oil"),
        ("250.00g rice", "250g rice"),
        ("1large leek", "1 large leek"),
        ("0.33333334 cup milk", "⅓ cup milk"),
        ("1.67 cups milk", "1⅔ cups milk"),
        ("0.125 tsp salt", "⅛ tsp salt"),
        ("1 cup (166.66666667 g) peas", "1 cup (167 g) peas"),
        ("200 g rice ((7 oz) )", "200 g rice (7 oz)"),
        ("1 leek ((white part) sliced)", "1 leek (white part, sliced)"),
        ("1 leek () , sliced", "1 leek, sliced"),
        ("1 leek, ( sliced, )", "1 leek (sliced)"),
        ("1 cup (240 ml)milk,warm,", "1 cup (240 ml) milk, warm"),
    ],
)
def test_a_templates_litter_is_taken_out(line, tidy):
    assert tidied(line) == tidied(tidy) == tidy


@pytest.mark.parametrize(
    "line",
    [
        "1.000 g flour",
        "1.250 kg potatoes",
        "0.33 l beer",
        "0.5 cup rice ($1.00)",
        "1 (14.5 oz) can tomatoes",
        "200g butter (cold (or frozen))",
        "1,5 l milk",
        "1.1/2 cups flour",
        "1 can 7up",
        "Sauce:",
    ],
)
def test_what_a_person_wrote_stays(line):
    assert tidied(line) == line


def test_our_own_export_comes_back_as_it_was_typed():
    content = content_of(replace(UNTIDY, is_as_typed=True))
    assert tuple(line.text for line in content.ingredients) == UNTIDY.ingredients


def test_a_recipe_that_was_imported_untidy_and_then_edited_is_still_a_duplicate(household):
    old, _ = keep_found(household=household, found=replace(UNTIDY, is_as_typed=True))
    Recipe.objects.filter(id=old.id).update(title="Our oil")

    assert keep_found(household=household, found=UNTIDY) == (old, False)


def test_an_import_is_kept_tidy_and_knows_its_untidy_namesake(api, household):
    typed = add_recipe(api, title=UNTIDY.title, ingredients=UNTIDY.ingredients)
    other, _ = keep_found(household=household, found=replace(UNTIDY, title="Another oil"))

    assert other.lines == ["2 garlic cloves (minced)", "⅓ cup olive oil"]
    assert keep_found(household=household, found=UNTIDY)[0].id == typed["id"]
