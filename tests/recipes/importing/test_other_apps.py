import base64

import pytest

from recipes.foods import is_unlisted
from recipes.importing.found import FoundStep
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


def test_recipesage_gives_its_headings_and_its_owners_notes_rating_and_source():
    (found,) = read(
        {
            "recipes": [
                files.SCHEMA_ORG
                | {
                    "recipeIngredient": ["[Base]", "200 g rice"],
                    "recipeInstructions": [{"@type": "HowToSection", "text": "[Base]"}, {"text": "Boil."}],
                    "comment": [{"name": "Author Notes", "text": "Halve the salt."}],
                    "aggregateRating": {"ratingValue": "4"},
                    "creditText": "Aunt Jo",
                }
            ]
        }
    )

    assert (found.ingredients, found.steps) == (
        ("For the base:", "200 g rice"),
        (FoundStep("Boil.", "Base"),),
    )
    assert (found.notes, found.rating, found.description) == (("Halve the salt.",), 4, "Source: Aunt Jo")


def test_a_sites_average_is_not_taken_for_the_households_rating():
    (found,) = read(files.SCHEMA_ORG | {"aggregateRating": {"ratingValue": "4"}})

    assert found.rating is None


def test_a_recipe_that_once_came_from_another_app_is_still_read():
    (found,) = read(ONE_COLUMN.replace("  Toast them.", "  * Exported from MasterCook *"))

    assert found.title == "Barley Broth"


def test_meal_master_from_another_program_keeps_its_notes_and_wide_ranges():
    text = TWO_COLUMNS.replace("Meal-Master (tm) v7.04", "Pantry Pal").replace(
        "all.", "all.\n\n  Note: Chill."
    )
    (found,) = read(text.replace("    1/2 sm Onion", "      1 tb To 1 1/2 tb vinegar"))

    assert (found.ingredients[1], found.notes) == ("1-1 1/2 tbsp vinegar", ("Note: Chill.",))


def test_a_zip_of_crouton_files_gives_each_with_its_sources_name():
    found = read(zipped({f"{name}.crumb": files.CROUTON | {"sourceName": name} for name in ("Jo", "Al")}))

    assert [each.description for each in found] == ["Source: Jo", "Source: Al"]


def test_paprika_gives_its_source_its_method_headings_and_the_link_to_its_full_photo():
    method = "Base:\nSoften.\n**Stock**\nPour. [photo:1]\nCROUTONS\nToast.\nFor the top\nSTIR WELL\nServe."
    link = "https://soups.example/leek.jpg"
    (found,) = read(files.PAPRIKA | {"source": "Milk Lane", "directions": method, "image_url": link})

    assert [(step.section, step.instruction) for step in found.steps] == [
        *(("Base", "Soften."), ("Stock", "Pour."), ("CROUTONS", "Toast.")),
        *(("For the top", "STIR WELL"), ("For the top", "Serve.")),
    ]
    assert (found.description, found.photo, found.photo_url) == ("Source: Milk Lane", files.PHOTO, link)


def test_a_full_photo_that_paprika_holds_is_not_fetched():
    photos = [{"filename": name, "data": base64.b64encode(name.encode()).decode()} for name in ("a", "b")]
    (found,) = read(files.PAPRIKA | {"photos": photos, "photo_large": "b", "image_url": "https://a.example"})

    assert (found.photo, found.photo_url) == (b"b", "")


@pytest.mark.parametrize(
    ("tables", "favourite", "rating"),
    [
        (
            {"users_to_recipes": [{"is_favorite": False, "rating": 2}, {"is_favorite": True, "rating": 4}]},
            True,
            3,
        ),
        ({"users_to_recipes": [{"is_favorite": False, "rating": None}]}, False, None),
        ({"users_to_favorites": [{"user_id": "u"}]}, True, None),
    ],
)
def test_a_mealie_backup_gives_favourites_and_stars(tables, favourite, rating):
    own = {name: [row | {"recipe_id": files.SOUP_ID} for row in rows] for name, rows in tables.items()}
    (found,) = read(files.MEALIE_BACKUP | own)

    assert (found.favourite, found.rating) == (favourite, rating)


def test_an_early_mealie_export_gives_its_users_favourites():
    recipes = {f"old/recipes/{slug}/{slug}.json": files.MEALIE | {"slug": slug} for slug in ("soup", "stew")}
    found = read(zipped(recipes | {"old/users/users.json": [{"favorite_recipes": ["stew"]}]}))

    assert [each.favourite for each in found] == [False, True]


@pytest.mark.parametrize(
    ("makes", "used", "lines"),
    [
        ("yield: 200%ml", "50%ml", ("40 ml olive oil", "0.25-0.5 lemons", "0.125 tsp salt")),
        ("yield: 0.2 l", "100%ml", ("80 ml olive oil", "0.5-1 lemons", "0.25 tsp salt")),
        ("yield: 2%jars", "1%jar", ("80 ml olive oil", "0.5-1 lemons", "0.25 tsp salt")),
        ("yield: 200%ml", "2", ("320 ml olive oil", "2-4 lemons", "1 tsp salt")),
    ],
)
def test_a_cooklang_link_brings_its_share_of_a_batch(makes, used, lines):
    dressing = f"---\n{makes}\n---\nShake @olive oil{{160%ml}}, @lemons{{1-2}} and @salt{{½%tsp}}."
    found, _ = read(zipped({"Salad.cook": f"Pour on @./Dressing{{{used}}}.", "Dressing.cook": dressing}))

    assert (found.ingredients[1:], found.notes) == (lines, ())


def test_a_cooklang_batch_in_ml_is_no_count_of_servings_and_no_measure_of_grams():
    dressing = "---\nyield: 200%ml\n---\nShake @olive oil{160%ml}."
    salad, batch = read(zipped({"Salad.cook": "Pour on @./Dressing{50%g}.", "Dressing.cook": dressing}))

    assert batch.servings is None
    assert salad.ingredients[1:] == ("160 ml olive oil",) and "whole batch" in salad.notes[0]
