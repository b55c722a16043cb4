"""Mealplanner's own export. It is schema.org, but read word for word so that it comes back unchanged."""

import json
import posixpath
import re
from itertools import takewhile

from recipes.importing.formats import fields
from recipes.importing.formats.archives import Archive
from recipes.importing.formats.fields import Row, rows
from recipes.importing.found import Found, FoundStep, Unreadable
from recipes.importing.limits import LARGEST_COLLECTION, MOST_PAGES
from recipes.importing.values import minutes

# The key for what schema.org has no term for.
EXTRAS = "mealplanner"
# The pictures of the pages that a recipe was read from are beside it, as page-1.jpg and so on.
SCAN = "page-"
HOUSEHOLD_ADVICE = (
    "This is a whole household’s export. To bring its people, rules, plans and lists too, "
    "import it into a new household, under Settings, Import a household."
)
_HOUSEHOLD_MARK = re.compile(r"(|.*/)data/taught-foods\.json")
NUTRIENTS = {
    "calories": ("calories", "kcal"),
    "protein_g": ("proteinContent", "g"),
    "carbs_g": ("carbohydrateContent", "g"),
    "fat_g": ("fatContent", "g"),
    "fiber_g": ("fiberContent", "g"),
    "sugar_g": ("sugarContent", "g"),
    "sodium_mg": ("sodiumContent", "mg"),
}


def is_ours(row: Row) -> bool:
    return isinstance(row.get(EXTRAS), dict)


def read_ours(row: Row) -> Found:
    def text(term: str) -> str:
        return str(row.get(term) or "")

    def texts(term: str) -> tuple[str, ...]:
        return tuple(str(item["text"]) for item in rows(row.get(term)))

    def length(term: str) -> int | None:
        return 0 if row.get(term) == "PT0H0M" else minutes(row.get(term))

    return Found(
        title=text("name"),
        ingredients=texts("recipeIngredient"),
        steps=tuple(
            FoundStep(str(step["text"]), str(part.get("name") or ""))
            for part in rows(row.get("recipeInstructions"))
            for step in rows(part.get("itemListElement") or part)
        ),
        description=text("description"),
        notes=texts("comment"),
        is_settled=True,
        is_as_typed=True,
        servings=fields.number(row.get("recipeYield")),
        prep_minutes=length("prepTime"),
        cook_minutes=length("cookTime"),
        total_minutes=length("totalTime"),
        cuisine=text("recipeCuisine"),
        tags=texts("keywords"),
        meal_types=texts("recipeCategory"),
        role=str(row[EXTRAS].get("statedRole") or ""),
        nutrition=row[EXTRAS].get("statedNutrition"),
        source_url=text("url"),
        rating=fields.stars(row[EXTRAS].get("stars")),
        favourite=row[EXTRAS].get("favourite") is True,
        never_again=row[EXTRAS].get("neverAgain") is True,
        absent=tuple(str(word["text"]) for word in rows(row[EXTRAS].get("absent")) if "text" in word),
        unconfirmed=bool(row[EXTRAS].get("unconfirmed")),
    )


def household_folders(archive: Archive) -> list[str]:
    """Where the archive holds a whole household's export: "" for its top."""
    marks = (_HOUSEHOLD_MARK.fullmatch(key) for key, _ in archive.contents)
    return sorted({mark[1] for mark in marks if mark})


def not_recipes_of_household(archive: Archive, folder: str) -> list[str]:
    """Folders: its data, which has each recipe again, and deleted recipes that past meals still show."""
    deleted = set()
    for key, entry in archive.contents:
        if key == f"{folder}data/recipes.json":
            if entry.file_size > LARGEST_COLLECTION:
                raise Unreadable(f"This household has too many recipes to read here. {HOUSEHOLD_ADVICE}")
            with archive.unpacked(entry) as unpacked:
                unpacked.seek(0)
                deleted = {str(row["id"]) for row in json.load(unpacked) if row["archived"]}
    own = {posixpath.dirname(key) for key, _ in archive.contents if key.startswith(f"{folder}recipes/")}
    return [f"{folder}data/", *(f"{name}/" for name in own if name.rpartition("-")[2] in deleted)]


def scans_in(archive: Archive, folder: str) -> tuple[bytes, ...]:
    pictures = (archive.picture(posixpath.join(folder, f"{SCAN}{n + 1}")) for n in range(MOST_PAGES))
    return tuple(filter(None, takewhile(bool, pictures)))
