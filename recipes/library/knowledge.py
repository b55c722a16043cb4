"""The catalogue as one household knows it: the built-in foods, and what people have taught it."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

from django.db.models import Q, QuerySet

from mealplanner.database.queries import built_once
from recipes.foods import Catalogue, Teachings, load_catalogue
from recipes.models import Teaching

Lessons = tuple[tuple[str, str, tuple[str, ...]], ...]


def catalogue_for(household_id: int | None) -> Catalogue:
    return catalogue_with(_teachings_for(household_id))


@built_once
def _teachings_for(household_id: int | None) -> QuerySet[Teaching]:
    return Teaching.objects.filter(Q(household_id=household_id) | Q(household=None)).order_by()


def catalogue_with(rows: Iterable[Teaching]) -> Catalogue:
    # Curators' rows come first, so that a household's own word on a phrase wins.
    ordered = sorted(rows, key=lambda row: (row.household_id is not None, row.subject))
    return _taught(tuple((row.kind, row.subject, tuple(row.values)) for row in ordered))


def edition(catalogue: Catalogue) -> str:
    """Changes whenever a line read with this catalogue might come out differently."""
    names = sorted(catalogue.teachings.names.items())
    return hashlib.sha256(repr((load_catalogue().version, names)).encode()).hexdigest()


@lru_cache(maxsize=256)
def _taught(lessons: Lessons) -> Catalogue:
    catalogue = load_catalogue()
    if not lessons:
        return catalogue
    names = {
        subject: values
        for kind, subject, values in lessons
        # A food that a later catalogue has dropped makes the phrase unknown again.
        if kind == Teaching.Kind.NAME and all(name in catalogue.foods for name in values)
    }
    brands = {subject: frozenset(values) for kind, subject, values in lessons if kind == Teaching.Kind.BRAND}
    return catalogue.taught(Teachings(names=names, free_of=brands))
