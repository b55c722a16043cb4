"""Count the published dinners that fit three tables, as written and with checked swaps.

Usage: python -m benchmarks.swaps DATA_FILE
"""

import argparse
import json
from pathlib import Path

from recipes.foods import (
    Catalogue,
    Eater,
    Profile,
    RecipeText,
    analyse,
    check,
    in_sections,
    load_catalogue,
    may_be_mended,
    propose_swaps,
    rewrite,
)
from recipes.importing.found import Found
from recipes.importing.meal_types import infer_meal_types

TABLES = [
    Eater("Egg and peanut allergies", allergens=frozenset({"eggs", "peanuts"})),
    Eater("Coeliac", diets=frozenset({"gluten_free"})),
    Eater("Vegan", diets=frozenset({"vegan"})),
]


def dinners_in(path: Path) -> list[RecipeText]:
    dinners = []
    for row in map(json.loads, path.read_bytes().splitlines()):
        categories = tuple((row.get("category") or "").split(","))
        if "dinner" in infer_meal_types(
            Found(row["title"], tuple(row["ingredients"]), categories=categories)
        ):
            dinners.append(RecipeText(row["title"], tuple(in_sections(row["ingredients"])), ()))
    return dinners


def profile_of(text: RecipeText, catalogue: Catalogue) -> Profile:
    lines, headings = [each.text for each in text.listed], [each.section for each in text.listed]
    analysis = analyse(
        title=text.title, lines=lines, headings=headings, steps=(), servings=4, catalogue=catalogue
    )
    return analysis.profile


def fits_with_swaps(text: RecipeText, profile: Profile, eater: Eater, catalogue: Catalogue) -> bool:
    if not may_be_mended(profile, check(profile, [eater], catalogue)):
        return False
    swaps = propose_swaps(text, profile, [eater], catalogue)
    swapped = RecipeText(text.title, rewrite(text, swaps, catalogue).listed, ())
    return bool(swaps) and check(profile_of(swapped, catalogue), [eater], catalogue).fits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    catalogue = load_catalogue()
    dinners = [(text, profile_of(text, catalogue)) for text in dinners_in(parser.parse_args().data)]
    for eater in TABLES:
        as_written = sum(check(profile, [eater], catalogue).fits for _, profile in dinners)
        mended = sum(fits_with_swaps(text, profile, eater, catalogue) for text, profile in dinners)
        print(f"{eater.name}: {as_written} of {len(dinners)} as written, {as_written + mended} with swaps")


if __name__ == "__main__":
    main()
