"""What a serving costs, from the bands of its foods."""

import math

from recipes.foods.catalogue.files import read_data
from recipes.foods.suitability.serving import Part, Serving

_DATA = read_data("costs")
_BANDS = _DATA["bands"].values()
BY_FOOD: dict[str, float] = {food: band["per_kg"] for band in _BANDS for food in band["foods"]}
BY_AISLE: dict[str, float] = {aisle: band["per_kg"] for band in _BANDS for aisle in band.get("aisles", ())}
_MIDDLING_FROM: float = _DATA["serving"]["middling_from"]
_DEAR_FROM: float = _DATA["serving"]["dear_from"]
# A serving with more than this is several: the recipe's yield was "1 pie", or was not given.
_LARGEST_SERVING_KCAL = 1100


def price_of(serving: Serving, calories: float) -> float:
    """From 1 to 3. It is 1.5 where middling begins and 2.5 where dear does, and grows by ratios."""
    spent = sum(part.grams / 1000 * _per_kg(part) for part in serving.needed)
    if not spent:
        return 1.5
    if calories > _LARGEST_SERVING_KCAL:
        spent *= _LARGEST_SERVING_KCAL / calories
    price = 1.5 + math.log(spent / _MIDDLING_FROM, _DEAR_FROM / _MIDDLING_FROM)
    return round(min(3.0, max(1.0, price)), 2)


def cost_of(price: float) -> int:
    """Halves go up, which `round` does not do for 2.5."""
    return math.floor(price + 0.5)


def _per_kg(part: Part) -> float:
    kind = part.nearest_in(BY_FOOD)
    return BY_FOOD[kind] if kind else BY_AISLE[part.aisle]
