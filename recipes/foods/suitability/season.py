"""How well a dish suits each month, north of the equator."""

from collections.abc import Sequence

from recipes.foods.catalogue.files import read_data
from recipes.foods.suitability.dish_kinds import DishKind
from recipes.foods.suitability.serving import Serving, says

_DATA = read_data("seasons")
_MONTHS: dict[str, list[int]] = _DATA["marked"] | _DATA["mild"]
# With this much of a markedly seasonal food in a serving, the dish is wholly of its season.
_FULL_HELPING_G = 120
_MILD_WEIGHT = 0.35
_KIND_WEIGHT = 0.25
_LEAST_WORTH_SAYING = 0.1


def season_of(serving: Serving, kind: DishKind) -> tuple[float, ...]:
    produce = _seasonal_produce(serving)
    total = max(_FULL_HELPING_G, sum(grams for grams, _ in produce.values()))
    pulls = [(weight * grams / total, _MONTHS[food]) for food, (grams, weight) in produce.items()]
    if kind.months:
        pulls.append((_KIND_WEIGHT, list(kind.months)))
    scores = [sum(pull * _standing(month, months) for pull, months in pulls) for month in range(1, 13)]
    if max(map(abs, scores)) < _LEAST_WORTH_SAYING:
        return ()
    return tuple(round(min(1.0, max(-1.0, score)), 2) for score in scores)


def _seasonal_produce(serving: Serving) -> dict[str, tuple[float, float]]:
    """By food: its grams, and how much its season matters."""
    produce: dict[str, tuple[float, float]] = {}
    for part in serving.needed:
        food = part.nearest_in(_MONTHS)
        if not food or not _MONTHS[food]:
            continue
        if part.aisle == "produce" and not says(part.line_key, _DATA["preserved"]):
            so_far, weight = produce.get(food, (0, 1 if food in _DATA["marked"] else _MILD_WEIGHT))
            produce[food] = (so_far + part.grams, weight)
    return produce


def _standing(month: int, months: Sequence[int]) -> int:
    """1 in season, 0 in the month before or after, and -1 otherwise."""
    first, last = months
    length, since_first = (last - first) % 12, (month - first) % 12
    if since_first <= length:
        return 1
    return 0 if since_first in (length + 1, 11) else -1
