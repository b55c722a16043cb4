"""What is on hand, in the terms that recipes use."""

import datetime as dt
from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from mealplanner.vocabulary import ALLERGENS
from plans.models import PantryItem
from plans.pantry.stand_ins import stands_in
from recipes.foods import Catalogue, Eater


def on_hand(household_id: int, session_id: int | None = None) -> list[PantryItem]:
    """A session's items or else the pantry's, and the staples either way. Unknown lines are left out."""
    items = PantryItem.objects.filter(Q(session_id=session_id) | Q(staple=True), household_id=household_id)
    return list(items.exclude(food="").exclude(gone_on__lte=timezone.localdate()))


def covering(items: Iterable[PantryItem], need: str, catalogue: Catalogue) -> list[PantryItem]:
    anyone = [Eater(allergen, frozenset({allergen})) for allergen in ALLERGENS]
    return [item for item in items if stands_in(item.food, need, catalogue, anyone)]


def still_good(items: Iterable[PantryItem], day: dt.date) -> list[PantryItem]:
    return [item for item in items if item.use_by is None or item.use_by >= day]
