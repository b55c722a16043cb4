"""Gathers this folder's facts about a recipe."""

from collections.abc import Sequence

from recipes.foods.analysis import Analysis
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.planning import PlanningFacts
from recipes.foods.suitability.children import is_family_dish, is_high_in_mercury, is_hot
from recipes.foods.suitability.cost import price_of
from recipes.foods.suitability.dish_kinds import kind_of
from recipes.foods.suitability.keeping import freezes, keeps_days
from recipes.foods.suitability.season import season_of
from recipes.foods.suitability.serving import Serving


def suitability_of(
    analysis: Analysis, *, title: str, tags: Sequence[str], servings: float, catalogue: Catalogue
) -> PlanningFacts:
    """All the facts but `gives` and `wants`."""
    serving = Serving.of(title, tags, analysis.lines, servings, catalogue)
    kind = kind_of(title)
    hot, high_mercury = is_hot(serving), is_high_in_mercury(serving)
    return PlanningFacts(
        price=price_of(serving, analysis.nutrition.per_serving.calories),
        hot=hot,
        high_mercury=high_mercury,
        family_dish=is_family_dish(serving) and not (hot or high_mercury),
        season=season_of(serving, kind),
        keeps_days=keeps_days(serving, kind),
        freezes=freezes(serving, kind),
    )
