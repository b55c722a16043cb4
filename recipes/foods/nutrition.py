"""Nutrition per serving, from the weights of the lines and USDA figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from recipes.foods.catalogue.food import Food, Nutrients
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.lines.line import Line
from recipes.foods.plausibility import doubt_about

# Fried food takes up about a tenth of its weight in oil; the rest stays in the pan.
_OIL_TAKEN_UP = 0.1
_SHALLOW_OIL_G = 60
_DEEP_OIL_G = 400
_UNMEASURED_AISLES = ("spices", "none", "household")


@dataclass(frozen=True)
class Share:
    """One line's part of a serving. `grams` is what is eaten of it in the whole recipe."""

    text: str
    grams: float
    nutrients: Nutrients


@dataclass(frozen=True)
class Nutrition:
    """`uncounted` holds every line left out. Only those that could matter make the sum incomplete."""

    per_serving: Nutrients
    is_complete: bool
    breakdown: tuple[Share, ...]
    uncounted: tuple[str, ...]
    doubt: str  # Why a complete sum cannot be right.

    @property
    def basis(self) -> Literal["computed", "partial"]:
        return "computed" if self.is_complete and not self.doubt else "partial"


def compute_nutrition(
    lines: Sequence[Line], *, servings: float, title: str, catalogue: Catalogue
) -> Nutrition:
    servings = servings if servings and servings > 0 else 1
    fried_weight = sum(line.grams or 0 for line in lines if not _is_frying_oil(line, catalogue))
    shares, uncounted, complete = [], [], True
    for line in lines:
        if line.recognized and not line.foods:
            continue
        if line.optional or not line.recognized or line.amount_doubt:
            uncounted.append(line.text)
            complete = complete and line.optional
            continue
        eaten = 1.0
        if line.grams and _is_frying_oil(line, catalogue):
            eaten = min(1, max(_SHALLOW_OIL_G / 2, fried_weight * _OIL_TAKEN_UP) / line.grams)
        total, grams, missed = Nutrients(), 0.0, not line.portions
        for index, portion in enumerate(line.portions):
            food = catalogue.foods[portion.food]
            if portion.eaten is not None and food.nutrients:
                grams += portion.eaten * eaten
                total += food.nutrients * (portion.eaten * eaten / 100 / servings)
            elif food.aisle not in ("none", "household"):
                missed = True
                unmeasured = portion.quantity is None and (index > 0 or line.to_taste or line.for_frying)
                complete = complete and (
                    unmeasured or _is_slight(food, catalogue, measured=bool(portion.quantity))
                )
        complete = complete and bool(line.portions)
        if grams:
            shares.append(Share(line.text, round(grams, 1), total))
        if missed:
            uncounted.append(line.text)
    per_serving = sum((share.nutrients for share in shares), Nutrients()).rounded()
    breakdown = tuple(Share(share.text, share.grams, share.nutrients.rounded()) for share in shares)
    complete = complete and bool(shares)
    doubt = doubt_about(
        per_serving,
        grams=sum(share.grams for share in shares if share.nutrients.calories) / servings,
        servings=servings,
        title=title,
        left_out=[line for line in lines if line.text in uncounted],
        catalogue=catalogue,
    )
    return Nutrition(per_serving, complete, breakdown, tuple(uncounted), doubt if complete else "")


def _is_slight(food: Food, catalogue: Catalogue, *, measured: bool) -> bool:
    """Seasonings, herbs and sprays add next to nothing; so does oil or lemon that no one measured."""
    if food.aisle in _UNMEASURED_AISLES or "spray" in food.name or food.name.startswith("fresh "):
        return food.aisle in (*_UNMEASURED_AISLES, "produce") or "spray" in food.name
    return not measured and not {"oil", "lemon", "lime", "vinegar", "herbs"}.isdisjoint(
        catalogue.kinds(food.name)
    )


def _is_frying_oil(line: Line, catalogue: Catalogue) -> bool:
    if not line.food or not line.grams or line.grams <= _SHALLOW_OIL_G:
        return False
    if line.for_frying:
        nutrients = catalogue.foods[line.food].nutrients
        return bool(nutrients and nutrients.fat_g > 90)
    return line.grams >= _DEEP_OIL_G and "oil" in catalogue.kinds(line.food) and "olive" not in line.food
