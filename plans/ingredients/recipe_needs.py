"""What a whole recipe asks for, line by line."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from plans.ingredients.purchases import Purchase, exact, needed_for
from recipes.foods import Catalogue


def purchases_for(
    lines: Iterable[str], *, serves: float, servings: float, catalogue: Catalogue
) -> list[Purchase]:
    """The lines of a recipe that `serves` so many, scaled to `servings`."""
    return list(_scaled(tuple(lines), serves, servings, catalogue))


@lru_cache(maxsize=100)
def _scaled(lines: tuple[str, ...], serves: float, servings: float, catalogue: Catalogue) -> list[Purchase]:
    """A list and the stock both ask for each meal's."""
    factor = exact(servings) / exact(serves)
    purchases = (each for text in lines for each in _read(text, catalogue))
    return [each if each.is_fixed else replace(each, part=each.part * factor) for each in purchases]


@lru_cache(maxsize=2000)
def _read(text: str, catalogue: Catalogue) -> tuple[Purchase, ...]:
    """Reading is half the work of computing a list, and a swap leaves most of its lines as they were."""
    return tuple(needed_for(text, catalogue))
