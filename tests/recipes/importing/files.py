"""One soup, as each app exports it."""

import base64
import gzip
import io
import json
import zipfile

from PIL import Image

from recipes.importing.formats.detection import entries_in

LINES = ("2 leeks, sliced", "0.5 l milk", "salt")
STEPS = ["Soften the leeks.", "Add the milk and purée."]
TITLE = "Crème of leek soup"


def picture():
    Image.new("RGB", (60, 40), "green").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


PHOTO = picture()


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (
        content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=1)
    ).encode()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return file.getvalue()


def read(content, name="upload"):
    return [entry.open() for entry in entries_in(io.BytesIO(as_bytes(content)), name)]


def paprika(*recipes):
    return zipped({f"{n}.paprikarecipe": gzip.compress(as_bytes(recipe)) for n, recipe in enumerate(recipes)})


def numbered(count):
    return [SCHEMA_ORG | {"name": f"Soup {number}"} for number in range(count)]


PAPRIKA = {
    "uid": "x",
    "name": TITLE,
    "ingredients": "\n".join(LINES),
    "directions": f"1. {STEPS[0]}\n\n2. {STEPS[1]}",
    "servings": "3 bowls",
    "prep_time": "10 mins",
    "cook_time": "1 hr",
    "total_time": "",
    "categories": ["Soups"],
    "rating": 4,
    "photo_data": base64.b64encode(PHOTO).decode(),
}
MEALIE = {
    "name": TITLE,
    "slug": "soup",
    "description": None,
    "recipe_yield": "3 servings",
    "prep_time": "10 minutes",
    "perform_time": "1 hour",
    "recipe_ingredient": [
        {"quantity": 2.0, "unit": None, "food": {"name": "leek", "plural_name": "leeks"}, "note": "sliced"},
        {"quantity": 1, "unit": None, "food": None, "note": "0.5 l milk"},
        {"quantity": 1, "unit": None, "food": None, "note": "salt"},
    ],
    "recipe_instructions": [{"title": "", "text": text} for text in STEPS],
}
MEALIE_API = {
    "name": TITLE,
    "recipeServings": 3,
    "prepTime": "PT10M",
    "performTime": "PT1H",
    "orgURL": None,
    "tags": ["Winter"],
    "recipeIngredient": [{"note": line, "quantity": 1} for line in LINES],
    "recipeInstructions": MEALIE["recipe_instructions"],
}
SOUP_ID = "0123456789abcdef0123456789abcdef"
MEALIE_BACKUP = {
    "alembic_version": [{"version_num": "abc"}],
    "users": [{"id": "u", "password": "not for us"}],
    "recipes_ingredients": [
        {"recipe_id": SOUP_ID, "position": 2, "note": "salt", "quantity": 1},
        {"recipe_id": SOUP_ID, "position": 0, "note": "sliced", "quantity": 2, "food_id": "f1"},
        {"recipe_id": SOUP_ID, "position": 1, "quantity": 0.5, "food_id": "f2", "unit_id": "u1"},
    ],
    "recipes": [{"id": SOUP_ID} | {k: v for k, v in MEALIE.items() if not isinstance(v, list)}],
    "recipe_instructions": [{"recipe_id": SOUP_ID, "position": n, "text": t} for n, t in enumerate(STEPS)],
    "ingredient_foods": [{"id": "f1", "name": "leek", "plural_name": "leeks"}, {"id": "f2", "name": "milk"}],
    "ingredient_units": [{"id": "u1", "name": "l"}],
    "tags": [{"id": "t1", "name": "Winter"}],
    "recipes_to_tags": [{"recipe_id": SOUP_ID, "tag_id": "t1"}],
}
TANDOOR = {
    "name": TITLE,
    "servings": 3,
    "working_time": 10,
    "waiting_time": 60,
    "nutrition": None,
    "steps": [
        {
            "instruction": "Soften the {{ ingredients[0].food }}.",
            "ingredients": [{"food": {"name": "leeks"}, "unit": None, "amount": 2.0, "note": "sliced"}],
        },
        {
            "instruction": STEPS[1],
            "ingredients": [
                {"food": {"name": "milk"}, "unit": {"name": "l"}, "amount": "0.500"},
                {"food": {"name": "salt"}, "unit": {"name": "g"}, "amount": 1, "no_amount": True},
            ],
        },
    ],
}
SCHEMA_ORG = {
    "@context": "https://schema.org",
    "@type": "Recipe",
    "name": TITLE,
    "recipeYield": 3,
    "prepTime": "PT0H10M0S",
    "cookTime": "PT1H0M0S",
    "recipeIngredient": list(LINES),
    "recipeInstructions": STEPS,
}
COOKLANG = f"""---
title: {TITLE}
servings: 3
prep time: 10 minutes
cook time: 1 hour
---
Soften the @leeks{{2}}(sliced). -- gently

Add the @milk{{0.5%l}} and
purée. [- or mash -]

Season with @salt.
"""
MARKDOWN = f"""# {TITLE}

**Serves:** 3 | **Prep time:** 10 min | **Cook time:** 1 hour

## Ingredients

- 2 leeks, sliced
- 0.5 l **milk**
- salt

## Method

1. {STEPS[0]}
2. {STEPS[1]}
"""
PLAIN = "\n".join([TITLE, "Serves 3", "Prep: 10 min", "Cook: 1 h", "", *LINES, "", *STEPS])
HTML = (
    f'<!doctype html><html><script type="application/ld+json">{as_bytes(SCHEMA_ORG).decode()}</script></html>'
)

CROUTON = {
    "name": TITLE,
    "serves": 3,
    "duration": 10,
    "cookingDuration": 60,
    "folderIDs": [],
    "ingredients": [
        {"order": 2, "ingredient": {"name": "salt"}},
        {
            "order": 0,
            "ingredient": {"name": "leeks, sliced"},
            "quantity": {"amount": 2, "quantityType": "ITEM"},
        },
        {"order": 1, "ingredient": {"name": "milk"}, "quantity": {"amount": 0.5, "quantityType": "LITRES"}},
    ],
    "steps": [{"order": order, "isSection": False, "step": text} for order, text in enumerate(STEPS)],
}

TEXTS = {
    "soup.crumb": CROUTON,
    "soup.paprika.json": PAPRIKA,
    "mealie.json": MEALIE,
    "mealie-api.json": MEALIE_API,
    "database.json": MEALIE_BACKUP,
    "tandoor.json": TANDOOR,
    "recipe.json": SCHEMA_ORG,
    "soup.cook": COOKLANG,
    "soup.md": MARKDOWN,
    "soup.txt": PLAIN,
    "soup.html": HTML,
}
LAYOUTS = {
    "paprika": {"Soup.paprikarecipe": gzip.compress(as_bytes(PAPRIKA))},
    "mealie, one": {"soup.json": MEALIE, "original.webp": PHOTO},
    "mealie, bulk": {"recipes/soup/soup.json": MEALIE, "recipes/soup/images/original.webp": PHOTO},
    "mealie, backup": {
        "database.json": MEALIE_BACKUP,
        "data/recipes/01234567-89ab-cdef-0123-456789abcdef/images/original.webp": PHOTO,
        "data/templates/recipes.md": "{{ recipe.name }}",
    },
    "tandoor": {"7.zip": zipped({"recipe.json": TANDOOR, "image.jpg": PHOTO})},
    "nextcloud": {"Soup/recipe.json": SCHEMA_ORG, "Soup/thumb.jpg": b"small", "Soup/full.jpg": PHOTO},
    "cooklang": {"Soup.cook": COOKLANG, "Soup.jpg": PHOTO, "config/aisle.conf": "[dairy]\nmilk"},
}
