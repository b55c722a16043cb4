"""The protein that a dish is built on, so that a week can vary it."""

from collections import Counter
from collections.abc import Sequence

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.lines.line import Line

_PROTEIN_TRAITS: dict[str, str] = read_data("proteins")["by_label"]
_PROTEIN_KINDS: dict[str, str] = read_data("proteins")["by_kind"]
# Less than this in a serving is a seasoning, not what the dish is built on.
_LEAST_PROTEIN_G = 4


def _protein_kind(food: Food, catalogue: Catalogue) -> str:
    kinds = catalogue.kinds(food.name)
    if "stock" in kinds:
        return ""
    by_trait = (kind for trait, kind in _PROTEIN_TRAITS.items() if trait in food.contains)
    return next(by_trait, "") or next((_PROTEIN_KINDS[kind] for kind in kinds if kind in _PROTEIN_KINDS), "")


def main_protein(lines: Sequence[Line], servings: float, catalogue: Catalogue) -> str:
    protein: Counter[str] = Counter()
    for line in lines:
        for portion in () if line.optional else line.portions:
            food = catalogue.foods[portion.food]
            if food.nutrients and (kind := _protein_kind(food, catalogue)):
                protein[kind] += round((portion.eaten or 0) * food.nutrients.protein_g / 100)
    kind, grams = protein.most_common(1)[0] if protein else ("", 0)
    return kind if grams >= _LEAST_PROTEIN_G * max(servings or 1, 1) else ""
