import base64

import pytest

from recipes.foods import is_unlisted
from recipes.importing.formats.detection import entries_pasted
from recipes.importing.found import FoundStep, Unreadable
from tests.recipes.importing import files
from tests.recipes.importing.files import read, zipped

ONE_COLUMN = """\
MMMMM----- Recipe via Meal-Master (tm) v8.05

      Title: Barley Broth
 Categories: Soups, Winter
      Yield: 6 servings

  1 1/2 c  Pearl barley
    1-2 lg Leeks; washed and cut
           -into rings
           Salt

MMMMM---------------------------DUMPLINGS-----------------------------
      2 T  Butter
      1    Egg

  Put the barley and the leeks in a deep pan, cover them with water and
  simmer for an hour.

  1. Mix the dumplings.
  2. Drop them in.

MMMMM----------------------------TOPPING------------------------------
      1 t  Sesame seeds

  Toast them.

MMMMM
"""
TWO_COLUMNS = """\
---------- Recipe via Meal-Master (tm) v7.04

      Title: Bean Salad
 Categories: None
   Servings:  2

      1 cn Butter beans, drained and           2 tb Olive oil
           -rinsed                               pn Salt
    1/2 sm Onion

  Toss it all.

-----
"""


def test_a_meal_master_file_gives_each_of_its_recipes():
    broth, salad = read(f"From: a friend\n\n{ONE_COLUMN}\n{TWO_COLUMNS}")

    assert (broth.title, broth.servings, broth.categories) == ("Barley Broth", 6, ("Soups", "Winter"))
    assert broth.ingredients == (
        *("1 1/2 cup Pearl barley", "1-2 large Leeks, washed and cut into rings", "Salt"),
        *("For the dumplings:", "2 tbsp Butter", "1 Egg", "For the topping:", "1 tsp Sesame seeds"),
    )
    assert broth.steps[0].instruction.endswith("with water and simmer for an hour.")
    assert broth.steps[1:] == (
        FoundStep("Mix the dumplings."),
        FoundStep("Drop them in."),
        FoundStep("Toast them.", "Topping"),
    )
    assert (salad.title, salad.servings, salad.categories) == ("Bean Salad", 2, ())
    assert salad.ingredients == (
        *("1 can Butter beans, drained and rinsed", "1/2 small Onion"),
        *("2 tbsp Olive oil", "pinch Salt"),
    )


@pytest.mark.parametrize("text", [ONE_COLUMN, TWO_COLUMNS])
@pytest.mark.parametrize(
    "change", [("\n", "\r\n"), ("\n", "  \n"), ("\n", "\n\n"), ("\n", "\n    "), (" " * 8, "\t")]
)
def test_meal_master_is_read_as_editors_and_mail_leave_it(text, change):
    (found,), (clean,) = read(text.replace(*change)), read(text)

    assert (found.title, sorted(" ".join(found.ingredients).split())) == (
        clean.title,
        sorted(" ".join(clean.ingredients).split()),
    )
    assert len(found.ingredients) == len(clean.ingredients)


def test_a_meal_master_recipe_that_is_cut_short_leaves_a_doubt():
    (found,) = read(ONE_COLUMN[: ONE_COLUMN.index("      1    Egg")])

    assert is_unlisted(found.ingredients[-1])


def test_crouton_gives_its_sections_ranges_photo_and_source():
    def item(name, **quantity):
        return {"ingredient": {"name": name}, "quantity": quantity}

    (found,) = read(
        files.CROUTON
        | {
            "ingredients": [
                item("Sauce", quantityType="SECTION"),
                item("tahini", amount=2, secondaryAmount=3, quantityType="TABLESPOON"),
                item("mint", amount=1, quantityType="BUNCH"),
            ],
            "steps": [{"order": 1, "step": "Whisk."}, {"order": 0, "step": "Sauce", "isSection": True}],
            "images": [base64.b64encode(files.PHOTO).decode()],
            "webLink": "https://soups.example/leek",
            "neutritionalInfo": "Calories: 250 calories,\nFat: 9.5 g",
        }
    )

    assert found.ingredients == ("For the sauce:", "2-3 tbsp tahini", "1 bunch mint")
    assert (found.steps, found.photo) == ((FoundStep("Whisk.", "Sauce"),), files.PHOTO)
    assert (found.source_url, found.nutrition) == (
        "https://soups.example/leek",
        {"calories": 250, "fat_g": 9.5},
    )


def test_recipesage_gives_its_headings_and_its_authors_notes():
    (found,) = read(
        {
            "recipes": [
                files.SCHEMA_ORG
                | {
                    "recipeIngredient": ["[Base]", "200 g rice"],
                    "recipeInstructions": [{"@type": "HowToSection", "text": "[Base]"}, {"text": "Boil."}],
                    "comment": [{"name": "Author Notes", "text": "Halve the salt."}],
                }
            ]
        }
    )

    assert (found.ingredients, found.steps) == (
        ("For the base:", "200 g rice"),
        (FoundStep("Boil.", "Base"),),
    )
    assert found.notes == ("Halve the salt.",)


MELA = {"id": "x", "title": "Rice", "ingredients": "200 g rice\n2 carrots", "instructions": "Boil."}
LISTED = "<h2>Ingredients</h2><ul><li>2 eggs</li><li>1 leek</li></ul><h2>Steps</h2><p>Fry.</p>"
CELLS = '"2 eggs\n1 leek\n1 onion\n",Fry.'


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (MELA, "Mela"),
        (zipped({"Rice.melarecipe": MELA}), "Mela"),
        (f'<html><meta name="copymethat_class_id_version" content="2">{LISTED}', "Copy Me That"),
        (f'<html><meta content="" itemprop="recipeShareId">{LISTED}', "Recipe Keeper"),
        (f"Title,Course,Cuisine,Main Ingredient,Ingredients,Directions\nEggs,,,,{CELLS}", "Plan to Eat"),
        (f"title,description,preparationTime,ingredients,instructions\nEggs,,5,{CELLS}", "My Recipe Box"),
        (f"Name;Ingredients;Method\nEggs;{CELLS}", "Spreadsheets"),
        (zipped({"xl/workbook.xml": "<workbook/>"}), "Spreadsheets"),
        (zipped({"word/document.xml": "<document/>"}), "Word processors"),
        ("  * Exported from MasterCook *\n\nEggs\n\n2 eggs\n1 leek\n\nFry.", "MasterCook"),
        ("---\nlayout: recipe\ntitle: Eggs\ningredients:\n- 2 eggs\n- 1 leek\n---\nGood.", "Chowdown"),
        ("name: Eggs\ningredients: |\n  2 eggs\n  1 leek\ndirections: |\n  Fry.", "YAML"),
        ('<?xml version="1.0"?>\n<recipeml>\n2 eggs\n1 leek\n</recipeml>', "XML"),
    ],
)
def test_a_kind_of_file_that_has_no_reader_is_refused_by_name(content, kind):
    try:
        (failure,) = read(content)
    except Unreadable as refusal:
        assert kind in refusal.message
    else:
        assert kind in failure.reason


def test_a_file_that_has_no_reader_stops_no_other_in_its_zip():
    failure, found = read(zipped({"a.melarecipe": MELA, "b.crumb": files.CROUTON}))

    assert "Mela" in failure.reason and found.title == files.TITLE


def test_a_recipe_that_once_came_from_another_app_is_still_read():
    (found,) = read(ONE_COLUMN.replace("  Toast them.", "  * Exported from MasterCook *"))

    assert found.title == "Barley Broth"


def test_a_pasted_spreadsheet_is_refused_by_name():
    with pytest.raises(Unreadable, match="Spreadsheets"):
        entries_pasted(f"Name\tIngredients\tMethod\nEggs\t{CELLS}")
