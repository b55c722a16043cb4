"""Which of many recipes the gate passes. Each process remembers its answers."""

import datetime as dt
from collections.abc import Sequence
from functools import lru_cache

from django.db.models import QuerySet

from recipes.foods import Catalogue, Eater, check
from recipes.library.cards import MOST_KEPT, cards_at, on_offer
from recipes.models import Recipe


def fitting_ids(recipes: QuerySet[Recipe], eaters: Sequence[Eater], catalogue: Catalogue) -> set[int]:
    if not any(eater.restricted for eater in eaters):
        # For people with no rule, the gate holds back no others.
        confirmed = set(recipes.filter(unconfirmed=False).values_list("id", flat=True))
        return confirmed | _passed(recipes.filter(unconfirmed=True), eaters, catalogue)
    return _passed(recipes, eaters, catalogue)


def _passed(recipes: QuerySet[Recipe], eaters: Sequence[Eater], catalogue: Catalogue) -> set[int]:
    # Whether a recipe fits depends on the rules and not on whose they are.
    kept = _answers(frozenset((eater.rules, eater.avoid) for eater in eaters), catalogue)
    passed, unjudged = set(), {}
    for id, updated_at in on_offer(recipes).items():
        judged_at, fits = kept.get(id, (None, False))
        if judged_at != updated_at:
            unjudged[id] = updated_at
        elif fits:
            passed.add(id)
    if len(kept) > MOST_KEPT:
        kept.clear()
    for card in cards_at(unjudged).values():
        fits = check(card.profile, eaters, catalogue).fits
        kept[card.id] = (card.updated_at, fits)
        if fits:
            passed.add(card.id)
    return passed


@lru_cache(maxsize=64)
def _answers(rules: frozenset[object], catalogue: Catalogue) -> dict[int, tuple[dt.datetime, bool]]:
    """By recipe: its `updated_at` when the gate was asked, and whether it fitted."""
    return {}
